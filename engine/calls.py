"""Calls into the gpu module that have a trap, or whose type stubs are wrong."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any, Literal

import gpu
import numpy as np
from gpu.types import GPUFrameBuffer, GPUShader, GPUTexture
from gpu_extras.batch import batch_for_shader

Format = Literal["RGBA8", "RGBA16F", "RGBA32F", "DEPTH_COMPONENT32F"]
DepthTest = Literal["NONE", "ALWAYS", "LESS", "EQUAL", "GREATER"]


def bound(target: GPUFrameBuffer) -> AbstractContextManager[None]:
    return target.bind()  # type: ignore[func-returns-value]


def clear(
    target: GPUFrameBuffer, color: Sequence[float] | None = None, depth: float | None = None
) -> None:
    with bound(target):
        target.clear(color=color, depth=depth)


def uniform_buffer(data: bytes) -> gpu.types.GPUUniformBuf:
    return gpu.types.GPUUniformBuf(data)  # type: ignore[arg-type]


def read_pixels(
    target: GPUFrameBuffer, size: tuple[int, int], as_bytes: bool, row: int = 0
) -> np.ndarray:
    kind: Any = "UBYTE" if as_bytes else "FLOAT"
    width, height = size
    pixels: Any = np.empty((height, width, 4), np.uint8 if as_bytes else np.float32)
    # Before Blender 5, an array made from a Buffer comes out scrambled. This way round is safe.
    buffer = gpu.types.Buffer(kind, pixels.shape, pixels)
    target.read_color(0, row, width, height, 4, 0, kind, data=buffer)
    return pixels


def bind_textures(shader: GPUShader, samplers: Mapping[str, GPUTexture]) -> None:
    """Blender 5.3 also writes each one's slot into the shader's first uniform.

    So every pass gives slot 0 to the name that sorts first, which is bound last, and push constants
    are set afterwards.
    """
    for name in sorted(samplers, reverse=True):
        shader.uniform_sampler(name, samplers[name])


def fill_slice(shader: GPUShader, low: float = 0, high: float = 1, **samplers: GPUTexture) -> None:
    """Runs the bound shader over the bound target, between two shares of its height."""
    bind_textures(shader, samplers)
    corners = [(x, 2 * y - 1) for y in (low, high) for x in (-1, 1)]
    # One triangle has no diagonal, along which pixels would be run twice.
    clip = [(-1, -1), (3, -1), (-1, 3)] if (low, high) == (0, 1) else corners
    batch_for_shader(shader, "TRI_STRIP", {"gs_clip": clip}).draw(shader)


def run(
    shader: GPUShader,
    target: GPUFrameBuffer,
    samplers: Mapping[str, GPUTexture],
    uniforms: gpu.types.GPUUniformBuf | None = None,
    **constants: Any,
) -> None:
    """Runs a shader over a whole target."""
    with bound(target):
        shader.bind()
        bind_textures(shader, samplers)
        if uniforms:
            shader.uniform_block("gs_uniforms", uniforms)
        for name, value in constants.items():
            shader.uniform_float(name, value)
        fill_slice(shader)


def set_depth(test: DepthTest, writes: bool = False) -> None:
    gpu.state.depth_mask_set(writes)
    gpu.state.depth_test_set(test)


def texture_of(pixels: np.ndarray, kind: Format) -> GPUTexture:
    values: Any = np.ascontiguousarray(pixels, np.float32)
    data = gpu.types.Buffer("FLOAT", values.size, values.ravel())
    return GPUTexture((pixels.shape[1], pixels.shape[0]), format=kind, data=data)


def vertex_buffer(**arrays: np.ndarray) -> gpu.types.GPUVertBuf:
    """The vertex stage knows each as gs_corner_NAME."""
    vertex = gpu.types.GPUVertFormat()
    for name, array in arrays.items():
        vertex.attr_add(
            id=f"gs_corner_{name}", comp_type="F32", len=array.shape[1], fetch_mode="FLOAT"
        )
    buffer = gpu.types.GPUVertBuf(vertex, len(arrays["position"]))
    for name, array in arrays.items():
        values: Any = np.ascontiguousarray(array, np.float32)
        buffer.attr_fill(f"gs_corner_{name}", values)
    return buffer
