"""Tells whether meshes have changed since a bake, at far less cost than planning it again."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from ..materials import places
from ..materials.record import Result
from ..materials.slots import Targets
from ..meshes import triangles, uv_maps, uv_modifier
from ..meshes.triangles import column

# A modifier's properties that leave its result alone.
_IDLE = {"name", "is_active", "persistent_uid", "execution_time", "use_pin_to_last"}


@dataclass(frozen=True)
class Fingerprint:
    digest: str  # a copy of an object, which shares its texels, does not change it
    is_certain: bool  # it is not where the viewport cannot show what a modifier does in a render


def of(targets: Targets, block: str, result: Result) -> Fingerprint:
    if result.mapping == "triplanar":
        return Fingerprint("", True)
    shaped = [obj for obj in targets if obj.modifiers or uv_maps.mesh_of(obj).shape_keys]
    depsgraph = bpy.context.evaluated_depsgraph_get() if shaped else None
    if result.mapping == "uv":
        bpy.context.view_layer.update()  # type: ignore[union-attr]
    evaluated = {obj: obj.evaluated_get(depsgraph) for obj in shaped if _is_shown(obj)}
    meshes: dict[Any, bytes] = {}
    digests = set()
    for obj, target in targets.items():
        key = (obj.data, target.slots)
        if key not in meshes:
            meshes[key] = _digest(_mesh(obj, target.slots, result.uv_map))
        digests.add(meshes[key] + _digest(_object(obj, evaluated.get(obj), block, result)))
    return Fingerprint(_digest(sorted(digests)).hex(), len(evaluated) == len(shaped))


def _is_shown(obj: Any) -> bool:
    hidden = (m.show_render and not m.show_viewport for m in obj.modifiers)
    return obj.mode == "OBJECT" and obj.visible_get() and not any(hidden)


def _mesh(obj: Any, slots: frozenset[int], uv_name: str) -> Iterator[Any]:
    if obj.mode == "EDIT":
        obj.update_from_editmode()
    mesh = obj.data.copy() if obj.mode == "EDIT" else obj.data
    try:
        used = triangles.faces_in(mesh, slots)
        starts = column(mesh.polygons, "loop_start", np.int32)
        yield from (used, starts, triangles.corner_vertices(mesh), triangles.vertex_positions(mesh))
        yield column(mesh.corner_normals, "vector", np.float32, 3)
        # Other materials' faces share Grainstone's UV map.
        corners = np.repeat(used, np.diff(starts, append=len(mesh.loops)))
        for name in dict.fromkeys((uv_name, uv_maps.users_own(mesh))):
            if layer := mesh.uv_layers.get(name or ""):
                yield np.compress(corners, triangles.read_uvs(layer), axis=0)
    finally:
        if mesh != obj.data:
            bpy.data.meshes.remove(mesh)


def _object(obj: Any, evaluated: Any, block: str, result: Result) -> Iterator[Any]:
    if result.mapping == "uv":
        linear = np.array(obj.matrix_world)[:3, :3]
        yield (linear.T @ linear).round(4) + 0.0
    elif place := places.read(obj, block):
        yield place.to_world
    for modifier in obj.modifiers:
        if uv_modifier.block_of(modifier) in (None, block):
            known = (p for p in modifier.bl_rna.properties if _is_setting(p))
            values = [getattr(modifier, p.identifier) for p in known]
            yield repr([v[:] if hasattr(v, "__getitem__") else v for v in values]).encode()
            yield bytes([modifier.show_render])
    if evaluated:
        yield from (
            triangles.vertex_positions(evaluated.data),
            triangles.corner_vertices(evaluated.data),
        )


def _is_setting(known: Any) -> bool:
    is_plain = (
        known.type in ("BOOLEAN", "INT", "FLOAT", "STRING", "ENUM") and not known.is_enum_flag
    )
    is_idle = known.identifier in _IDLE or known.identifier.startswith(("show_", "open_"))
    return is_plain and not known.is_readonly and not is_idle


def _digest(pieces: Any) -> bytes:
    digest = hashlib.sha1()
    for piece in pieces:
        digest.update(piece)
    return digest.digest()
