"""The seamless tile that a material repeats."""

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from ..engine import repeats
from ..engine import tile as tile_engine
from ..engine.canvas import Wanted
from ..engine.slices import Band
from ..meshes.atlas import Budget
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

    def drawer(
        self, tilts: tuple[float, ...] = tile_engine.UNTURNED
    ) -> Callable[[Look, Wanted], Iterator[Band]]:
        tile = dataclasses.replace(self.tile, tilts=tilts)
        return lambda look, wanted: tile_engine.draw(look, tile, wanted)


def fit(settings: Settings, budget: Budget) -> Tiling:
    # On UVs, moving the pattern along Z cuts a block at another depth.
    depth = -settings.location[2] / settings.scale if settings.chosen_mapping == "uv" else 0.0
    size = repeats.own_tile(settings.look)
    metres = (size[0] * settings.scale, size[1] * settings.scale)
    resolution = settings.resolution or budget.fitted(np.divide(metres, settings.texel), 1)
    tile = tile_engine.Tile(resolution, size, (0.0, 0.0, depth))
    return Tiling(dataclasses.replace(settings.look, period=size), tile, metres)
