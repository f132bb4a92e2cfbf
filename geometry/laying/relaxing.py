"""Closes the gaps that unrolling leaves in a wall that also leans or flares, such as a curtain."""

import numpy as np

from .. import arrays

_GAP = 2e-4  # metres
_MOST_STEPS = 400


def joined_up(
    uvs: np.ndarray, vertices: np.ndarray, sheet_of: np.ndarray, sheets: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each corner's u, now equal at a vertex or one girth apart, and each sheet's girth."""
    along, owners = uvs[..., 0].ravel(), np.repeat(sheet_of, 3)
    nodes = arrays.numbered(owners * (vertices.max() + 1) + vertices.ravel())
    least = arrays.bounds_by(nodes, along[:, None], nodes.max() + 1)[0][:, 0]
    gaps = along - least[nodes]
    low, high = arrays.bounds_by(owners, along[:, None], sheets)
    is_round = gaps > 0.5 * (high - low)[owners, 0]
    counts = np.maximum(np.bincount(owners, is_round, sheets), 1)
    girths = np.bincount(owners, gaps * is_round, sheets) / counts
    laps = (is_round * girths[owners]).reshape(-1, 3)
    nodes = nodes.reshape(-1, 3)
    if np.abs(gaps - laps.ravel()).max() > _GAP:
        least = _least_stretched(uvs, laps, nodes, least)
    return least[nodes] + laps, girths


def _least_stretched(
    uvs: np.ndarray, laps: np.ndarray, nodes: np.ndarray, values: np.ndarray
) -> np.ndarray:
    """The u of each node whose slopes are nearest to the triangles' own, by conjugate gradients."""
    sides = np.roll(uvs, -1, axis=1) - uvs
    doubled = np.abs(arrays.cross_2d(sides[:, 0], sides[:, 1]))[:, None]
    # The cotangent of the angle across from each side, kept positive and finite for slivers.
    facing = -arrays.dot(np.roll(sides, -1, axis=1), np.roll(sides, -2, axis=1))
    weights = (facing / np.maximum(doubled, 1e-14)).clip(1e-3, 1e3).ravel()
    starts, ends, count = nodes.ravel(), np.roll(nodes, -1, axis=1).ravel(), len(values)
    wanted = (sides[..., 0] - np.roll(laps, -1, axis=1) + laps).ravel()

    def pull(stretches: np.ndarray) -> np.ndarray:
        forces = weights * stretches
        return np.bincount(ends, forces, count) - np.bincount(starts, forces, count)

    stiffness = np.bincount(starts, weights, count) + np.bincount(ends, weights, count)
    residual = pull(wanted - values[ends] + values[starts])
    way = moves = residual / stiffness
    for _ in range(_MOST_STEPS):
        if np.abs(moves).max() < 1e-7:
            break
        pulled, before = pull(way[ends] - way[starts]), arrays.dot(residual, moves)
        step = before / arrays.dot(way, pulled)
        values, residual = values + step * way, residual - step * pulled
        moves = residual / stiffness
        way = moves + arrays.dot(residual, moves) / before * way
    return values
