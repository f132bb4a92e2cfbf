"""Makes one map as an image of its own."""

from typing import Any

from bpy.props import BoolProperty, EnumProperty

from .. import later, options
from .base import Work, Worker, selected_meshes
from .tile_source import TileSource


class GRAINSTONE_OT_make_image(Worker, TileSource):
    bl_idname = "grainstone.make_image"
    bl_label = "Make Image"
    bl_description = "Make one map as a packed image, for the Image Editor or a Displace modifier"

    map: EnumProperty(name="Map", items=[(name, name.title(), "") for name in options.MAPS])
    displace: BoolProperty(
        name="Displace Selected Meshes",
        description="Give each a Displace modifier that lays the true heights on its UVs",
    )

    def ask(self, context: Any, event: Any) -> Any:
        return context.window_manager.invoke_props_dialog(self, confirm_text="Make")

    def draw(self, context: Any) -> None:
        layout: Any = self.layout
        layout.use_property_split = True
        for name in ("map", "side", "size", *["displace"] * (self.map == "height")):
            layout.prop(self, name)

    def work(self, context: Any) -> Work:
        space, meshes = context.space_data, selected_meshes(context)
        sample = later.swatch.checked(*self.tile(context))
        image = yield from later.bare_images.make(sample, self.map, self.is_watched)
        if self.displace and self.map == "height":
            later.bare_images.displace(meshes, image)
        if space and space.type == "IMAGE_EDITOR":
            space.image = image
        return f"Made the image {image.name}"
