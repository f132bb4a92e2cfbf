"""Puts layers on a slice. Each recipe keeps its own program, and runs only where it may show."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import gpu
import numpy as np
from gpu.types import GPUTexture
from mathutils import Matrix

from ..core.rasters import Texels
from ..recipe import assembly, layering
from ..recipe.inputs import LayerInputs, ShaderInputs
from . import images, layer_programs, projections, relief_statistics
from .calls import Format, clear, run, set_depth, uniform_buffer
from .places import Places
from .shading import Shading, Surfaces
from .sites import Scenery, Sites

_HOLLOW_WIDTH = 0.04  # metres, where no mask gives one
_PICKS = np.eye(4).tolist()


@dataclass(frozen=True)
class Beneath:
    """A slice on which the material's own recipe has been drawn."""

    shading: Shading
    bare: Surfaces
    places: Places
    sites: Sites
    scenery: Scenery | None


class _Layer:
    """One layer's programs and numbers."""

    def __init__(self, layer: LayerInputs, beneath: Beneath, is_first: bool, srgb: bool) -> None:
        inputs, scenery = beneath.shading.inputs, beneath.scenery
        self.projection = projection = projections.of(layer, inputs, scenery)
        self.shading = Shading(projection.inputs, srgb)
        widths = (mask.reach for mask in layer.masks if mask.kind in ("joints", "peaks"))
        self.hollow_width = next(widths, _HOLLOW_WIDTH * inputs.scale) / inputs.scale
        hollows = relief_statistics.of_hollows(inputs.bare, self.hollow_width)
        own = relief_statistics.of_heights(projection.inputs)
        box = np.zeros((3, 4)) if projection.to_box is None else projection.to_box[:3]
        numbers = {
            **layer.numbers,
            "beneath": (
                hollows.mean,
                hollows.deviation,
                inputs.scale,
                relief_statistics.LOCAL_SHARE,
            ),
            "own": (own.mean, own.deviation, projection.inputs.scale),
            "ground": (scenery.ground if scenery else 0.0,),
            "projection": (len(projection.to_places), projection.wander),
            **{f"box_{axis}": tuple(row) for axis, row in zip("xyz", box.tolist(), strict=True)},
        }
        under = beneath.bare.channels if is_first else inputs.channels
        self.mask = layer_programs.mask(layering.mask(inputs, layer, numbers, scenery is not None))
        source = layering.blend(under, layer, inputs.channels, numbers)
        self.blends = layer_programs.blend(source, under, self.shading.channels, inputs.channels)
        period = inputs.period and (
            inputs.period[0] * inputs.scale,
            inputs.period[1] * inputs.scale,
        )
        seed, values = layer.inputs.seed + 7919 * layer.salt, layering.mask_values(inputs, layer)
        self.uniforms = uniform_buffer(assembly.packed(numbers, values, seed, srgb, period))
        self.images = images.texture(tuple(mask.picture for mask in layer.masks))


