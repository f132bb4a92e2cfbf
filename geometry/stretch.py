"""Splits a transform into what an exported object keeps, and what goes into its mesh."""

import numpy as np

_THINNEST = 1e-6  # of the largest scale, so that a flattened object still has normals


def split(to_world: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A 4 x 4 that only moves, turns and mirrors, and the symmetric 3 x 3 to apply before it.

    That holds the scale, and the shear that an unevenly scaled parent gives a turned child.
    """
    left, scales, right = np.linalg.svd(to_world[:3, :3])
    least = _THINNEST * (scales[0] or 1.0)
    if scales[2] < least and np.linalg.det(left @ right) < 0:
        left[:, 2] *= -1  # what is flat is not mirrored
    rigid = to_world.copy()
    rigid[:3, :3] = left @ right
    return rigid, right.T * np.maximum(scales, least) @ right


def for_engines(matrix: np.ndarray, keeps_size: bool) -> tuple[np.ndarray, np.ndarray]:
    """As `split`, with the mirroring in the second. With `keeps_size`, an even scale is in the
    first, so that duplicates of several sizes can share a mesh."""
    rigid, linear = split(matrix)
    size = np.linalg.norm(linear, 2) if keeps_size else 1.0
    sides = size * np.array([np.sign(np.linalg.det(rigid[:3, :3])), 1.0, 1.0])
    return rigid * [*sides, 1.0], linear / sides[:, None]
