"""Chooses the mapping by looking at the meshes."""

import dataclasses
from collections import Counter
from collections.abc import Collection

import bpy
import numpy as np
from bpy.types import Mesh, Object

from ..blender import current, mesh_arrays, slots, uv_maps
from ..geometry.laying import layout, sheets
from ..geometry.laying.sheets import Kind
from ..geometry.triangles import Triangles
from ..settings.material import Settings
from . import duplicates, registry

_MOST_UNFOLDED = 1_000_000  # faces
_MOST_TRIED = 200_000
_MOST_SOLID = 60.0  # square metres of slabs, which fill one image
_MOST_WITHOUT_UVS = 0.2  # the share of a surface
_CURVED = 0.05  # the share of a surface from which its curves decide


def mapped(settings: Settings, objects: Collection[Object]) -> Settings:
    """With another mapping in place of `auto`, where its usual one would fail on these objects."""
    recipe, usual = settings.recipe, registry.of(settings)
    if settings.mapping != "auto":
        return settings
    if any(obj.type not in slots.KINDS_WITH_UVS for obj in objects):
        name = registry.without_uvs()
    elif settings.mapping_edition == 1:
        return settings
    elif settings.prefers_mesh:
        is_possible = settings.need_of_mesh() or not _have_instances(objects)
        name = "solid" if is_possible else registry.without_uvs()
    elif recipe.follows_uvs and _are_unwrapped(objects):
        name = "uv"
    elif recipe.dimensions == 3:
        is_paving = recipe.hiding(settings.params) in ("shuffle", "turn")
        is_large = is_paving and _can_unfold(objects, _MOST_TRIED) and _area(objects) > _MOST_SOLID
        name = "unfolded" if is_large else "solid"
    elif settings.space == "object" or not objects:
        name = registry.without_uvs()
    elif recipe.laid or recipe.follows_uvs:
        name = "unfolded" if _can_unfold(objects, _MOST_UNFOLDED) else registry.without_uvs()
    else:
        # Projections that are blended cross one another, which ruins stripes and pictures.
        is_curved = (
            recipe.repeats != "scatter" and _can_unfold(objects, _MOST_TRIED) and _curves(objects)
        )
        name = "unfolded" if is_curved else registry.without_uvs()
    return settings if name == usual.option.name else dataclasses.replace(settings, mapping=name)


def _can_unfold(objects: Collection[Object], most_faces: int) -> bool:
    """Instances and crowds of duplicates share their UVs, and so could not differ."""
    if _have_instances(objects):
        return False
    users = Counter(obj.data for obj in objects)
    faces = sum(len(getattr(current.evaluated(obj).data, "polygons", ())) for obj in objects)
    return max(users.values(), default=0) <= duplicates.MOST_KEPT_APART and faces <= most_faces


def _have_instances(objects: Collection[Object]) -> bool:
    if not any(modifier.type == "NODES" for obj in objects for modifier in obj.modifiers):
        return False
    instances = bpy.context.evaluated_depsgraph_get().object_instances
    return any(i.is_instance and i.parent and i.parent.original in objects for i in instances)


def _meshes(objects: Collection[Object], with_uvs: bool = False) -> list[Triangles]:
    meshes = []
    for obj in objects:
        own_uvs = uv_maps.users_own(obj.data) if with_uvs and isinstance(obj.data, Mesh) else None
        with mesh_arrays.readable(current.evaluated(obj)) as mesh:
            every_slot, to_metres = range(len(mesh.materials) + 1), mesh_arrays.to_metres(obj)
            meshes.append(mesh_arrays.read(mesh, every_slot, own_uvs or "", to_metres))
    return [mesh for mesh in meshes if mesh.areas.any() and np.isfinite(mesh.areas).all()]


def _are_unwrapped(objects: Collection[Object]) -> bool:
    """The rim that Solidify adds has no UVs, and does not count against the rest."""
    shares = [m.area_without_uvs / m.areas.sum() for m in _meshes(objects, with_uvs=True)]
    return bool(max(shares, default=1) < _MOST_WITHOUT_UVS)


def _area(objects: Collection[Object]) -> float:
    return sum(mesh.areas.sum() for mesh in _meshes(objects))


def _curves(objects: Collection[Object]) -> bool:
    """Whether much of their surface is curved, and can be laid flat."""
    if not (meshes := _meshes(objects)):
        return False
    found = sheets.unfold(layout.faces_of(meshes, [mesh.to_world for mesh in meshes])[0])
    curved = found.areas[np.isin(found.kinds, (Kind.CURVED_WALL, Kind.VAULT))].sum()
    return bool(curved > _CURVED * found.areas.sum())
