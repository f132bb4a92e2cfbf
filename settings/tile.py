"""A flat rectangle of a recipe, as render, image and export draw it."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from ..core import checks
from ..core.rasters import Band
from ..engine import repeats
from ..engine import tile as tile_engine
from ..engine.canvas import DrawOptions
from ..engine.places import Tile
from ..recipe.inputs import ShaderInputs
from . import fields, setting
from .fields import RenderKeywords, TileFields
from .material import FindPreset, Settings

KEYWORDS = tuple(RenderKeywords.__annotations__)


@dataclass(frozen=True)
class TileSettings(TileFields):
    settings: Settings

    @classmethod
    def of(
        cls, recipe: object, keywords: Mapping[str, object], find_preset: FindPreset
    ) -> "TileSettings":
        given = checks.known_keys("keyword", keywords, KEYWORDS)
        shared = {name: value for name, value in given.items() if name not in fields.OF_TILE}
        settings = Settings.of(recipe).changed(shared, find_preset)
        settings.check_for_tile(lies_level=True)
        return cls(settings, **setting.accepted(fields.OF_TILE, given))

    def fitted(self) -> tuple[ShaderInputs, tuple[float, float]]:
        """Its shader's inputs, and the metres that it covers."""
        inputs, scale = self.settings.inputs, self.settings.scale
        size = (self.size[0] / scale, self.size[1] / scale)
        if self.seamless:
            size = repeats.nearest_tile(inputs, size)
            inputs = dataclasses.replace(inputs, period=size)
        return inputs, (size[0] * scale, size[1] * scale)

    def draw(self, inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        scale = self.settings.scale
        size = inputs.period or (self.size[0] / scale, self.size[1] / scale)
        x, y, z = (metres / scale for metres in (*self.origin, 0.0)[:3])
        return tile_engine.draw(inputs, Tile(self.resolution, size, (x, y, z)), options)
