"""Applies a GLSL file, which the material then follows."""

import bpy
from bpy.props import StringProperty
from bpy.types import Context, Event

from ..blender import current
from ..session import window_state
from .apply import Applying
from .base import Outcome, Work


class GRAINSTONE_OT_use_file(Applying):
    bl_idname = "grainstone.use_file"
    bl_label = "Apply GLSL File"
    bl_description = "Put a material on the selected meshes that follows a recipe or shader file"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_glob: StringProperty(default="*.glsl;*.frag;*.fs;*.fsh;*.txt", options={"HIDDEN"})

    def ask(self, context: Context, event: Event) -> Outcome:
        current.window_manager().fileselect_add(self)
        return {"RUNNING_MODAL"}

    def work(self, context: Context) -> Work:
        from .. import api

        path = bpy.path.abspath(self.filepath)
        recipe = api.load_recipe(path)
        return (yield from self.apply(context, recipe, window_state.keywords(context), path))
