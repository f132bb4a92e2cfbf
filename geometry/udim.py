"""Which UDIM tiles UVs lie on. Tile 1001 is 0 to 1, and there are ten tiles to a row."""

from collections.abc import Sequence

import numpy as np

from ..core.rasters import FIRST_TILE
from . import arrays
from .triangles import Triangles

COLUMNS, ROWS = 10, 100

_SLACK = 1e-5


def corner(tile: int) -> np.ndarray:
    """Its lowest U and V."""
    return np.array(divmod(tile - FIRST_TILE, COLUMNS)[::-1])


def extent(tiles: Sequence[int]) -> tuple[int, int]:
    """The columns and rows that they reach."""
    columns, rows = np.max(list(map(corner, tiles)), axis=0) + 1
    return int(columns), int(rows)


def spans(mesh: Triangles) -> tuple[np.ndarray, np.ndarray]:
    """The column and row of the first tile that each triangle reaches, and of the last."""
    both = arrays.in_pieces(lambda corners: _spans(mesh, corners), mesh.corners)
    return both[:, :2], both[:, 2:]


def _spans(mesh: Triangles, corners: np.ndarray) -> np.ndarray:
    a, b, c = mesh.uvs.take(corners.T, axis=0)
    first = np.floor(np.minimum(np.minimum(a, b), c) + _SLACK)
    last = np.floor(np.maximum(np.maximum(a, b), c) - _SLACK)
    return np.column_stack([first, np.maximum(last, first)])


def reached(meshes: Sequence[Triangles]) -> tuple[int, ...] | None:
    """The tiles' numbers, or None if some UVs lie on no tile."""
    tiles: set[int] = set()
    for mesh in meshes:
        if _is_on_the_first_tile(mesh):
            tiles |= {FIRST_TILE} if mesh.uv_areas.any() else set()
            continue
        first, last = (ends[mesh.uv_areas != 0] for ends in spans(mesh))
        if not ((first >= 0).all() and (last < (COLUMNS, ROWS)).all()):
            return None
        digits = np.column_stack([first, last]).astype(int)
        for box in np.unique(digits @ 100 ** np.arange(4)).tolist():
            left, bottom, right, top = (box // 100**place % 100 for place in range(4))
            rows, columns = range(bottom, top + 1), range(left, right + 1)
            tiles |= {FIRST_TILE + column + COLUMNS * row for row in rows for column in columns}
    return tuple(sorted(tiles))


def _is_on_the_first_tile(mesh: Triangles) -> bool:
    return bool(mesh.uvs.min() >= 0 and mesh.uvs.max() <= 1)


def islands_stay_on_their_tiles(mesh: Triangles) -> bool:
    """What tells a UDIM layout from UVs that were scaled up for a repeating texture."""
    if _is_on_the_first_tile(mesh):
        return True
    first, last = spans(mesh)
    if (first != last).any():
        return False
    tiles = first[:, 0] + COLUMNS * first[:, 1]
    if np.ptp(tiles) == 0:
        return True
    points = mesh.vertices.astype(np.int64) * len(mesh.uvs) + mesh.uv_points
    one, other = arrays.pairs_sharing(points[mesh.corners].ravel(), np.repeat(tiles, 3))
    return bool((one == other).all())
