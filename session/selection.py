"""What the panels and operators work on."""

from bpy.types import Context, Material, Object

from ..blender.properties import has_property


def active_material(context: Context) -> Material | None:
    """The one that the panels show, if Grainstone made it."""
    obj = context.view_layer.objects.active if context.view_layer else None
    material = getattr(context, "material", None) or (obj.active_material if obj else None)
    return material if material and has_property(material, "grainstone") else None


def selected_meshes(context: Context) -> list[Object]:
    """The active one comes first, so that its linked duplicates take its place in the block."""
    meshes = [obj for obj in context.selected_objects or [] if obj.type == "MESH"]
    return sorted(meshes, key=lambda obj: obj != context.active_object)
