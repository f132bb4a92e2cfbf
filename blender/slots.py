"""Which objects, slots and faces get a material, and putting it there."""

import dataclasses
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any, cast

import bmesh
import bpy
import numpy as np
from bpy.types import ID, Material, Mesh, Object

from ..core import checks
from ..core.errors import GrainstoneError
from . import mesh_arrays, scratch, uv_modifier
from .mesh_arrays import mesh_of


@dataclass(frozen=True)
class Target:
    slots: frozenset[int]  # one past the last stands for a new slot
    faces: tuple[int, ...] = ()  # those that move to that new slot
    is_new: bool = False  # the user has just picked the object, and does not merely have it in use


KINDS_WITH_UVS = ("MESH", "CURVE", "FONT")  # the last two get theirs from a modifier
KINDS = (*KINDS_WITH_UVS, "SURFACE", "META")

Targets = Mapping[Object, Target]


def listed(objects: object) -> list[Object]:
    """One object or several, checked."""
    several = isinstance(objects, Iterable) and not isinstance(objects, str | ID)
    found = list(cast(Iterable[object], objects)) if several else [objects]
    if not found:
        raise GrainstoneError("There are no objects to apply the material to. Pass a mesh object.")
    return [obj for obj in map(_checked, found) if not uv_modifier.is_carrier(obj)]


def chosen(objects: object) -> Targets:
    """The faces selected in Edit Mode if there are any, and otherwise each active slot."""
    found = listed(objects)
    selections = {obj: target for obj in found if (target := _selection(obj))}
    kept = [obj for obj in found if obj in selections or not (selections and obj.mode == "EDIT")]
    return {
        obj: dataclasses.replace(selections.get(obj) or _active(obj), is_new=True) for obj in kept
    }


def whole(objects: object, material: str | None = None) -> Targets:
    """Every slot of the objects, or those that hold the material of this name."""
    used = {o: [slot.name for slot in o.material_slots] or [""] for o in listed(objects)}
    if material is not None:
        names = sorted({name for names in used.values() for name in names if name})
        material = checks.known_name("material", material, names)
    found = {
        o: [i for i, n in enumerate(names) if material in (None, n)] for o, names in used.items()
    }
    return {
        obj: Target(frozenset(indices), is_new=True) for obj, indices in found.items() if indices
    }


def with_linked_duplicates(targets: Targets) -> Targets:
    """Adds the objects that get the material too, because they share a mesh."""
    on_meshes: dict[ID, Target] = {
        _data(obj): target for obj, target in targets.items() if _is_on_the_mesh(obj, target)
    }
    found = dict(targets)
    for obj in bpy.data.objects if any(mesh.users > 1 for mesh in on_meshes) else []:
        target = on_meshes.get(cast(ID, obj.data))
        if (
            target
            and obj.users
            and not obj.library
            and not scratch.owns(obj)
            and _is_on_the_mesh(obj, target)
        ):
            found.setdefault(obj, target)
    return found


def holding(material: Material) -> Targets:
    """The slots that hold the material. An object that may get it from a modifier has none.

    It leaves out what can take no UVs, which no bake concerns.
    """
    if material.library:
        raise GrainstoneError(f"'{material.name}' is linked from a library. Make it local first.")
    objects = [
        o for o in bpy.data.objects if o.type in KINDS_WITH_UVS and o.users and not scratch.owns(o)
    ]
    indirect, found = _given_by_modifiers(material, objects), {}
    for obj in objects:
        slots = frozenset(
            i for i, slot in enumerate(obj.material_slots) if slot.material == material
        )
        if slots or (obj in indirect and not obj.library):
            found[_checked(obj)] = Target(slots)
    return found


def merged(first: Targets, second: Targets) -> Targets:
    both = {
        obj: Target(first[obj].slots | second[obj].slots, second[obj].faces, is_new=True)
        for obj in first.keys() & second
    }
    return {**first, **second, **both}


def replaced(obj: Object, target: Target) -> list[Material]:
    """The materials that the target's faces now have."""
    indices = set(target.slots)
    if target.faces:
        with mesh_arrays.readable(obj) as mesh:
            indices = {mesh.polygons[face].material_index for face in target.faces}
    return [s.material for i, s in enumerate(obj.material_slots) if i in indices and s.material]


def put(material: Material, obj: Object, target: Target, undo: ExitStack) -> set[Material]:
    """Returns the materials that it displaced."""
    mesh = _data(obj)
    while len(mesh.materials) <= max(target.slots, default=-1):
        mesh.materials.append(None)
        # Popping the only material would leave the object an empty slot.
        undo.callback(mesh.materials.pop if len(mesh.materials) > 1 else mesh.materials.clear)
    if target.faces:
        before = _move_faces(mesh_of(obj), target.faces, [max(target.slots)] * len(target.faces))
        undo.callback(_move_faces, mesh_of(obj), target.faces, before)
        undo.callback(setattr, obj, "active_material_index", obj.active_material_index)
        obj.active_material_index = max(target.slots)
    displaced = set()
    for slot in (obj.material_slots[index] for index in target.slots):
        if slot.material != material:
            displaced.add(slot.material)
            undo.callback(setattr, slot, "material", slot.material)
            slot.material = material
    return set(filter(None, displaced))


