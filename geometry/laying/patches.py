"""The flat parts of a surface, each with the bevels round it, and the edges between them."""

from dataclasses import dataclass

import numpy as np

from .. import arrays, outline

_WELD = 1e-4  # metres
_COPLANAR = np.cos(np.radians(0.2))
_CHAMFER = np.cos(np.radians(50))
_BEVEL_WIDTH, _BEVEL_RADIUS, _BEVEL_SEGMENTS = 0.05, 0.1, 16


@dataclass(frozen=True)
class Faces:
    """The triangles of all the meshes in the pattern's space, anticlockwise from outside."""

    points: np.ndarray  # three a triangle
    faces: np.ndarray  # by triangle, as are the next two
    is_smooth: np.ndarray  # whether it is shaded as part of a curve
    directions: np.ndarray  # set by hand, or zero


@dataclass(frozen=True)
class Hinges:
    """Edges on which two patches meet."""

    first: np.ndarray
    second: np.ndarray
    starts: np.ndarray
    runs: np.ndarray

    def only(self, kept: np.ndarray) -> "Hinges":
        return Hinges(self.first[kept], self.second[kept], self.starts[kept], self.runs[kept])

    def both_ways(self) -> "Hinges":
        first, second = np.r_[self.first, self.second], np.r_[self.second, self.first]
        return Hinges(first, second, np.tile(self.starts, (2, 1)), np.tile(self.runs, (2, 1)))


@dataclass(frozen=True)
class Patches:
    of_triangle: np.ndarray
    vertices: np.ndarray  # three a triangle, equal where points coincide
    hinges: Hinges
    normals: np.ndarray  # by patch, as are the rest
    areas: np.ndarray
    widths: np.ndarray
    is_smooth: np.ndarray
    directions: np.ndarray

    def bends(self, hinges: Hinges) -> np.ndarray:
        """Their cosines."""
        return arrays.dot(self.normals[hinges.first], self.normals[hinges.second])


def find(surface: Faces) -> Patches:
    points, face_of = surface.points, arrays.numbered(surface.faces)
    runs = np.roll(points, -1, axis=1) - points
    spanned = 0.5 * np.cross(runs[:, 0], runs[:, 1])
    normals = arrays.unit(arrays.sum_by(face_of, spanned, face_of.max() + 1))[face_of]
    vertices = arrays.numbered_rows(np.rint(points.reshape(-1, 3) / _WELD)).reshape(-1, 3)
    keys = outline.edge_keys(vertices).ravel()
    sides, others = arrays.pairs_sharing(keys, np.arange(len(keys)))
    first, second = sides // 3, others // 3
    is_flat = arrays.dot(normals[first], normals[second]) > _COPLANAR
    is_flat &= (surface.directions[first] == surface.directions[second]).all(axis=1)
    joined = face_of[first[is_flat]], face_of[second[is_flat]]
    patch_of = arrays.components(face_of.max() + 1, *joined)[face_of]

    count = patch_of.max() + 1
    areas = np.bincount(patch_of, arrays.length(spanned), count)
    longest = arrays.bounds_by(patch_of, arrays.length(runs).max(axis=1)[:, None], count)[1][:, 0]
    one = arrays.one_of_each(patch_of)
    hinges = Hinges(
        patch_of[first], patch_of[second], points.reshape(-1, 3)[sides], runs.reshape(-1, 3)[sides]
    )
    return _with_bevels(
        Patches(
            patch_of,
            vertices,
            hinges.only((hinges.first != hinges.second) & hinges.runs.any(axis=1)),
            arrays.unit(arrays.sum_by(patch_of, spanned, count)),
            areas,
            areas / np.maximum(longest, 1e-30),
            surface.is_smooth[one],
            surface.directions[one],
        )
    )


def _with_bevels(found: Patches) -> Patches:
    """Each wide patch takes its half of a tight bend, which then counts as a sharp corner."""
    hinges = found.hinges.both_ways()
    bends, widths = found.bends(hinges), found.widths[hinges.second]
    is_tight = widths < np.minimum(_BEVEL_RADIUS * np.arccos(bends.clip(-1, 1)), _BEVEL_WIDTH)
    hinges = hinges.only(is_tight & (bends > _CHAMFER))
    owners, is_taken = np.arange(len(found.areas)), found.widths > 1.5 * _BEVEL_WIDTH
    for _ in range(_BEVEL_SEGMENTS):
        reached = hinges.only(is_taken[hinges.first] & ~is_taken[hinges.second])
        owner = owners[reached.first]
        likeness = arrays.dot(found.normals[owner], found.normals[reached.second])
        is_bevel = (likeness > 0.55) & (found.widths[owner] > 3 * found.widths[reached.second])
        best_last = np.flatnonzero(is_bevel)[np.argsort(likeness[is_bevel])]
        owners[reached.second[best_last]] = owner[best_last]
        is_taken[reached.second[best_last]] = True
    kept, numbers = np.unique(owners, return_inverse=True)
    old = found.hinges
    hinges = Hinges(numbers[old.first], numbers[old.second], old.starts, old.runs)
    return Patches(
        numbers[found.of_triangle],
        found.vertices,
        hinges.only(hinges.first != hinges.second),
        found.normals[kept],
        np.bincount(numbers, found.areas),
        found.widths[kept],
        found.is_smooth[kept],
        found.directions[kept],
    )
