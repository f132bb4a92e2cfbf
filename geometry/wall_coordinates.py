"""Lays a flat pattern on a mesh: upright, at true size, and unrolled round curved walls."""

from dataclasses import dataclass

import numpy as np

from . import arrays
from .arrays import AXES
from .triangles import Triangles

_COPLANAR = np.cos(np.radians(0.2))
_SMOOTH = np.cos(np.radians(35))
_LEVEL = np.cos(np.radians(10))  # a floor that falls to a drain keeps the X axis


@dataclass(frozen=True)
class WallCoordinates:
    """For each patch, the affine map from the block to the pattern."""

    patch_of: np.ndarray  # by corner
    frames: np.ndarray
    offsets: np.ndarray

    def at(self, points: np.ndarray, corners: np.ndarray) -> np.ndarray:
        return arrays.mapped(self.frames, self.patch_of[corners], points, self.offsets)


def project(mesh: Triangles, to_block: np.ndarray, stride: float) -> WallCoordinates:
    """Walls that would show the same part of the pattern are moved on by multiples of `stride`."""
    points = arrays.transformed(mesh.positions, to_block)
    triangles = points[mesh.corners]
    spanned = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    spanned *= np.sign(np.linalg.det(to_block))
    face_of = arrays.numbered(mesh.faces)
    normals = arrays.unit(arrays.sum_by(face_of, spanned, face_of.max() + 1))

    sides, others = mesh.neighbours()
    first, second = face_of[sides // 3], face_of[others // 3]
    bend = arrays.dot(normals[first], normals[second])
    flat = bend > _COPLANAR
    # A patch is a connected flat part.
    patch_of = arrays.components(len(normals), first[flat], second[flat])[face_of]
    count = patch_of.max() + 1
    normals = arrays.unit(arrays.sum_by(patch_of, spanned, count))
    areas = np.bincount(patch_of, arrays.length(spanned), count)

    bent = (bend > _SMOOTH) & (patch_of[sides // 3] != patch_of[others // 3])
    sides, first, second = sides[bent], patch_of[sides[bent] // 3], patch_of[others[bent] // 3]
    starts = triangles.reshape(-1, 3)[sides]
    runs = np.roll(triangles, -1, axis=1).reshape(-1, 3)[sides] - starts

    views = _views(normals, areas, first, second, runs)
    axes = frames(views)
    joined = _agree(axes, first, second, runs)
    steps = np.einsum("nij,nj->ni", axes[first] - axes[second], starts)
    roots, offsets = _unrolled(areas, first[joined], second[joined], steps[joined])

    centres = arrays.sum_by(patch_of, triangles.mean(axis=1), count)
    depths = arrays.dot(centres, views) / np.bincount(patch_of) * (views == normals).all(axis=1)
    offsets[:, 0] += stride * plane_numbers(views, depths)[roots]
    of_corner = np.zeros(len(points), np.int64)
    of_corner[mesh.corners] = patch_of[:, None]
    return WallCoordinates(of_corner, axes, offsets)


def frames(views: np.ndarray) -> np.ndarray:
    """Right and up as seen from outside."""
    level = np.abs(views[:, 2:]) > _LEVEL
    right = arrays.unit(np.cross(np.where(level, AXES[1], AXES[2]), views))
    return np.stack([right, np.cross(views, right)], axis=1)


def _agree(
    frames: np.ndarray, first: np.ndarray, second: np.ndarray, runs: np.ndarray
) -> np.ndarray:
    """Whether both patches draw their shared edge alike, so that they can be joined along it."""
    mismatch = np.einsum("nij,nj->ni", frames[first] - frames[second], runs)
    return arrays.length(mismatch) <= 2e-3 * arrays.length(runs)


def _views(
    normals: np.ndarray, areas: np.ndarray, first: np.ndarray, second: np.ndarray, runs: np.ndarray
) -> np.ndarray:
    """Each patch's normal. On a surface that no sheet could wrap, the nearest axis."""
    torn = ~_agree(frames(normals), first, second, runs)
    rival = np.zeros(len(areas))
    np.maximum.at(rival, first[torn], areas[second[torn]])
    np.maximum.at(rival, second[torn], areas[first[torn]])
    # A wall outweighs the bevel round it.
    own = areas > 4 * rival
    return np.where(own[:, None], normals, AXES[arrays.nearest_axes(normals)])


def _unrolled(
    areas: np.ndarray, first: np.ndarray, second: np.ndarray, steps: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """For each patch, the largest that it is joined to, and the offset that makes them meet."""
    # Patches that share a view meet as they are. Merging them first keeps the walk short.
    same = ~steps.any(axis=1)
    group_of = arrays.components(len(areas), first[same], second[same])
    links: dict[int, list[tuple[int, np.ndarray]]] = {}
    for a, b, step in zip(
        *(group_of[e[~same]].tolist() for e in (first, second)), steps[~same], strict=True
    ):
        links.setdefault(a, []).append((b, step))
        links.setdefault(b, []).append((a, -step))
    by_size = np.argsort(areas, kind="stable")
    roots = np.empty(group_of.max() + 1, np.int64)
    roots[group_of[by_size]] = by_size
    offsets = np.zeros((len(roots), 2))
    seen = set()
    for root in sorted(links, key=lambda group: -areas[roots[group]]):
        queue = [] if root in seen else [root]
        seen.add(root)
        for group in queue:
            for other, step in links[group]:
                if other not in seen:
                    seen.add(other)
                    roots[other], offsets[other] = roots[root], offsets[group] + step
                    queue.append(other)
    return roots[group_of], offsets[group_of]


def plane_numbers(views: np.ndarray, depths: np.ndarray) -> np.ndarray:
    """From -6 to 6, alike for coplanar patches, and 0 for the ground and a front wall."""
    # The odd thresholds lie away from everyday angles and distances.
    eighths = np.floor(np.arctan2(views[:, 0], -views[:, 1]) / (np.pi / 4) + 0.4629) % 8
    sides = np.where(np.abs(views[:, 2]) > _LEVEL, np.where(views[:, 2] > 0, 0, 9), eighths)
    return (sides + 5 * np.floor(depths / 1.137 + 0.4629) + 6) % 13 - 6
