"""Makes a copied mesh ready for an engine: the atlas first, and a material for each UDIM tile."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any

import bmesh
import numpy as np
from bpy.types import Material, Mesh
from mathutils import Matrix

from ..blender import mesh_arrays, uv_maps
from ..blender.mesh_arrays import column
from ..core.rasters import FIRST_TILE
from ..geometry import arrays, udim
from ..geometry.triangles import UvPatch
from ..store import record

_ATLAS = "Atlas"
_NORMALS = "grainstone_normals"
_SLACK = 1e-5
_FARTHEST_UV = 1e18  # tangents need its square, in 32 bits

# A material of Grainstone's, its UVs, and the materials that stand in for it on each tile.
Replacement = tuple[Material, UvPatch, Mapping[int, Material]]


def prepare(mesh: Mesh, replacements: Sequence[Replacement]) -> None:
    if mesh.polygons:
        baked = (record.read(material).result for material, _, _ in replacements)
        added = {result.uv_map for result in baked if result.added_uv_map}
        _put_atlas_first(mesh, [patch for _, patch, _ in replacements], added)
    for material, _, by_tile in replacements:
        slots = [index for index, other in enumerate(mesh.materials) if other == material]
        if list(by_tile) != [FIRST_TILE]:
            _split(mesh, slots, by_tile)
        for slot in slots:
            mesh.materials[slot] = next(iter(by_tile.values()))
    # No maps are written for a slot that no face uses, so a model must not refer to any.
    for slot, other in enumerate(mesh.materials):
        if record.is_stored_on(other) and not mesh_arrays.faces_in(mesh, [slot]).any():
            mesh.materials[slot] = None


def stretch(mesh: Mesh, linear: np.ndarray) -> None:
    """Keeps the shading, which normals worked out anew from the stretched faces would not."""
    is_even = linear[0, 0] > 0 and np.allclose(linear / linear[0, 0], np.eye(3), atol=1e-5)
    with nullcontext() if is_even or not mesh.loops else _shading_kept(mesh, linear):
        mesh.transform(Matrix(linear.tolist()).to_4x4())
        if np.linalg.det(linear) < 0:
            mesh.flip_normals()
    _triangulate_ngons(mesh)


def _put_atlas_first(mesh: Mesh, patches: Sequence[UvPatch], added: Collection[str]) -> None:
    """Other materials' faces keep their UVs in it. A second map, for light, stays the second."""
    layers = mesh.uv_layers
    held = {layer.name: mesh_arrays.read_uvs(layer) for layer in layers}
    atlas = held.get(uv_maps.rendering(mesh), np.zeros((len(mesh.loops), 2), np.float32)).copy()
    for patch in patches:
        atlas[patch.corners] = patch.uvs
    for name in held:
        layers.remove(layers[name])
    users = [(name, uvs) for name, uvs in held.items() if name not in added]
    name = _ATLAS
    while name in held:
        name += "_"
    if not users or not np.array_equal(users[0][1], atlas, equal_nan=True):
        users = [(name, atlas), *users[1:], *users[:1]]
    for key, uvs in users[:8]:
        # The FBX exporter fails on NaN, and glTF forbids it.
        finite = np.where(np.abs(uvs) < _FARTHEST_UV, uvs, np.float32(0))
        layers.new(name=key, do_init=False).uv.foreach_set("vector", finite.ravel())
    layers.active_index, layers[0].active_render = 0, True


def _split(mesh: Mesh, slots: Sequence[int], by_tile: Mapping[int, Material]) -> None:
    _cut_along_borders(mesh, slots)
    faces, (face_of, low, _) = mesh_arrays.faces_in(mesh, slots), _tiles_reached(mesh)
    uvs = mesh_arrays.read_uvs(mesh.uv_layers[0]) - (low * faces[:, None])[face_of]
    mesh.uv_layers[0].uv.foreach_set("vector", uvs.astype(np.float32).ravel())
    slot_of = column(mesh.polygons, "material_index", np.int32)
    for tile, material in list(by_tile.items())[1:]:
        slot_of[faces & (FIRST_TILE + low @ [1, udim.COLUMNS] == tile)] = len(mesh.materials)
        mesh.materials.append(material)
    mesh.polygons.foreach_set("material_index", slot_of)


def _tiles_reached(mesh: Mesh) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each corner's face, and the column and row of each face's first tile and of its last."""
    sizes = column(mesh.polygons, "loop_total", np.int32)
    face_of = np.repeat(np.arange(len(sizes)), sizes)
    low, high = arrays.bounds_by(face_of, mesh_arrays.read_uvs(mesh.uv_layers[0]), len(sizes))
    return face_of, np.floor(low + _SLACK), np.floor(high - _SLACK)


def _cut_along_borders(mesh: Mesh, slots: Sequence[int]) -> None:
    _, low, high = _tiles_reached(mesh)
    spanning = np.flatnonzero(mesh_arrays.faces_in(mesh, slots) & (high > low).any(axis=1))
    if not len(spanning):
        return
    with _edited(mesh) as edited:
        layer = edited.loops.layers.uv[0]
        waiting = bmesh.ops.triangulate(edited, faces=[edited.faces[i] for i in spanning])["faces"]
        while waiting:
            face = waiting.pop()
            points = np.array([loop.vert.co for loop in face.loops])
            for values in np.array([loop[layer].uv for loop in face.loops]).T:
                border = math.floor(values.min() + _SLACK) + 1
                if values.max() - _SLACK > border:
                    waiting += _halves(edited, face, points, values - border)
                    break


def _halves(edited: Any, face: Any, points: np.ndarray, values: np.ndarray) -> list[Any]:
    """Cuts a flat face where the values at its corners pass zero."""
    slope = np.linalg.lstsq(points - points[0], values - values[0], rcond=1e-5)[0]
    place = points[0] - slope * values[0] / max(slope @ slope, 1e-30)
    normal: Any = arrays.unit(slope)
    geometry = [face, *face.edges, *face.verts]
    cut = bmesh.ops.bisect_plane(edited, geom=geometry, plane_co=place, plane_no=normal)
    faces = [item for item in cut["geom"] if isinstance(item, bmesh.types.BMFace)]
    return faces if len(faces) > 1 else []


def _triangulate_ngons(mesh: Mesh) -> None:
    """Blender's exporters write no tangents for a mesh that has one."""
    if (column(mesh.polygons, "loop_total", np.int32) > 4).any():
        with _edited(mesh) as edited:
            ngons = [face for face in edited.faces if len(face.verts) > 4]
            bmesh.ops.triangulate(edited, faces=ngons)


@contextmanager
def _edited(mesh: Mesh) -> Iterator[Any]:
    with _shading_kept(mesh, np.eye(3)):
        edited = bmesh.new()
        edited.from_mesh(mesh)
        edited.faces.ensure_lookup_table()
        yield edited
        edited.to_mesh(mesh)
        edited.free()


@contextmanager
def _shading_kept(mesh: Mesh, linear: np.ndarray) -> Iterator[None]:
    """Through new or turned faces, and through that transform."""
    normals = column(mesh.corner_normals, "vector", np.float32, 3)
    mesh_arrays.add_vectors(mesh, _NORMALS, "CORNER", normals)
    yield
    normals = mesh_arrays.read_vectors(mesh, _NORMALS, len(mesh.loops)) @ np.linalg.inv(linear)
    mesh.attributes.remove(mesh.attributes[_NORMALS])
    mesh.normals_split_custom_set(arrays.unit(normals).tolist())
