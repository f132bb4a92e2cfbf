"""How a recipe's height is spread, so that a mask can tell a joint from a face in any recipe."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from ..core import caches
from ..core.caches import Until
from ..recipe.inputs import ShaderInputs
from .places import Places, Tile
from .shading import Shading, Surfaces
from .sites import Sites

# A hollow is measured from this much of the smoothed height, and for the rest from the mean. So a
# recipe whose height ignores the pixel's size still has hollows.
LOCAL_SHARE = 0.8
_SIDE = 64
_FLAT = 2e-5  # metres of relief that count as none


@dataclass(frozen=True)
class Spread:
    mean: float
    deviation: float


_known = caches.Recent[Spread](256, Until.DISABLED)


def of_heights(inputs: ShaderInputs) -> Spread:
    return _spread(inputs, None)


def of_hollows(inputs: ShaderInputs, width: float) -> Spread:
    """Of how far the height lies below itself smoothed over that width."""
    return _spread(inputs, width)


def _spread(inputs: ShaderInputs, width: float | None) -> Spread:
    if known := _known.get(key := (inputs.key, width)):
        return known
    heights = _sampled(inputs, inputs.recipe.tile_side(inputs.values) / 1024)
    if width is not None:
        heights = LOCAL_SHARE * _sampled(inputs, width) - heights
    return _known.put(key, Spread(float(heights.mean()), float(np.hypot(heights.std(), _FLAT))))


def _sampled(inputs: ShaderInputs, pixel: float) -> np.ndarray:
    size, side = (_SIDE, _SIDE), inputs.recipe.tile_side(inputs.values)
    shading = Shading(dataclasses.replace(inputs, canvas=None), srgb=False)
    places, sites, drawn = Places(size), Sites(size), Surfaces(size, shading.channels, "RGBA8")
    places.draw_tile(Tile.sampling(side, _SIDE, pixel))
    sites.complete(places, inputs, None)
    drawn.clear({})
    shading.run(places, drawn, sites.measured, strips=8 if shading.source.counts_turns else 1)
    shading.check_loops(drawn)
    return np.nan_to_num(drawn.read_reliefs(size)[..., 3], posinf=0, neginf=0).astype(float)
