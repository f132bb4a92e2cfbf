"""What a bake leaves on the objects: UVs, the modifier that carries them, and their places."""

import dataclasses
from collections.abc import Collection, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import bpy

from .errors import GrainstoneError
from .mappings.parts import Part
from .mappings.plan import Plan
from .materials import places, record
from .materials.places import Place
from .meshes import uv_maps, uv_modifier
from .meshes.uv_maps import mesh_of


@dataclass(frozen=True)
class Fitting:
    """What is kept of a part once its stand-in is gone."""

    objects: list[bpy.types.Object]
    place: Place
    unlinks: bool


def fittings(parts: Sequence[Part], unique: bool) -> list[Fitting]:
    for part in parts if unique else []:
        if part.mesh.is_editmode and _is_shared(part.mesh):
            raise GrainstoneError(
                f"'{part.name}' cannot be made unique in Edit Mode. Leave it first."
            )
    return [Fitting(part.objects, part.place, unique) for part in parts]


def fit(
    fitted: Sequence[Fitting], plan: Plan, block: str, undo: ExitStack
) -> list[tuple[Any, Any]]:
    """Returns each object and modifier that the new UVs replace."""
    objects = [obj for fitting in fitted for obj in fitting.objects]
    outworn = [(o, m) for o in objects for m in o.modifiers if uv_modifier.block_of(m) == block]
    for fitting in fitted:
        for obj in fitting.objects:
            places.write(obj, block, fitting.place, undo)
            if fitting.unlinks and _is_shared(obj.data):
                undo.callback(bpy.data.meshes.remove, copy := mesh_of(obj).copy())
                undo.callback(setattr, obj, "data", obj.data)
                obj.data = copy
    name = plan.result.uv_map
    # Where linked duplicates differ, the mesh's own UVs go to the one that has no carrier.
    pairs = sorted(zip(fitted, plan.new_uvs, strict=False), key=lambda pair: not pair[1].carrier)
    made: list[Any] = []
    undo.callback(lambda: bpy.data.batch_remove(made))
    has_carriers = any(new.carrier for new in plan.new_uvs)
    group = uv_modifier.node_group(name, block, made.append) if has_carriers else None
    for fitting, new in pairs:
        for mesh in {mesh_of(obj) for obj in fitting.objects}:
            uv_maps.write(mesh, name, new.patch, undo)
        if new.carrier:
            index = fitting.objects[0].modifiers.find(new.carrier.after)
            for obj in fitting.objects:
                own = dataclasses.replace(
                    new.carrier, after=_counterpart(obj, new.carrier.after, index)
                )
                uv_modifier.add(obj, group, own, made.append, undo)
    return [] if plan.keeps_atlas else outworn


def tidy(objects: Collection[Any], outworn: list[tuple[Any, Any]], block: str, plan: Plan) -> None:
    """Sets the active UV map, and removes the modifiers that no material needs any more."""
    unneeded = set(outworn)
    for obj in objects:
        needed = record.blocks_worn_by(obj) - (set() if plan.result.mapping == "solid" else {block})
        unneeded |= {(obj, modifier) for modifier in uv_modifier.other_than(obj, needed)}
    uv_modifier.remove(unneeded)
    for obj in objects:
        if plan.result.mapping != "triplanar":
            uv_maps.activate(obj, plan.result.uv_map)
        for modifier in obj.modifiers:
            if uv_modifier.block_of(modifier) == block and modifier.name != uv_modifier.NAME:
                modifier.name = uv_modifier.NAME


def _is_shared(mesh: Any) -> bool:
    return mesh.users - mesh.use_fake_user > 1


def _counterpart(obj: Any, name: str, index: int) -> str:
    """A duplicate has the same stack, but may call its modifiers otherwise."""
    return name if name in obj.modifiers else obj.modifiers[min(index, len(obj.modifiers) - 1)].name
