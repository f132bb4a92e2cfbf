"""The textures of one slice, and the passes that turn its places into maps."""

from dataclasses import dataclass
from typing import Any

import gpu
import numpy as np
from gpu.types import GPUFrameBuffer, GPUShader, GPUTexture
from gpu_extras.batch import batch_for_shader

from ..errors import GrainstoneError
from ..recipe import assembly
from ..recipe.assembly import Look
from . import programs

# The maps of a slice or a band, by name. A map of one channel has two axes.
Texels = dict[str, np.ndarray]

_NOWHERE = (1e15, 1e15, 1e15)


@dataclass(frozen=True)
class Wanted:
    """Which maps to draw, and how."""

    # The bytes of a material's images. Otherwise linear floats, with height and occlusion too.
    encoded: bool = True
    displaced: bool = False  # for a material: height, in metres, in place of the normal
    slice: int = 1024  # the most texels a side in one draw

    @property
    def apron(self) -> int:
        return 2 if self.encoded else programs.OCCLUSION_REACH


class Canvas:
    def __init__(self, look: Look, size: tuple[int, int], wanted: Wanted) -> None:
        self.size = size
        self._look = look
        self._encoded = encoded = wanted.encoded
        self._displaced = wanted.displaced
        self._emits = assembly.emits(look.recipe)
        self._shader = programs.shade(assembly.assemble(look), look.recipe.file_name, self._emits)
        uniforms: Any = assembly.uniform_bytes(look, srgb=encoded)
        self._uniforms = gpu.types.GPUUniformBuf(uniforms)

        def texture(kind: Any) -> GPUTexture:
            return GPUTexture(size, format=kind)

        output = "RGBA8" if encoded else "RGBA32F"
        # The tilts also carry the place in a flat pattern, which half floats would ruin.
        tilt = "RGBA16F" if encoded and not look.recipe.lies_flat else "RGBA32F"
        self._depth = texture("DEPTH_COMPONENT32F")
        self._placed = {
            "gs_places": texture("RGBA32F"),
            "gs_tilts_x": texture(tilt),
            "gs_tilts_y": texture(tilt),
        }
        self._reliefs = texture("RGBA32F")
        self._shaded = [texture(output), texture(output), self._reliefs]
        self._shaded += [texture("RGBA32F")] if self._emits else []
        self._result = texture(output)

    def place_target(self) -> Any:
        return self._target(*self._placed.values())

    def clear(self, fill: Texels) -> None:
        """Gives the texels that no place will be drawn on the values of `fill`."""
        color, finish = self._shaded[:2]
        unit = 255 if self._encoded else 1
        fills = [
            (color, (*fill["color"] / unit, fill["alpha"] / unit)),
            (finish, (fill["roughness"] / unit, fill["metallic"] / unit, 0.0, 0.0)),
            (self._reliefs, (*_NOWHERE, fill.get("height", 0.0))),
            (self._result, (*fill["normal"] / unit, 1.0)),
        ]
        if self._emits:
            fills.append((self._shaded[3], (*fill.get("emission", np.zeros(3)), 0.0)))
        for texture, value in fills:
            target: Any = GPUFrameBuffer(color_slots=texture)
            with target.bind():
                target.clear(color=tuple(map(float, value)))
        target = self.place_target()
        with target.bind():
            target.clear(depth=1.0)

    def shade(self, core: tuple[slice, slice], only_covered: bool) -> Texels:
        """Runs the recipe on the places drawn. Returns the rows and columns in `core`."""
        gpu.state.depth_mask_set(False)
        gpu.state.depth_test_set("GREATER" if only_covered else "NONE")
        target = self._target(*self._shaded)
        with target.bind():
            self._shader.bind()
            self._shader.uniform_block("gs_uniforms", self._uniforms)
            fill_slice(self._shader, **self._placed)
            color, finish = (self._read(target, slot)[core] for slot in (0, 1))
            texels = {
                "color": color[..., :3],
                "alpha": color[..., 3],
                "roughness": finish[..., 0],
                "metallic": finish[..., 1],
            }
            if self._displaced or not self._encoded:
                texels["height"] = self._read(target, 2, floats=True)[core][..., 3]
            if self._emits:
                texels["emission"] = self._read(target, 3, floats=True)[core][..., :3]
        if finish[..., 2].any():
            raise GrainstoneError(
                f"{self._look.recipe.file_name} returns NaN or infinity. Look for a division by "
                "zero, or a negative number in pow, sqrt or log."
            )
        if not self._displaced:
            result = self._from_heights()[core]
            texels["normal"] = result[..., :3]
            if not self._encoded:
                texels["occlusion"] = result[..., 3]
        return texels

    def _from_heights(self) -> np.ndarray:
        """The normal, and for float maps the occlusion in the fourth channel."""
        shader, target = programs.normal(self._encoded), self._target(self._result)
        with target.bind():
            shader.bind()
            fill_slice(shader, gs_reliefs=self._reliefs, **self._placed)
            return self._read(target, 0)

    def _target(self, *textures: GPUTexture) -> Any:
        """Made for each use, as a frame buffer belongs to one window and a bake may outlast it."""
        return GPUFrameBuffer(depth_slot=self._depth, color_slots=textures)

    def _read(self, target: GPUFrameBuffer, slot: int, floats: bool = False) -> np.ndarray:
        return read_pixels(target, slot, self.size, as_bytes=self._encoded and not floats)


def read_pixels(
    target: GPUFrameBuffer, slot: int, size: tuple[int, int], as_bytes: bool
) -> np.ndarray:
    kind: Any = "UBYTE" if as_bytes else "FLOAT"
    width, height = size
    pixels: Any = np.empty((height, width, 4), np.uint8 if as_bytes else np.float32)
    # Before Blender 5, an array made from a Buffer comes out scrambled. This way round is safe.
    buffer = gpu.types.Buffer(kind, pixels.shape, pixels)
    target.read_color(0, 0, width, height, 4, slot, kind, data=buffer)
    return pixels


def fill_slice(shader: GPUShader, **samplers: GPUTexture) -> None:
    """Runs the bound shader over the whole of the bound target."""
    for name, texture in samplers.items():
        shader.uniform_sampler(name, texture)
    batch_for_shader(shader, "TRIS", {"gs_clip": [(-1, -1), (3, -1), (-1, 3)]}).draw(shader)
