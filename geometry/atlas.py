"""Packs the charts of several meshes into one image, or into UDIM tiles."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from . import arrays, charts, margins, udim
from .triangles import Triangles, UvPatch

SIZE_STEP = 64  # image sides are multiples of this, so that mip levels halve evenly


def image_side(texels: float, cap: int) -> int:
    return min(SIZE_STEP * max(math.ceil(texels / SIZE_STEP - 1e-3), 1), cap)


@dataclass(frozen=True)
class ImageLimits:
    """How large a material may grow when its size follows the texel size."""

    side: int
    images: int

    def fitted(self, texels: np.ndarray, tiles: int) -> tuple[int, int]:
        """The size nearest to `texels` that this many tiles can each have."""
        side = int(self.side * min(math.sqrt(self.images / tiles), 1))
        return image_side(texels[0], side), image_side(texels[1], side)


@dataclass(frozen=True)
class _Packing:
    texel: float
    origins: np.ndarray  # each chart's lower left, in whole texels
    used: tuple[int, int]


def lay_out(
    meshes: Sequence[Triangles],
    resolution: tuple[int, int] | None,
    texel: float,
    limits: ImageLimits,
) -> Steps[tuple[list[UvPatch], tuple[int, int]]]:
    """A patch for each mesh, and a tile's size: as given, or the least that reaches `texel`."""
    pixels = math.prod(resolution) if resolution else limits.images * limits.side**2
    coarsest = math.sqrt(2 * sum(mesh.areas.sum() for mesh in meshes) / pixels)
    cuts = []
    for mesh in meshes:
        cuts.append((yield from charts.cut(mesh, coarsest if resolution else max(texel, coarsest))))
    yield 0.0
    sizes = np.concatenate([cut.sizes for cut in cuts])
    if resolution is None:
        packing, resolution = _within(sizes, texel, limits)
    else:
        packing = _fullest(sizes, resolution)
    patches, first = [], 0
    for cut in cuts:
        place = functools.partial(_uvs, packing, resolution)
        patches.append(
            UvPatch(cut.corners, arrays.in_pieces(place, cut.points, first + cut.chart_of))
        )
        first += len(cut.sizes)
    return patches, resolution


def _uvs(
    packing: _Packing, size: tuple[int, int], points: np.ndarray, chart: np.ndarray
) -> np.ndarray:
    return ((points / packing.texel + packing.origins[chart]) / size).astype(np.float32)


def _within(
    sizes: np.ndarray, texel: float, limits: ImageLimits
) -> tuple[_Packing, tuple[int, int]]:
    """One image if that will do, then more, and only then coarser texels."""
    pixels = limits.images * limits.side**2
    texel = max(texel, math.sqrt(sizes.prod(axis=1).sum() / pixels))
    while True:
        if packing := _smallest(sizes, texel, (limits.side, limits.side)):
            return packing, _tile_size(packing.used, limits.side)
        if limits.images > 1 and (
            found := _on_tiles(sizes, texel, limits) or _across_tiles(sizes, texel, limits)
        ):
            return found
        if texel > sizes.max():
            raise _too_many(sizes, (limits.side, limits.side))
        texel *= 1.04


