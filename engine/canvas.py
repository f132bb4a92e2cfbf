"""The textures of one slice, and the passes that turn its places into maps."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

import numpy as np
from gpu.types import GPUFrameBuffer, GPUTexture

from ..core.channels import CHANNELS
from ..core.rasters import Band, Texels
from ..recipe import surface
from ..recipe.inputs import ShaderInputs
from . import faults, images, programs
from .calls import Format, bound, clear, read_pixels, run, set_depth
from .layers import Beneath, Stack
from .places import Places
from .shading import Shading, Surfaces
from .sites import Scenery, Sites


@dataclass(frozen=True)
class DrawOptions:
    """Which maps to draw, and how. Height, light and numbers are always floats."""

    encoded: bool = True  # the bytes of 8-bit images. Otherwise linear floats
    normal: bool = True
    height: bool = False
    occlusion: bool = False
    measures: tuple[str, ...] = ()  # the maps of its meshes that an export wants, if it has any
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
        self.size, self._options, self._encoded = size, options, options.encoded
        self.places = Places(size, is_exact=inputs.recipe.lies_flat or not options.encoded)
        self.sites = Sites(size if inputs.needs_site else (1, 1))
        output: Format = "RGBA8" if options.encoded else "RGBA32F"
        self._bare = self.drawn = Surfaces(size, surface.channels_of(inputs.recipe), output)
        self._stack = Stack(size, output)
        self._result = GPUTexture(size, format=output)
        self._speck = GPUTexture((1, 1), format="RGBA8")
        self._fill: Texels | None = None
        self.show(inputs)

    @staticmethod
    def kind_for(inputs: ShaderInputs) -> Hashable:
        """A canvas can show any inputs of its own kind."""
        return surface.channels_of(inputs.recipe), inputs.recipe.lies_flat, inputs.needs_site

    @property
    def leaves_gaps(self) -> bool:
        return self._shading.leaves_gaps

    def show(self, inputs: ShaderInputs) -> None:
        self._inputs, self._shading = inputs, Shading(inputs, srgb=self._encoded)

    def clear(self, fill: Texels) -> None:
        """Gives the texels that no place will be drawn on the values of `fill`, or else zero."""
        flat = np.divide((128, 128, 255), 255) if self._encoded else CHANNELS["normal"].default
        clear(GPUFrameBuffer(color_slots=self._result), color=(*flat, 1.0))
        self._bare.clear(fill, self._inputs.scale)
        self._fill = fill
        self.places.clear()

    def shade(self, only_covered: bool, strips: int = 1, scenery: Scenery | None = None) -> None:
        """Starts the recipe and its layers on the places drawn.

        With a scenery, the sites have been drawn too. Without one, the places are a tile's.
        """
        inputs = self._inputs
        self.places.test = "GREATER" if only_covered else "NONE"
        if inputs.needs_site:
            self.sites.complete(self.places, inputs, scenery)
        self._shading.run(self.places, self._bare, self.sites.measured, strips)
        self.drawn = self._bare
        if inputs.layers:
            self.check_loops()
            beneath = Beneath(self._shading, self._bare, self.places, self.sites, scenery)
            self.drawn = self._stack.draw(beneath, self._fill, strips)
        # A driver may sit on the work until it turns to another target.
        clear(GPUFrameBuffer(color_slots=self._speck), color=(0, 0, 0, 0))

    def wait(self) -> None:
        self.drawn.wait()

    def check_loops(self) -> None:
        self._shading.check_loops(self._bare)

    def read(self, core: tuple[slice, slice]) -> Texels:
        """The rows and columns in `core` of what `shade` drew."""
        self.check_loops()
        texels: Texels = {}
        for target, texture in self.drawn.shaded.items():
            pixels = self._read(texture, target.is_float)[core]
            texels |= {slot.name: pixels[..., slot.index] for slot in target.slots}
        if fault := texels.pop(surface.FAULT).max() / (255 if self._encoded else 1):
            names = dict.fromkeys(each.recipe.file_name for each in self._inputs.each_recipe)
            raise faults.of_values(" or ".join(names), fault)
        if self._options.height:
            heights = self._read(self.drawn.reliefs, floats=True)[core][..., 3]
            texels["height"] = heights * np.float32(self._inputs.scale)
        if self._options.normal:
            result = self._normals()[core]
            texels["normal"] = result[..., :3]
            if self._options.occlusion:
                texels["occlusion"] = result[..., 3]
        return texels

    def _normals(self) -> np.ndarray:
        """With the occlusion as their fourth number."""
        kept, places = self._inputs.normal_map, self.places
        samplers = places.textures | {"gs_reliefs": self.drawn.reliefs}
        del samplers["gs_facings"]
        constants = (
            {"gs_kept": (self._inputs.normal_strength, 0, *kept.pixels.shape[1::-1])}
            if kept
            else {}
        )
        if kept:
            samplers |= self.sites.data | {"gs_images": images.texture((kept,))}
        shader = programs.normal(self._encoded, self._options.occlusion, bool(kept))
        set_depth(places.test)
        run(shader, places.target(self._result), samplers, None, **constants)
        return self._read(self._result)

    def _read(self, texture: GPUTexture, floats: bool = False) -> np.ndarray:
        with bound(target := self.places.target(texture)):
            return read_pixels(target, self.size, as_bytes=self._encoded and not floats)
