"""Applies the material that looks most like a photo."""

from bpy.props import BoolProperty, FloatProperty, StringProperty
from bpy.types import Context, Event

from ..blender import current
from ..core import tasks
from ..session import window_state
from .apply import Applying, Destination
from .base import HIDDEN, Outcome, Work


class GRAINSTONE_OT_match(Applying):
    bl_idname = "grainstone.match"
    bl_label = "Match Photo"
    bl_description = "Put a material on the selected meshes that looks like a photo of a sample"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})
    recipe: StringProperty(name="Recipe", description="Empty for the nearest", options=HIDDEN)
    size: FloatProperty(
        name="Width (m)",
        description="The metres that the photo shows from side to side",
        default=1.0,
        min=0.01,
        max=100,
        options={"SKIP_SAVE"},
    )

    def ask(self, context: Context, event: Event) -> Outcome:
        current.window_manager().fileselect_add(self)
        return {"RUNNING_MODAL"}

    def work(self, context: Context) -> Work:
        from ..api import operations

        options = window_state.keywords(context)
        destination = Destination(context, options.pop("all_slots"))
        matching = operations.match(self.filepath, self.recipe or None, self.size)
        found = yield from tasks.part(matching, 0, 2)
        applying = destination.apply(
            found.pop("recipe"), options | found, None, self.is_interactive
        )
        return (yield from tasks.part(applying, 1, 2))
