"""The extension's preferences."""

import bpy
from bpy.types import Context

from ..core.rasters import MAX_SIDE
from . import current

_SIDE, _IMAGES = 8192, 4


class Preferences(bpy.types.AddonPreferences):
    bl_idname = str(__package__).rpartition(".")[0]

    max_resolution: bpy.props.IntProperty(
        name="Largest Image",
        description="The most pixels on a side when the image size follows the texel size",
        subtype="PIXEL",
        default=_SIDE,
        min=256,
        max=MAX_SIDE,
    )

    max_images: bpy.props.IntProperty(
        name="Most Images",
        description="How many images of that size a solid material may fill, as UDIM tiles, "
        "before its texels get coarser",
        default=_IMAGES,
        min=1,
        max=100,
    )

    def draw(self, context: Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "max_resolution")
        self.layout.prop(self, "max_images")
        self.layout.operator("grainstone.doctor", icon="SYSTEM")


def limits() -> tuple[int, int]:
    """The largest image and the most images. A script that only imports gets the defaults."""
    addon = current.preferences().addons.get(Preferences.bl_idname)
    if not addon or not isinstance(addon.preferences, Preferences):
        return _SIDE, _IMAGES
    return addon.preferences.max_resolution, addon.preferences.max_images
