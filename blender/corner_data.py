"""Reads what a mask needs of each corner of a mesh: an attribute, a vertex group or a UV map."""

from typing import Any

import numpy as np
from bpy.types import Mesh, Object

from . import mesh_arrays, uv_maps
from .mesh_arrays import column

_NUMBERS = {"FLOAT": np.float32, "INT": np.int32, "INT8": np.int32, "BOOLEAN": bool}
_COLORS = ("FLOAT_COLOR", "BYTE_COLOR")


def weight_names(obj: Object, mesh: Mesh) -> list[str]:
    """Those that `weights` can read, with the active ones first."""
    usable = (*_NUMBERS, *_COLORS)
    attributes = (a for a in mesh.attributes if a.data_type in usable and a.domain != "EDGE")
    own = [*obj.vertex_groups.keys(), *(a.name for a in attributes if not a.is_internal)]
    group = obj.vertex_groups.active
    active = [mesh.color_attributes.active_color_name, group.name if group else ""]
    return list(dict.fromkeys([*(name for name in active if name in own), *own]))


def weights(obj: Object, mesh: Mesh, name: str) -> np.ndarray | None:
    """None if it has none of that name. A color counts by its mean, as in the Attribute node."""
    names = weight_names(obj, mesh)
    painted = (n for n in names if n in mesh.color_attributes or n in obj.vertex_groups)
    if (name := name or next(painted, "")) not in names:
        return None
    if not (attribute := mesh.attributes.get(name)):
        return _group(mesh, obj.vertex_groups[name].index)[mesh_arrays.corner_vertices(mesh)]
    held: Any = attribute
    if held.data_type in _COLORS:
        colors = column(held.data, "color", np.float32, 4)
        values = colors[:, :3].mean(axis=1) * colors[:, 3]
    else:
        values = column(held.data, "value", _NUMBERS[held.data_type]).astype(np.float32)
    if held.domain == "POINT":
        values = values[mesh_arrays.corner_vertices(mesh)]
    elif held.domain == "FACE":
        values = np.repeat(values, column(mesh.polygons, "loop_total", np.int32))
    return np.nan_to_num(values)


def uvs(obj: Object, mesh: Mesh, name: str) -> np.ndarray | None:
    """Without a name, those of the user's own that render."""
    own = uv_maps.users_own(obj.data if isinstance(obj.data, Mesh) else mesh)
    layer = mesh.uv_layers.get(name or own or "")
    return np.nan_to_num(mesh_arrays.read_uvs(layer), posinf=0, neginf=0) if layer else None


def _group(mesh: Mesh, index: int) -> np.ndarray:
    """Blender has no way to read a group as an array."""
    found = np.zeros(len(mesh.vertices), np.float32)
    for vertex in mesh.vertices:
        for member in vertex.groups:
            if member.group == index:
                found[vertex.index] = member.weight
    return found
