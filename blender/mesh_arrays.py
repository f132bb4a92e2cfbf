"""Reads a Blender mesh into arrays."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

import bmesh
import bpy
import numpy as np
from bpy.types import Material, Mesh, Object

from ..geometry.triangles import Triangles
from . import current, units

DIRECTION = "grainstone_direction"  # a face attribute


def mesh_of(obj: Object) -> Mesh:
    assert isinstance(obj.data, Mesh)
    return obj.data


@contextmanager
def readable(obj: Object) -> Iterator[Mesh]:
    """Its faces as a mesh, also those of a curve or in Edit Mode."""
    if obj.type != "MESH" or (obj.is_evaluated and obj.mode == "EDIT"):
        yield obj.to_mesh()
        obj.to_mesh_clear()
    elif obj.is_evaluated or not mesh_of(obj).is_editmode:
        yield mesh_of(obj)
    else:
        try:
            yield (mesh := copy_of(mesh_of(obj)))
        finally:
            bpy.data.meshes.remove(mesh)


def copy_of(mesh: Mesh) -> Mesh:
    """With the changes of Edit Mode, which it leaves undisturbed."""
    copy = mesh.copy()
    if mesh.is_editmode:
        bmesh.from_edit_mesh(mesh).to_mesh(copy)
    return copy


def shape_digest(obj: Object) -> str:
    """Of where its vertices are, before modifiers. A curve has none."""
    if obj.type != "MESH":
        return ""
    with readable(obj) as mesh:
        return hashlib.sha1(vertex_positions(mesh).tobytes()).hexdigest()


def read(mesh: Mesh, slots: Collection[int], uv_name: str, to_world: np.ndarray) -> Triangles:
    corners, faces = triangles(mesh)
    used, vertices = faces_in(mesh, slots)[faces], corner_vertices(mesh)
    layer = mesh.uv_layers.get(uv_name)
    return Triangles(
        corners=corners.compress(used, axis=0),
        faces=faces[used],
        vertices=vertices,
        positions=vertex_positions(mesh).take(vertices, axis=0),
        normals=column(mesh.corner_normals, "vector", np.float32, 3),
        uvs=_finite(read_uvs(layer)) if layer else np.zeros((len(vertices), 2), np.float32),
        to_world=to_world,
        directions=None if (own := directions(mesh)) is None else own[faces[used]],
    )


def triangles(mesh: Mesh) -> tuple[np.ndarray, np.ndarray]:
    """The corners of each, and its face. Asking Blender is slow, and a scan has only triangles."""
    if len(mesh.loops) == 3 * len(mesh.polygons):
        corners = np.arange(len(mesh.loops), dtype=np.int32).reshape(-1, 3)
        return corners, corners[:, 0] // 3
    faces = column(mesh.loop_triangle_polygons, "value", np.int32)
    return column(mesh.loop_triangles, "loops", np.int32, 3), faces


def directions(mesh: Any) -> np.ndarray | None:
    """By face, where any has been given one."""
    held = mesh.attributes.get(DIRECTION)
    if not held or (held.domain, held.data_type) != ("FACE", "FLOAT_VECTOR"):
        return None
    return _finite(read_vectors(mesh, DIRECTION, len(mesh.polygons)))


def slots_with(obj: Object, material: Material) -> list[int]:
    """Also on an evaluated object, which has copies of the materials."""
    held = (slot.material and slot.material.original for slot in obj.material_slots)
    return [index for index, other in enumerate(held) if other == material]


def faces_in(mesh: Mesh, slots: Collection[int]) -> np.ndarray:
    slot_of_face = _attribute(mesh, "material_index", "value", np.int32, len(mesh.polygons))
    # Blender draws faces that point past the last slot with the last slot's material.
    return np.isin(np.minimum(slot_of_face, max(len(mesh.materials) - 1, 0)), list(slots))


def vertex_positions(mesh: Mesh) -> np.ndarray:
    return read_vectors(mesh, "position", len(mesh.vertices))


def read_vectors(mesh: Mesh, name: str, count: int) -> np.ndarray:
    return _attribute(mesh, name, "vector", np.float32, 3 * count).reshape(-1, 3)


def add_vectors(mesh: Any, name: str, domain: str, vectors: np.ndarray) -> None:
    kind = "FLOAT2" if vectors.shape[1] == 2 else "FLOAT_VECTOR"
    mesh.attributes.new(name, kind, domain).data.foreach_set("vector", vectors.ravel())


def corner_vertices(mesh: Mesh) -> np.ndarray:
    return _attribute(mesh, ".corner_vert", "value", np.int32, len(mesh.loops))


def edge_vertices(mesh: Mesh) -> np.ndarray:
    return _attribute(mesh, ".edge_verts", "value", np.int32, 2 * len(mesh.edges)).reshape(-1, 2)


def _attribute(mesh: Any, name: str, field: str, kind: type, count: int) -> np.ndarray:
    """Far faster than the same values through `vertices`, `loops` or `polygons`."""
    values: np.ndarray = np.zeros(count, kind)
    if (attribute := mesh.attributes.get(name)) and count:
        attribute.data.foreach_get(field, values)
    return values


def read_uvs(layer: bpy.types.MeshUVLoopLayer) -> np.ndarray:
    return column(layer.uv, "vector", np.float32, 2)


def column(collection: Any, name: str, kind: type, width: int = 1) -> np.ndarray:
    values: np.ndarray = np.empty(len(collection) * width, kind)
    collection.foreach_get(name, values)
    return values if width == 1 else values.reshape(-1, width)


def _finite(uvs: np.ndarray) -> np.ndarray:
    """NaN, as importers leave it, would spoil every sum that it is in."""
    return uvs if np.isfinite(uvs).all() else np.nan_to_num(uvs, posinf=0.0, neginf=0.0)


def to_metres(obj: Object) -> np.ndarray:
    """From its own space to the world, as it now stands."""
    matrix = np.array(current.evaluated(obj).matrix_world, np.float64)
    matrix[:3] /= units.per_metre()
    return matrix
