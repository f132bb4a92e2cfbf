"""Removes one of the user's presets."""

from bpy.props import StringProperty
from bpy.types import Context, Event

from ..blender import current
from .base import HIDDEN, InstantOperator, Outcome


class GRAINSTONE_OT_remove_preset(InstantOperator):
    bl_idname = "grainstone.remove_preset"
    bl_label = "Remove Preset"
    bl_description = "Delete this preset's file. Materials made from it stay as they are"
    bl_options = {"INTERNAL"}

    recipe: StringProperty(options=HIDDEN)
    preset: StringProperty(options=HIDDEN)

    @classmethod
    def poll(cls, context: Context) -> bool:
        return True

    def invoke(self, context: Context, event: Event) -> Outcome:
        return current.window_manager().invoke_confirm(self, event, confirm_text="Remove")

    def act(self, context: Context) -> None:
        from .. import api
        from ..session import assets, browser
        from ..store import presets

        presets.remove(api.recipes()[self.recipe], self.preset)
        browser.refresh()
        assets.outdate()
