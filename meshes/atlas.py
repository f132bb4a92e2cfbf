"""Packs the charts of several meshes into one image."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import GrainstoneError
from . import charts, margins
from .triangles import Triangles
from .uv_maps import Patch

SIZE_STEP = 64  # image sides are multiples of this, so that mip levels halve evenly


def image_side(texels: float, cap: int) -> int:
    return min(SIZE_STEP * max(math.ceil(texels / SIZE_STEP - 1e-3), 1), cap)


def lay_out(
    meshes: Sequence[Triangles], resolution: tuple[int, int] | None, texel: float, cap: int
) -> tuple[list[Patch], tuple[int, int]]:
    """A patch for each mesh, and the image's size: as given, or the least that reaches `texel`."""
    cuts = [charts.cut(mesh) for mesh in meshes]
    sizes = np.concatenate([cut.sizes for cut in cuts])
    if resolution is None:
        packing = _smallest(sizes, texel, cap) or _fullest(sizes, (cap, cap))
        resolution = (image_side(packing.used[0], cap), image_side(packing.used[1], cap))
    else:
        packing = _fullest(sizes, resolution)
    patches, first = [], 0
    for cut in cuts:
        texels = cut.points / packing.texel + packing.origins[first + cut.chart_of]
        patches.append(Patch(cut.corners, (texels / resolution).astype(np.float32)))
        first += len(cut.sizes)
    return patches, resolution


@dataclass(frozen=True)
class _Packing:
    texel: float
    origins: np.ndarray  # each chart's lower left, in whole texels
    used: tuple[int, int]


def _padding(count: int, area: float) -> int:
    """Texels round each chart: a full margin, unless the image is small or the charts many."""
    return int(np.clip(min(math.sqrt(area) / 64, math.sqrt(area / count) / 8), 2, margins.WIDTH))


def _smallest(sizes: np.ndarray, texel: float, cap: int) -> _Packing | None:
    """The packing at this texel size with the least area, if one fits under the cap."""
    area = sizes.prod(axis=1).sum() / texel**2
    padding = _padding(len(sizes), area)
    narrowest = max(sizes[:, 0].max() / texel + 2 * padding + 1, math.sqrt(area) / 1.5)
    widths = {image_side(narrowest * 1.03**step, cap) for step in range(40)}
    tried = (_shelves(sizes, texel, padding, (width, cap)) for width in sorted(widths))
    return min(filter(None, tried), key=lambda packing: math.prod(packing.used), default=None)


def _fullest(sizes: np.ndarray, resolution: tuple[int, int]) -> _Packing:
    """The packing with the finest texels that fits the image."""
    padding = _padding(len(sizes), math.prod(resolution))
    coarse = 2 * sizes.max()
    fine = sizes.max() / max(resolution)
    best = _shelves(sizes, coarse, padding, resolution)
    if best is None:
        raise GrainstoneError(
            f"The {len(sizes):,} UV islands do not fit in {resolution[0]} x {resolution[1]} "
            "pixels. Raise the resolution, or apply the material to fewer objects at once."
        )
    for _ in range(16):
        middle = math.sqrt(fine * coarse)
        if packing := _shelves(sizes, middle, padding, resolution):
            best, coarse = packing, middle
        else:
            fine = middle
    return best


def _shelves(
    sizes: np.ndarray, texel: float, padding: int, room: tuple[int, int]
) -> _Packing | None:
    """Stands the charts in rows, tallest first. The space at a row's end is filled likewise."""
    boxes = np.maximum(np.ceil(sizes / texel - 1e-3), 1).astype(np.int64) + 2 * padding
    order = np.lexsort((-boxes[:, 0], -boxes[:, 1]))
    widths, heights = boxes[order].T
    reach = np.concatenate([[0], np.cumsum(widths)])
    origins = np.empty_like(boxes)
    spaces = [(0, 0, *room)]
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
