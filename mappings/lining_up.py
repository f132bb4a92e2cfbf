"""Starts and turns a pattern as the room is."""

import math
from collections.abc import Collection

import numpy as np
from bpy.types import Object

from ..blender import current, mesh_arrays, slots
from ..core import checks, floats
from ..geometry import arrays, room
from ..settings.material import Settings
from . import registry

_MOST_EDGES = 100_000  # of an object, that vote on a room's heading


_ORIGIN = (0.0, 0.0, 0.0)


def lined_up(
    settings: Settings, objects: Collection[Object], given: Collection[str] = ()
) -> Settings:
    """Starts and turns the pattern as the room is, but for those of the two that were `given`."""
    found = _placement(settings, objects)
    return settings.with_values({name: each for name, each in found.items() if name not in given})


def is_placed_by_hand(settings: Settings, objects: Collection[Object]) -> bool:
    own = (*settings.location, *settings.rotation)
    return any(own) and not np.allclose(
        own, np.ravel([*_placement(settings, objects).values()]), 0, 1e-5
    )


def _placement(settings: Settings, objects: Collection[Object]) -> dict[str, tuple[float, ...]]:
    mapping, recipe = registry.of(settings), settings.recipe
    is_projected = not mapping.uses_uvs and recipe.dimensions == 3 and not recipe.has_grain
    is_in_world = mapping.has_origin and not mapping.follows_object(settings)
    found: dict[str, tuple[float, ...]] = {"location": _ORIGIN, "rotation": _ORIGIN}
    if settings.mapping_edition == 1 or not is_in_world or not (recipe.laid or is_projected):
        return found
    shapes = {obj: shape for obj in objects if len((shape := _shape(obj))[0])}
    if not shapes:
        return found
    points, edges = map(np.concatenate, zip(*shapes.values(), strict=True))
    heading = room.heading(edges) or 0.0
    if not recipe.laid:
        return found | {"rotation": (0.0, 0.0, round(heading, 6))}
    # Of the two ways to lay a floor, the one nearest to its own X axis.
    floor = max(shapes, key=lambda obj: np.ptp(shapes[obj][0][:, :2], axis=0).prod().round(3))
    own = floor.matrix_world.to_euler().z
    quarters = math.floor((own - heading) / (math.pi / 2) + 0.49)
    heading = round(heading + math.pi / 2 * (quarters % 2), 6)
    plan = (points[:, 0] + 1j * points[:, 1]) * np.exp(-1j * heading)
    corner = complex(plan.real.min(), plan.imag.min()) * np.exp(1j * heading)
    location = (corner.real, corner.imag, points[:, 2].min())
    return {
        "location": tuple(floats.tidy(round(float(each), 6)) for each in location),
        "rotation": (0.0, 0.0, heading),
    }


def _shape(obj: Object) -> tuple[np.ndarray, np.ndarray]:
    """Its points in the world, and the vectors along its edges."""
    if obj.type not in slots.KINDS_WITH_UVS:
        return np.zeros((0, 3)), np.zeros((0, 3))
    with mesh_arrays.readable(current.evaluated(obj)) as mesh:
        local, ends = mesh_arrays.vertex_positions(mesh), mesh_arrays.edge_vertices(mesh)
    points = arrays.transformed(local, mesh_arrays.to_metres(obj))
    if not (np.abs(points) < checks.LARGEST / 2).all():
        return np.zeros((0, 3)), np.zeros((0, 3))
    ends = ends[:_MOST_EDGES]
    return points, points[ends[:, 1]] - points[ends[:, 0]]
