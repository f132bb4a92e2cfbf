"""The faces of a mesh that use a material, as arrays."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..core.tasks import Steps
from . import arrays, outline, stretch


@dataclass(frozen=True)
class UvPatch:
    """New UVs for some of a mesh's corners."""

    corners: np.ndarray
    uvs: np.ndarray


@dataclass(frozen=True)
class Triangles:
    """Arrays by corner cover the whole mesh, and `corners` picks the triangles from them."""

    corners: np.ndarray  # three corner numbers a triangle
    faces: np.ndarray  # the face that each triangle is part of
    vertices: np.ndarray  # by corner, as are the next three
    positions: np.ndarray  # in object space
    normals: np.ndarray
    uvs: np.ndarray  # all zero if the mesh lacks the UV map
    to_world: np.ndarray  # from object space to metres
    directions: np.ndarray | None = None  # by triangle, in object space: set by hand, or zero

    @cached_property
    def used_corners(self) -> np.ndarray:
        return np.flatnonzero(self.triangle_of >= 0)

    @cached_property
    def triangle_of(self) -> np.ndarray:
        """For each corner, the first triangle that has it, or -1."""
        found = np.full(len(self.vertices), -1, np.int32)
        found[self.corners[::-1]] = np.arange(len(self.corners), dtype=np.int32)[::-1, None]
        return found

    @cached_property
    def sides(self) -> np.ndarray:
        """The two sides from each triangle's first corner, in object space."""
        return arrays.in_pieces(lambda c: _sides(self.positions, c).swapaxes(0, 1), self.corners)

    @cached_property
    def area_vectors(self) -> np.ndarray:
        """Each triangle's normal in the world, as long as its area in square metres."""
        return arrays.in_pieces(self._area_vectors, self.corners)

    @cached_property
    def areas(self) -> np.ndarray:
        return arrays.in_pieces(lambda c: arrays.length(self._area_vectors(c)), self.corners)

    @cached_property
    def uv_areas(self) -> np.ndarray:
        """Negative where the UVs are mirrored."""

        def areas(corners: np.ndarray) -> np.ndarray:
            return 0.5 * arrays.cross_2d(*_sides(self.uvs, corners))

        return arrays.in_pieces(areas, self.corners)

    @property
    def area_without_uvs(self) -> float:
        return float(self.areas[self.uv_areas == 0].sum())

    @cached_property
    def uv_points(self) -> np.ndarray:
        """A number for each corner, shared by the corners with the same UV."""
        return arrays.numbered_points(self.uvs, self.vertices)

    @cached_property
    def uv_outline(self) -> outline.Outline:
        return outline.trace(self.corners, self.uv_points, self.uv_areas)

    @cached_property
    def uv_axes(self) -> np.ndarray:
        """How far a unit of U, and of V, moves in object space. Zero where UVs have no area."""

        def axes(corners: np.ndarray, areas: np.ndarray) -> np.ndarray:
            (u1, v1), (u2, v2) = _sides(self.uvs, corners).swapaxes(1, 2)
            first, second = _sides(self.positions, corners).swapaxes(1, 2).copy()
            scale = 0.5 / np.where(areas == 0, np.inf, areas)
            return (
                np.stack([first * v2 - second * v1, second * u1 - first * u2]) * scale
            ).transpose(2, 0, 1)

        return arrays.in_pieces(axes, self.corners, self.uv_areas)

    @cached_property
    def metres_per_uv(self) -> np.ndarray:
        """Along U and along V, for each triangle."""
        return arrays.in_pieces(lambda axes: arrays.length(self._in_world(axes)), self.uv_axes)

    def measure(self) -> Steps[None]:
        """Works out what the checks of its UVs need, a step at a time."""
        for name in ("uv_areas", "uv_points", "uv_outline", "uv_axes", "metres_per_uv"):
            yield 0.0
            getattr(self, name)

    def scaled(self) -> "Triangles":
        """With the object's scale and shear applied, as it is exported."""
        rigid, linear = stretch.split(self.to_world)
        return replace(
            self,
            positions=self.positions @ linear.astype(np.float32),
            normals=arrays.unit(self.normals @ np.linalg.inv(linear).astype(np.float32)),
            to_world=rigid,
        )

    def neighbours(self) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of sides on one edge. Side n starts at corner n of the flattened triangles."""
        edges = arrays.in_pieces(lambda c: outline.edge_keys(self.vertices[c]), self.corners)
        return arrays.pairs_sharing(edges.ravel(), np.arange(edges.size, dtype=np.int32))

    def _area_vectors(self, corners: np.ndarray) -> np.ndarray:
        return 0.5 * arrays.cross(*self._in_world(_sides(self.positions, corners)))

    def _in_world(self, pairs: np.ndarray) -> np.ndarray:
        return (pairs.reshape(-1, 3) @ self.to_world[:3, :3].T).reshape(pairs.shape)


def _sides(points: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """By side and triangle, as NumPy is slow along a short axis."""
    by_corner = points.take(corners.T, axis=0).astype(np.float64)
    return by_corner[1:] - by_corner[0]
