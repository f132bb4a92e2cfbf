"""Objects as the viewport shows them, with each corner's place in a material's recipe."""

import dataclasses
from typing import Any

import numpy as np
from mathutils import Matrix

from .. import units
from ..engine import view
from ..mappings import solid
from ..materials import places
from ..materials.record import Record
from ..meshes import triangles, true_size, uv_maps
from ..meshes.triangles import Triangles
from ..settings import Settings


def placement(obj: Any, baked: Record, settings: Settings) -> np.ndarray:
    """From the object's space to the metres in which the recipe lies."""
    if settings.chosen_mapping == "solid" and (place := places.read(obj, baked.block)):
        return place.to_world
    to_world = np.array(obj.matrix_world, np.float64)
    to_world[:3] /= units.per_metre()
    if settings.chosen_mapping == "uv" or (
        settings.chosen_mapping == "triplanar" and settings.space == "object"
    ):
        return np.diag([*np.linalg.norm(to_world[:3, :3], axis=0).round(6), 1.0])
    return to_world


def make(
    evaluated: Any,
    material: Any,
    to_world: np.ndarray,
    baked: Record,
    settings: Settings,
    step: Any,
) -> view.Shape | None:
    """`step` is the solid mapping's stride."""
    worn = (slot.material and slot.material.original for slot in evaluated.material_slots)
    slots = [index for index, other in enumerate(worn) if other == material]
    uv_name = uv_maps.users_own(evaluated.data) or ""
    mesh = triangles.read(evaluated.data, slots, uv_name, to_world)
    if not mesh.areas.any() or not np.isfinite(mesh.areas).all() or not np.linalg.det(to_world):
        return None
    corners, anchors = np.arange(len(mesh.positions)), list(baked.result.anchors)
    if settings.chosen_mapping == "solid":
        at, flat = solid.placed(mesh, mesh.positions, corners, settings, anchors, step)
    else:
        if settings.chosen_mapping == "uv":
            flat, depth = _on_uvs(mesh, settings), -settings.location[2] / settings.scale
        else:
            whole = dataclasses.replace(settings, grain="block")
            flat, depth = solid.placed(mesh, mesh.positions, corners, whole, [], 0.0)[1], 0.0
        at = np.column_stack([flat, np.full(len(flat), depth)])
    return view.Shape(mesh.positions, mesh.normals, at, flat, mesh.corners)


def _on_uvs(mesh: Triangles, settings: Settings) -> np.ndarray:
    patch, metres = true_size.in_metres(mesh), np.zeros(mesh.uvs.shape)
    metres[patch.corners] = patch.uvs
    turn = np.array(Matrix.Rotation(settings.rotation[2], 2))
    return (metres - settings.location[:2]) @ turn / settings.scale