def _on_tiles(
    sizes: np.ndarray, texel: float, limits: ImageLimits
) -> tuple[_Packing, tuple[int, int]] | None:
    """Every chart on one tile, as exporters need. The tiles are as few and as low as will do."""
    side, padding = limits.side, _padding(len(sizes), sizes.prod(axis=1).sum() / texel**2)
    for count in range(2, limits.images + 1):
        for height in sorted({image_side(side * 0.92**step, side) for step in range(16)}):
            rooms = [
                (side * (n % udim.COLUMNS), height * (n // udim.COLUMNS), side, height)
                for n in range(count)
            ]
            if packing := _shelves(sizes, texel, padding, rooms):
                return packing, (side, height)
    return None


def _across_tiles(
    sizes: np.ndarray, texel: float, limits: ImageLimits
) -> tuple[_Packing, tuple[int, int]] | None:
    """For a chart that is larger than an image: one canvas, cut into tiles afterwards."""
    if sizes.max() / texel + 2 * margins.WIDTH <= limits.side:
        return None
    packing = _smallest(sizes, texel, (udim.COLUMNS * limits.side,) * 2)
    if packing is None or math.prod(packing.used) > limits.images * limits.side**2:
        return None
    return packing, _tile_size(packing.used, limits.side)


def _tile_size(canvas: tuple[int, int], cap: int) -> tuple[int, int]:
    width, height = (image_side(side / math.ceil(side / cap), cap) for side in canvas)
    return width, height


def _padding(count: int, area: float) -> int:
    """Texels round each chart: a full margin, unless the image is small or the charts many.

    Six are what mip level 2 reaches.
    """
    wanted = min(max(math.sqrt(area) / 64, 6), math.sqrt(area / count) / 5)
    return int(np.clip(wanted, 2, margins.WIDTH))


def _smallest(sizes: np.ndarray, texel: float, room: tuple[int, ...]) -> _Packing | None:
    """The packing at this texel size with the least area, if one fits in the room."""
    area = sizes.prod(axis=1).sum() / texel**2
    if area > math.prod(room):
        return None
    padding = _padding(len(sizes), area)
    narrowest = max(sizes[:, 0].max() / texel + 2 * padding + 1, math.sqrt(area) / 1.5)
    widths = {image_side(narrowest * 1.03**step, room[0]) for step in range(40)}
    tried = (_shelves(sizes, texel, padding, [(0, 0, w, room[1])]) for w in sorted(widths))
    return min(filter(None, tried), key=lambda packing: math.prod(packing.used), default=None)


def _too_many(sizes: np.ndarray, resolution: tuple[int, int]) -> GrainstoneError:
    return GrainstoneError(
        f"The {len(sizes):,} UV islands do not fit in {resolution[0]} x {resolution[1]} "
        "pixels. Raise the resolution, or apply the material to fewer objects at once."
    )


def _fullest(sizes: np.ndarray, resolution: tuple[int, int]) -> _Packing:
    """The packing with the finest texels that fits the image."""
    padding = _padding(len(sizes), math.prod(resolution))
    coarse = 2 * sizes.max()
    fine = sizes.max() / max(resolution)
    rooms = [(0, 0, *resolution)]
    best = _shelves(sizes, coarse, padding, rooms)
    if best is None:
        raise _too_many(sizes, resolution)
    for _ in range(16):
        middle = math.sqrt(fine * coarse)
        if packing := _shelves(sizes, middle, padding, rooms):
            best, coarse = packing, middle
        else:
            fine = middle
    return best


def _shelves(
    sizes: np.ndarray, texel: float, padding: int, rooms: Sequence[tuple[int, ...]]
) -> _Packing | None:
    """Stands the charts in rows, tallest first. The space at a row's end is filled likewise."""
    boxes = np.maximum(np.ceil(sizes / texel - 1e-3), 1).astype(np.int64) + 2 * padding
    order = np.lexsort((-boxes[:, 0], -boxes[:, 1]))
    widths, heights = boxes[order].T
    reach = np.concatenate([[0], np.cumsum(widths)])
    origins = np.empty_like(boxes)
    spaces = list(reversed(rooms))
    narrowest, lowest, depths = widths.min(), heights[-1], -heights
    placed = 0
    while placed < len(order):
        fitting = (
            s for s in reversed(spaces) if s[2] >= widths[placed] and s[3] >= heights[placed]
        )
        if (space := next(fitting, None)) is None:
            return None
        spaces.remove(space)
        x, y, width, height = space
        end = int(np.searchsorted(reach, reach[placed] + width, "right")) - 1
        # A much lower chart starts a new row, in the space left over.
        end = min(end, int(np.searchsorted(depths, int(0.7 * depths[placed]), "right")))
        origins[order[placed:end], 0] = x + reach[placed:end] - reach[placed]
        origins[order[placed:end], 1] = y
        taken, row = reach[end] - reach[placed], heights[placed]
        left_over = [(x, y + row, width, height - row), (x + taken, y, width - taken, row)]
        spaces += [s for s in left_over if s[2] >= narrowest and s[3] >= lowest]
        placed = end
    right, top = (origins + boxes).max(axis=0)
    return _Packing(texel, origins + padding, (int(right), int(top)))