def assign(material: Material, targets: Targets, undo: ExitStack) -> None:
    displaced = set().union(*(put(material, obj, t, undo) for obj, t in targets.items()))
    # Blender drops a material on saving unless something that it saves uses it.
    in_scenes = (obj for scene in bpy.data.scenes for obj in scene.objects if displaced)
    used = {slot.material for obj in in_scenes for slot in obj.material_slots}
    for old in displaced - used:
        if not old.library and not old.use_fake_user:
            undo.callback(setattr, old, "use_fake_user", False)
            old.use_fake_user = True


def described(targets: Targets) -> str:
    """For the report after Apply."""
    filled = sum(len(target.slots) for target in targets.values())
    total = sum(len(obj.material_slots) for obj in targets)
    (obj, target), *others = targets.items()
    if others:
        return f"{filled} of the {total} slots of {len(targets)} objects"
    if total == 1:
        return f"the one slot of '{obj.name}'"
    numbers = ", ".join(str(slot + 1) for slot in sorted(target.slots))
    return f"slot{'s' * (filled > 1)} {numbers} of the {total} on '{obj.name}'"


def _data(obj: Object) -> Mesh | bpy.types.Curve | bpy.types.MetaBall:
    assert isinstance(obj.data, Mesh | bpy.types.Curve | bpy.types.MetaBall)
    return obj.data


def _given_by_modifiers(material: Material, objects: Iterable[Object]) -> set[Object]:
    """Those with a modifier that may give it: by a Set Material node or a Boolean's cutter."""
    stacks = {
        obj: [
            m
            for m in obj.modifiers
            if m.type in ("NODES", "BOOLEAN") and not uv_modifier.block_of(m)
        ]
        for obj in objects
        if obj.modifiers
    }
    if not any(stacks.values()):
        return set()
    users, reached = (
        bpy.data.user_map(value_types={"NODETREE", "OBJECT", "MESH"}),
        [cast(ID, material)],
    )
    seen = set(reached)
    for block in reached:
        further = users.get(block, set()) - seen
        seen |= further
        reached += further
    return {obj for obj, stack in stacks.items() if stack and obj in seen}


def _active(obj: Object) -> Target:
    return Target(
        frozenset([min(obj.active_material_index or 0, max(len(obj.material_slots) - 1, 0))])
    )


def _selection(obj: Object) -> Target | None:
    if obj.mode != "EDIT" or obj.type != "MESH":
        return None
    obj.update_from_editmode()
    faces, count = mesh_of(obj).polygons, max(len(obj.material_slots), 1)
    selected = mesh_arrays.column(faces, "select", bool)
    if not selected.any():
        return None
    slot_of = np.minimum(mesh_arrays.column(faces, "material_index", np.int32), count - 1)
    slot = int(slot_of[selected][0])
    if np.array_equal(selected, slot_of == slot):
        return Target(frozenset([slot]))
    return Target(frozenset([count]), tuple(np.flatnonzero(selected).tolist()))


def _is_on_the_mesh(obj: Object, target: Target) -> bool:
    return bool(target.slots) and all(
        s.link == "DATA" for i, s in enumerate(obj.material_slots) if i in target.slots
    )


def _move_faces(mesh: Mesh, faces: Iterable[int], slots: Iterable[int]) -> list[int]:
    """Returns the slots that they were in."""
    every = list(bmesh.from_edit_mesh(mesh).faces if mesh.is_editmode else mesh.polygons)
    moved: list[Any] = [every[index] for index in faces]
    before = [face.material_index for face in moved]
    for face, slot in zip(moved, slots, strict=True):
        face.material_index = slot
    if mesh.is_editmode:
        bmesh.update_edit_mesh(mesh, loop_triangles=False, destructive=False)
    return before


def _checked(obj: object) -> Object:
    if not isinstance(obj, Object):
        raise checks.refusal("Each object", "a Blender object", obj)
    try:
        kind = obj.type
    except ReferenceError:
        raise GrainstoneError("One of the objects has been deleted. Leave it out.") from None
    if kind not in KINDS:
        raise GrainstoneError(
            f"'{obj.name}' is not a mesh, a curve or a text: its type is {kind.lower()}. "
            "Leave it out, or convert it to a mesh."
        )
    if any(block.library or block.override_library for block in (obj, _data(obj))):
        raise GrainstoneError(f"'{obj.name}' is linked from a library. Make it local first.")
    return obj
