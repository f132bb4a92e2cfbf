"""Where in the images each object's texels lie, so that a bake can leave the others alone."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

CELL = 32  # texels


@dataclass(frozen=True, eq=False)
class Footprints:
    """Each object's triangles as boxes of cells, by a digest of all that decides its texels."""

    boxes: dict[bytes, np.ndarray]

    def changed_since(self, other: "Footprints", extent: Iterable[int]) -> np.ndarray:
        """By row and column of cells. `extent` is the texels that all the tiles span."""
        wide, high = (-(-side // CELL) for side in extent)
        steps, both = np.zeros((high + 1, wide + 1), np.int32), self.boxes | other.boxes
        for digest in self.boxes.keys() ^ other.boxes.keys():
            left, bottom, right, top = both[digest].clip(0, (wide, high, wide, high)).T
            for y, x, step in (
                (bottom, left, 1),
                (top, right, 1),
                (bottom, right, -1),
                (top, left, -1),
            ):
                np.add.at(steps, (y, x), step)
        return steps.cumsum(axis=0).cumsum(axis=1)[:-1, :-1] > 0


def of(
    corners: np.ndarray, triangles: np.ndarray, others: Iterable[np.ndarray]
) -> tuple[bytes, np.ndarray]:
    digest = hashlib.sha1()
    for array in (corners, triangles, *others):
        digest.update(np.ascontiguousarray(array).data)
    spans = corners[:, :2].take(triangles.T, axis=0)
    # A texel further, for the normals beside them.
    boxes = np.hstack([(spans.min(axis=0) - 2) // CELL, (spans.max(axis=0) + 2) // CELL + 1])
    return digest.digest(), boxes.astype(np.int16)


def texels(cells: np.ndarray, x: int, y: int, width: int, height: int) -> np.ndarray:
    rows, columns = (np.arange(at, at + count) // CELL for at, count in ((y, height), (x, width)))
    return cells.take(rows, axis=0, mode="clip").take(columns, axis=1, mode="clip")


def spared(cells: np.ndarray, window: Sequence[int]) -> np.ndarray:
    """The corners of triangles that cover the window's other cells, but for a narrow rim."""
    x, y, width, height = window
    step = CELL // 4
    near = texels(cells, x - step, y - step, width + 3 * step, height + 3 * step)[::step, ::step]
    near = near[:-2] | near[1:-1] | near[2:]
    near = near[:, :-2] | near[:, 1:-1] | near[:, 2:]
    rows, columns = np.nonzero(np.diff(np.pad(near, ((0, 0), (1, 1)), constant_values=True)))
    left, right, bottom = x + step * columns[::2], x + step * columns[1::2], y + step * rows[::2]
    top = bottom + step
    points = [
        (left, bottom),
        (right, bottom),
        (right, top),
        (left, bottom),
        (right, top),
        (left, top),
    ]
    return np.array(points).transpose(2, 0, 1).reshape(-1, 2)
