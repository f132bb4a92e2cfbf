"""The seamless tile that a material repeats, and what the mappings that use one share."""

import dataclasses
from dataclasses import dataclass

import numpy as np

from ..engine import repeats
from ..engine import tile as tile_engine
from ..engine.canvas import Draw
from ..recipe.assembly import ShaderInputs
from ..settings.material import Settings
from ..settings.tile import TileSettings
from ..store.record import Record
from .plan import image_limits
from .protocol import Exportable


@dataclass(frozen=True)
class Tiling:
    inputs: ShaderInputs
    tile: tile_engine.Tile
    metres: tuple[float, float]  # what it covers in the scene

    @property
    def texel(self) -> float:
        return max(m / pixels for m, pixels in zip(self.metres, self.tile.resolution, strict=True))

    def drawer(self, tilts: tuple[float, ...] = tile_engine.UNTURNED) -> Draw:
        tile = dataclasses.replace(self.tile, tilts=tilts)
        return lambda inputs, options: tile_engine.draw(inputs, tile, options)


class Tiled:
    cuts_block = False

    def depth(self, settings: Settings) -> float:
        """At which the tile is cut from a block."""
        return 0.0

    def tiling(self, settings: Settings) -> Tiling:
        size = repeats.own_tile(settings.inputs)
        metres = (size[0] * settings.scale, size[1] * settings.scale)
        resolution = settings.resolution or image_limits().fitted(
            np.divide(metres, settings.texel), 1
        )
        tile = tile_engine.Tile(resolution, size, (0.0, 0.0, self.depth(settings)))
        return Tiling(dataclasses.replace(settings.inputs, period=size), tile, metres)

    def draft_inputs(self, settings: Settings) -> ShaderInputs:
        tiling = self.tiling(settings)
        canvas = (*tiling.tile.size, *tiling.tile.resolution, True)
        return dataclasses.replace(tiling.inputs, canvas=canvas)

    def in_tile(self, flat: np.ndarray, settings: Settings) -> tuple[np.ndarray, np.ndarray]:
        """For `draft_places`."""
        return np.column_stack([flat, np.full(len(flat), self.depth(settings))]), flat

    def exportable_tile(self, baked: Record, resolution: tuple[int, int] | None) -> Exportable:
        settings = baked.settings
        tile = TileSettings(
            settings,
            resolution=resolution or baked.result.resolution,
            size=self.tiling(settings).metres,
            origin=(0.0, 0.0, self.depth(settings) * settings.scale),
        )
        return Exportable.of_tile(tile)
