"""What a bake leaves on the objects: UVs, the modifier that carries them, and their places."""

import dataclasses
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

import bpy
from bpy.types import ID, Mesh, Modifier, Object

from ..blender import uv_maps, uv_modifier
from ..blender.mesh_arrays import mesh_of
from ..core.errors import GrainstoneError
from ..mappings import registry
from ..mappings.parts import Part
from ..mappings.plan import Plan
from ..store import places, record
from ..store.places import Place


@dataclass(frozen=True)
class ObjectChange:
    """What is kept of a part once its evaluated copy is gone."""

    objects: list[Object]
    place: Place
    unlinks: bool


def planned(parts: Sequence[Part], unique: bool) -> list[ObjectChange]:
    for part in parts if unique else []:
        if part.mesh.is_editmode and _is_shared(part.mesh):
            raise GrainstoneError(
                f"'{part.name}' cannot be made unique in Edit Mode. Leave it first."
            )
    return [ObjectChange(part.objects, part.place, unique) for part in parts]


def apply(
    changes: Sequence[ObjectChange], plan: Plan, block: str, undo: ExitStack
) -> list[tuple[Object, Modifier]]:
    """Returns each object and modifier that the new UVs replace."""
    objects = [obj for change in changes for obj in change.objects]
    replaced = [(o, m) for o in objects for m in o.modifiers if uv_modifier.block_of(m) == block]
    for change in changes:
        for obj in change.objects:
            places.write(obj, block, change.place, undo)
            if change.unlinks and _is_shared(mesh_of(obj)):
                undo.callback(bpy.data.meshes.remove, copy := mesh_of(obj).copy())
                undo.callback(setattr, obj, "data", obj.data)
                obj.data = copy
    name = plan.result.uv_map
    # Where linked duplicates differ, the mesh's own UVs go to the one that has no carrier.
    pairs = sorted(zip(changes, plan.new_uvs, strict=False), key=lambda pair: not pair[1].carrier)
    made: list[ID] = []
    undo.callback(lambda: bpy.data.batch_remove(made))
    has_carriers = any(new.carrier for new in plan.new_uvs)
    group = uv_modifier.node_group(name, block, made.append) if has_carriers else None
    for change, new in pairs:
        for mesh in {mesh_of(obj) for obj in change.objects}:
            uv_maps.write(mesh, name, new.patch, undo)
        if new.carrier and group:
            index = change.objects[0].modifiers.find(new.carrier.after)
            for obj in change.objects:
                own = dataclasses.replace(
                    new.carrier, after=_counterpart(obj, new.carrier.after, index)
                )
                uv_modifier.add(obj, group, own, made.append, undo)
    return [] if plan.keeps_atlas else replaced


def tidy(
    objects: Collection[Object], replaced: list[tuple[Object, Modifier]], block: str, plan: Plan
) -> None:
    """Sets the active UV map, and removes the modifiers that no material needs any more."""
    unneeded, mapping = set(replaced), registry.of_bake(plan.result)
    for obj in objects:
        needed = record.blocks_used_by(obj) - (set() if mapping.cuts_block else {block})
        unneeded |= {(obj, modifier) for modifier in uv_modifier.other_than(obj, needed)}
    uv_modifier.remove(unneeded)
    for obj in objects:
        if mapping.uses_uvs:
            uv_maps.activate(obj, plan.result.uv_map)
        for modifier in obj.modifiers:
            if uv_modifier.block_of(modifier) == block and modifier.name != uv_modifier.NAME:
                modifier.name = uv_modifier.NAME


def _is_shared(mesh: Mesh) -> bool:
    return mesh.users - mesh.use_fake_user > 1


def _counterpart(obj: Object, name: str, index: int) -> str:
    """A duplicate has the same stack, but may call its modifiers otherwise."""
    return name if name in obj.modifiers else obj.modifiers[min(index, len(obj.modifiers) - 1)].name
