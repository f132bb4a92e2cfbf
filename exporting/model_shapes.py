"""Reads a model's meshes: modifiers applied, unbent by rigs, and with their shape keys."""

from collections.abc import Mapping, Sequence
from typing import Any

import bpy
import numpy as np
from bpy.types import Mesh, Object, ShapeKey

from ..blender import animation, current, keyframes, mesh_arrays
from ..blender.evaluated_copies import EvaluatedCopy
from ..blender.scratch import ScratchScene, opened

# A shape key's places are a vertex attribute for a while, so that they survive cuts.
_SHAPE = "grainstone_shape_"


def read(frames: Mapping[Object, int | None], scratch: ScratchScene) -> dict[Object, Mesh]:
    """`frames` are those that each object's maps were made for. Plain duplicates get one mesh."""
    firsts: dict[object, Object] = {}
    first_of = {obj: firsts.setdefault(_likeness(obj, scratch), obj) for obj in frames}
    with opened(None) as reading:
        reading.with_modifiers = scratch.with_modifiers
        # All are made before any is read, as each new one has Blender rebuild its graph.
        sources = {obj: _unbent(obj, reading) for obj in firsts.values()}
        meshes = {obj: _applied(obj, each, frames[obj], scratch) for obj, each in sources.items()}
    for obj, mesh in meshes.items():
        # An object's own slots are not its mesh's.
        for index, slot in enumerate(obj.material_slots[: len(mesh.materials)]):
            if slot.link == "OBJECT":
                mesh.materials[index] = slot.material
    return {obj: meshes[first] for obj, first in first_of.items()}


def stretch(mesh: Mesh, linear: np.ndarray) -> None:
    for name, places in _shapes(mesh).items():
        attribute: Any = mesh.attributes[name]
        attribute.data.foreach_set("vector", (places @ linear.T).astype(np.float32).ravel())


def add_keys(mesh: Mesh, obj: Object, scratch: ScratchScene) -> None:
    """Turns those attributes into keys with the ranges, drivers and actions of the object's."""
    if not (shapes := _shapes(mesh)):
        return
    scratch.made.append(holder := bpy.data.objects.new("Holder", mesh))
    made: dict[ShapeKey, Any] = {}
    for index, key in enumerate(_keys(obj)):
        mesh.attributes.remove(mesh.attributes[name := f"{_SHAPE}{index}"])
        made[key] = holder.shape_key_add(name=key.name, from_mix=False)
        made[key].data.foreach_set("co", shapes[name].ravel())
    for key, twin in made.items():
        twin.relative_key = made[key.relative_key]
        # Each end of the range limits the other.
        for name in ("slider_max", "slider_min", "slider_max", "value", "mute"):
            setattr(twin, name, getattr(key, name))
    keyframes.copy(mesh_arrays.mesh_of(obj).shape_keys, mesh.shape_keys)


def _likeness(obj: Object, scratch: ScratchScene) -> object:
    is_plain = obj.type == "MESH" and not (obj.modifiers and scratch.with_modifiers)
    return (obj.data, *(slot.material for slot in obj.material_slots)) if is_plain else obj


def _keys(obj: Object) -> Sequence[Any]:
    keys: Any = obj.type == "MESH" and mesh_arrays.mesh_of(obj).shape_keys
    return list(keys.key_blocks) if keys and keys.use_relative else []


def _unbent(obj: Object, scratch: ScratchScene) -> EvaluatedCopy:
    source = EvaluatedCopy(obj, scratch, at_rest=False)
    for modifier in (m for m in source.object.modifiers if m.type == "ARMATURE"):
        modifier.show_viewport = False
    if _keys(obj):
        source.object.active_shape_key_index, source.object.show_only_shape_key = 0, True
    return source


def _applied(obj: Object, source: EvaluatedCopy, frame: int | None, scratch: ScratchScene) -> Mesh:
    """At rest instead, if the pose or the frame gives it other faces than the maps are for."""
    scratch.made.append(mesh := source.applied())
    is_that_frame = frame in (None, current.scene().frame_current)
    if source.object.modifiers and (animation.is_posed(obj) or not is_that_frame):
        with opened(None, frame) as then:
            at_rest = EvaluatedCopy(obj, then)
            if not _has_same_faces(mesh, at_rest.mesh()):
                scratch.made.append(mesh := at_rest.applied())
    for index in range(len(_keys(obj))):
        source.object.active_shape_key_index = index
        # A key from which the modifiers make other faces cannot be a blend of this mesh.
        shaped = source.mesh()
        places = mesh_arrays.vertex_positions(shaped if _has_same_faces(mesh, shaped) else mesh)
        mesh_arrays.add_vectors(mesh, f"{_SHAPE}{index}", "POINT", places)
    return mesh


def _has_same_faces(mesh: Mesh, other: Mesh) -> bool:
    ours, theirs = map(mesh_arrays.corner_vertices, (mesh, other))
    return len(mesh.vertices) == len(other.vertices) and np.array_equal(ours, theirs)


def _shapes(mesh: Mesh) -> dict[str, np.ndarray]:
    names = [each.name for each in mesh.attributes if each.name.startswith(_SHAPE)]
    return {name: mesh_arrays.read_vectors(mesh, name, len(mesh.vertices)) for name in names}
