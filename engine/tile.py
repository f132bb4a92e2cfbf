"""Draws a flat rectangle of a recipe."""

from collections.abc import Iterator
from dataclasses import dataclass

import gpu

from ..recipe.assembly import Look
from . import context, programs
from .canvas import Canvas, Texels, Wanted, fill_slice
from .slices import Band, Slices

UNTURNED = (1.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Tile:
    resolution: tuple[int, int]
    size: tuple[float, float]
    origin: tuple[float, float, float]
    # The tangent-space tilt for a unit slope along x, then for one along y.
    tilts: tuple[float, ...] = UNTURNED


def draw(look: Look, tile: Tile, wanted: Wanted) -> Iterator[Band]:
    slices = Slices(tile.resolution, wanted)
    step = (tile.size[0] / tile.resolution[0], tile.size[1] / tile.resolution[1])
    # The normal pass measures slopes against the texel's longer side.
    tilts = [tilt * max(step) / step[index // 2] for index, tilt in enumerate(tile.tilts)]
    with context.drawing():
        canvas = Canvas(look, slices.size, wanted)
        shader = programs.tile()

    def draw_slice(x: int, y: int, core: tuple[slice, slice]) -> Texels:
        gpu.state.depth_test_set("NONE")
        with canvas.place_target().bind():
            shader.bind()
            shader.uniform_float("gs_origin", (*tile.origin, 0.0))
            shader.uniform_float("gs_offset", (x, y))
            shader.uniform_float("gs_step", step)
            shader.uniform_float("gs_tilts", tilts)
            fill_slice(shader)
        return canvas.shade(core, only_covered=False)

    yield from slices.bands(draw_slice)
