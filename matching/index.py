"""How every preset looks at several widths, so that few shaders need compiling to pick one.

The built-in recipes' rows are stored. They hold statistics, and no picture.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..core.caches import cached
from ..core.tasks import Steps
from ..recipe import catalogue
from ..recipe.model import Recipe, digest_of
from ..settings.material import Settings
from . import appearance, joints, pictures
from .pictures import Sample

FOLDER = Path(__file__).parent / "looks"
WIDTHS = 2.0 ** np.arange(-3, 3)  # metres

_NOT_SAMPLES = ("Elements", "Patterns", "Sky", "Toolkit", "Weathering")
_DRAWN = 192
_REGULARITY = 25.0
_ZOOMING, _TURNING = 8.0, 8.0  # the costs of an octave of scale, and of a quarter turn


@dataclass(frozen=True)
class Candidate:
    settings: Settings
    photo: Sample  # turned, if the recipe runs the other way
    zoom: float  # by which its lengths should grow
    distance: float


def choices() -> list[Recipe]:
    """The recipes that a sample may be of."""
    every = catalogue.built_in().values()
    return [each for each in every if each.category not in _NOT_SAMPLES and not each.images]


def path_of(recipe: Recipe) -> Path:
    texts = "".join(each.source for each in (recipe, *recipe.included))
    return FOLDER / f"{recipe.id}-{digest_of(texts)[:8]}.npy"


def measured(recipe: Recipe) -> Steps[np.ndarray]:
    """By preset and width."""
    rows, starts = [], _starts(recipe)
    for count, settings in enumerate(starts):
        views = {}
        for side in sorted({*WIDTHS, *(WIDTHS / appearance.ZOOM)}):
            yield count / len(starts)
            views[side] = pictures.resized(pictures.drawn(settings, side, _DRAWN), appearance.WHOLE)
        rows.append([_row(views[side], views[side / appearance.ZOOM]) for side in WIDTHS])
    return np.array(rows, np.float16)


def nearest(photo: Sample, recipes: Iterable[Recipe]) -> Steps[list[Candidate]]:
    """Each preset at its best scale and turn, the most alike first."""
    views = [photo, photo.turned()]
    wanted = np.array(
        [_row(pictures.resized(v.picture, appearance.WHOLE), v.picture) for v in views]
    )
    count = wanted.shape[1] - (0 if photo.is_sharp else appearance.CLOSE_COUNT)
    metric, octaves = _metric(count), np.log2(photo.side / WIDTHS).round()
    changes = _ZOOMING * octaves**2 + np.array([[0], [_TURNING]])
    found = []
    for recipe in recipes:
        rows = _stored().get(path_of(recipe))
        if rows is None:
            rows = yield from measured(recipe)
        for settings, own in zip(_starts(recipe), rows, strict=True):
            errors = (own - wanted[:, None])[..., :count]
            distances = (errors @ metric * errors).sum(axis=2) + changes
            turn, width = np.unravel_index(distances.argmin(), distances.shape)
            found.append(Candidate(settings, views[turn], 2 ** octaves[width], distances.min()))
    return sorted(found, key=lambda each: each.distance)


def _starts(recipe: Recipe) -> list[Settings]:
    return [Settings(recipe, name, recipe.values(name)) for name in recipe.presets or [None]]


def _row(whole: np.ndarray, close: np.ndarray) -> np.ndarray:
    regularity = _REGULARITY * joints.regularity(whole)
    return np.concatenate([appearance.of_whole(whole), regularity, appearance.of_close(close)])


def _metric(count: int) -> np.ndarray:
    """What varies between the presets of one recipe says little about which recipe it is."""
    spreads = [(rows - rows.mean(axis=0)).reshape(-1, rows.shape[2]) for rows in _stored().values()]
    return np.linalg.inv(np.cov(np.concatenate(spreads)[:, :count].T) + np.eye(count))


@cached()
def _stored() -> dict[Path, np.ndarray]:
    return {path: np.load(path).astype(np.float32) for path in sorted(FOLDER.glob("*.npy"))}
