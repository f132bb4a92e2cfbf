"""Projections along a cube's diagonals. Each sees floors and walls alike, so veins meet."""

import numpy as np

from . import arrays

WAYS = arrays.unit(np.array([(1.0, 1, 1), (-1, 1, 1), (1, -1, 1), (-1, -1, 1)]))
STEEP_ENOUGH = 0.54  # just under the cosine at which a floor or a wall meets them

_RIGHTS = arrays.unit(np.cross((0, 0, 1), WAYS))
# Right and up. A face is stretched by the root of 3 one way, which this scale shares between both.
FRAMES = np.stack([_RIGHTS, np.cross(WAYS, _RIGHTS)], axis=1) * 3**0.25


def projected(points: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """With no blending."""
    is_steep = np.abs(normals @ WAYS.T) > STEEP_ENOUGH - 0.06
    return arrays.mapped(FRAMES, is_steep.argmax(axis=1), points)
