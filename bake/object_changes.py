"""What a bake leaves on the objects: UVs, the modifier that carries them, and their places."""

import dataclasses
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

import bpy
from bpy.types import ID, Mesh, Modifier, Object

from ..blender import current, uv_maps, uv_modifier
from ..blender.mesh_arrays import mesh_of
from ..blender.properties import change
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


def planned(parts: Sequence[Part], unique: bool, uv_name: str) -> list[ObjectChange]:
    for part in parts if unique else []:
        if part.mesh and part.mesh.is_editmode and _is_shared(part.mesh):
            raise GrainstoneError(
                f"'{part.name}' cannot be made unique in Edit Mode. Leave it first."
            )
    return [
        ObjectChange(
            part.objects,
            dataclasses.replace(part.place, uvs=part.copy.uv_checksum(uv_name)),
            unique and part.mesh is not None,
        )
        for part in parts
    ]


def apply(
    changes: Sequence[ObjectChange], plan: Plan, block: str, undo: ExitStack
) -> list[tuple[Object, Modifier]]:
    """Returns each object and modifier that the new UVs replace."""
    objects = [obj for each in changes for obj in each.objects]
    replaced = [(o, m) for o in objects for m in o.modifiers if uv_modifier.block_of(m) == block]
    for each in changes:
        for obj in each.objects:
            places.write(obj, block, each.place, undo)
            if each.unlinks and _is_shared(mesh_of(obj)):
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
    for each, new in pairs:
        for mesh in {obj.data for obj in each.objects if isinstance(obj.data, Mesh)}:
            uv_maps.write(mesh, name, new.patch, undo)
        if new.carrier and group:
            index = each.objects[0].modifiers.find(new.carrier.after)
            for obj in each.objects:
                own = dataclasses.replace(
                    new.carrier, after=_counterpart(obj, new.carrier.after, index)
                )
                uv_modifier.add(obj, group, own, made.append, undo)
    return [] if plan.keeps_atlas else replaced


def tidy(
    objects: Collection[Object],
    replaced: list[tuple[Object, Modifier]],
    block: str,
    plan: Plan,
    undo: ExitStack,
) -> set[tuple[Object, Modifier]]:
    """Sets the active UV map. Turns off the modifiers that no material needs, and returns them."""
    unneeded, uses_uvs = set(replaced), registry.of_bake(plan.result).uses_uvs
    for obj in objects:
        needed = _blocks_on(obj)
        needed = needed | {block} if uses_uvs else needed - {block}
        unneeded |= {(obj, modifier) for modifier in uv_modifier.other_than(obj, needed)}
    for _, modifier in unneeded:
        for name, value in (
            ("show_viewport", False),
            ("show_render", False),
            ("name", "Grainstone"),
        ):
            change(modifier, name, value, undo)
    for obj in objects:
        if uses_uvs:
            uv_maps.activate(obj, plan.result.uv_map, undo)
        for modifier in obj.modifiers:
            is_new = uv_modifier.block_of(modifier) == block and (obj, modifier) not in unneeded
            if is_new and modifier.name != uv_modifier.NAME:
                change(modifier, "name", uv_modifier.NAME, undo)
    return unneeded


def _blocks_on(obj: Object) -> set[str]:
    """Of the materials in its slots, and of those that its modifiers give it."""
    found = record.blocks_used_by(obj)
    if next(uv_modifier.other_than(obj, found), None):
        found |= record.blocks_used_by(current.evaluated(obj))
    return found


def _is_shared(mesh: Mesh) -> bool:
    return mesh.users - mesh.use_fake_user > 1


def _counterpart(obj: Object, name: str, index: int) -> str:
    """A duplicate has the same stack, but may call its modifiers otherwise."""
    return (
        name
        if not name or name in obj.modifiers
        else obj.modifiers[min(index, len(obj.modifiers) - 1)].name
    )
