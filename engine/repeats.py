"""Fits a seamless tile to a recipe."""

import gpu

from ..core import floats
from ..core.errors import GrainstoneError
from ..recipe import assembly
from ..recipe.assembly import ShaderInputs
from . import context, faults, programs
from .calls import bound, clear, fill_slice, read_pixels, uniform_buffer


def nearest_tile(inputs: ShaderInputs, size: tuple[float, float]) -> tuple[float, float]:
    """`size`, or for a laid recipe the nearest size that holds whole repeats."""
    if not inputs.recipe.laid:
        return size
    pairs = zip(size, _repeat(inputs), strict=True)
    width, height = (floats.tidy(max(round(side / step), 1) * step) for side, step in pairs)
    return width, height


def own_tile(inputs: ShaderInputs) -> tuple[float, float]:
    """The size of the tile that a material repeats."""
    side = inputs.recipe.tile_side(inputs.values)
    return nearest_tile(inputs, (side, side))


def _repeat(inputs: ShaderInputs) -> list[float]:
    """Asks the shader, as only the recipe's own code knows how its parameters lay the pieces."""
    with context.drawing():
        shader = programs.repeat(assembly.assemble_repeat(inputs), inputs.recipe.file_name)
        uniforms = uniform_buffer(assembly.uniform_bytes(inputs, srgb=False))
        texture = gpu.types.GPUTexture((1, 1), format="RGBA32F")
        target = gpu.types.GPUFrameBuffer(color_slots=texture)
        clear(target, color=(0, 0, 0, 0))
        with bound(target):
            gpu.state.depth_test_set("NONE")
            shader.bind()
            shader.uniform_block("gs_uniforms", uniforms)
            fill_slice(shader)
            *repeat, turns, line = read_pixels(target, (1, 1), as_bytes=False)[0, 0].tolist()
    if turns:
        raise faults.of_loop(inputs.recipe.file_name, turns, line)
    if not all(1e-6 < step < 1e6 for step in repeat):
        raise GrainstoneError(
            f"The layout of {inputs.recipe.file_name} repeats every {repeat[0]:g} x {repeat[1]:g} "
            "m. Give its pieces a size above zero."
        )
    return repeat
