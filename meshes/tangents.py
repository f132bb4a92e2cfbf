"""Blender's tangent space, MikkTSpace. Its own calc_tangents() refuses a mesh with n-gons."""

import numpy as np

from . import arrays
from .triangles import Triangles

# Odd multipliers, to fold the bits of a corner's normal into one number.
_FOLD = np.array([0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F, 0x165667B19E3779F9])


def corner_tangents(mesh: Triangles) -> np.ndarray:
    """For each corner, the unit tangent and the sign of the bitangent.

    Corners with the same UV, normal and handedness share the mean of their triangles' U axes,
    weighted by the triangles' angles there.
    """
    count = len(mesh.normals)
    corners = mesh.corners.ravel()
    normals = mesh.normals.take(mesh.corners, axis=0)

    def flattened(vectors: np.ndarray) -> np.ndarray:
        return arrays.unit(vectors - normals * arrays.dot(vectors, normals)[..., None])

    points = mesh.positions.take(mesh.corners, axis=0)
    onward = np.roll(points, -1, axis=1) - points
    cosines = -arrays.dot(flattened(onward), flattened(np.roll(onward, 1, axis=1)))
    u_axes = arrays.unit(mesh.uv_axes[:, :1]).astype(np.float32)
    weighted = flattened(u_axes) * np.arccos(np.clip(cosines, -1, 1))[..., None]

    mirrored = np.bincount(corners, np.repeat(mesh.uv_areas, 3), count) < 0
    normal_bits = (mesh.normals + np.float32(0)).view(np.int32) @ _FOLD
    groups = arrays.numbered(normal_bits + 2 * mesh.uv_points + mirrored)
    sums = arrays.sum_by(groups[corners], weighted.reshape(-1, 3), groups.max() + 1)
    return np.column_stack([arrays.unit(sums).take(groups, axis=0), np.where(mirrored, -1.0, 1.0)])
