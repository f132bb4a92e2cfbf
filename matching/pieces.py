"""Gives a recipe the piece size and the joint of a photo."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from ..core.tasks import Steps
from ..engine import repeats
from ..settings.material import Settings
from . import joints, pictures, sliders
from .pictures import Sample

_TURNS = 4
_NEAR, _SETTLED = 0.1, 0.02  # changes of size
_SURE = 0.7  # the likeness of two rhythms
_NARROWEST = 2.3  # pixels. A thinner joint cannot be told from a blurred one
_PROBE = 1.1
_JOINT = 2  # its place in a layout, after the repeat's width and height


@dataclass(frozen=True)
class Laid:
    settings: Settings
    rhythm: float  # how well its edges' rhythm agrees with the photo's, from 0 to 1
    measured: tuple[str, ...] = ()  # the lengths that no later step should move

    def restored(self, fitted: Settings) -> Settings:
        """With the same repeat again, as a change of joint has moved it."""
        if not (effects := _effects(fitted)):
            return fitted
        layout = np.append(_layout(self.settings)[:_JOINT], _layout(fitted)[_JOINT])
        return _laid_as(fitted, layout, effects)


def laid_like(photo: Sample, settings: Settings) -> Steps[Laid]:
    effects, wanted = _effects(settings), joints.rhythms(photo.picture)
    has_joint = False
    for turn in range(_TURNS):
        yield turn / _TURNS
        picture = pictures.drawn(settings, photo.side, pictures.FINE)
        found = map(joints.stretch, wanted, joints.rhythms(picture))
        stretches, likenesses = np.transpose(list(found))
        if not effects:
            # A weave or a tread has no layout to ask, so it grows as a whole.
            factor = stretches[likenesses.argmax()] if likenesses.max() > _SURE else 1.0
            return Laid(sliders.zoomed(settings, factor), likenesses.max())
        change = np.log([*stretches, 1.0])
        if abs(change[1]) < _NEAR and likenesses[1] > _SURE:
            change[_JOINT] = np.log(_joint_ratio(settings, photo, picture))
            has_joint = bool(change[_JOINT])
        settings = _laid_as(settings, _layout(settings) + change, effects)
        if np.abs(change).max() < _SETTLED:
            break
    measured = (name for name, effect in effects.items() if has_joint or not effect[_JOINT])
    return Laid(settings, likenesses.max(), tuple(measured))


def _joint_ratio(settings: Settings, photo: Sample, picture: np.ndarray) -> float:
    most = 0.3 * repeats.course_height(settings.inputs) / photo.side * pictures.FINE
    wanted, given = (joints.width(each, most) for each in (photo.picture, picture))
    is_measured = photo.is_sharp and wanted * given and max(wanted, given) > _NARROWEST
    return wanted / given if is_measured else 1.0


def _layout(settings: Settings) -> np.ndarray:
    inputs = settings.inputs
    return np.log([*repeats.repeat(inputs), repeats.joint(inputs) + 1e-5])


def _effects(settings: Settings) -> dict[str, np.ndarray]:
    """Of each length that the layout reads."""
    if not settings.recipe.laid:
        return {}
    before, effects = _layout(settings), {}
    for name in sliders.lengths(settings):
        longer = sliders.unchecked(settings, {name: cast(float, settings.params[name]) * _PROBE})
        if (effect := (_layout(longer) - before) / np.log(_PROBE)).any():
            effects[name] = effect
    return effects


def _laid_as(settings: Settings, layout: np.ndarray, effects: dict[str, np.ndarray]) -> Settings:
    """By Newton's method, as only the recipe's code knows what its lengths mean."""
    inverse = np.linalg.pinv(np.transpose(list(effects.values())), rcond=0.05)
    for _ in range(4):
        factors = np.exp(inverse @ (layout - _layout(settings)))
        settings = sliders.scaled(settings, dict(zip(effects, factors, strict=True)))
    return settings
