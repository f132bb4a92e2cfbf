"""How a layer's recipe is laid on what is beneath it."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from ..recipe.inputs import LayerInputs, ShaderInputs
from . import repeats
from .sites import Scenery

_WANDER = 0.3  # of the borders between projections, for a recipe that may be blended
_AXES = ((1, 2), (0, 2), (0, 1))  # that each of the three sees. On a wall, y is up


@dataclass(frozen=True)
class Projection:
    inputs: ShaderInputs  # the layer's
    to_places: list[np.ndarray]  # one matrix, or one for each axis
    from_pattern: bool = False  # they start from the flat pattern beneath, and not from the spots
    wander: float = 0.0
    to_box: np.ndarray | None = None  # from spots to a projector's box


def of(layer: LayerInputs, beneath: ShaderInputs, scenery: Scenery | None) -> Projection:
    inputs, recipe = layer.inputs, layer.inputs.recipe
    shrunk = np.diag([*[1 / inputs.scale] * 3, 1.0])
    if scenery is None:
        return _on_tile(inputs, beneath, shrunk)
    if layer.projector:
        to_world = np.reshape(layer.projector, (4, 4)).copy()
        to_world[:3, 3] -= scenery.origin
        to_box, half = np.linalg.inv(to_world), recipe.tile_size / 2
        # One tile of the recipe fills the box, which is then as deep as it is wide.
        to_tile = np.diag([half, half, 0.0, 1.0])
        to_tile[:2, 3] = half
        side = np.sqrt(np.linalg.norm(to_world[:3, :2], axis=0).prod())
        sized = dataclasses.replace(inputs, scale=float(side / half))
        return Projection(sized, [to_tile @ to_box], to_box=to_box)
    if not recipe.lies_flat:
        return Projection(inputs, [shrunk])
    if recipe.repeats != "scatter" and beneath.recipe.lies_flat:
        return Projection(inputs, [shrunk @ np.diag([*[beneath.scale] * 3, 1.0])], True)
    seen = [np.stack([shrunk[x], shrunk[y], np.zeros(4), shrunk[3]]) for x, y in _AXES]
    return Projection(inputs, seen, wander=_WANDER * (recipe.repeats == "scatter"))


def _on_tile(inputs: ShaderInputs, beneath: ShaderInputs, shrunk: np.ndarray) -> Projection:
    """Pieces are stretched a little, so that a seamless tile holds whole repeats of them too."""
    if not beneath.period:
        return Projection(inputs, [shrunk])
    width, height = (side * beneath.scale / inputs.scale for side in beneath.period)
    period = repeats.nearest_tile(inputs, (width, height))
    stretch = np.diag([period[0] / width, period[1] / height, 1.0, 1.0])
    pixels = (beneath.canvas or (0.0, 0.0, 2048, 2048))[2:4]
    tiling = dataclasses.replace(inputs, period=period, canvas=(*period, *pixels, True))
    return Projection(tiling, [stretch @ shrunk])
