"""The extension's preferences."""

from typing import Any

import bpy

from .options import SIDES

_SIDE, _IMAGES = 8192, 4


class Preferences(bpy.types.AddonPreferences):
    bl_idname = str(__package__)

    max_resolution: bpy.props.IntProperty(
        name="Largest Image",
        description="The most pixels on a side when the image size follows the texel size",
        subtype="PIXEL",
        default=_SIDE,
        min=256,
        max=SIDES[-1],
    )

    max_images: bpy.props.IntProperty(
        name="Most Images",
        description="How many images of that size a solid material may fill, as UDIM tiles, "
        "before its texels get coarser",
        default=_IMAGES,
        min=1,
        max=100,
    )

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "max_resolution")
        self.layout.prop(self, "max_images")


def limits() -> tuple[int, int]:
    """The largest image and the most images. A script that only imports gets the defaults."""
    preferences: Any = bpy.context.preferences
    addon = preferences.addons.get(Preferences.bl_idname)
    if not addon or not addon.preferences:
        return _SIDE, _IMAGES
    return addon.preferences.max_resolution, addon.preferences.max_images
