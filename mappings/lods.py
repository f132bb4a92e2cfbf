"""Gives a model's coarser levels of detail the UVs of the nearest points on its finest."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from mathutils.bvhtree import BVHTree

from ..core import lod_names
from ..core.errors import GrainstoneError
from ..geometry import arrays
from ..geometry.triangles import Triangles, UvPatch
from .parts import Part

_FARTHEST = 0.1  # of the model's size, for the middle one of a level's faces
_BEND = 0.35  # the share of a step by which its UVs may stray, with no seam
_STEPS = 12
_PAST_A_SEAM = 6  # texels


def split(parts: Sequence[Part]) -> tuple[list[Part], list[tuple[Part, int]]]:
    """Those that get texels, and each other one with the index of its finest among them."""
    named = [(lod_names.read(o.name), index) for index, p in enumerate(parts) for o in p.objects]
    finest = {model: index for (model, _), index in sorted(named, reverse=True)}
    numbers = {index: number for number, index in enumerate(sorted(set(finest.values())))}
    lesser = {index: finest[model] for (model, _), index in named if index not in numbers}
    return [parts[i] for i in numbers], [(parts[i], numbers[j]) for i, j in lesser.items()]


def borrowed(part: Part, finest: Triangles, resolution: tuple[int, int]) -> UvPatch:
    """Each corner is reached from its face's middle, and stops in the margin at a seam."""
    mesh, surface = part.rendered(), _Surface(finest)
    faces = arrays.numbered(mesh.faces)
    middles = arrays.sum_by(faces, mesh.positions[mesh.corners].mean(axis=1), faces.max() + 1)
    middles /= np.bincount(faces)[:, None]
    places, under = surface.nearest(middles)
    if (
        np.median(arrays.length(places - middles))
        > _FARTHEST * np.ptp(finest.positions, axis=0).max()
    ):
        raise GrainstoneError(
            f"'{part.name}' does not lie on its finest level of detail. Give their meshes the same "
            "origin, turn and size, or export without sharing LODs."
        )
    own = faces[mesh.triangle_of[mesh.used_corners]]
    starts, ends = middles[own], mesh.positions[mesh.used_corners]
    uvs, _, is_reached = surface.stepped(under[own], starts, ends)
    cut = np.flatnonzero(~is_reached)
    on, at, is_going = under[own][cut], starts[cut], np.ones(len(cut), bool)
    for share in np.linspace(0, 1, _STEPS + 1)[1:-1]:
        further = starts[cut] + share * (ends[cut] - starts[cut])
        _, found, is_reached = surface.stepped(on, at, further)
        is_going &= is_reached
        on[is_going], at[is_going] = found[is_going], further[is_going]
    last = surface.uvs_at(on, at)
    beyond = surface.uvs_at(on, ends[cut]) - last
    texels = np.linalg.norm(beyond * resolution, axis=1, keepdims=True)
    uvs[cut] = last + beyond * _PAST_A_SEAM / np.maximum(texels, _PAST_A_SEAM)
    return UvPatch(mesh.used_corners, uvs.astype(np.float32))


class _Surface:
    def __init__(self, mesh: Triangles) -> None:
        corners = mesh.corners[is_usable := mesh.areas > 0]
        self._tree: Any = BVHTree.FromPolygons(mesh.positions.tolist(), corners.tolist())
        self._origins, uvs = mesh.positions[corners[:, 0]], mesh.uvs[corners]
        self._first_uvs = uvs[:, 0]
        self._slopes = np.linalg.pinv(mesh.sides[is_usable]) @ (uvs[:, 1:] - uvs[:, :1])

    def nearest(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each point, a place and its triangle."""
        found = [self._tree.find_nearest(point) for point in points.tolist()]
        places = np.array([each[0][:] for each in found]).reshape(-1, 3)
        return places, np.array([each[2] for each in found], int)

    def uvs_at(self, triangles: np.ndarray, points: np.ndarray) -> np.ndarray:
        """As if each triangle went on for ever."""
        ways = points - self._origins[triangles]
        return self._first_uvs[triangles] + np.einsum("ni,niu->nu", ways, self._slopes[triangles])

    def stepped(
        self, triangles: np.ndarray, starts: np.ndarray, ends: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The UVs and the triangles at the ends, and whether no seam lies on the way."""
        places, found = self.nearest(ends)
        uvs, expected = self.uvs_at(found, places), self.uvs_at(triangles, ends)
        step = arrays.length(ends - starts) * np.linalg.norm(self._slopes[triangles], axis=(1, 2))
        return uvs, found, np.linalg.norm(uvs - expected, axis=1) <= _BEND * step
