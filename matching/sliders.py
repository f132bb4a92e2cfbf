"""A recipe's parameters as numbers to search in, where 1 is a large change that is still likely."""

import dataclasses
from collections.abc import Collection, Mapping
from typing import cast

import numpy as np

from ..core import checks
from ..recipe.parameters import Parameter, Value
from ..settings.material import Settings

_RANGE_SHARE, _LENGTH_STEP = 0.3, 0.45
# Lighter, redder and bluer, as logarithms.
_COLOR_STEPS = np.array([[0.5, 0.5, 0.5], [0.12, -0.06, 0.0], [-0.06, -0.03, 0.22]])
_ALBEDO = (0.002, 0.9)
_COUNTS = {"float": 1, "length": 1, "color": 3}


class Sliders:
    def __init__(self, start: Settings, fixed: Collection[str]) -> None:
        self._start = start
        self._free = [each for each in _in_effect(start) if each.name not in fixed]
        self.count = sum(_COUNTS[each.type] for each in self._free)

    def at(self, place: np.ndarray) -> Settings:
        ends = np.cumsum([_COUNTS[each.type] for each in self._free])
        moves = zip(self._free, np.split(place, ends), strict=False)
        params = self._start.params
        return unchecked(
            self._start, {p.name: _moved(p, params[p.name], by) for p, by in moves if by.any()}
        )


def lengths(settings: Settings) -> list[str]:
    return [each.name for each in _in_effect(settings) if each.type == "length"]


def colors(settings: Settings) -> list[str]:
    return [each.name for each in _in_effect(settings) if each.type == "color"]


def scaled(settings: Settings, factors: Mapping[str, float]) -> Settings:
    """With those lengths multiplied, as far as their limits allow."""
    changes = {}
    for name, factor in factors.items():
        parameter, value = settings.recipe.parameters[name], cast(float, settings.params[name])
        changes[name] = float(np.clip(value * factor, parameter.min, parameter.max))
    return unchecked(settings, changes)


def zoomed(settings: Settings, factor: float) -> Settings:
    return scaled(settings, dict.fromkeys(lengths(settings), factor))


def tinted(settings: Settings, gains: np.ndarray) -> Settings:
    """With every color multiplied."""
    params = settings.params
    return unchecked(settings, {name: _tinted(params[name], gains) for name in colors(settings)})


def unchecked(settings: Settings, changes: Mapping[str, Value]) -> Settings:
    return dataclasses.replace(settings, params={**settings.params, **changes})


def _in_effect(settings: Settings) -> list[Parameter]:
    return [
        each
        for each in settings.recipe.parameters.values()
        if each.type in _COUNTS and each.matters(settings.params)
    ]


def _moved(parameter: Parameter, value: Value, by: np.ndarray) -> Value:
    if parameter.type == "color":
        return _tinted(value, np.exp(by @ _COLOR_STEPS))
    start = cast(float, value)
    low, high = min(parameter.soft_min, start), max(parameter.soft_max, start)
    if parameter.type == "length":
        return float(np.clip(start * np.exp(_LENGTH_STEP * by[0]), low, high))
    span = high - low if high - low < checks.LARGEST / 2 else abs(start) or 1.0
    return float(np.clip(start + _RANGE_SHARE * span * by[0], low, high))


def _tinted(color: Value, gains: np.ndarray) -> Value:
    start = np.maximum(color, _ALBEDO[0])
    return tuple(np.minimum(start * gains, max(start.max(), _ALBEDO[1])).tolist())
