"""What the panels and operators work on."""

import bpy
from bpy.types import Context, Material, Mesh, Object

from ..blender.properties import has_property

PAUSED = "grainstone_paused"


def active_material(context: Context) -> Material | None:
    """The one that the panels show, if Grainstone made it."""
    obj = context.view_layer.objects.active if context.view_layer else None
    material = getattr(context, "material", None) or (obj.active_material if obj else None)
    return material if material and has_property(material, "grainstone") else None


def selected_meshes(context: Context) -> list[Object]:
    """The active one comes first, so that its linked duplicates take its place in the block."""
    meshes = [obj for obj in context.selected_objects or [] if _has_faces(obj)]
    return sorted(meshes, key=lambda obj: obj != context.active_object)


def baked_materials() -> list[Material]:
    """Those of this file that Grainstone made."""
    return [
        each for each in bpy.data.materials if has_property(each, "grainstone") and not each.library
    ]


def has_materials() -> bool:
    """Linked ones count too."""
    return any(has_property(each, "grainstone") for each in bpy.data.materials)


def is_paused(material: Material) -> bool:
    return bool(material.get(PAUSED))


def _has_faces(obj: Object) -> bool:
    """Select All also finds paths, and empty meshes."""
    if isinstance(data := obj.data, Mesh):
        return bool(data.polygons or data.is_editmode or obj.modifiers)
    if obj.type != "CURVE" or not isinstance(data, bpy.types.Curve):
        return obj.type in ("FONT", "SURFACE", "META")
    is_filled = (
        data.dimensions == "2D"
        and data.fill_mode != "NONE"
        and any(s.use_cyclic_u for s in data.splines)
    )
    return bool(is_filled or data.bevel_depth or data.extrude or data.bevel_object)
