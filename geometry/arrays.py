"""Small NumPy tools that the mesh code shares."""

from collections.abc import Callable

import numpy as np

AXES = np.concatenate([np.eye(3), -np.eye(3)])

_PIECE = 8192  # rows


def in_pieces(function: Callable[..., np.ndarray], *arrays: np.ndarray) -> np.ndarray:
    """A function of each row alone, run on a few rows at a time.

    What it makes on the way then stays in the cache. Nor does a product of matrices wake BLAS's
    threads, which go on spinning while a software driver needs the cores.
    """
    first = function(*(array[:_PIECE] for array in arrays))
    whole = np.empty((len(arrays[0]), *first.shape[1:]), first.dtype)
    whole[:_PIECE] = first
    for start in range(_PIECE, len(whole), _PIECE):
        whole[start : start + _PIECE] = function(*(a[start : start + _PIECE] for a in arrays))
    return whole


def transformed(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    """By a 4 x 4 matrix, or a 3 x 3 one."""
    offset, linear = matrix[:3, 3] if len(matrix) == 4 else 0.0, matrix[:3, :3].T.copy()
    return in_pieces(lambda some: some.astype(linear.dtype) @ linear + offset, points)


def mapped(
    matrices: np.ndarray, owners: np.ndarray, points: np.ndarray, offsets: np.ndarray | None = None
) -> np.ndarray:
    """Each point by its owner's matrix and offset."""

    def some(which: np.ndarray, at: np.ndarray) -> np.ndarray:
        turned = np.einsum("nij,nj->ni", matrices.take(which, axis=0), at)
        return turned if offsets is None else turned + offsets[which]

    return in_pieces(some, owners, points)


def nearest_axes(normals: np.ndarray) -> np.ndarray:
    """Numbers into AXES. The bias settles faces at 45 degrees, which rounding would scatter."""
    biased = AXES.T * np.tile([1.0, 1.001, 1.002], 2)
    return in_pieces(lambda some: np.argmax(some @ biased, axis=1), normals)


def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", a, b)


def length(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: np.ndarray) -> np.ndarray:
    """A zero vector stays zero."""
    return vectors / np.maximum(length(vectors), 1e-30)[..., None]


def cross(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Of rows. NumPy's own spends most of its time on other shapes."""
    (x, y, z), (u, v, w) = a.T, b.T
    return np.stack([y * w - z * v, z * u - x * w, x * v - y * u], axis=1)


def cross_2d(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


def xy(numbers: np.ndarray) -> np.ndarray:
    """Complex numbers as points."""
    return numbers.view(float).reshape(-1, 2)


def sum_by(groups: np.ndarray, vectors: np.ndarray, count: int) -> np.ndarray:
    return np.stack([np.bincount(groups, column, count) for column in vectors.T], axis=1)


def bounds_by(groups: np.ndarray, vectors: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Each group's least and greatest vector."""
    low = np.full((vectors.shape[1], count), np.inf, vectors.dtype)
    high = -low
    for axis, column in enumerate(vectors.T):
        np.minimum.at(low[axis], groups, column)
        np.maximum.at(high[axis], groups, column)
    return low.T, high.T


def numbered(keys: np.ndarray) -> np.ndarray:
    """Numbers from 0 up, equal where the whole-numbered keys are."""
    if keys.size and keys.min() >= 0 and keys.max() < 4 * keys.size:
        is_used = np.zeros(keys.max() + 1, bool)
        is_used[keys] = True
        return (np.cumsum(is_used) - 1)[keys]
    order = np.argsort(keys, axis=None)
    ordered = keys.ravel()[order]
    is_new = ordered[1:] != ordered[:-1]
    ordered[:1] = 0
    np.cumsum(is_new, out=ordered[1:])
    numbers = np.empty(keys.size, np.int64)
    numbers[order] = ordered
    return numbers.reshape(keys.shape)


def one_of_each(numbers: np.ndarray) -> np.ndarray:
    """For each number, an index at which it stands."""
    found = np.zeros(numbers.max(initial=-1) + 1, np.intp)
    found[numbers] = np.arange(len(numbers))
    return found


def refined(numbers: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Numbers that are equal where both these and the keys are. Some may go unused.

    Only the keys that differ within a number are sorted, which on a smooth mesh are few.
    """
    usual = keys[one_of_each(numbers)]
    odd = np.flatnonzero(in_pieces(lambda n, k: usual.take(n) != k, numbers, keys))
    found = numbers.astype(np.intp)
    found[odd] = len(usual) + numbered(numbered(keys[odd]) * len(usual) + found[odd])
    return found


def numbered_points(points: np.ndarray, hints: np.ndarray | None = None) -> np.ndarray:
    """As `numbered`, for 2D points in float32. It is quicker where those of a hint are equal."""
    # Adding zero turns -0.0 into 0.0.
    keys = (np.ascontiguousarray(points, np.float32) + np.float32(0)).view(np.int64)[:, 0]
    if hints is None:
        return numbered(keys)
    alike = refined(hints, keys)
    return numbered(keys[one_of_each(alike)]).take(alike)


def numbered_rows(rows: np.ndarray) -> np.ndarray:
    """As `numbered`, for rows of whole numbers."""
    numbers = np.zeros(len(rows), np.int64)
    for column in rows.astype(np.int64).T:
        numbers = numbered(numbers * len(rows) + numbered(column))
    return numbers


def clusters(points: np.ndarray, reach: float) -> np.ndarray:
    """Likewise for points that lie within about `reach` of one another."""
    # Two such points share a cell in one of these grids, as each axis parts them in one at most.
    grids = points.shape[1] + 1
    cells = (numbered_rows(np.floor((points / reach + n) / grids)) for n in range(grids))
    links = [pairs_sharing(each, np.arange(len(points))) for each in cells]
    return components(len(points), *map(np.concatenate, zip(*links, strict=True)))


def ramps(counts: np.ndarray) -> np.ndarray:
    """0, 1, ... n - 1 for each count n, joined."""
    return np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)


def along(starts: np.ndarray, runs: np.ndarray, step: float) -> tuple[np.ndarray, np.ndarray]:
    """Points on lines, at most a step apart in the first two columns, and the line of each."""
    counts = (length(runs[:, :2]) / step).astype(np.int64) + 1
    line = np.repeat(np.arange(len(counts)), counts)
    return starts[line] + runs[line] * ((ramps(counts) + 0.5) / counts[line])[:, None], line


def pairs_sharing(keys: np.ndarray, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of owners that chain together all who hold the same key."""
    order = np.argsort(keys)
    ordered, sharers = keys.take(order), owners.take(order)
    same = np.flatnonzero(ordered[1:] == ordered[:-1])
    return sharers[1:].take(same), sharers.take(same)


def components(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The connected component of each of `count` nodes, given the two ends of each link."""
    roots = np.arange(count)
    while len(apart := np.flatnonzero(first != second)):
        first, second = first.take(apart), second.take(apart)
        np.minimum.at(roots, np.maximum(first, second), np.minimum(first, second, dtype=np.intp))
        while not np.array_equal(above := roots.take(roots), roots):
            roots = above
        first, second = roots.take(first), roots.take(second)
    return numbered(roots)
