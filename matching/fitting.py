"""Moves a recipe's sliders until its statistics are a photo's, by damped Gauss-Newton steps.

Small renders give the slopes. A render as fine as the photo says how far there is to go.
"""

from collections.abc import Collection

import numpy as np

from ..core.tasks import Steps
from ..settings.material import Settings
from . import appearance, pictures, sliders
from .pictures import Sample

_PATCH = 60  # pixels a side of the close view
_PROBE = 0.6
_LOYALTY = 1.0  # the cost of moving a slider by 1 from its preset
_NO_EFFECT = 0.25
_LONGEST_STEP = 1.5


class Fit:
    def __init__(self, start: Settings, photo: Sample, fixed: Collection[str]) -> None:
        self._photo, self._wanted = photo, appearance.of_fine(photo.picture, photo.is_sharp)
        self._sliders = sliders.Sliders(start, fixed)
        self._place = np.zeros(self._sliders.count)
        self._useful = list(range(self._sliders.count))
        self._errors = self._errors_at(self._place)

    @property
    def settings(self) -> Settings:
        return self._sliders.at(self._place)

    @property
    def cost(self) -> float:
        return _cost(self._errors, self._place)

    def improve(self) -> Steps[bool]:
        """Returns whether another round would be worth its time."""
        slopes, before = (yield from self._slopes()), self.cost
        for damping in (1.0, 6.0, 30.0):
            curvature = slopes.T @ slopes + (_LOYALTY + damping) * np.eye(len(self._place))
            step = np.linalg.solve(curvature, -slopes.T @ self._errors - _LOYALTY * self._place)
            place = self._place + step.clip(-_LONGEST_STEP, _LONGEST_STEP)
            yield 1.0
            if _cost(errors := self._errors_at(place), place) < self.cost:
                self._place, self._errors = place, errors
        return self.cost < 0.97 * before

    def _slopes(self) -> Steps[np.ndarray]:
        settings = self.settings
        here = self._glance(settings)
        slopes = np.zeros((len(here), len(self._place)))
        for count, index in enumerate(self._useful):
            yield count / len(self._useful)
            for probe in (_PROBE, -_PROBE):
                place = self._place + probe * (np.arange(len(self._place)) == index)
                # At its limit, a slider can only move the other way.
                if (moved := self._sliders.at(place)).params != settings.params:
                    slopes[:, index] = (self._glance(moved) - here) / probe
                    break
        self._useful = np.flatnonzero(np.linalg.norm(slopes, axis=0) > _NO_EFFECT).tolist()
        return slopes

    def _glance(self, settings: Settings) -> np.ndarray:
        side = self._photo.side
        whole = pictures.drawn(settings, side, appearance.WHOLE)
        close = pictures.drawn(settings, side * _PATCH / pictures.FINE, _PATCH)
        return np.concatenate(
            [appearance.of_whole(whole), self._photo.is_sharp * appearance.of_close(close)]
        )

    def _errors_at(self, place: np.ndarray) -> np.ndarray:
        picture = pictures.drawn(self._sliders.at(place), self._photo.side, pictures.FINE)
        return appearance.of_fine(picture, self._photo.is_sharp) - self._wanted


def _cost(errors: np.ndarray, place: np.ndarray) -> float:
    return float(errors @ errors + _LOYALTY * place @ place)
