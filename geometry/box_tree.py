"""A tree of boxes round triangles, in which a shader finds what a ray meets."""

import numpy as np

from . import arrays

_BITS = 20  # of each axis in a triangle's key


def build(triangles: np.ndarray) -> np.ndarray:
    """Three vectors for each node, with a node's children straight after it.

    A box has its low corner with the node that follows all that it holds, then its high corner.
    A triangle has its first corner with -1, then its two sides.
    """
    low, high = triangles.min(axis=1), triangles.max(axis=1)
    keys = _keys(low, high)
    order = np.argsort(keys)
    keys, nodes = keys[order], np.zeros((2 * len(order) - 1, 3, 4), np.float32)
    node, first, end = np.array([0]), np.array([0]), np.array([len(order)])
    leaves, levels = np.empty(len(order), np.int64), []
    while len(node):
        is_leaf = end - first == 1
        leaves[order[first[is_leaf]]] = node[is_leaf]
        node, first, end = node[~is_leaf], first[~is_leaf], end[~is_leaf]
        middle = _splits(keys, first, end)
        right = node + 2 * (middle - first)
        nodes[node, 0, 3] = node + 2 * (end - first) - 1
        levels.append((node, right))
        node, first, end = (
            np.column_stack(pair).ravel()
            for pair in ((node + 1, right), (first, middle), (middle, end))
        )
    lows, highs = nodes[:, 0, :3], nodes[:, 1, :3]
    lows[leaves], highs[leaves] = low, high
    for node, right in reversed(levels):
        lows[node] = np.minimum(lows[node + 1], lows[right])
        highs[node] = np.maximum(highs[node + 1], highs[right])
    nodes[leaves, :, :3] = triangles - triangles[:, :1] * np.float32([[0], [1], [1]])
    nodes[leaves, 0, 3] = -1
    return nodes


def simplified(triangles: np.ndarray, cell: float) -> np.ndarray:
    """With the corners in each cell of that size drawn together."""
    points = triangles.reshape(-1, 3)
    groups = arrays.numbered_rows(np.floor(points / cell))
    means = arrays.sum_by(groups, points, groups.max() + 1) / np.bincount(groups)[:, None]
    corners = groups.reshape(-1, 3)
    return means.astype(np.float32)[corners[(corners != corners[:, [1, 2, 0]]).all(axis=1)]]


def _keys(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Morton's order, after a class of size: a floor among pebbles would swell all their boxes."""
    middles = low + high - 2 * low.min(axis=0)
    sizes = (high - low).max(axis=1)
    cells = (middles / max(middles.max(), 1e-30) * (2**_BITS - 1)).astype(np.int64)
    for shift, mask in (
        (32, 0x1F00000000FFFF),
        (16, 0x1F0000FF0000FF),
        (8, 0x100F00F00F00F00F),
        (4, 0x10C30C30C30C30C3),
        (2, 0x1249249249249249),
    ):
        cells = (cells | cells << shift) & mask
    classes = np.log2(np.maximum(sizes / max(np.median(sizes), 1e-30), 1)).astype(np.int64) // 3
    return np.minimum(classes, 3) << 3 * _BITS | cells[:, 0] << 2 | cells[:, 1] << 1 | cells[:, 2]


def _splits(keys: np.ndarray, first: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Where the highest bit that differs in each run changes, or else its middle."""
    differing = keys[first] ^ keys[end - 1]
    # Without the bit below the highest, a float cannot round up to the next power of two.
    bit = np.maximum(np.frexp(differing & ~(differing >> 1))[1] - 1, 0)
    found = np.searchsorted(keys, keys[end - 1] >> bit << bit)
    return np.where(differing > 0, found, (first + end) // 2)
