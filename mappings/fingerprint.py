"""Tells whether meshes have changed since a bake, at far less cost than planning it again."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import bpy
import numpy as np
from bpy.types import Object, Property

from ..blender import current, mesh_arrays, uv_maps, uv_modifier
from ..blender.mesh_arrays import column, mesh_of
from ..blender.slots import Targets
from ..store.record import Result
from . import registry

# A modifier's properties that leave its result alone.
_IDLE = {"name", "is_active", "persistent_uid", "execution_time", "use_pin_to_last"}


@dataclass(frozen=True)
class Fingerprint:
    digest: str  # a copy of an object, which shares its texels, does not change it
    is_certain: bool  # it is not where the viewport cannot show what a modifier does in a render


def of(targets: Targets, block: str, result: Result) -> Fingerprint:
    mapping = registry.of_bake(result)
    if not mapping.uses_uvs:
        return Fingerprint("", True)
    shaped = [obj for obj in targets if obj.modifiers or mesh_of(obj).shape_keys]
    depsgraph = bpy.context.evaluated_depsgraph_get() if shaped else None
    if not mapping.cuts_block:
        current.view_layer().update()  # their present transforms count
    evaluated = {obj: obj.evaluated_get(depsgraph) for obj in shaped if _is_shown(obj)}
    meshes: dict[object, bytes] = {}
    digests = set()
    for obj, target in targets.items():
        key = (obj.data, target.slots)
        if key not in meshes:
            meshes[key] = _digest(_mesh(obj, target.slots, result.uv_map))
        digests.add(
            meshes[key] + _digest(_object(obj, evaluated.get(obj), block, mapping.pose(obj, block)))
        )
    return Fingerprint(_digest(sorted(digests)).hex(), len(evaluated) == len(shaped))


def _is_shown(obj: Object) -> bool:
    hidden = (m.show_render and not m.show_viewport for m in obj.modifiers)
    return obj.mode == "OBJECT" and obj.visible_get() and not any(hidden)


def _mesh(obj: Object, slots: frozenset[int], uv_name: str) -> Iterator[bytes | np.ndarray]:
    if obj.mode == "EDIT":
        obj.update_from_editmode()
    mesh = mesh_of(obj).copy() if obj.mode == "EDIT" else mesh_of(obj)
    try:
        used = mesh_arrays.faces_in(mesh, slots)
        starts = column(mesh.polygons, "loop_start", np.int32)
        yield from (
            used,
            starts,
            mesh_arrays.corner_vertices(mesh),
            mesh_arrays.vertex_positions(mesh),
        )
        yield column(mesh.corner_normals, "vector", np.float32, 3)
        # Other materials' faces share Grainstone's UV map.
        corners = np.repeat(used, np.diff(starts, append=len(mesh.loops)))
        for name in dict.fromkeys((uv_name, uv_maps.users_own(mesh))):
            if layer := mesh.uv_layers.get(name or ""):
                yield np.compress(corners, mesh_arrays.read_uvs(layer), axis=0)
    finally:
        if mesh != obj.data:
            bpy.data.meshes.remove(mesh)


def _object(
    obj: Object, evaluated: Object | None, block: str, pose: np.ndarray | None
) -> Iterator[bytes | np.ndarray]:
    if pose is not None:
        yield pose
    for modifier in obj.modifiers:
        if uv_modifier.block_of(modifier) in (None, block):
            known = (p for p in modifier.bl_rna.properties if _is_setting(p))
            values = [getattr(modifier, p.identifier) for p in known]
            yield repr([v[:] if hasattr(v, "__getitem__") else v for v in values]).encode()
            yield bytes([modifier.show_render])
    if evaluated:
        yield from (
            mesh_arrays.vertex_positions(mesh_of(evaluated)),
            mesh_arrays.corner_vertices(mesh_of(evaluated)),
        )


def _is_setting(known: Property) -> bool:
    is_plain = (
        known.type in ("BOOLEAN", "INT", "FLOAT", "STRING", "ENUM") and not known.is_enum_flag
    )
    is_idle = known.identifier in _IDLE or known.identifier.startswith(("show_", "open_"))
    return is_plain and not known.is_readonly and not is_idle


def _digest(pieces: Iterable[bytes | np.ndarray]) -> bytes:
    digest = hashlib.sha1()
    for piece in pieces:
        digest.update(piece)
    return digest.digest()
