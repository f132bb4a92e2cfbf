"""The textures of one slice, and the passes that turn its places into maps."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

import gpu
import numpy as np
from gpu.types import GPUFrameBuffer, GPUTexture

from ..core.channels import CHANNELS
from ..core.rasters import Band, Texels
from ..recipe import assembly, surface
from ..recipe.assembly import ShaderInputs
from . import faults, programs
from .calls import bound, clear, fill_slice, read_pixels, uniform_buffer

_Format = Literal["RGBA8", "RGBA16F", "RGBA32F", "DEPTH_COMPONENT32F"]

_NOWHERE = (1e15, 1e15, 1e15)


@dataclass(frozen=True)
class DrawOptions:
    """Which maps to draw, and how. Height, light and numbers are always floats."""

    encoded: bool = True  # the bytes of 8-bit images. Otherwise linear floats
    normal: bool = True
    height: bool = False
    occlusion: bool = False
    interactive: bool = False  # in small slices, between which a window can answer

    def channels(self, inputs: ShaderInputs) -> list[str]:
        """Those that the bands will hold."""
        asked = {"normal": self.normal, "height": self.height, "occlusion": self.occlusion}
        return [name for name in inputs.channels if asked.get(name, True)]

    @property
    def apron(self) -> int:
        return programs.OCCLUSION_REACH if self.occlusion else 2

    @property
    def slice(self) -> tuple[int, int]:
        """Low ones let rows be encoded while the next are drawn. A wide apron wants taller ones."""
        if self.occlusion:
            return (512, 256) if self.interactive else (2048, 512)
        return (1024, 64) if self.interactive else (2048, 256)


Draw = Callable[[ShaderInputs, DrawOptions], Iterator[Band]]


class Canvas:
    def __init__(self, inputs: ShaderInputs, size: tuple[int, int], options: DrawOptions) -> None:
        self.size = size
        self._options = options
        self._encoded = encoded = options.encoded
        self.show(inputs)

        def texture(kind: _Format) -> GPUTexture:
            return GPUTexture(size, format=kind)

        output: _Format = "RGBA8" if encoded else "RGBA32F"
        # The tilts also carry the place in a flat pattern, which half floats would ruin.
        tilt: _Format = "RGBA16F" if encoded and not inputs.recipe.lies_flat else "RGBA32F"
        self._depth = texture("DEPTH_COMPONENT32F")
        self._placed = {
            "gs_places": texture("RGBA32F"),
            "gs_tilts_x": texture(tilt),
            "gs_tilts_y": texture(tilt),
        }
        self._reliefs = texture("RGBA32F")
        self._shaded = {
            target: texture("RGBA32F" if target.is_float else output)
            for target in surface.targets(inputs.channels)
        }
        self._result = texture(output)
        self._test: Literal["NONE", "GREATER"] = "NONE"  # keeps a pass to the places drawn
        self._speck = GPUTexture((1, 1), format="RGBA8")

    def show(self, inputs: ShaderInputs) -> None:
        """Other inputs must have the same channels."""
        self._inputs = inputs
        self.source = assembly.assemble(inputs)
        self._shaders = programs.shade(self.source, inputs.recipe.file_name, inputs.channels)
        self._uniforms = uniform_buffer(assembly.uniform_bytes(inputs, srgb=self._encoded))

    def textures(self) -> dict[str, GPUTexture]:
        """What `shade` wrote."""
        shaded = {target.name: texture for target, texture in self._shaded.items()}
        return shaded | {"gs_reliefs": self._reliefs}

    def place_target(self) -> GPUFrameBuffer:
        return self._target(*self._placed.values())

    def clear(self, fill: Texels) -> None:
        """Gives the texels that no place will be drawn on the values of `fill`, or else zero."""
        unit = 255 if self._encoded else 1
        flat = np.divide((128, 128, 255), 255) if self._encoded else CHANNELS["normal"].default
        fills = [
            (self._reliefs, np.array((*_NOWHERE, fill.get("height", 0.0) / self._inputs.scale))),
            (self._result, np.array((*flat, 1.0))),
        ]
        for target, texture in self._shaded.items():
            fills.append((texture, value := np.zeros(4)))
            for slot in target.slots:
                value[slot.index] = fill.get(slot.name, 0.0) / (1 if target.is_float else unit)
        for texture, value in fills:
            clear(GPUFrameBuffer(color_slots=texture), color=value.tolist())
        # A screen derivative at a face's edge reads the places beside it.
        clear(self.place_target(), color=(0, 0, 0, 0), depth=1.0)

    def shade(self, only_covered: bool, strips: int = 1) -> None:
        """Starts the recipe on the places drawn. Each strip is finished before the next begins."""
        gpu.state.depth_mask_set(False)
        self._test = "GREATER" if only_covered else "NONE"
        gpu.state.depth_test_set(self._test)
        for shader, drawn in zip(self._shaders, programs.draws(self._inputs.channels), strict=True):
            with bound(self._target(self._reliefs, *(self._shaded[target] for target in drawn))):
                for strip in range(strips):
                    if strip:
                        self.wait()
                        self.check_loops((strip - 1) / strips, strip / strips)
                    shader.bind()
                    shader.uniform_block("gs_uniforms", self._uniforms)
                    fill_slice(shader, strip / strips, (strip + 1) / strips, **self._placed)
        # A driver may sit on the work until it turns to another target.
        clear(GPUFrameBuffer(color_slots=self._speck), color=(0, 0, 0, 0))

    def wait(self) -> None:
        """Reading a pixel is the only way to wait that Blender's gpu module has."""
        target = self._target(self._reliefs)
        with bound(target):
            read_pixels(target, (1, 1), as_bytes=False)

    def check_loops(self, low: float = 0, high: float = 1) -> None:
        """Refuses a loop that `shade` had to cut short, between two shares of the height."""
        if not self.source.counts_turns:
            return
        width, height = self.size
        first, end = math.floor(low * height), math.ceil(high * height)
        with bound(target := self._target(self._reliefs)):
            reliefs = read_pixels(target, (width, end - first), as_bytes=False, row=first)
        if len(reports := reliefs[reliefs[..., 0] < faults.CUT_SHORT]):
            # A software driver also cuts short the neighbours of a pixel that never ends.
            *_, turns, line = reports[reports[:, 2].argmax()]
            raise faults.of_loop(self._inputs.recipe.file_name, turns, line)

    def read(self, core: tuple[slice, slice]) -> Texels:
        """The rows and columns in `core` of what `shade` drew."""
        self.check_loops()
        texels: Texels = {}
        for target, texture in self._shaded.items():
            pixels = self._read(texture, target.is_float)[core]
            texels |= {slot.name: pixels[..., slot.index] for slot in target.slots}
        if fault := texels.pop(surface.FAULT).max() / (255 if self._encoded else 1):
            raise faults.of_values(self._inputs.recipe.file_name, fault)
        if self._options.height:
            heights = self._read(self._reliefs, floats=True)[core][..., 3]
            texels["height"] = heights * np.float32(self._inputs.scale)
        if self._options.normal:
            shader = programs.normal(self._encoded, self._options.occlusion)
            gpu.state.depth_mask_set(False)
            gpu.state.depth_test_set(self._test)
            with bound(self._target(self._result)):
                shader.bind()
                fill_slice(shader, 0, 1, gs_reliefs=self._reliefs, **self._placed)
            result = self._read(self._result)[core]
            texels["normal"] = result[..., :3]
            if self._options.occlusion:
                texels["occlusion"] = result[..., 3]
        return texels

    def _target(self, *textures: GPUTexture) -> GPUFrameBuffer:
        """Made for each use, as a frame buffer belongs to one window and a bake may outlast it."""
        return GPUFrameBuffer(depth_slot=self._depth, color_slots=textures)

    def _read(self, texture: GPUTexture, floats: bool = False) -> np.ndarray:
        target = self._target(texture)
        with bound(target):
            return read_pixels(target, self.size, as_bytes=self._encoded and not floats)
