"""What there is to export, from a recipe, maps or a material, as bands still to be drawn."""

import dataclasses
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..bake.maps import Maps
from ..core.channels import CHANNELS
from ..core.errors import GrainstoneError
from ..core.rasters import FIRST_TILE, MAX_SIDE, Band, Texels
from ..engine.canvas import Draw, DrawOptions
from ..mappings.protocol import Exportable
from ..recipe.inputs import ShaderInputs
from ..settings.tile import TileSettings

_ROWS = 256


@dataclass(frozen=True)
class Picture:
    name: str
    content: Exportable
    channels: frozenset[str]  # all but the optional ones that it has no use for
    facts: dict[str, object] = field(default_factory=dict)  # for the JSON file

    def with_channels(self, names: Iterable[str]) -> "Picture":
        return dataclasses.replace(self, channels=self.channels.union(names))

    def drawn_by(self, draw: Draw, more_channels: Iterable[str] = ()) -> "Picture":
        content = dataclasses.replace(self.content, draw=draw)
        return dataclasses.replace(self, content=content).with_channels(more_channels)


def of(name: str, content: Exportable) -> Picture:
    return Picture(name, content, frozenset(content.inputs.channels))


def of_tile(tile: TileSettings) -> Picture:
    return of(tile.settings.label, Exportable.of_tile(tile))


def of_maps(maps: Maps) -> Picture:
    """The arrays as they are now, which the user may have worked on."""
    for name, texels in maps.items():
        if not np.isfinite(texels).all():
            raise GrainstoneError(f"The map '{name}' holds NaN or infinity. Replace those values.")

    def draw(inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        height = maps.tile.resolution[1]
        for row in reversed(range(0, height, _ROWS)):
            yield Band(
                row, {n: texels[row : row + _ROWS] for n, texels in maps.items()}, 1 - row / height
            )

    picture = of_tile(maps.tile)
    unused = maps.keys() - picture.channels
    return picture.drawn_by(
        draw, (n for n in unused if (maps[n] != np.array(CHANNELS[n].default, np.float32)).any())
    )


def as_sheet(picture: Picture, frames: Sequence[ShaderInputs]) -> Picture:
    """The frames in rows, from the top left."""
    cell = picture.content
    width, height = cell.resolution
    columns = math.ceil(math.sqrt(len(frames)))
    rows = math.ceil(len(frames) / columns)
    if cell.tiles != (FIRST_TILE,):
        raise GrainstoneError("UDIM tiles make no sprite sheet. Update the material to one image.")
    if max(columns * width, rows * height) > MAX_SIDE:
        raise GrainstoneError(
            f"{len(frames)} frames make a sheet of {columns * width} x {rows * height} px, and the "
            f"limit is {MAX_SIDE}. Lower the resolution, or export fewer frames."
        )

    def draw(inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        for row in range(rows):
            # The frames of a row are drawn abreast, so no whole one is held.
            abreast = [cell.draw(frame, options) for frame in frames[row * columns :][:columns]]
            for bands in zip(*abreast, strict=True):
                joined = _side_by_side([band.texels for band in bands], columns)
                lowest = (rows - 1 - row) * height
                yield Band(lowest + bands[0].row, joined, (row + bands[0].done) / rows)

    sheet = dataclasses.replace(cell, draw=draw, resolution=(columns * width, rows * height))
    return dataclasses.replace(
        picture, content=sheet, facts={"sheet": {"columns": columns, "rows": rows}}
    )


def _side_by_side(cells: list[Texels], count: int) -> Texels:
    """The cells that are left over repeat the last frame."""
    filled = cells + cells[-1:] * (count - len(cells))
    return {name: np.concatenate([cell[name] for cell in filled], axis=1) for name in cells[0]}
