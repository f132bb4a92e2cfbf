"""Makes one map as an image of its own."""

import bpy
from bpy.props import BoolProperty, EnumProperty
from bpy.types import Context, Event

from ..blender import current
from ..core.channels import OF_TILE
from ..core.labels import title
from ..session.selection import selected_meshes
from .base import Outcome, TaskOperator, Work
from .tile_source import TileSource


class GRAINSTONE_OT_make_image(TaskOperator, TileSource):
    bl_idname = "grainstone.make_image"
    bl_label = "Make Image"
    bl_description = "Make one map as a packed image, for the Image Editor or a Displace modifier"

    map: EnumProperty(name="Map", items=[(name, title(name), "") for name in OF_TILE])
    displace: BoolProperty(
        name="Displace Selected Meshes",
        description="Give each a Displace modifier that lays the true heights on its UVs",
    )

    def ask(self, context: Context, event: Event) -> Outcome:
        return current.window_manager().invoke_props_dialog(self, confirm_text="Make")

    def draw(self, context: Context) -> None:
        layout = self.layout
        assert layout
        layout.use_property_split = True
        for name in ("map", "side", "size", *["displace"] * (self.map == "height")):
            layout.prop(self, name)

    def work(self, context: Context) -> Work:
        from ..api import operations
        from ..bake import map_image

        space, meshes = (
            context.space_data,
            [obj for obj in selected_meshes(context) if obj.type == "MESH"],
        )
        sample = operations.tile_for(*self.tile(context))
        image = yield from map_image.make(sample, self.map, self.is_interactive)
        if self.displace and self.map == "height":
            map_image.displace(meshes, image)
        if isinstance(space, bpy.types.SpaceImageEditor):
            space.image = image
        return f"Made the image {image.name}"
