"""Which objects and slots get a material, and putting it there."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from typing import Any

import bpy

from .. import checks
from ..errors import GrainstoneError
from ..meshes.uv_maps import mesh_of

# The material slots concerned, by object.
Slots = Mapping[bpy.types.Object, frozenset[int]]


def active(objects: Any) -> Slots:
    """The active slot of one object or of several."""
    several = isinstance(objects, Iterable) and not isinstance(objects, str | bpy.types.ID)
    listed = list(objects) if several else [objects]
    if not listed:
        raise GrainstoneError("There are no objects to apply the material to. Pass a mesh object.")
    for obj in listed:
        _check(obj)
    return {
        obj: frozenset([min(obj.active_material_index, max(len(obj.material_slots) - 1, 0))])
        for obj in listed
    }


def holding(material: bpy.types.Material) -> Slots:
    """The slots of the meshes in this file's scenes that hold the material."""
    if material.library:
        raise GrainstoneError(f"'{material.name}' is linked from a library. Make it local first.")
    found = {}
    for obj in bpy.data.objects:
        slots = frozenset(
            i for i, slot in enumerate(obj.material_slots) if slot.material == material
        )
        if slots and obj.type == "MESH" and obj.users:
            _check(obj)
            found[obj] = slots
    if not found:
        raise GrainstoneError(f"No mesh uses '{material.name}'. Assign it to one, then update it.")
    return found


def assign(material: bpy.types.Material, slots: Slots, undo: ExitStack) -> None:
    displaced = set()
    for obj, indices in slots.items():
        if not obj.material_slots:
            mesh_of(obj).materials.append(None)
            undo.callback(mesh_of(obj).materials.clear)
        for slot in (obj.material_slots[index] for index in indices):
            displaced.add(slot.material)
            undo.callback(setattr, slot, "material", slot.material)
            slot.material = material
    # Blender drops a material on saving unless something that it saves uses it.
    in_scenes = (obj for scene in bpy.data.scenes for obj in scene.objects)
    worn = {slot.material for obj in in_scenes for slot in obj.material_slots}
    for old in displaced - worn:
        if old and not old.library and not old.use_fake_user:
            undo.callback(setattr, old, "use_fake_user", False)
            old.use_fake_user = True


def _check(obj: Any) -> None:
    if not isinstance(obj, bpy.types.Object):
        raise checks.refusal("Each object", "a Blender object", obj)
    try:
        kind = obj.type
    except ReferenceError:
        raise GrainstoneError("One of the objects has been deleted. Leave it out.") from None
    if kind != "MESH":
        raise GrainstoneError(
            f"'{obj.name}' is not a mesh: its type is {kind.lower()}. "
            "Leave it out, or convert it to a mesh."
        )
    if any(block.library or block.override_library for block in (obj, mesh_of(obj))):
        raise GrainstoneError(f"'{obj.name}' is linked from a library. Make it local first.")
