"""The objects that throw a layer on a surface."""

from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Matrix, Vector
from mathutils.bvhtree import BVHTree

from ..core.errors import GrainstoneError
from . import current, mesh_arrays, units

_SIDE = 0.5  # metres, of a new one on a large object


def matrix(name: str) -> tuple[float, ...]:
    """From its cube, as the viewport draws an empty, to metres."""
    if not (obj := bpy.data.objects.get(name)):
        raise GrainstoneError(f"The projector '{name}' is not an object in this file. Choose one.")
    size = obj.empty_display_size if obj.type == "EMPTY" else 1.0
    to_world = mesh_arrays.to_metres(obj) @ np.diag([size, size, size, 1.0])
    if not 0 < abs(np.linalg.det(to_world)) < np.inf:
        raise GrainstoneError(f"The projector '{name}' has a scale of zero. Give it a size.")
    return tuple(to_world.ravel().tolist())


def add(name: str, objects: Sequence[Object], undo: ExitStack) -> Object:
    """An empty on their face that is nearest to the 3D cursor, which moves with that object."""
    cursor = current.scene().cursor.location
    shown = (obj for obj in objects if obj.type == "MESH" and obj.visible_get())
    if not (hits := [hit for obj in shown if (hit := _nearest(obj, cursor))]):
        raise GrainstoneError("No visible mesh has this material. Show one to put the decal on.")
    owner, place, normal = min(hits, key=lambda hit: (hit[1] - cursor).length)
    empty = bpy.data.objects.new(name, None)
    undo.callback(bpy.data.objects.remove, empty)
    owner.users_collection[0].objects.link(empty)
    half = min(_SIDE * units.per_metre(), 0.5 * sorted(owner.dimensions[:])[1]) / 2
    empty.empty_display_type, empty.empty_display_size = "CUBE", half
    empty.parent, empty.matrix_parent_inverse = owner, owner.matrix_world.inverted_safe()
    turn = (
        normal.to_track_quat("Z", "Y")
        if abs(normal.z) < 0.999
        else Vector((0, 0, 1)).rotation_difference(normal)
    )
    empty.matrix_basis = Matrix.LocRotScale(place[:], turn, (1, 1, 0.5))
    return empty


def _nearest(obj: Any, point: Vector) -> tuple[Object, Vector, Vector] | None:
    to_world = obj.matrix_world
    tree: Any = BVHTree.FromObject(obj, bpy.context.evaluated_depsgraph_get())
    place, normal, *_ = tree.find_nearest(to_world.inverted_safe() @ point)
    if place is None:
        return None
    turned = to_world.to_3x3().inverted_safe().transposed() @ normal
    return obj, to_world @ place, turned.normalized()
