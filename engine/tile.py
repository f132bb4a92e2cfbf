"""Draws a flat rectangle of a recipe."""

import dataclasses
import math
import time
from collections.abc import Iterator

from ..core import tasks
from ..core.errors import GrainstoneError
from ..core.rasters import Band
from ..recipe import assembly
from ..recipe.inputs import ShaderInputs
from . import context, programs
from .canvas import Canvas, DrawOptions
from .places import Tile
from .slices import Slices

LONGEST_DRAW = 0.4  # seconds. Windows resets the driver after two

_SAMPLE, _FIRST_TRY = 64, 8  # texels a side


def draw(inputs: ShaderInputs, tile: Tile, options: DrawOptions) -> Iterator[Band]:
    inputs = dataclasses.replace(inputs, canvas=(*tile.size, *tile.resolution, bool(inputs.period)))
    slices = Slices(tile.resolution, options, inputs)
    yield from announced(inputs, options)
    with context.drawing():
        canvas, count = Canvas(inputs, slices.size, options), strips(inputs, slices.size, tile)

    def draw_slice(x: int, y: int) -> None:
        if canvas.leaves_gaps:
            canvas.clear({})
        canvas.places.draw_tile(tile, x, y)
        canvas.shade(only_covered=False, strips=count)

    yield from slices.bands(canvas, draw_slice)


def announced(inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
    """Gives a window a turn to say that it is compiling. Blender can only do that in one go."""
    if options.interactive:
        with tasks.about_to_block(programs.compile_notice(inputs)):
            yield Band(0, {}, 0.0)


def strips(inputs: ShaderInputs, size: tuple[int, int], tile: Tile | None = None) -> int:
    """How many draws a slice needs for none to alarm a driver's watchdog, from a timed sample.

    The slices stay the same, so the pixels do not depend on the machine's speed.
    """
    return strips_at(pace(inputs, size, tile), size)


def strips_at(seconds_a_texel: float, size: tuple[int, int]) -> int:
    return max(math.ceil(min(math.prod(size) * seconds_a_texel / LONGEST_DRAW, size[1])), 1)


def pace(inputs: ShaderInputs, size: tuple[int, int], tile: Tile | None = None) -> float:
    """Seconds a texel of the slowest recipe, as exactly as draws of up to that size need it."""
    return max(_own_pace(each, size, tile) for each in inputs.each_recipe)


def _own_pace(inputs: ShaderInputs, size: tuple[int, int], tile: Tile | None) -> float:
    side = inputs.recipe.tile_size
    tile = tile or Tile(size, (side, side), (0.0, 0.0, 0.0))
    if assembly.assemble(inputs).counts_turns:
        # Even cut short, an endless loop is too slow to run on many texels. It may yet end at the
        # places that are really drawn, so they decide, a row at a time.
        first_try = _sample(inputs, tile, _FIRST_TRY)
        first_try.shade(only_covered=False)
        try:
            first_try.check_loops()
        except GrainstoneError:
            return math.inf
    if math.prod(size) <= _SAMPLE**2:
        return 0.0
    canvas = _sample(inputs, tile, _SAMPLE)
    # A driver may put off compiling until the first draw.
    for _ in range(2):
        start = time.perf_counter()
        canvas.shade(only_covered=False)
        canvas.wait()
        if strips_at(seconds := (time.perf_counter() - start) / _SAMPLE**2, size) == 1:
            break
    return seconds


def _sample(inputs: ShaderInputs, tile: Tile, side: int) -> Canvas:
    canvas = Canvas(inputs, (side, side), DrawOptions(normal=False))
    canvas.clear({})
    canvas.places.draw_tile(dataclasses.replace(tile, resolution=canvas.size))
    return canvas
