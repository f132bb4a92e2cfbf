"""What is chosen for the user by looking at the meshes: the mapping, and the room's own axes."""

import dataclasses
import math
from collections.abc import Collection

import bpy
import numpy as np
from bpy.types import Object

from ..blender import mesh_arrays, slots, units
from ..core import checks, floats
from ..geometry import arrays, room
from ..geometry.laying import layout, sheets
from ..geometry.laying.sheets import Kind
from ..geometry.triangles import Triangles
from ..settings.material import Settings
from . import parts, registry

_MOST_UNFOLDED = 1_000_000  # faces
_MOST_TRIED = 200_000
_MOST_SOLID = 60.0  # square metres of slabs, which fill one image
_CURVED = 0.05  # the share of a surface from which its curves decide
_MOST_EDGES = 100_000  # of an object, that vote on a room's heading

_ORIGIN = (0.0, 0.0, 0.0)


def mapped(settings: Settings, objects: Collection[Object]) -> Settings:
    """With another mapping in place of `auto`, where its usual one would fail on these objects."""
    recipe, usual = settings.recipe, registry.of(settings)
    if settings.mapping != "auto":
        return settings
    if any(obj.type not in slots.KINDS_WITH_UVS for obj in objects):
        name = registry.without_uvs()
    elif settings.mapping_edition == 1:
        return settings
    elif recipe.dimensions == 3:
        is_paving = recipe.hiding(settings.params) in ("shuffle", "turn")
        is_large = is_paving and _can_unfold(objects, _MOST_TRIED) and _area(objects) > _MOST_SOLID
        name = "unfolded" if is_large else "solid"
    elif settings.space == "object" or not objects:
        name = registry.without_uvs()
    elif recipe.laid:
        name = "unfolded" if _can_unfold(objects, _MOST_UNFOLDED) else registry.without_uvs()
    else:
        # Projections that are blended cross one another, which ruins stripes and pictures.
        is_curved = (
            recipe.repeats != "scatter" and _can_unfold(objects, _MOST_TRIED) and _curves(objects)
        )
        name = "unfolded" if is_curved else registry.without_uvs()
    return settings if name == usual.option.name else dataclasses.replace(settings, mapping=name)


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


def _evaluated(obj: Object) -> Object:
    return obj.evaluated_get(bpy.context.evaluated_depsgraph_get())


def _to_metres(obj: Object) -> np.ndarray:
    matrix = np.array(_evaluated(obj).matrix_world, np.float64)
    matrix[:3] /= units.per_metre()
    return matrix


def _shape(obj: Object) -> tuple[np.ndarray, np.ndarray]:
    """Its points in the world, and the vectors along its edges."""
    if obj.type not in slots.KINDS_WITH_UVS:
        return np.zeros((0, 3)), np.zeros((0, 3))
    with mesh_arrays.readable(_evaluated(obj)) as mesh:
        local, ends = mesh_arrays.vertex_positions(mesh), mesh_arrays.edge_vertices(mesh)
    points = arrays.transformed(local, _to_metres(obj))
    if not (np.abs(points) < checks.LARGEST / 2).all():
        return np.zeros((0, 3)), np.zeros((0, 3))
    ends = ends[:_MOST_EDGES]
    return points, points[ends[:, 1]] - points[ends[:, 0]]


def _can_unfold(objects: Collection[Object], most_faces: int) -> bool:
    """Instances and crowds of duplicates share their UVs, and so could not differ."""
    if any(modifier.type == "NODES" for obj in objects for modifier in obj.modifiers):
        instances = bpy.context.evaluated_depsgraph_get().object_instances
        if any(i.is_instance and i.parent and i.parent.original in objects for i in instances):
            return False
    users: dict[object, int] = {}
    for obj in objects:
        users[obj.data] = users.get(obj.data, 0) + 1
    faces = sum(len(getattr(_evaluated(obj).data, "polygons", ())) for obj in objects)
    return max(users.values()) <= parts.MOST_KEPT_APART and faces <= most_faces


def _meshes(objects: Collection[Object]) -> list[Triangles]:
    meshes = []
    for obj in objects:
        with mesh_arrays.readable(_evaluated(obj)) as mesh:
            meshes.append(
                mesh_arrays.read(mesh, range(len(mesh.materials) + 1), "", _to_metres(obj))
            )
    return [mesh for mesh in meshes if mesh.areas.any() and np.isfinite(mesh.areas).all()]


def _area(objects: Collection[Object]) -> float:
    return sum(mesh.areas.sum() for mesh in _meshes(objects))


def _curves(objects: Collection[Object]) -> bool:
    """Whether much of their surface is curved, and can be laid flat."""
    if not (meshes := _meshes(objects)):
        return False
    found = sheets.unfold(layout.faces_of(meshes, [mesh.to_world for mesh in meshes])[0])
    curved = found.areas[np.isin(found.kinds, (Kind.CURVED_WALL, Kind.VAULT))].sum()
    return bool(curved > _CURVED * found.areas.sum())
