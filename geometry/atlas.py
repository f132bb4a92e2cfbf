"""Packs the charts of several meshes into one image, or into UDIM tiles."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from . import arrays, charts, margins, shelves, udim
from .charts import Charts
from .nesting import Nester, Packing, Shapes
from .sight import Sight
from .triangles import Triangles, UvPatch

SIZE_STEP = 64  # image sides are multiples of this, so that mip levels halve evenly

_FULL = 0.95  # the share of an image beyond which nesting is not tried
_NESTED_IN_ALL = 1000  # charts over all tries, which take a third of a millisecond each
_WIDTHS = (1.05, 0.85, 1.25, 0.95, 1.15, 1.4)  # against a square's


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


def lay_out(
    meshes: Sequence[Triangles],
    resolution: tuple[int, int] | None,
    texel: float,
    limits: ImageLimits,
    sight: Sight | None = None,
) -> Steps[tuple[list[UvPatch], tuple[int, int]]]:
    """A patch for each mesh, and a tile's size: as given, or the least that reaches `texel`.

    With a sight, charts are only as fine as its cameras need.
    """
    pixels = math.prod(resolution) if resolution else limits.images * limits.side**2
    coarsest = math.sqrt(2 * sum(mesh.areas.sum() for mesh in meshes) / pixels)
    cuts = []
    for mesh in meshes:
        cuts.append((yield from charts.cut(mesh, coarsest if resolution else max(texel, coarsest))))
    yield 0.0
    if sight:
        owners = [c.of_triangles(mesh) for c, mesh in zip(cuts, meshes, strict=True)]
        shares, texel = yield from sight.shares(
            meshes, owners, coarsest / 16 if resolution else texel
        )
        cuts = list(map(Charts.scaled, cuts, shares))
    shapes = _together([cut.shapes for cut in cuts])
    if resolution is None:
        packing, resolution = yield from _within(shapes, texel, limits)
    else:
        packing = yield from _fullest(shapes, resolution)
    patches, first = [], 0
    for cut in cuts:
        place = functools.partial(_uvs, packing, resolution)
        patches.append(
            UvPatch(cut.corners, arrays.in_pieces(place, cut.points, first + cut.chart_of))
        )
        first += len(cut.shapes.sizes)
    return patches, resolution


def _uvs(
    packing: Packing, size: tuple[int, int], points: np.ndarray, chart: np.ndarray
) -> np.ndarray:
    turned = arrays.xy(points.view(complex)[:, 0] * packing.turns[chart])
    return ((turned / packing.texel + packing.origins[chart]) / size).astype(np.float32)


def _together(each: Sequence[Shapes]) -> Shapes:
    firsts = np.cumsum([0, *(len(shapes.sizes) for shapes in each[:-1])])
    rows = [
        (s.sizes, s.areas, s.starts, s.ends, s.owners + n)
        for s, n in zip(each, firsts, strict=True)
    ]
    return Shapes(*map(np.concatenate, zip(*rows, strict=True)))


def _within(
    shapes: Shapes, texel: float, limits: ImageLimits
) -> Steps[tuple[Packing, tuple[int, int]]]:
    """One image if that will do, then more, and only then coarser texels."""
    sizes, room = shapes.sizes, (limits.side, limits.side)
    texel = max(texel, math.sqrt(shapes.areas.sum() / (limits.images * limits.side**2)))
    while True:
        if packing := (yield from _tightest(shapes, texel, room)):
            return packing, _tile_size(packing.used, limits.side)
        if limits.images > 1 and (
            found := _on_tiles(sizes, texel, limits) or _across_tiles(sizes, texel, limits)
        ):
            return found
        if texel > sizes.max():
            raise _too_many(sizes, room)
        texel *= 1.04


def _on_tiles(
    sizes: np.ndarray, texel: float, limits: ImageLimits
) -> tuple[Packing, tuple[int, int]] | None:
    """Every chart on one tile, as exporters need. The tiles are as few and as low as will do."""
    side, padding = limits.side, _padding(len(sizes), sizes.prod(axis=1).sum() / texel**2)
    for count in range(2, limits.images + 1):
        for height in sorted({image_side(side * 0.92**step, side) for step in range(16)}):
            rooms = [
                (side * (n % udim.COLUMNS), height * (n // udim.COLUMNS), side, height)
                for n in range(count)
            ]
            if packing := shelves.pack(sizes, texel, padding, rooms):
                return packing, (side, height)
    return None


def _across_tiles(
    sizes: np.ndarray, texel: float, limits: ImageLimits
) -> tuple[Packing, tuple[int, int]] | None:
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

    Six are what mip level 2 reaches, and are given up only where they would fill the image.
    """
    spacing = math.sqrt(area / count)
    wanted = min(max(min(math.sqrt(area) / 64, spacing / 10), 6), spacing / 3.5)
    return int(np.clip(wanted, 2, margins.WIDTH))


