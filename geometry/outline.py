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


def edge_keys(points: np.ndarray) -> np.ndarray:
    """For the side from each of a triangle's points to the next, a number that both ways share."""
    first = points.astype(np.int64)
    second = first[:, [1, 2, 0]]
    return np.minimum(first, second) << 32 | np.maximum(first, second)


def trace(corners: np.ndarray, points: np.ndarray, signed_areas: np.ndarray) -> Outline:
    """`points` numbers the corners, alike for those at one place."""
    sides = np.flatnonzero(_may_be_open(points.take(corners), signed_areas))
    triangles, starts, ends = of_sides(corners, sides, signed_areas)
    return uncancelled(triangles, starts, ends, points[starts], points[ends])


def _may_be_open(ends: np.ndarray, signed_areas: np.ndarray) -> np.ndarray:
    """By side. Round an inner point, each neighbour comes once before it and once after.

    So random numbers cancel there, and only the sides between the other points need sorting.
    """
    chances = np.random.default_rng(0).integers(2**40, size=ends.max(initial=0) + 1).astype(float)

    def changes(some: np.ndarray, areas: np.ndarray) -> np.ndarray:
        own = chances.take(some) * np.sign(areas)[:, None]
        return own[:, [1, 2, 0]] - own[:, [2, 0, 1]]

    sums = np.bincount(ends.ravel(), arrays.in_pieces(changes, ends, signed_areas).ravel())
    is_outer = (sums != 0).take(ends)
    return is_outer & np.roll(is_outer, -1, axis=1) & (signed_areas != 0)[:, None]


def of_sides(
    corners: np.ndarray, sides: np.ndarray, signed_areas: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Their triangles, and the corners that they run from and to, anticlockwise."""
    triangles, turns = np.divmod(sides, 3)
    starts, ends = corners[triangles, turns], corners[triangles, (turns + 1) % 3]
    mirrored = np.flatnonzero(signed_areas[triangles] < 0)
    starts[mirrored], ends[mirrored] = ends[mirrored], starts[mirrored]
    return triangles, starts, ends


def uncancelled(
    triangles: np.ndarray, starts: np.ndarray, ends: np.ndarray, first: np.ndarray, last: np.ndarray
) -> Outline:
    """`first` and `last` number the points at those corners."""
    keys = np.minimum(first, last).astype(np.int64) << 32 | np.maximum(first, last)
    order = np.argsort(keys)
    keys, ways = keys[order], np.sign(last - first).astype(np.int8)[order]
    firsts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]])[: len(keys)])
    # An edge between two neighbours is run once each way, and cancels.
    sums = np.add.reduceat(ways, firsts, dtype=np.int32)
    open_edges = np.flatnonzero(sums)
    counts = np.append(firsts, len(keys))[open_edges + 1] - firsts[open_edges]
    edge = np.repeat(open_edges, counts)
    among = firsts[edge] + arrays.ramps(counts)
    agrees = ways[among] * sums[edge] > 0
    left = np.full(len(open_edges), len(keys))
    np.minimum.at(left, arrays.numbered(edge)[agrees], order[among[agrees]])
    copies = np.abs(sums[open_edges]).astype(np.int64)
    return Outline(starts[left], ends[left], triangles[left], copies)


def overlaps(
    starts: np.ndarray, ends: np.ndarray, copies: np.ndarray, groups: np.ndarray, count: int
) -> np.ndarray:
    """For each group of outline edges, the area that is covered more than once."""
    return np.bincount(*doubled_spans(starts, ends, copies, groups, count)[2:], count)


def doubled_spans(
    starts: np.ndarray, ends: np.ndarray, copies: np.ndarray, groups: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Level strips that are covered more than once: their left ends, widths, groups and areas.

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
    lefts, rights = order[:-1][layers[:-1] > 1], order[1:][layers[:-1] > 1]
    owners, widths = groups[edge[lefts]], x[rights] - x[lefts]
    steps = spans[owners] / lines
    ys = low[owners, 0] + (line[lefts] + 0.5) * steps
    return np.column_stack([x[lefts], ys]), widths, owners, widths * steps
