"""Blender's tangent space, MikkTSpace. Its own calc_tangents() refuses a mesh with n-gons."""

import numpy as np

from . import arrays
from .triangles import Triangles

# Odd multipliers, to fold the bits of a corner's normal into one number.
_FOLD = np.array([0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F, 0x165667B19E3779F9])


def corner_tangents(mesh: Triangles) -> np.ndarray:
    """For each corner, the unit tangent and the sign of the bitangent."""
    tangents, groups = shared(mesh)
    return tangents.take(groups, axis=0)


def shared(mesh: Triangles) -> tuple[np.ndarray, np.ndarray]:
    """The distinct tangents, and each corner's number among them.

    Corners with the same UV, normal and handedness share the mean of their triangles' U axes,
    weighted by the triangles' angles there.
    """
    corners = mesh.corners.ravel().astype(np.intp)

    def weighted(some: np.ndarray, axes: np.ndarray) -> np.ndarray:
        """By axis, corner and triangle, as NumPy is slow along an axis of length three."""
        normals, points = (
            np.ascontiguousarray(each.take(some, axis=0).T)
            for each in (mesh.normals, mesh.positions)
        )

        def flattened(vectors: np.ndarray) -> np.ndarray:
            flat = vectors - normals * (vectors * normals).sum(axis=0)
            return flat / np.maximum(np.sqrt((flat * flat).sum(axis=0)), np.float32(1e-30))

        onward = points[:, [1, 2, 0]] - points
        cosines = -(flattened(onward) * flattened(onward[:, [2, 0, 1]])).sum(axis=0)
        u_axes = arrays.unit(axes[:, 0]).T.astype(np.float32, order="C")[:, None]
        return (flattened(u_axes) * np.arccos(np.clip(cosines, -1, 1))).T

    def keys(normals: np.ndarray, mirrored: np.ndarray) -> np.ndarray:
        return (normals + np.float32(0)).view(np.int32) @ _FOLD + mirrored

    mirrored = np.zeros(len(mesh.normals), bool)
    if (mesh.uv_areas < 0).any():
        mirrored = np.bincount(corners, np.repeat(mesh.uv_areas, 3), len(mirrored)) < 0
    groups = arrays.refined(mesh.uv_points, arrays.in_pieces(keys, mesh.normals, mirrored))
    shares = arrays.in_pieces(weighted, mesh.corners, mesh.uv_axes).reshape(-1, 3)
    tangents = np.empty((groups.max() + 1, 4), np.float32)
    tangents[:, :3] = arrays.unit(arrays.sum_by(groups.take(corners), shares, len(tangents)))
    tangents[:, 3] = np.where(mirrored[arrays.one_of_each(groups)], -1, 1)
    return tangents, groups
