"""A tree of boxes round triangles, in which a shader finds what a ray meets."""

import numpy as np

from . import arrays

_BITS = 20  # of each axis in a triangle's key


def build(triangles: np.ndarray) -> np.ndarray:
    """Three vectors for each node, with a node's children straight after it.

    Each corner of a triangle is a position and its `packed` normal. A box has its low corner with
    the node that follows all that it holds, then its high corner. A triangle has its first corner
    and its two sides, each with a corner's normal.
    """
    first_corner, second, third = triangles[..., :3].swapaxes(0, 1)
    low = np.minimum(np.minimum(first_corner, second), third)
    high = np.maximum(np.maximum(first_corner, second), third)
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
    is_side = np.array([[0, 0, 0, 0], [1, 1, 1, 0], [1, 1, 1, 0]], np.float32)
    nodes[leaves] = triangles - triangles[:, :1] * is_side
    return nodes


def packed(normals: np.ndarray) -> np.ndarray:
    """Each as one number below 0: its place on an unfolded octahedron, in twice 11 bits."""
    x, y, z = (normals / np.maximum(np.abs(normals) @ np.ones(3, np.float32), 1e-30)[:, None]).T
    folded = (np.where(z < 0, np.copysign(1 - np.abs(b), a), a) for a, b in ((x, y), (y, x)))
    across, up = (np.rint(1023 * each + 1023) for each in folded)
    return -1 - across - 2048 * up


def simplified(triangles: np.ndarray, cell: float) -> np.ndarray:
    """With the corners in each cell of that size drawn together."""
    points = triangles.reshape(-1, 4)
    cells = np.floor((points[:, :3] - points[:, :3].min(axis=0)) / cell).astype(np.int64)
    groups = arrays.numbered(np.ravel_multi_index(tuple(cells.T), cells.max(axis=0) + 1))
    means = np.empty((groups.max() + 1, 4), np.float32)
    means[groups] = points  # any one's normal will do
    means[:, :3] = arrays.sum_by(groups, points[:, :3], len(means)) / np.bincount(groups)[:, None]
    corners = groups.reshape(-1, 3)
    return means[corners[(corners != corners[:, [1, 2, 0]]).all(axis=1)]]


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
