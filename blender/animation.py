"""Tells animation from modelling: what is keyframed, and what a rig or a simulation bends."""

from collections.abc import Iterator

import numpy as np
from bpy.types import Modifier, Object
from mathutils import Matrix

from . import units
from .keyframes import curves

# These follow a pose or the clock, and never shape the mesh at rest.
_PLAYED = {"ARMATURE", "CLOTH", "MESH_CACHE", "SOFT_BODY"}
# These bend the mesh by another object, which may itself be rigged.
_BENT_BY = {
    "CURVE": "object",
    "HOOK": "object",
    "LATTICE": "object",
    "MESH_DEFORM": "object",
    "SURFACE_DEFORM": "target",
}


def moves(obj: Object) -> bool:
    return any(_is_steered(each) or next(curves(each), None) for each in _lineage(obj))


def resting_size(obj: Object) -> np.ndarray | None:
    """How its transform stretches it, from the object's space to metres. None if that is animated.

    It needs no evaluation, so it is also right for a hidden object or in another scene.
    """
    matrix = Matrix()
    for each in _lineage(obj):
        if _is_steered(each) or any(c.data_path in ("scale", "delta_scale") for c in curves(each)):
            return None
        local = each.matrix_parent_inverse @ each.matrix_basis if each.parent else each.matrix_basis
        matrix = local @ matrix
        if each.parent_type.startswith("VERTEX"):
            break
    return np.array(matrix, np.float64)[:3, :3] / units.per_metre()


def posing_modifiers(obj: Object, depth: int = 4) -> list[Modifier]:
    """Those that the rest pose leaves out."""

    def poses(modifier: Modifier) -> bool:
        other = getattr(modifier, _BENT_BY.get(modifier.type, ""), None)
        return modifier.type in _PLAYED or bool(other and depth and _is_rigged(other, depth - 1))

    return list(filter(poses, obj.modifiers))


def is_posed(obj: Object) -> bool:
    return bool(getattr(obj.data, "shape_keys", None) or posing_modifiers(obj))


def _is_rigged(obj: Object, depth: int) -> bool:
    is_on_a_bone = obj.type == "ARMATURE" or obj.parent_type == "BONE"
    return bool(
        is_on_a_bone or getattr(obj.data, "shape_keys", None) or posing_modifiers(obj, depth)
    )


def _is_steered(obj: Object) -> bool:
    return bool(obj.constraints) or (obj.parent is not None and obj.parent_type == "BONE")


def _lineage(obj: Object | None) -> Iterator[Object]:
    while obj:
        yield obj
        obj = obj.parent
