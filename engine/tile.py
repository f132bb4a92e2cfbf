"""Draws a flat rectangle of a recipe."""

import dataclasses
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass

import gpu

from ..core.rasters import Band
from ..recipe.assembly import ShaderInputs
from . import context, programs
from .calls import bound, fill_slice
from .canvas import Canvas, DrawOptions
from .slices import Slices

UNTURNED = (1.0, 0.0, 0.0, 1.0)
LONGEST_DRAW = 0.4  # seconds. Windows resets the driver after two

_SAMPLE = 64


@dataclass(frozen=True)
class Tile:
    resolution: tuple[int, int]
    size: tuple[float, float]
    origin: tuple[float, float, float]
    # The tangent-space tilt for a unit slope along x, then for one along y.
    tilts: tuple[float, ...] = UNTURNED


def draw(inputs: ShaderInputs, tile: Tile, options: DrawOptions) -> Iterator[Band]:
    inputs = dataclasses.replace(inputs, canvas=(*tile.size, *tile.resolution, bool(inputs.period)))
    slices = Slices(tile.resolution, options)
    with context.drawing():
        canvas, count = Canvas(inputs, slices.size, options), strips(inputs, slices.size)

    def draw_slice(x: int, y: int) -> None:
        _place(canvas, tile, x, y)
        canvas.shade(only_covered=False, strips=count)

    yield from slices.bands(canvas, draw_slice)


def strips(inputs: ShaderInputs, size: tuple[int, int]) -> int:
    """How many draws a slice needs for none to alarm a driver's watchdog, from a timed sample.

    The slices stay the same, so the pixels do not depend on the machine's speed.
    """
    share = math.prod(size) / _SAMPLE**2
    if share <= 1:
        return 1
    canvas, side = (
        Canvas(inputs, (_SAMPLE, _SAMPLE), DrawOptions(normal=False)),
        inputs.recipe.tile_size,
    )
    _place(canvas, Tile(canvas.size, (side, side), (0.0, 0.0, 0.0)), 0, 0)
    # A driver may put off compiling until the first draw.
    for _ in range(2):
        start = time.perf_counter()
        canvas.shade(only_covered=False)
        canvas.wait()
        if (count := math.ceil(share * (time.perf_counter() - start) / LONGEST_DRAW)) <= 1:
            break
    return min(max(count, 1), size[1])


def _place(canvas: Canvas, tile: Tile, x: int, y: int) -> None:
    step = (tile.size[0] / tile.resolution[0], tile.size[1] / tile.resolution[1])
    # The normal pass measures slopes against the texel's longer side.
    tilts = [tilt * max(step) / step[index // 2] for index, tilt in enumerate(tile.tilts)]
    shader = programs.tile()
    gpu.state.depth_test_set("NONE")
    with bound(canvas.place_target()):
        shader.bind()
        shader.uniform_float("gs_origin", (*tile.origin, 0.0))
        shader.uniform_float("gs_offset", (x, y))
        shader.uniform_float("gs_step", step)
        shader.uniform_float("gs_tilts", tilts)
        fill_slice(shader)
