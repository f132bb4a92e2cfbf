"""Finds where each face of a part lay in the last bake's images."""

import dataclasses
from dataclasses import dataclass, field

import numpy as np
from bpy.types import Mesh
from mathutils.bvhtree import BVHTree

from ..blender import uv_modifier
from ..geometry import arrays
from ..geometry.triangles import Triangles
from ..mappings.parts import Part
from ..store import places
from ..store.record import Record

_FACES_ALIKE = 0.7  # the cosine between two normals
_MARGIN = 3  # texels round an island that belong to no other


@dataclass(frozen=True)
class OldUvs:
    uvs: np.ndarray  # by corner, as is the next
    island_of: np.ndarray
    # Each island's least and greatest UV. A face that has grown past them finds nothing there.
    bounds: np.ndarray = field(default_factory=lambda: np.array([[(-np.inf,) * 2, (np.inf,) * 2]]))


def of(part: Part, before: Record) -> OldUvs | None:
    """None for a part that was not in that bake."""
    place = places.read(part.objects[0], before.block)
    if not (name := place and part.copy.uv_map_called(before.result.uv_map, place.uvs)):
        return None
    if carrier := part.copy.outgrown_carrier(before.block):
        return _from_carrier(part.rendered(name), carrier, before.result.resolution)
    uvs = part.rendered(name).uvs
    return OldUvs(uvs, np.zeros(len(uvs), np.intp))


def _from_carrier(mesh: Triangles, carrier: Mesh, resolution: tuple[int, int]) -> OldUvs:
    """A modifier has rebuilt the faces, so each takes the UVs of the old face that it lies on."""
    old, planes = uv_modifier.read_carrier(carrier)
    mesh = dataclasses.replace(mesh, to_world=old.to_world)
    tree = BVHTree.FromPolygons(old.positions.tolist(), old.corners.tolist(), all_triangles=True)
    centres = mesh.positions[mesh.corners].mean(axis=1).tolist()
    nearest = np.array([tree.find_nearest(centre)[2] or 0 for centre in centres], np.intp)
    turns = arrays.dot(arrays.unit(mesh.area_vectors), arrays.unit(old.area_vectors)[nearest])
    # Of a face's triangles, the largest that lies on an old face is written last, and decides.
    by_size = np.argsort(mesh.areas)
    by_size = by_size[turns[by_size] > _FACES_ALIKE]
    source_of_face = np.full(mesh.faces.max() + 1, -1)
    source_of_face[mesh.faces[by_size]] = nearest[by_size]
    sources = source_of_face[mesh.faces[mesh.triangle_of]]
    plane = planes[old.faces[sources]] * (sources >= 0)[:, None, None]
    uvs = np.einsum("nui,ni->nu", plane[:, :2], mesh.positions) + plane[:, 2, :2]

    points = old.uv_points[old.corners]
    joined = arrays.components(len(old.uvs), points[:, :2].ravel(), points[:, 1:].ravel())
    islands = arrays.numbered(joined[points[:, 0]])
    corners = old.uvs[old.corners].reshape(-1, 2)
    low, high = arrays.bounds_by(np.repeat(islands, 3), corners, islands.max() + 1)
    margin = _MARGIN / np.array(resolution)
    return OldUvs(uvs, islands[sources], np.stack([low - margin, high + margin], axis=1))
