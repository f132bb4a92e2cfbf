"""The extension's preferences."""

from typing import Any

import bpy

from .settings import MAX_RESOLUTION

_DEFAULT_CAP = 8192


class Preferences(bpy.types.AddonPreferences):
    bl_idname = str(__package__)

    max_resolution: bpy.props.IntProperty(
        name="Largest Image",
        description="The most pixels on a side when the image size follows the texel size",
        subtype="PIXEL",
        default=_DEFAULT_CAP,
        min=256,
        max=MAX_RESOLUTION,
    )

    def draw(self, context: bpy.types.Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "max_resolution")


def cap() -> int:
    """A script that only imports Grainstone has no preferences, and gets the default."""
    preferences: Any = bpy.context.preferences
    addon = preferences.addons.get(Preferences.bl_idname)
    return addon.preferences.max_resolution if addon and addon.preferences else _DEFAULT_CAP
