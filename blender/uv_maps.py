"""The UV maps that Grainstone adds to a mesh. No other is ever written to."""

import itertools
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import bmesh
import bpy
import numpy as np
from bpy.types import Mesh, Object

from ..geometry.triangles import UvPatch
from .mesh_arrays import mesh_of, read_uvs
from .properties import change, set_property

_NAME = "Grainstone"
_MARK = "grainstone_uv_map"  # on a mesh: the name of the UV map that is Grainstone's


def all_of_users(mesh: Mesh) -> list[str]:
    """The user's UV maps, with the one that renders first."""
    layers = sorted(mesh.uv_layers, key=lambda layer: not layer.active_render)
    return [layer.name for layer in layers if layer.name != mesh.get(_MARK)]


def users_own(mesh: Mesh) -> str | None:
    return next(iter(all_of_users(mesh)), None)


def rendering(mesh: Mesh) -> str:
    return next((layer.name for layer in mesh.uv_layers if layer.active_render), "")


def name_for(objects: Sequence[Object]) -> str:
    """A name that is free, or already Grainstone's to rewrite, on every one of the meshes."""
    taken = set()
    for mesh in (obj.data for obj in objects if isinstance(obj.data, Mesh)):
        # A linked duplicate may have a material of its own over these same UVs.
        rewritable = mesh.get(_MARK) if not _used_by_others(mesh, objects) else None
        taken |= set(mesh.uv_layers.keys()) - {rewritable}
    return _first_free(_NAME, taken)


def free_name(stem: str, objects: Sequence[Object]) -> str:
    return _first_free(stem, {name for obj in objects for name in mesh_of(obj).uv_layers.keys()})  # noqa: SIM118


def is_beyond_eevee(obj: Object, name: str) -> bool:
    """Before Blender 5, EEVEE and the viewport read only a mesh's first eight UV maps."""
    names = obj.data.uv_layers.keys()[:8] if isinstance(obj.data, Mesh) else []
    return bpy.app.version < (5, 0) and len(names) == 8 and name not in names


def write(
    mesh: Mesh, name: str, patch: UvPatch, undo: ExitStack, is_for_bakes: bool = True
) -> None:
    """Sets the patch's UVs, adding the UV map if need be. `undo` gets the way back."""
    is_new = name not in mesh.uv_layers
    if is_new:
        # Only the list of UV maps stops at eight.
        if len(mesh.uv_layers) < 8:
            mesh.uv_layers.new(name=name, do_init=False)
        else:
            mesh.attributes.new(name, "FLOAT2", "CORNER")
        undo.callback(lambda: mesh.uv_layers.remove(mesh.uv_layers[name]))
    replaced = _swap(mesh, name, patch)
    if not is_new:
        undo.callback(_swap, mesh, name, replaced)
    if is_for_bakes:
        set_property(mesh, _MARK, name, undo)


def activate(obj: Object, name: str, undo: ExitStack) -> None:
    """Makes it the map that painting and glTF's tangents use. Rendering keeps its own.

    It holds back where something else on the object relies on the active map.
    """
    if obj.type != "MESH":
        return
    layers = mesh_of(obj).uv_layers
    name = name or users_own(mesh_of(obj)) or ""
    if name not in layers or layers.active == layers[name]:
        return
    if layers.active and (_modifiers_read_active_uvs(obj) or _other_tangents(obj, name)):
        return
    change(layers, "active_index", layers.find(name), undo)


def _first_free(stem: str, taken: set[str]) -> str:
    names = (f"{stem}.{number:03}" if number else stem for number in itertools.count())
    return next(name for name in names if name not in taken)


def _modifiers_read_active_uvs(obj: Object) -> bool:
    return any(
        getattr(m, "uv_layer", None) == "" and getattr(m, "texture_coords", "UV") == "UV"
        for m in obj.modifiers
    )


def _other_tangents(obj: Object, name: str) -> bool:
    trees = (s.material.node_tree for s in obj.material_slots if s.material)
    nodes = (node for tree in trees if tree for node in tree.nodes)
    return any(
        isinstance(node, bpy.types.ShaderNodeNormalMap) and node.uv_map != name for node in nodes
    )


def _swap(mesh: Mesh, name: str, patch: UvPatch) -> UvPatch:
    """Writes the patch, and returns what was there."""
    if mesh.is_editmode:
        edited = bmesh.from_edit_mesh(mesh)
        layer = edited.loops.layers.uv[name]
        corners = [loop[layer] for face in edited.faces for loop in face.loops]
        before = np.array([corners[corner].uv for corner in patch.corners])
        for corner, uv in zip(patch.corners.tolist(), patch.uvs.tolist(), strict=True):
            corners[corner].uv = uv
        bmesh.update_edit_mesh(mesh, loop_triangles=False, destructive=False)
    else:
        uvs = read_uvs(mesh.uv_layers[name])
        before = uvs.take(patch.corners, axis=0)
        uvs[patch.corners, 0], uvs[patch.corners, 1] = patch.uvs.T  # far quicker than by rows
        # Through uv_layers, Blender 4 would also write to the copies that share this array.
        attribute: Any = mesh.attributes[name]
        attribute.data.foreach_set("vector", uvs.ravel())
        mesh.update_tag()
    return UvPatch(patch.corners, before)


def _used_by_others(mesh: Mesh, objects: Sequence[Object]) -> bool:
    if mesh.users == 1:
        return False
    sharers = [obj for obj in bpy.data.objects if obj.data == mesh]
    has_own_materials = any(s.link == "OBJECT" for obj in sharers for s in obj.material_slots)
    return has_own_materials and not set(sharers) <= set(objects)
