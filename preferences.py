"""The extension's preferences."""

from typing import Any

import bpy

from .meshes.atlas import Budget
from .settings import MAX_RESOLUTION

_DEFAULT = Budget(side=8192, images=4)


class Preferences(bpy.types.AddonPreferences):
    bl_idname = str(__package__)

    max_resolution: bpy.props.IntProperty(
        name="Largest Image",
        description="The most pixels on a side when the image size follows the texel size",
        subtype="PIXEL",
        default=_DEFAULT.side,
        min=256,
        max=MAX_RESOLUTION,
    )

    max_images: bpy.props.IntProperty(
        name="Most Images",
        description="How many images of that size a solid material may fill, as UDIM tiles, "
        "before its texels get coarser",
        default=_DEFAULT.images,
        min=1,
        max=100,
    )

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "max_resolution")
        self.layout.prop(self, "max_images")


def budget() -> Budget:
    """A script that only imports Grainstone has no preferences, and gets the default."""
    preferences: Any = bpy.context.preferences
    addon = preferences.addons.get(Preferences.bl_idname)
    if not addon or not addon.preferences:
        return _DEFAULT
    return Budget(addon.preferences.max_resolution, addon.preferences.max_images)
