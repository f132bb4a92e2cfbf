"""Gives one of the active material's image fields a file."""

from contextlib import ExitStack

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from ..blender import current
from .base import HIDDEN, InstantOperator, Outcome, polled_material


class GRAINSTONE_OT_open_image(InstantOperator):
    bl_idname = "grainstone.open_image"
    bl_label = "Open Image"
    bl_description = "Choose an image file, which is packed into this .blend file"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    key: StringProperty(name="Slider", description="Its custom property", options=HIDDEN)

    def invoke(self, context: Context, event: Event) -> Outcome:
        # The file browser's own context no longer knows a pinned material.
        self.material = polled_material(context)
        current.window_manager().fileselect_add(self)
        return {"RUNNING_MODAL"}

    def act(self, context: Context) -> None:
        from ..blender import image_inputs

        material = getattr(self, "material", None) or polled_material(context)
        image_inputs.read(self.filepath)  # refuses what is no image
        material[self.key] = bpy.data.images[image_inputs.pack(self.filepath, ExitStack())]
