"""The textures of one slice, and the passes that turn its places into maps."""

from collections.abc import Mapping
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

BLANK: Texels = {
    **dict.fromkeys(("color", "normal"), np.zeros(3)),
    **dict.fromkeys(("alpha", "roughness", "metallic"), np.zeros(())),
}

_NOWHERE = (1e15, 1e15, 1e15)
_NOT_A_NUMBER = (
    "returns NaN or infinity. Look for a division by zero, or a negative number in pow, sqrt "
    "or log."
)
_TOO_MANY_OCTAVES = "asks for more than 32 octaves, which is the limit. Use fewer."


@dataclass(frozen=True)
class Wanted:
    """Which maps to draw, and how. Height, in metres, and emission are always floats."""

    encoded: bool = True  # the bytes of 8-bit images. Otherwise linear floats
    normal: bool = True
    height: bool = False
    occlusion: bool = False
    brief: bool = False  # in small slices, between which a window can answer

    @property
    def apron(self) -> int:
        return programs.OCCLUSION_REACH if self.occlusion else 2

    @property
    def slice(self) -> tuple[int, int]:
        """Low ones let rows be encoded while the next are drawn. A wide apron wants taller ones."""
        if self.occlusion:
            return (512, 256) if self.brief else (2048, 512)
        return (1024, 64) if self.brief else (2048, 256)


class Canvas:
    def __init__(self, look: Look, size: tuple[int, int], wanted: Wanted) -> None:
        self.size = size
        self._wanted = wanted
        self._encoded = encoded = wanted.encoded
        self.show(look)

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
        self._test: Any = "NONE"  # the depth test that keeps a pass to the places drawn
        self._speck = GPUTexture((1, 1), format="RGBA8")

    def show(self, look: Look) -> None:
        """Another look must have the same recipe."""
        self._look, self._emits = look, assembly.emits(look.recipe)
        self._shader = programs.shade(assembly.assemble(look), look.recipe.file_name, self._emits)
        uniforms: Any = assembly.uniform_bytes(look, srgb=self._encoded)
        self._uniforms = gpu.types.GPUUniformBuf(uniforms)

    def textures(self) -> dict[str, GPUTexture]:
        """What `shade` wrote."""
        return dict(zip(programs.SHADED, self._shaded, strict=False))

    def place_target(self) -> Any:
        return self._target(*self._placed.values())

    def clear(self, fill: Texels) -> None:
        """Gives the texels that no place will be drawn on the values of `fill`."""
        color, finish = self._shaded[:2]
        unit = 255 if self._encoded else 1
        fills = [
            (color, (*fill["color"] / unit, fill["alpha"] / unit)),
            (finish, (fill["roughness"] / unit, fill["metallic"] / unit, 0.0, 0.0)),
            (self._reliefs, (*_NOWHERE, fill.get("height", 0.0) / self._look.scale)),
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

    def shade(self, only_covered: bool, strips: int = 1) -> None:
        """Starts the recipe on the places drawn. Each strip is finished before the next begins."""
        gpu.state.depth_mask_set(False)
        self._test = "GREATER" if only_covered else "NONE"
        gpu.state.depth_test_set(self._test)
        target = self._target(*self._shaded)
        with target.bind():
            for strip in range(strips):
                if strip:
                    self.wait()
                self._shader.bind()
                self._shader.uniform_block("gs_uniforms", self._uniforms)
                fill_slice(self._shader, strip / strips, (strip + 1) / strips, **self._placed)
        # A driver may sit on the work until it turns to another target.
        elsewhere: Any = GPUFrameBuffer(color_slots=self._speck)
        with elsewhere.bind():
            elsewhere.clear(color=(0, 0, 0, 0))

    def wait(self) -> None:
        """Reading a pixel is the only way to wait that Blender's gpu module has."""
        target = self._target(self._reliefs)
        with target.bind():
            read_pixels(target, (1, 1), as_bytes=False)

    def read(self, core: tuple[slice, slice]) -> Texels:
        """The rows and columns in `core` of what `shade` drew."""
        color, finish = (self._read(texture)[core] for texture in self._shaded[:2])
        if fault := finish[..., 2].max() / (255 if self._encoded else 1):
            cause = _TOO_MANY_OCTAVES if fault > 0.75 else _NOT_A_NUMBER
            raise GrainstoneError(f"{self._look.recipe.file_name} {cause}")
        texels = {
            "color": color[..., :3],
            "alpha": color[..., 3],
            "roughness": finish[..., 0],
            "metallic": finish[..., 1],
        }
        if self._wanted.height:
            heights = self._read(self._reliefs, floats=True)[core][..., 3]
            texels["height"] = heights * np.float32(self._look.scale)
        if self._emits:
            texels["emission"] = self._read(self._shaded[3], floats=True)[core][..., :3]
        if self._wanted.normal:
            shader = programs.normal(self._encoded, self._wanted.occlusion)
            gpu.state.depth_mask_set(False)
            gpu.state.depth_test_set(self._test)
            with self._target(self._result).bind():
                shader.bind()
                fill_slice(shader, 0, 1, gs_reliefs=self._reliefs, **self._placed)
            result = self._read(self._result)[core]
            texels["normal"] = result[..., :3]
            if self._wanted.occlusion:
                texels["occlusion"] = result[..., 3]
        return texels

    def _target(self, *textures: GPUTexture) -> Any:
        """Made for each use, as a frame buffer belongs to one window and a bake may outlast it."""
        return GPUFrameBuffer(depth_slot=self._depth, color_slots=textures)

    def _read(self, texture: GPUTexture, floats: bool = False) -> np.ndarray:
        target = self._target(texture)
        with target.bind():
            return read_pixels(target, self.size, as_bytes=self._encoded and not floats)


def read_pixels(target: GPUFrameBuffer, size: tuple[int, int], as_bytes: bool) -> np.ndarray:
    kind: Any = "UBYTE" if as_bytes else "FLOAT"
    width, height = size
    pixels: Any = np.empty((height, width, 4), np.uint8 if as_bytes else np.float32)
    # Before Blender 5, an array made from a Buffer comes out scrambled. This way round is safe.
    buffer = gpu.types.Buffer(kind, pixels.shape, pixels)
    target.read_color(0, 0, width, height, 4, 0, kind, data=buffer)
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