def _smallest(sizes: np.ndarray, texel: float, room: tuple[int, ...]) -> Packing | None:
    """The packing at this texel size with the least area, if one fits in the room."""
    area = sizes.prod(axis=1).sum() / texel**2
    if area > math.prod(room):
        return None
    padding = _padding(len(sizes), area)
    narrowest = max(sizes[:, 0].max() / texel + 2 * padding + 1, math.sqrt(area) / 1.5)
    widths = {image_side(narrowest * 1.03**step, room[0]) for step in range(40)}
    tried = (shelves.pack(sizes, texel, padding, [(0, 0, w, room[1])]) for w in sorted(widths))
    return min(filter(None, tried), key=_pixels, default=None)


def _pixels(packing: Packing) -> int:
    return math.prod(SIZE_STEP * math.ceil(side / SIZE_STEP) for side in packing.used)


def _padded(shapes: Shapes, texel: float, padding: int) -> float:
    """About the texels that they take with their padding."""
    rims = np.abs(shapes.ends - shapes.starts).sum() / texel
    return shapes.areas.sum() / texel**2 + padding * rims + len(shapes.areas) * (2 * padding) ** 2


def _tries(shapes: Shapes, most: int) -> int:
    return int(np.clip(_NESTED_IN_ALL // len(shapes.sizes), 2, most))


def _tightest(shapes: Shapes, texel: float, room: tuple[int, int]) -> Steps[Packing | None]:
    """On shelves, or nested if that gives a smaller image."""
    best = _smallest(shapes.sizes, texel, room)
    padding = _padding(len(shapes.sizes), shapes.sizes.prod(axis=1).sum() / texel**2)
    needed = _padded(shapes, texel, padding)
    if needed > _FULL * (_pixels(best) if best else math.prod(room)):
        return best
    if (longest := shapes.sizes.max() / texel + 2 * padding + 1) > max(room):
        return best
    side = math.sqrt(needed / _FULL)
    nester = Nester(shapes, texel, padding, side)
    widths = [image_side(max(side * factor, longest / 2), room[0]) for factor in _WIDTHS]
    tries = [(width, way) for way in range(2) for width in dict.fromkeys(widths)]
    for width, way in tries[: _tries(shapes, len(tries))]:
        yield 0.0
        height = (
            min((_pixels(best) - 1) // width // SIZE_STEP * SIZE_STEP, room[1]) if best else room[1]
        )
        best = nester.into((width, height), way) or best
    return best


def _too_many(sizes: np.ndarray, resolution: tuple[int, int]) -> GrainstoneError:
    return GrainstoneError(
        f"The {len(sizes):,} UV islands do not fit in {resolution[0]} x {resolution[1]} "
        "pixels. Raise the resolution, or apply the material to fewer objects at once."
    )


def _fullest(shapes: Shapes, resolution: tuple[int, int]) -> Steps[Packing]:
    """The packing with the finest texels that fits the image."""
    padding = _padding(len(shapes.sizes), pixels := math.prod(resolution))
    best = _fullest_shelves(shapes.sizes, resolution, padding)
    finest = best.texel
    while _padded(shapes, finest, padding) < _FULL * pixels and finest > best.texel / 8:
        finest /= 1.01
    finest = max(finest, shapes.sizes.max() / max(resolution))
    for _ in range(_tries(shapes, 7)):
        if best.texel < 1.005 * finest:
            break
        texel = math.sqrt(finest * best.texel)
        nester = Nester(shapes, texel, padding, math.sqrt(pixels))
        for way in range(_tries(shapes, 42) // 7 or 1):
            yield 0.0
            if packing := nester.into(resolution, way):
                best = packing
                break
        else:
            finest = texel
    return best


def _fullest_shelves(sizes: np.ndarray, resolution: tuple[int, int], padding: int) -> Packing:
    coarse = 2 * sizes.max()
    fine = sizes.max() / max(resolution)
    rooms = [(0, 0, *resolution)]
    best = shelves.pack(sizes, coarse, padding, rooms)
    if best is None:
        raise _too_many(sizes, resolution)
    for _ in range(16):
        middle = math.sqrt(fine * coarse)
        if packing := shelves.pack(sizes, middle, padding, rooms):
            best, coarse = packing, middle
        else:
            fine = middle
    return best
