"""Fits a seamless tile to a recipe."""

from typing import Any

import gpu

from .. import units
from ..errors import GrainstoneError
from ..recipe import assembly
from ..recipe.assembly import Look
from . import context, programs
from .canvas import fill_slice, read_pixels


def nearest_tile(look: Look, size: tuple[float, float]) -> tuple[float, float]:
    """`size`, or for a laid recipe the nearest size that holds whole repeats."""
    if not look.recipe.laid:
        return size
    pairs = zip(size, _repeat(look), strict=True)
    width, height = (units.tidy(max(round(side / step), 1) * step) for side, step in pairs)
    return width, height


def own_tile(look: Look) -> tuple[float, float]:
    """The size of the tile that a material repeats."""
    side = look.recipe.tile_side(look.values)
    return nearest_tile(look, (side, side))


def _repeat(look: Look) -> list[float]:
    """Asks the shader, as only the recipe's own code knows how its parameters lay the pieces."""
    with context.drawing():
        shader = programs.repeat(assembly.assemble_repeat(look), look.recipe.file_name)
        numbers: Any = assembly.uniform_bytes(look, srgb=False)
        uniforms = gpu.types.GPUUniformBuf(numbers)
        texture = gpu.types.GPUTexture((1, 1), format="RGBA32F")
        target: Any = gpu.types.GPUFrameBuffer(color_slots=texture)
        with target.bind():
            gpu.state.depth_test_set("NONE")
            shader.bind()
            shader.uniform_block("gs_uniforms", uniforms)
            fill_slice(shader)
            repeat = read_pixels(target, (1, 1), as_bytes=False)[0, 0, :2].tolist()
    if not all(1e-6 < step < 1e6 for step in repeat):
        raise GrainstoneError(
            f"The layout of {look.recipe.file_name} repeats every {repeat[0]:g} x {repeat[1]:g} m. "
            "Give its pieces a size above zero."
        )
    return repeat
