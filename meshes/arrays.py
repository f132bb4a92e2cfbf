"""Small NumPy tools that the mesh code shares."""

import numpy as np


def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", a, b)


def length(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: np.ndarray) -> np.ndarray:
    """A zero vector stays zero."""
    return vectors / np.maximum(length(vectors), 1e-30)[..., None]


def cross_2d(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]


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
    """Numbers from 0 up, equal where the keys are."""
    return np.unique(keys, return_inverse=True)[1].reshape(keys.shape)


def numbered_points(points: np.ndarray) -> np.ndarray:
    """Likewise for 2D points, compared as float32."""
    # Adding zero turns -0.0 into 0.0.
    return numbered(
        (np.ascontiguousarray(points, np.float32) + np.float32(0)).view(np.int64)[..., 0]
    )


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
    same = keys[order[1:]] == keys[order[:-1]]
    return owners[order[1:][same]], owners[order[:-1][same]]


def components(count: int, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The connected component of each of `count` nodes, given the two ends of each link."""
    roots = np.arange(count)
    while (apart := roots[first] != roots[second]).any():
        first, second = first[apart], second[apart]
        ends = roots[first], roots[second]
        np.minimum.at(roots, np.maximum(*ends), np.minimum(*ends))
        while not np.array_equal(above := roots[roots], roots):
            roots = above
    return numbered(roots)
