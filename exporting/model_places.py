"""Shares each part's transform between its node and its mesh.

The maps fit a mesh at its true size, and viewers disagree on how a mirrored node turns a normal
map. So scale, shear and mirroring go into the mesh, wherever its animation allows.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ..blender import animation, current, keyframes, uv_modifier
from ..blender.properties import ensure
from ..blender.scratch import opened
from ..geometry import stretch
from . import model_parts
from .model_parts import Part

_LEAST_SCALE = 1e-6


@dataclass(frozen=True)
class Place:
    is_animated: bool  # so the node keeps its own channels, between the two matrices below
    local: np.ndarray  # from the parent's node to this one, or to its channels
    in_mesh: np.ndarray  # the 3 x 3 that is taken out of the node
    world: np.ndarray  # of the node, in metres


def of(parts: Sequence[Part]) -> dict[Part, Place]:
    worlds = _worlds(dict.fromkeys(part.original for part in parts))
    showings = Counter(part.original.data for part in parts if part.has_faces)
    parents = {part.parent for part in parts}
    spaces: dict[Part | None, np.ndarray] = {
        None: np.diag([current.scene().unit_settings.scale_length] * 3 + [1.0])
    }
    places: dict[Part, Place] = {}
    for part in parts:
        obj, space = part.original, spaces[part.instance]
        to_world = space @ worlds[obj]
        above = places[part.parent].world if part.parent else np.eye(4)
        to_parent = np.linalg.pinv(above)
        if is_animated(obj):
            if obj.parent:
                space = space @ worlds[obj.parent] @ np.array(obj.matrix_parent_inverse)
            scale = _scale_to_apply(obj)
            world = to_world / [*scale, 1.0]
            places[part] = Place(True, to_parent @ space, np.diag(scale), world)
        else:
            local, in_mesh = to_parent @ to_world, np.eye(3)
            if part.has_faces or (part in parents and obj.type != "ARMATURE"):
                local, in_mesh = stretch.for_engines(local, keeps_size=showings[obj.data] > 1)
            places[part] = Place(False, local, in_mesh, above @ local)
        if obj.instance_collection:
            spaces[part] = to_world.copy()
            offset = np.array(obj.instance_collection.instance_offset)
            spaces[part][:3, 3] -= to_world[:3, :3] @ offset
    return places


def is_animated(obj: Object) -> bool:
    targets = (getattr(holder, name) for holder, name in model_parts.links_of(obj))
    is_led = bool(obj.constraints) and any(animation.moves(each) for each in targets if each)
    is_on_a_bone = obj.parent is not None and obj.parent_type == "BONE"
    return is_led or is_on_a_bone or any(keyframes.curves(obj))


def _scale_to_apply(obj: Object) -> np.ndarray:
    """The node's delta scale undoes it, so keyframes of its scale still work."""
    scale = np.array(obj.scale) * obj.delta_scale
    is_keyed = any(curve.data_path == "delta_scale" for curve in keyframes.curves(obj))
    is_kept = obj.type == "ARMATURE" or obj.constraints or is_keyed
    return np.ones(3) if is_kept or np.abs(scale).min() < _LEAST_SCALE else scale


def _worlds(objects: Collection[Object]) -> Mapping[Object, np.ndarray]:
    """Blender does not place a hidden object, and a moving one may be off its keys. Copies tell."""
    current.view_layer().update()
    worlds = {obj: np.array(obj.matrix_world, np.float64) for obj in objects}
    with opened(None) as scratch:
        unsure = [obj for obj in objects if not obj.visible_get() or animation.moves(obj)]
        probes = {obj: scratch.own(obj.copy()) for obj in unsure}
        for probe in probes.values():
            ensure(probe, hide_viewport=False, instance_type="NONE")
            for modifier in list(probe.modifiers):
                uv_modifier.take_off(probe, modifier)
            scratch.scene.collection.objects.link(probe)
        depsgraph = scratch.depsgraph()
        for obj, probe in probes.items():
            worlds[obj] = np.array(probe.evaluated_get(depsgraph).matrix_world, np.float64)
    return worlds
