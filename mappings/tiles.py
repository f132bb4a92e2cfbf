"""The seamless tile that a material repeats."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass

from ..engine import repeats
from ..engine import tile as tile_engine
from ..engine.slices import Band
from ..meshes import atlas
from ..recipe.assembly import Look
from ..settings import Settings


@dataclass(frozen=True)
class Tiling:
    look: Look
    tile: tile_engine.Tile
    metres: tuple[float, float]  # what it covers in the scene

    @property
    def texel(self) -> float:
        return max(m / pixels for m, pixels in zip(self.metres, self.tile.resolution, strict=True))

    def draw(self, tilts: tuple[float, ...] = tile_engine.UNTURNED) -> Iterator[Band]:
        return tile_engine.draw(
            self.look, dataclasses.replace(self.tile, tilts=tilts), encoded=True
        )


def fit(settings: Settings, cap: int, depth: float) -> Tiling:
    """A block is cut at `depth`."""
    look = Look(settings.recipe, settings.params, settings.seed)
    size = repeats.own_tile(look)
    metres = (size[0] * settings.scale, size[1] * settings.scale)
    width, height = (atlas.image_side(side / settings.texel, cap) for side in metres)
    tile = tile_engine.Tile(settings.resolution or (width, height), size, (0.0, 0.0, depth))
    return Tiling(dataclasses.replace(look, period=size), tile, metres)
