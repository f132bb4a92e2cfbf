"""The textures of one slice, and the passes that turn its places into maps."""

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

_NOWHERE = (1e15, 1e15, 1e15, 0.0)


class Canvas:
    """With `encoded`, maps come as the bytes of an image. Otherwise they are linear floats."""

    def __init__(self, look: Look, size: tuple[int, int], encoded: bool) -> None:
        self.size = size
        self._look = look
        self._encoded = encoded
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
        self.place_target = self._target(*self._placed.values())
        self._shade_target = self._target(*self._shaded)
        self._result_target = self._target(self._result)

    def clear(self, fill: Texels) -> None:
        """Gives the texels that no place will be drawn on the values of `fill`."""
        color, finish = self._shaded[:2]
        fills = [
            (color, (*fill["color"] / 255, fill["alpha"] / 255)),
            (finish, (fill["roughness"] / 255, fill["metallic"] / 255, 0.0, 0.0)),
            (self._reliefs, _NOWHERE),
            (self._result, (*fill["normal"] / 255, 0.0)),
        ]
        if self._emits:
            fills.append((self._shaded[3], (*fill.get("emission", np.zeros(3)), 0.0)))
        for texture, value in fills:
            target: Any = GPUFrameBuffer(color_slots=texture)
            with target.bind():
                target.clear(color=tuple(map(float, value)))
        with self.place_target.bind():
            self.place_target.clear(depth=1.0)

    def shade(self, core: tuple[slice, slice], only_covered: bool) -> Texels:
        """Runs the recipe on the places drawn. Returns the rows and columns in `core`."""
        gpu.state.depth_mask_set(False)
        gpu.state.depth_test_set("GREATER" if only_covered else "NONE")
        with self._shade_target.bind():
            self._shader.bind()
            self._shader.uniform_block("gs_uniforms", self._uniforms)
            fill_slice(self._shader, **self._placed)
            color, finish = (self._read(self._shade_target, slot)[core] for slot in (0, 1))
            texels = {
                "color": color[..., :3],
                "alpha": color[..., 3],
                "roughness": finish[..., 0],
                "metallic": finish[..., 1],
            }
            if self._emits:
                texels["emission"] = self._read(self._shade_target, 3, floats=True)[core][..., :3]
        if finish[..., 2].any():
            raise GrainstoneError(
                f"{self._look.recipe.file_name} returns NaN or infinity. Look for a division by "
                "zero, or a negative number in pow, sqrt or log."
            )
        with self._result_target.bind():
            programs.normal().bind()
            programs.normal().uniform_float("gs_encode", float(self._encoded))
            fill_slice(programs.normal(), gs_reliefs=self._reliefs, **self._placed)
            normal = self._read(self._result_target, 0)[core]
        texels["normal"] = normal[..., :3]
        if not self._encoded:
            texels["height"] = normal[..., 3]
        return texels

    def occlusion(self, step: tuple[float, float]) -> np.ndarray:
        """The occlusion of the tile last shaded, whose texels are `step` metres apart."""
        with self._result_target.bind():
            programs.occlusion().bind()
            programs.occlusion().uniform_float("gs_step", step)
            fill_slice(programs.occlusion(), gs_reliefs=self._reliefs)
            return self._read(self._result_target, 0)[..., 0]

    def _target(self, *textures: GPUTexture) -> Any:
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
