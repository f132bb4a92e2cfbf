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

    asset_library: bpy.props.BoolProperty(
        name="Asset Library", description="Show the presets in the Asset Browser", default=True
    )

    def draw(self, context: Context) -> None:
        self.layout.use_property_split = True
        self.layout.prop(self, "max_resolution")
        self.layout.prop(self, "max_images")
        self.layout.prop(self, "asset_library")
        self.layout.operator("grainstone.doctor", icon="SYSTEM")


def limits() -> tuple[int, int]:
    """The largest image and the most images. A script that only imports gets the defaults."""
    own = _own()
    return (own.max_resolution, own.max_images) if own else (_SIDE, _IMAGES)


def wants_assets() -> bool:
    return bool((own := _own()) and own.asset_library)


def _own() -> Preferences | None:
    addon = current.preferences().addons.get(Preferences.bl_idname)
    return addon.preferences if addon and isinstance(addon.preferences, Preferences) else None
