"""Finds the numbers with which passes/grade.glsl gives a recipe a mean color and roughness."""

import dataclasses

import numpy as np

from ..core.caches import cached
from ..core.pictures import Picture
from ..recipe.inputs import Numbers, ShaderInputs
from ..recipe.model import Recipe
from ..recipe.parameters import Value
from . import tile
from .canvas import DrawOptions
from .places import Tile

NEUTRAL: Numbers = dict.fromkeys(("gains", "own_hue", "new_hue", "cast"), (0.0,))

_SIDE = 128
_TURNS = 10
_MOST_HUE = 1.5
_HUE_TURNS = 3  # after these, what the colored parts could not give is cast over everything


def graded(
    inputs: ShaderInputs, color: tuple[float, ...] | None, roughness: float | None
) -> ShaderInputs:
    if color is None and roughness is None:
        return inputs
    values, settings = tuple(inputs.values.items()), tuple(inputs.settings.items())
    found = _solved(inputs.recipe, values, inputs.seed, settings, inputs.pictures, color, roughness)
    return _with(inputs, found)


def means(inputs: ShaderInputs) -> tuple[np.ndarray, float]:
    """The color and the roughness of what is not transparent, without its layers."""
    side = inputs.recipe.tile_side(inputs.values)
    # Sharp samples, as the grade of a blend is not the blend of its grades.
    sample = Tile.sampling(side, _SIDE, side / 1024)
    (band,) = tile.draw(inputs.bare, sample, DrawOptions(encoded=False, normal=False))
    weights = band.texels.get("alpha", np.ones((_SIDE, _SIDE))) + 1e-6
    color, roughness = (
        np.tensordot(weights / weights.sum(), band.texels[name]) for name in ("color", "roughness")
    )
    return color, float(roughness)


@cached(64)
def _solved(
    recipe: Recipe,
    values: tuple[tuple[str, Value], ...],
    seed: int,
    settings: tuple[tuple[str, tuple[float, ...]], ...],
    pictures: tuple[Picture | None, ...],
    color: tuple[float, ...] | None,
    roughness: float | None,
) -> Numbers:
    """The shader itself is measured and corrected, so its formula is written once."""
    inputs = ShaderInputs(recipe, dict(values), seed, dict(settings), 1.0, pictures=pictures)
    gains = np.array([color is not None, roughness is not None], float)
    own_hue, new_hue, cast = _hue(means(inputs)[0]), np.zeros(3), np.zeros(3)

    def numbers() -> Numbers:
        arrays = (gains, own_hue, new_hue, cast)
        return {name: tuple(each.tolist()) for name, each in zip(NEUTRAL, arrays, strict=True)}

    for turn in range(_TURNS):
        has_color, has_roughness = means(_with(inputs, numbers()))
        if color is not None:
            gains[0] *= _odds(max(color)) / _odds(has_color.max())
            hue = new_hue if turn < _HUE_TURNS else cast
            hue += _hue(np.array(color)) - _hue(has_color)
            new_hue.clip(-_MOST_HUE, _MOST_HUE, out=new_hue)
        if roughness is not None:
            gains[1] *= _odds(roughness) / _odds(has_roughness)
    return numbers()


def _with(inputs: ShaderInputs, numbers: Numbers) -> ShaderInputs:
    return dataclasses.replace(inputs, settings={**inputs.settings, **numbers})


def _hue(color: np.ndarray) -> np.ndarray:
    logs = np.log(np.maximum(color, 2e-4))
    return logs - logs.mean()


def _odds(share: float) -> float:
    share = min(max(share, 2e-4), 0.999)
    return share / (1 - share)
