"""Finds how a mesh's own UVs must be scaled for a tile to lie on it at true size."""

from collections.abc import Sequence

import numpy as np

from . import arrays, outline
from .triangles import Triangles, UvPatch

_TOLERANCE = 0.03
_SHARP = np.cos(np.radians(40))


def common_scale(meshes: Sequence[Triangles]) -> tuple[float, float] | None:
    """Metres to a unit of U and of V, if one such pair serves nearly all of the surface."""
    scales = np.concatenate([_piece_scales(mesh) for mesh in meshes])
    areas = np.concatenate([_mapped_areas(mesh) for mesh in meshes])
    mean = np.exp(np.average(np.log(scales), axis=0, weights=areas))
    off = np.abs(scales / mean - 1).max(axis=1) > _TOLERANCE
    return None if areas[off].sum() > 0.01 * areas.sum() else (float(mean[0]), float(mean[1]))


def in_metres(mesh: Triangles) -> UvPatch:
    """The mesh's UVs, with each piece scaled on its own so that a unit is a metre."""
    corners = mesh.used_corners
    scales = _piece_scales(mesh)[mesh.triangle_of[corners]]
    return UvPatch(corners, (mesh.uvs[corners] * scales).astype(np.float32))


def tilt_gains(meshes: Sequence[Triangles]) -> np.ndarray:
    """How much more the normal map must tilt along U and V to make up for the objects' scale."""
    logs = []
    for mesh in meshes:
        linear = mesh.to_world[:3, :3]
        normals = arrays.unit(np.cross(mesh.sides[:, 0], mesh.sides[:, 1]))
        along = arrays.length(arrays.unit(mesh.uv_axes) @ linear.T)
        gains = along * arrays.length(normals @ np.linalg.inv(linear))[:, None]
        logs.append(np.log(np.maximum(gains, 1e-9)))
    areas = np.concatenate([_mapped_areas(mesh) for mesh in meshes])
    return np.exp(np.average(np.concatenate(logs), axis=0, weights=areas))


def _mapped_areas(mesh: Triangles) -> np.ndarray:
    return mesh.areas * (mesh.uv_areas != 0)


def _piece_scales(mesh: Triangles) -> np.ndarray:
    """For each triangle, the mean metres per UV of its piece: its island, cut at sharp edges."""
    points = arrays.numbered(mesh.vertices.astype(np.int64) * len(mesh.uvs) + mesh.uv_points)
    owners = np.repeat(np.arange(len(mesh.corners)), 3)
    first, second = arrays.pairs_sharing(outline.edge_keys(points[mesh.corners]).ravel(), owners)
    normals = arrays.unit(mesh.area_vectors)
    joined = arrays.dot(normals[first], normals[second]) > _SHARP
    joined |= mesh.faces[first] == mesh.faces[second]
    piece_of = arrays.components(len(mesh.corners), first[joined], second[joined])

    areas = _mapped_areas(mesh)
    logs = np.log(np.maximum(mesh.metres_per_uv, 1e-9)) * areas[:, None]
    totals = np.maximum(np.bincount(piece_of, areas), 1e-30)
    return np.exp(arrays.sum_by(piece_of, logs, len(totals)) / totals[:, None])[piece_of]
