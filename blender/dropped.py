"""The materials that were dragged from the Asset Browser. Each only names its preset."""

import bpy
from bpy.types import Material, Object

from .properties import has_property

KEY = "grainstone_asset"


def materials() -> list[Material]:
    """Those that are on an object."""
    marked = (each for each in bpy.data.materials if has_property(each, KEY))
    return [each for each in marked if each.users > each.use_fake_user and wearing(each)]


def wearing(material: Material) -> list[Object]:
    own = (obj for obj in bpy.data.objects if obj.users and not obj.library)
    return [obj for obj in own if any(slot.material == material for slot in obj.material_slots)]
