"""Whether UVs can take a bake, and how large an image they need."""

from collections.abc import Sequence

import numpy as np

from . import outline
from .triangles import Triangles

# A face whose texels are this many times the mean texel in area has, in effect, no UVs.
_COLLAPSED = 2500


def fault(meshes: Sequence[Triangles], tolerance: float) -> str | None:
    """Why the UVs cannot give each point a texel of its own, if they cannot.

    `tolerance` is the share of the surface that may be overlapped or collapsed.
    """
    uvs = np.concatenate([mesh.uvs.take(mesh.corners.ravel(), axis=0) for mesh in meshes])
    if not (uvs.min() >= -1e-5 and uvs.max() <= 1 + 1e-5):
        return "lie outside 0 to 1"
    for mesh in meshes:
        uv_areas = np.abs(mesh.uv_areas)
        collapsed = mesh.areas * uv_areas.sum() >= _COLLAPSED * uv_areas * mesh.areas.sum()
        if mesh.areas[collapsed].sum() > tolerance * mesh.areas.sum():
            return "give some faces no area"
    used = sum(np.abs(mesh.uv_areas).sum() for mesh in meshes)
    if used > 1.01 or _overlap(meshes) > tolerance * used:
        return "overlap"
    return None


def extent(meshes: Sequence[Triangles]) -> np.ndarray:
    """The metres that the image's width and height stand for, on nine tenths of the surface."""
    areas = np.concatenate([mesh.areas for mesh in meshes])
    spans = np.concatenate([mesh.metres_per_uv for mesh in meshes])
    found = []
    for column in spans.T:
        order = np.argsort(column)
        running = np.cumsum(areas[order])
        found.append(column[order[np.searchsorted(running, 0.9 * running[-1])]])
    return np.array(found)


def _overlap(meshes: Sequence[Triangles]) -> float:
    starts = np.concatenate([mesh.uvs[mesh.uv_outline.starts] for mesh in meshes])
    ends = np.concatenate([mesh.uvs[mesh.uv_outline.ends] for mesh in meshes])
    copies = np.concatenate([mesh.uv_outline.copies for mesh in meshes])
    return float(outline.overlaps(starts, ends, copies, np.zeros_like(copies), 1)[0])
