"""The seamless tile that a material repeats, and what the mappings that use one share."""

import dataclasses
from dataclasses import dataclass, field

import numpy as np
from bpy.types import Material

from ..engine import repeats
from ..engine import tile as tile_engine
from ..engine.canvas import Draw
from ..engine.places import UNTURNED, Tile
from ..materials import lookups
from ..recipe.inputs import ShaderInputs
from ..settings.material import Settings
from ..settings.tile import TileSettings
from ..store.record import Record
from .block_places import Places
from .methods import solid
from .plan import image_limits
from .protocol import Exportable, Request

_MOST_PIECE_TEXELS = 4096  # a side, in the image that tells the pieces apart


@dataclass(frozen=True)
class Tiling:
    inputs: ShaderInputs
    tile: Tile
    metres: tuple[float, float]  # what it covers in the scene

    @property
    def texel(self) -> float:
        return max(m / pixels for m, pixels in zip(self.metres, self.tile.resolution, strict=True))

    def drawer(self, tilts: tuple[float, ...] = UNTURNED) -> Draw:
        tile = dataclasses.replace(self.tile, tilts=tilts)
        return lambda inputs, options: tile_engine.draw(inputs, tile, options)


@dataclass(frozen=True)
class Hiding:
    """Of a tile's repeats."""

    way: str  # as in a recipe's header
    inputs: dict[str, list[float]] = field(default_factory=dict)  # of the node group
    lookups: dict[str, bytes] = field(default_factory=dict)


class Tiled:
    cuts_block = keeps_places = False

    def area_kept_apart(self, settings: Settings) -> float:
        return 0.0

    def depth(self, settings: Settings) -> float:
        """At which the tile is cut from a block."""
        return 0.0

    def tiling(self, settings: Settings) -> Tiling:
        settings.check_for_tile()
        size = repeats.own_tile(settings.inputs)
        metres = (size[0] * settings.scale, size[1] * settings.scale)
        resolution = settings.resolution or image_limits().fitted(
            np.divide(metres, settings.texel / settings.recipe.tile_detail), 1
        )
        tile = Tile(resolution, size, (0.0, 0.0, self.depth(settings)))
        return Tiling(dataclasses.replace(settings.inputs, period=size), tile, metres)

    def hiding(self, settings: Settings, tiling: Tiling) -> Hiding:
        way = settings.recipe.hiding(settings.params) if settings.hide_repeats else "keep"
        if way not in ("shuffle", "turn"):
            return Hiding(way)
        # With no joint, nothing would hide the cut between two pieces.
        is_loose = way == "shuffle" and not repeats.joint(tiling.inputs)
        # A layer that runs on from piece to piece would be cut up.
        runs_on = any(mask.mask in ("patches", "streaks", "image") for mask in settings.masks)
        if settings.mapping_edition == 1 or is_loose or runs_on:
            return Hiding("tint")
        inputs, size = tiling.inputs, np.array(tiling.tile.size)
        width, height = np.minimum(tiling.tile.resolution, _MOST_PIECE_TEXELS).tolist()
        step = (size[0] / width, size[1] / height)
        middles = repeats.pieces(inputs, (0.0, 0.0), step, (width, height))[..., :2]
        counts = np.rint(size / repeats.repeat(inputs)).tolist()
        image = lookups.of_pieces(middles / size.astype(np.float32))
        numbers = {"Repeats": [*counts, 1.0], "Texels": [*tiling.tile.resolution, 1.0]}
        return Hiding(way, numbers, {lookups.PIECES: image})

    def draft_inputs(self, settings: Settings) -> ShaderInputs:
        tiling = self.tiling(settings)
        canvas = (*tiling.tile.size, *tiling.tile.resolution, True)
        return dataclasses.replace(tiling.inputs, canvas=canvas)

    def in_tile(self, flat: np.ndarray, settings: Settings) -> Places:
        """For `draft_places`."""
        return Places(np.column_stack([flat, np.full(len(flat), self.depth(settings))]), flat)

    def exportable(self, material: Material, baked: Record, request: Request) -> Exportable:
        """No exporter understands a group, so a model gets a solid bake."""
        if not request.with_uvs:
            return self.exportable_tile(baked, request)
        return solid.exportable_in_place_of_tile(material, baked, request, self.keeps_places)

    def exportable_tile(self, baked: Record, request: Request) -> Exportable:
        settings = baked.settings
        tile = TileSettings(
            settings,
            resolution=request.size(baked.result.resolution, settings),
            size=self.tiling(settings).metres,
            origin=(0.0, 0.0, self.depth(settings) * settings.scale),
        )
        return Exportable.of_tile(tile)
