"""The outline of triangles in the plane, and the area that they cover twice."""

from dataclasses import dataclass

import numpy as np

from . import arrays

_SCAN_LINES = 4096
_MOST_CROSSINGS = 4_000_000


@dataclass(frozen=True)
class Outline:
    """Edges that have their triangle on the left and no neighbour on the right."""

    starts: np.ndarray  # corner numbers
    ends: np.ndarray
    triangles: np.ndarray
    copies: np.ndarray  # more than 1 where triangles are stacked


def trace(corners: np.ndarray, points: np.ndarray, signed_areas: np.ndarray) -> Outline:
    """`points` numbers the corners, alike for those at one place."""
    kept = np.flatnonzero(signed_areas)
    anticlockwise = np.where(signed_areas[kept, None] > 0, corners[kept], corners[kept, ::-1])
    starts, ends = anticlockwise.ravel(), np.roll(anticlockwise, -1, axis=1).ravel()
    first, second = points[starts], points[ends]
    edges = arrays.numbered(np.minimum(first, second) * len(points) + np.maximum(first, second))
    # An edge between two neighbours is run once each way, and cancels.
    direction = np.sign(second - first)
    copies = np.bincount(edges, direction)[edges] * direction
    left = np.flatnonzero(copies > 0)
    left = left[np.unique(edges[left], return_index=True)[1]]
    return Outline(starts[left], ends[left], kept[left // 3], copies[left].astype(np.int64))


def overlaps(
    starts: np.ndarray, ends: np.ndarray, copies: np.ndarray, groups: np.ndarray, count: int
) -> np.ndarray:
    """For each group of outline edges, the area that is covered more than once.

    Along a scan line, the edges crossed add up to the number of triangles over each point. So the
    work follows the outline's length, however many triangles lie inside it.
    """
    heights = np.stack([starts[:, 1], ends[:, 1]]).astype(np.float64)
    low, high = arrays.bounds_by(np.tile(groups, 2), heights.reshape(-1, 1), count)
    spans = np.maximum(high[:, 0] - low[:, 0], 1e-30)
    heights = (heights - low[groups, 0]) / spans[groups]
    climb = np.abs(heights[1] - heights[0]).sum()
    lines = int(np.clip(_MOST_CROSSINGS / max(climb, 1), 2, _SCAN_LINES / np.sqrt(count) + 8))
    heights = heights * lines - 0.5

    first, last = np.ceil(np.sort(heights, axis=0)).astype(np.int64)
    edge = np.repeat(np.arange(len(groups)), last - first)
    line = first[edge] + arrays.ramps(last - first)
    rise = heights[1, edge] - heights[0, edge]
    x = starts[edge, 0] + (line - heights[0, edge]) / rise * (ends - starts)[edge, 0]
    order = np.lexsort((x, groups[edge] * lines + line))
    # Every line ends with no triangle over it, so one running sum serves them all.
    layers = np.cumsum(np.where(rise < 0, copies[edge], -copies[edge])[order])
    doubled = np.diff(x[order]) * (layers[:-1] > 1)
    return np.bincount(groups[edge][order][:-1], doubled, count) * spans / lines
