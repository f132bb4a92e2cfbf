"""Finds the triangles of a mesh that reach into a rectangle of its image."""

from collections.abc import Sequence
from typing import Any

import gpu
import numpy as np
from mathutils import Matrix


class Windowed:
    def __init__(self, corners: np.ndarray, triangles: np.ndarray) -> None:
        self._triangles = triangles
        spans = np.ascontiguousarray(corners[:, :2].T).take(triangles.T, axis=1)
        self._low, self._high = spans.min(axis=1), spans.max(axis=1)

    def within(
        self, window: Sequence[float], most: int | None = None
    ) -> gpu.types.GPUIndexBuf | None:
        """The window is an x, a y, a width and a height in texels. `most` asks for a sample."""
        x, y, width, height = window
        low, high = self._low, self._high
        seen = (high[0] >= x) & (low[0] <= x + width) & (high[1] >= y) & (low[1] <= y + height)
        found = np.flatnonzero(seen)[:: len(seen) // most + 1 if most else 1]
        triangles: Any = self._triangles.take(found, axis=0)
        return gpu.types.GPUIndexBuf(type="TRIS", seq=triangles) if len(found) else None


def to_clip(window: Sequence[float]) -> Matrix:
    """As passes/mesh_vertex.glsl lays corners over a target."""
    x, y, width, height = window
    scale = Matrix.Diagonal((2 / width, 2 / height, 1.5, 1))
    return Matrix.Translation((-1 - 2 * x / width, -1 - 2 * y / height, -0.75)) @ scale
