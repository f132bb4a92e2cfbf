"""Whether UVs can take a bake, and how large an image they need."""

from collections.abc import Sequence

import numpy as np

from . import arrays, outline, udim
from .triangles import Triangles

# A face whose texels are this many times the mean texel in area has, in effect, no UVs.
_COLLAPSED = 2500
_GAP = 8  # texels between islands, for mip level 2
_MOST_SORTED = 100_000  # triangles. Of more, that many are picked by their areas


def fault(meshes: Sequence[Triangles], tolerance: float) -> str | None:
    """Why the UVs cannot give each point a texel of its own, if they cannot.

    `tolerance` is the share of the surface that may be overlapped or collapsed.
    """
    if (tiles := udim.reached(meshes)) is None:
        return "lie outside the image"
    for mesh in meshes:
        uv_areas = np.abs(mesh.uv_areas)
        collapsed = mesh.areas * uv_areas.sum() >= _COLLAPSED * uv_areas * mesh.areas.sum()
        if mesh.areas[collapsed].sum() > tolerance * mesh.areas.sum():
            return "give some faces no area"
    used = sum(np.abs(mesh.uv_areas).sum() for mesh in meshes)
    if used > 1.01 * len(tiles) or _overlap(meshes) > tolerance * used:
        return "overlap"
    return None


def crowded(meshes: Sequence[Triangles], resolution: tuple[int, int]) -> bool:
    """Whether islands from different places lie so close that their colors would bleed."""
    texels, places, reaches = (
        np.concatenate(c)
        for c in zip(*(_along_outline(m, resolution) for m in meshes), strict=True)
    )
    # Two grids, so that no gap can hide along the cells' borders.
    for shift in (0.25, 0.75):
        cells = arrays.numbered(np.floor(texels / _GAP + shift).astype(np.int64) @ [1, 1 << 24])
        low, high = arrays.bounds_by(cells, np.column_stack([places, reaches]), cells.max() + 1)
        if (arrays.length((high - low)[:, :3]) > 4 * _GAP * high[:, 3]).mean() > 0.01:
            return True
    return False


def _along_outline(mesh: Triangles, resolution: tuple[int, int]) -> tuple[np.ndarray, ...]:
    """Points every few texels: where they are in the image and in the world, and a texel's size."""
    edges = mesh.uv_outline
    both = np.column_stack([mesh.uvs[edges.starts] * resolution, mesh.positions[edges.starts]])
    runs = np.column_stack([mesh.uvs[edges.ends] * resolution, mesh.positions[edges.ends]]) - both
    points, edge = arrays.along(both, runs, _GAP / 2)
    sizes = (mesh.metres_per_uv[edges.triangles] / resolution).max(axis=1)
    return (
        points[:, :2],
        points[:, 2:] @ mesh.to_world[:3, :3].T + mesh.to_world[:3, 3],
        sizes[edge],
    )


def extent(meshes: Sequence[Triangles], share: float = 0.9) -> np.ndarray:
    """The most metres that the image's width and height stand for, on that share of the surface."""
    areas = np.concatenate([mesh.areas for mesh in meshes])
    spans = np.concatenate([mesh.metres_per_uv for mesh in meshes])
    if len(areas) > _MOST_SORTED:
        running = np.cumsum(areas)
        evenly = running[-1] * (np.arange(_MOST_SORTED) + 0.5) / _MOST_SORTED
        spans, areas = spans[np.searchsorted(running, evenly)], np.ones(_MOST_SORTED)
    found = []
    for column in spans.T:
        order = np.argsort(column)
        running = np.cumsum(areas[order])
        found.append(column[order[np.searchsorted(running, share * running[-1])]])
    return np.array(found)


def _overlap(meshes: Sequence[Triangles]) -> float:
    starts = np.concatenate([mesh.uvs[mesh.uv_outline.starts] for mesh in meshes])
    ends = np.concatenate([mesh.uvs[mesh.uv_outline.ends] for mesh in meshes])
    copies = np.concatenate([mesh.uv_outline.copies for mesh in meshes])
    return float(outline.overlaps(starts, ends, copies, np.zeros_like(copies), 1)[0])
