"""What there is to export, from a recipe, maps or a material, as bands still to be drawn."""

import dataclasses
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine.canvas import Texels, Wanted
from ..engine.slices import FIRST_TILE, Band
from ..errors import GrainstoneError
from ..maps import Maps
from ..recipe import assembly
from ..recipe.assembly import Look
from ..settings import MAX_RESOLUTION
from ..swatch import Swatch

_ROWS = 256


@dataclass(frozen=True)
class Picture:
    name: str
    look: Look
    draw: Callable[[Look, Wanted], Iterator[Band]]
    resolution: tuple[int, int]
    missing: frozenset[str]  # of alpha and emission, those that it has no use for
    facts: dict[str, Any]  # for the JSON file
    tiles: tuple[int, ...] = (FIRST_TILE,)


def of_swatch(swatch: Swatch) -> Picture:
    look, size = swatch.fitted()
    facts = {"size": size, "function": "render", "settings": swatch.keywords}
    name = swatch.settings.label
    return Picture(
        name, look, swatch.draw, swatch.resolution, assembly.unused_maps(look.recipe), facts
    )


def of_maps(maps: Maps) -> Picture:
    """The arrays as they are now, which the user may have worked on."""
    for name, texels in maps.items():
        if not np.isfinite(texels).all():
            raise GrainstoneError(f"The map '{name}' holds NaN or infinity. Replace those values.")

    def draw(look: Look, wanted: Wanted) -> Iterator[Band]:
        height = maps.swatch.resolution[1]
        for row in reversed(range(0, height, _ROWS)):
            yield Band(
                row, {n: texels[row : row + _ROWS] for n, texels in maps.items()}, 1 - row / height
            )

    picture = of_swatch(maps.swatch)
    changed = {"alpha": (maps["alpha"] != 1).any(), "emission": maps["emission"].any()}
    missing = frozenset(name for name in picture.missing if not changed[name])
    return dataclasses.replace(picture, draw=draw, missing=missing)


def as_sheet(picture: Picture, frames: Sequence[Look]) -> Picture:
    """The frames in rows, from the top left."""
    width, height = picture.resolution
    columns = math.ceil(math.sqrt(len(frames)))
    rows = math.ceil(len(frames) / columns)
    if picture.tiles != (FIRST_TILE,):
        raise GrainstoneError("UDIM tiles make no sprite sheet. Update the material to one image.")
    if max(columns * width, rows * height) > MAX_RESOLUTION:
        raise GrainstoneError(
            f"{len(frames)} frames make a sheet of {columns * width} x {rows * height} px, and the "
            f"limit is {MAX_RESOLUTION}. Lower the resolution, or export fewer frames."
        )

    def draw(look: Look, wanted: Wanted) -> Iterator[Band]:
        for row in range(rows):
            # The frames of a row are drawn abreast, so no whole one is held.
            abreast = [picture.draw(f, wanted) for f in frames[row * columns :][:columns]]
            for bands in zip(*abreast, strict=True):
                joined = _side_by_side([band.texels for band in bands], columns)
                lowest = (rows - 1 - row) * height
                yield Band(lowest + bands[0].row, joined, (row + bands[0].done) / rows)

    sheet = {"columns": columns, "rows": rows}
    facts = picture.facts | {"sheet": sheet}
    return dataclasses.replace(
        picture, draw=draw, resolution=(columns * width, rows * height), facts=facts
    )


def _side_by_side(cells: list[Texels], count: int) -> Texels:
    """The cells that are left over repeat the last frame."""
    filled = cells + cells[-1:] * (count - len(cells))
    return {name: np.concatenate([cell[name] for cell in filled], axis=1) for name in cells[0]}
