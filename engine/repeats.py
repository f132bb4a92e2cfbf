"""Asks a laid recipe about its layout, as only its own code knows how it lays the pieces."""

import dataclasses

import gpu
import numpy as np

from ..core import floats
from ..core.errors import GrainstoneError
from ..geometry.laying.bond import Bond
from ..recipe import assembly
from ..recipe.inputs import ShaderInputs
from . import context, faults, images, programs
from .calls import bound, clear, read_pixels, run, set_depth, uniform_buffer

_MOST_COURSES = 16  # in a repeat
_PIECE_LENGTHS = (0.02, 5.0)  # metres, between which a bond is fitted


def nearest_tile(inputs: ShaderInputs, size: tuple[float, float]) -> tuple[float, float]:
    """`size`, or for a laid recipe the nearest size that holds whole repeats."""
    if not inputs.recipe.laid:
        return size
    pairs = zip(size, repeat(inputs), strict=True)
    width, height = (floats.tidy(max(round(side / step), 1) * step) for side, step in pairs)
    return width, height


def own_tile(inputs: ShaderInputs) -> tuple[float, float]:
    """The size of the tile that a material repeats."""
    side = inputs.recipe.tile_side(inputs.values)
    return nearest_tile(inputs, (side, side))


def repeat(inputs: ShaderInputs) -> list[float]:
    return _facts(inputs)[:2]


def course_height(inputs: ShaderInputs) -> float:
    """0 unless its courses are level and regular."""
    return _facts(inputs)[4]


def joint(inputs: ShaderInputs) -> float:
    return _facts(inputs)[5]


def bond(inputs: ShaderInputs) -> Bond | None:
    """None unless it is laid in level courses with regular joints."""
    width, rise, _, _, height, joint, bottom, _ = _facts(inputs)
    if not (height and joint) or (count := round(rise / height)) > _MOST_COURSES:
        return None
    found = pieces(inputs, (0.0, bottom), (width / 16, height), (16, count)).astype(float)
    starts = ((found[..., 0] - found[..., 2] / 2 + 1e-5) % width - 1e-5).round(5)
    joints = tuple(tuple(row[np.diff(row, prepend=-1) > 1e-4].tolist()) for row in np.sort(starts))
    made = Bond(height, bottom, width, joint, joints)
    return made if _PIECE_LENGTHS[0] < made.length < _PIECE_LENGTHS[1] else None


def pieces(
    inputs: ShaderInputs,
    origin: tuple[float, float],
    step: tuple[float, float],
    size: tuple[int, int],
) -> np.ndarray:
    """For each texel of a grid, the x and y of its piece's middle, and that piece's length."""
    settings = {**inputs.settings, "window": (*origin, *step)}
    return _asked(dataclasses.replace(inputs, settings=settings), "pieces", size)


def _facts(inputs: ShaderInputs) -> list[float]:
    facts = _asked(inputs, "repeat", (2, 1)).ravel().tolist()
    width, height, turns, line = facts[:4]
    if turns:
        raise faults.of_loop(inputs.recipe.file_name, turns, line)
    if not all(1e-6 < step < 1e6 for step in (width, height)):
        raise GrainstoneError(
            f"The layout of {inputs.recipe.file_name} repeats every {width:g} x {height:g} "
            "m. Give its pieces a size above zero."
        )
    return facts


def _asked(inputs: ShaderInputs, question: str, size: tuple[int, int]) -> np.ndarray:
    with context.drawing():
        samplers = {"gs_images": images.texture(inputs.pictures)} if inputs.pictures else {}
        source = assembly.assemble_question(inputs, question)
        shader = programs.question(source, inputs.recipe.file_name, tuple(samplers))
        uniforms = uniform_buffer(assembly.uniform_bytes(inputs, srgb=False))
        texture = gpu.types.GPUTexture(size, format="RGBA32F")
        target = gpu.types.GPUFrameBuffer(color_slots=texture)
        clear(target, color=(0, 0, 0, 0))
        set_depth("NONE")
        run(shader, target, samplers, uniforms)
        with bound(target):
            return read_pixels(target, size, as_bytes=False)