class Stack:
    """It takes no memory until it is drawn."""

    def __init__(self, size: tuple[int, int], output: Format) -> None:
        self._size, self._output = size, output
        self._half = (math.ceil(size[0] / 2), math.ceil(size[1] / 2))
        self._kept: dict[Hashable, Surfaces] = {}
        self._shown: tuple[ShaderInputs, Scenery | None] | None = None
        self._layers: list[_Layer] = []

    def draw(self, beneath: Beneath, fill: Texels | None, strips: int) -> Surfaces:
        """`fill` is for the texels that have no place, if there can be any."""
        inputs, under, smoothed_over = beneath.shading.inputs, beneath.bare, None
        for index, layer in enumerate(self._prepared(beneath)):
            if layer.hollow_width != smoothed_over:
                smoothed_over = layer.hollow_width
                smooth = self._smoothed(beneath, smoothed_over, strips)
            self._draw_mask(layer, beneath, under, smooth)
            over = self._shaded(layer, beneath, strips)
            result = self._surfaces(index % 2, inputs.channels)
            if fill is not None:
                result.clear(fill, inputs.scale)
            samplers = under.samplers("gs_under") | over.samplers("gs_over") | self._masks
            set_depth(beneath.places.test)
            for shader, outputs in zip(layer.blends, result.draws(), strict=True):
                run(shader, beneath.places.target(*outputs), samplers, layer.uniforms)
            under = result
        return under

    def _prepared(self, beneath: Beneath) -> list[_Layer]:
        inputs, shown = beneath.shading.inputs, self._shown
        if not shown or shown[0] != inputs or shown[1] is not beneath.scenery:
            self._layers = [
                _Layer(layer, beneath, index == 0, srgb=self._output == "RGBA8")
                for index, layer in enumerate(inputs.layers)
            ]
            self._shown = inputs, beneath.scenery
        return self._layers

    def _smoothed(self, beneath: Beneath, width: float, strips: int) -> GPUTexture:
        """A recipe filters itself, so a large pixel gives its mean height, and with no seam."""
        places, measured = self._halved
        places.clear()
        set_depth("ALWAYS", writes=True)
        sources = beneath.places.textures | beneath.sites.measured
        for name, texture in (places.textures | measured).items():
            sized = name == "gs_places"
            run(
                layer_programs.halve(),
                places.target(texture),
                {"gs_places": sources["gs_places"], "gs_source": sources[name]},
                gs_gain=(1, 1, 1, not sized),
                gs_bias=(0, 0, 0, width * sized),
            )
        drawn = self._surfaces("smooth", beneath.bare.channels, self._half)
        drawn.clear({})
        places.test = "EQUAL"
        beneath.shading.run(places, drawn, measured, strips)
        return drawn.reliefs

    def _draw_mask(
        self, layer: _Layer, beneath: Beneath, under: Surfaces, smooth: GPUTexture
    ) -> None:
        sites, target = beneath.sites, beneath.places.target(*self._masks.values())
        samplers = {
            "gs_bare": beneath.bare.reliefs,
            "gs_images": layer.images,
            "gs_places": beneath.places.textures["gs_places"],
            "gs_smooth": smooth,
            "gs_under_reliefs": under.reliefs,
        }
        clear(target, color=(0, 0, 0, 0))
        set_depth(beneath.places.test)
        samplers |= sites.whereabouts | sites.data | sites.measures
        run(layer.mask, target, samplers, layer.uniforms)

    def _shaded(self, layer: _Layer, beneath: Beneath, strips: int) -> Surfaces:
        shading, projection = layer.shading, layer.projection
        drawn = gathered = self._surfaces("layer", shading.channels)
        if len(projection.to_places) > 1:
            kind: Format = "RGBA16F" if self._output == "RGBA8" else "RGBA32F"
            gathered = self._surfaces("gathered", shading.channels, kind=kind)
            gathered.clear({})
        for matrix, pick in zip(projection.to_places, _PICKS, strict=False):
            self._place(layer, beneath, matrix, pick)
            if shading.leaves_gaps:
                drawn.clear({})
            shading.run(self._places, drawn, beneath.sites.measured, strips)
            shading.check_loops(drawn)
            if gathered is not drawn:
                self._gather(drawn, gathered, pick)
        return gathered

    def _place(self, layer: _Layer, beneath: Beneath, matrix: np.ndarray, pick: Any) -> None:
        inputs, places = layer.projection.inputs, self._places
        samplers = beneath.places.textures | beneath.sites.whereabouts
        del samplers["gs_facings"]
        pixels = beneath.shading.inputs.scale / inputs.scale
        set_depth("ALWAYS", writes=True)
        # A frame buffer needs a color, and the next pass writes over this one.
        clear(reached := places.target(places.textures["gs_facings"]), depth=1.0)
        run(layer_programs.reach(), reached, {"gs_needs": self._masks["gs_needs"]}, gs_pick=pick)
        places.test = "EQUAL"
        set_depth(places.test)
        run(
            layer_programs.places(),
            places.own_target(),
            samplers,
            gs_to_layer=Matrix(matrix.tolist()),
            gs_how=(layer.projection.from_pattern, pixels, not inputs.recipe.lies_flat, 0),
        )

    def _gather(self, drawn: Surfaces, gathered: Surfaces, pick: Any) -> None:
        gpu.state.blend_set("ADDITIVE_PREMULT")
        for source, sums in zip(drawn.textures, gathered.textures, strict=True):
            samplers = {"gs_needs": self._masks["gs_needs"], "gs_source": source}
            run(layer_programs.gather(), self._places.target(sums), samplers, gs_pick=pick)
        gpu.state.blend_set("NONE")

    def _surfaces(
        self,
        role: Hashable,
        channels: tuple[str, ...],
        size: tuple[int, int] | None = None,
        kind: Format | None = None,
    ) -> Surfaces:
        if (role, channels) not in self._kept:
            self._kept[role, channels] = Surfaces(
                size or self._size, channels, kind or self._output
            )
        return self._kept[role, channels]

    @cached_property
    def _masks(self) -> dict[str, GPUTexture]:
        return {
            "gs_scores": GPUTexture(self._size, format="RGBA32F"),
            "gs_needs": GPUTexture(self._size, format="RGBA16F"),
        }

    @cached_property
    def _places(self) -> Places:
        return Places(self._size)

    @cached_property
    def _halved(self) -> tuple[Places, dict[str, GPUTexture]]:
        return Places(self._half), {"gs_measured": GPUTexture(self._half, format="RGBA32F")}
