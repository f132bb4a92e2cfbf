"""Runs one recipe on places, and holds the textures that it writes."""

import math
from collections.abc import Mapping

import numpy as np
from gpu.types import GPUFrameBuffer, GPUTexture

from ..core.rasters import Texels
from ..recipe import assembly, surface
from ..recipe.inputs import ShaderInputs
from . import faults, images, programs
from .calls import Format, bound, clear, fill_slice, read_pixels, set_depth, uniform_buffer
from .places import Places

_NOWHERE = (1e15, 1e15, 1e15)


class Surfaces:
    """A Surface for each texel. The reliefs hold its place and its height."""

    def __init__(self, size: tuple[int, int], channels: tuple[str, ...], kind: Format) -> None:
        self.size, self.channels, self._unit = size, channels, 255 if kind == "RGBA8" else 1
        self.reliefs = GPUTexture(size, format="RGBA32F")
        self.shaded = {
            target: GPUTexture(size, format="RGBA32F" if target.is_float else kind)
            for target in surface.targets(channels)
        }

    @property
    def textures(self) -> list[GPUTexture]:
        return [self.reliefs, *self.shaded.values()]

    def samplers(self, prefix: str) -> dict[str, GPUTexture]:
        return dict(zip(surface.samplers(self.channels, prefix), self.textures, strict=True))

    def draws(self) -> list[list[GPUTexture]]:
        """The outputs of each draw that fills them."""
        drawn = programs.draws(self.channels)
        return [[self.reliefs, *(self.shaded[target] for target in each)] for each in drawn]

    def clear(self, fill: Texels, scale: float = 1.0) -> None:
        """With the values of `fill`, or else zero. `scale` is that of its height."""
        fills = [(self.reliefs, np.array((*_NOWHERE, fill.get("height", 0.0) / scale)))]
        for target, texture in self.shaded.items():
            fills.append((texture, value := np.zeros(4)))
            for slot in target.slots:
                unit = 1 if target.is_float else self._unit
                value[slot.index] = fill.get(slot.name, 0.0) / unit
        for texture, value in fills:
            clear(GPUFrameBuffer(color_slots=texture), color=value.tolist())

    def read_reliefs(self, size: tuple[int, int], row: int = 0) -> np.ndarray:
        with bound(target := GPUFrameBuffer(color_slots=self.reliefs)):
            return read_pixels(target, size, as_bytes=False, row=row)

    def wait(self) -> None:
        """Reading a pixel is the only way to wait that Blender's gpu module has."""
        self.read_reliefs((1, 1))


class Shading:
    """A recipe with its numbers. It takes no notice of layers."""

    def __init__(self, inputs: ShaderInputs, srgb: bool) -> None:
        self.inputs, self.channels = inputs, surface.channels_of(inputs.recipe)
        self.source = assembly.assemble(inputs)
        self._uniforms = uniform_buffer(assembly.uniform_bytes(inputs, srgb))
        self._images = {"gs_images": images.texture(inputs.pictures)} if inputs.pictures else {}
        reads = (*self._images, *["gs_measured"] * bool(inputs.recipe.measures))
        self._shaders = programs.shade(self.source, inputs.recipe.file_name, self.channels, reads)

    @property
    def leaves_gaps(self) -> bool:
        """Whether texels may be read that it has not drawn."""
        return self.source.counts_turns or "discard" in self.source.recipe

    def run(
        self, places: Places, into: Surfaces, measured: Mapping[str, GPUTexture], strips: int = 1
    ) -> None:
        """Starts it on the places drawn. Each strip is finished before the next begins."""
        samplers = places.textures | self._images
        samplers |= measured if self.inputs.recipe.measures else {}
        set_depth(places.test)
        for shader, outputs in zip(self._shaders, into.draws(), strict=True):
            with bound(places.target(*outputs)):
                for strip in range(strips):
                    if strip:
                        into.wait()
                        self.check_loops(into, (strip - 1) / strips, strip / strips)
                    shader.bind()
                    shader.uniform_block("gs_uniforms", self._uniforms)
                    fill_slice(shader, strip / strips, (strip + 1) / strips, **samplers)

    def check_loops(self, drawn: Surfaces, low: float = 0, high: float = 1) -> None:
        """Refuses a loop that `run` had to cut short, between two shares of the height."""
        if not self.source.counts_turns:
            return
        width, height = drawn.size
        first, end = math.floor(low * height), math.ceil(high * height)
        reliefs = drawn.read_reliefs((width, end - first), first)
        if len(reports := reliefs[reliefs[..., 0] < faults.CUT_SHORT]):
            # A software driver also cuts short the neighbours of a pixel that never ends.
            *_, turns, line = reports[reports[:, 2].argmax()]
            raise faults.of_loop(self.inputs.recipe.file_name, turns, line)
