"""Copies of a model's objects, with their parents, rigs, animation and custom properties."""

from collections.abc import Iterator, Mapping
from typing import Any

import bpy
import numpy as np
from bpy.types import ID, Mesh, Object
from mathutils import Matrix

from ..blender import keyframes, uv_modifier
from ..blender.properties import ensure
from ..blender.scratch import ScratchScene
from . import model_parts
from .model_parts import Part
from .model_places import Place

_CHANNELS = (
    *("rotation_mode", "location", "rotation_euler", "rotation_quaternion", "rotation_axis_angle"),
    *("scale", "delta_location", "delta_rotation_euler", "delta_rotation_quaternion"),
    "delta_scale",
)
_NO_DELTAS = {
    "delta_location": (0, 0, 0),
    "delta_rotation_euler": (0, 0, 0),
    "delta_rotation_quaternion": (1, 0, 0, 0),
    "delta_scale": (1, 1, 1),
}


def made(
    places: Mapping[Part, Place], meshes: Mapping[Part, Mesh], scratch: ScratchScene
) -> dict[Part, Object]:
    copies = {part: copy_of(part.original, meshes.get(part), scratch) for part in places}
    beside = {(part.instance, part.original): copy for part, copy in copies.items()}
    for part, copy in copies.items():
        ensure(copy, parent=copies[part.parent] if part.parent else None)
        _place(copy, part.original, places[part], scratch)
        for holder, name in (*model_parts.links_of(copy), *_driver_targets(copy)):
            target = beside.get((part.instance, getattr(holder, name)))
            if target and target.type == getattr(holder, name).type != "MESH":
                setattr(holder, name, target)
    return copies


def is_animated(copy: Object) -> bool:
    """An exporter also gives a rig the actions that are not assigned to it."""
    keys = getattr(copy.data, "shape_keys", None)
    is_rig = copy.type == "ARMATURE" and bool(bpy.data.actions)
    return is_rig or any(keyframes.curves(copy)) or bool(keys and any(keyframes.curves(keys)))


def copy_properties(source: ID, copy: Any) -> None:
    """The user's, which a game may read. Not Grainstone's own."""
    for key in [key for key in copy.keys() if key.startswith("grainstone")]:  # noqa: SIM118
        del copy[key]
    for key, value in source.items():
        if not (key.startswith("grainstone") or key in copy or key in source.bl_rna.properties):
            copy[key] = value


def copy_of(obj: Object, mesh: Mesh | None, scratch: ScratchScene) -> Object:
    """With that mesh, and no modifiers but its rigs."""
    is_alike = obj.type in ("EMPTY", "ARMATURE") or (obj.type == "MESH" and mesh is not None)
    copy: Any = obj.copy() if is_alike else _stand_in(obj, mesh)
    scratch.made.append(copy)
    if obj.type == "ARMATURE":
        copy.data = copy.data.copy()
        scratch.made.append(copy.data)
    elif mesh is not None:
        for slot in copy.material_slots:
            ensure(slot, link="DATA")
        copy.data = mesh
    for modifier in [m for m in copy.modifiers if m.type != "ARMATURE" or not m.show_render]:
        uv_modifier.take_off(copy, modifier)
    ensure(copy, hide_viewport=False, show_only_shape_key=False, instance_type="NONE")
    copy_properties(obj, copy)
    return copy


def _stand_in(obj: Object, mesh: Mesh | None) -> Object:
    """An object cannot change its type."""
    made: Any = bpy.data.objects.new(obj.name, mesh)
    for name in _CHANNELS:
        setattr(made, name, getattr(obj, name))
    for constraint in obj.constraints:
        made.constraints.copy(constraint)
    keyframes.copy(obj, made)
    return made


def _place(copy: Any, original: Object, place: Place, scratch: ScratchScene) -> None:
    is_on_a_bone = original.parent is not None and original.parent_type == "BONE"
    ensure(copy, parent_type="BONE" if is_on_a_bone else "OBJECT", parent_bone=original.parent_bone)
    if not place.is_animated:
        if copy.constraints:
            copy.constraints.clear()
        for name, value in _NO_DELTAS.items():
            setattr(copy, name, value)
        copy.matrix_parent_inverse, copy.matrix_basis = Matrix(), Matrix(place.local.tolist())
        return
    # Only a child has a matrix before its own channels, which the scene's unit needs.
    if not copy.parent and not np.allclose(place.local, np.eye(4)):
        copy.parent = bpy.data.objects.new(f"{original.name} Origin", None)
        scratch.made.append(copy.parent)
    copy.matrix_parent_inverse = Matrix(place.local.tolist())
    copy.delta_scale = np.array(original.delta_scale) / place.in_mesh.diagonal()


def _driver_targets(copy: Object) -> Iterator[tuple[Any, str]]:
    blocks: Any = (copy, getattr(copy.data, "shape_keys", None))
    for played in (block.animation_data for block in blocks if block and block.animation_data):
        variables = (each for curve in played.drivers for each in curve.driver.variables)
        yield from ((target, "id") for each in variables for target in each.targets)
