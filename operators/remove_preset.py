"""Removes one of the user's presets."""

from typing import Any

from bpy.props import StringProperty

from .. import later
from .base import Quick
from .keywords import HIDDEN


class GRAINSTONE_OT_remove_preset(Quick):
    bl_idname = "grainstone.remove_preset"
    bl_label = "Remove Preset"
    bl_description = "Delete this preset's file. Materials made from it stay as they are"
    bl_options = {"INTERNAL"}

    recipe: StringProperty(options=HIDDEN)
    preset: StringProperty(options=HIDDEN)

    @classmethod
    def poll(cls, context: Any) -> bool:
        return True

    def invoke(self, context: Any, event: Any) -> Any:
        return context.window_manager.invoke_confirm(self, event, confirm_text="Remove")

    def act(self, context: Any) -> None:
        later.presets.remove(later.api.recipes()[self.recipe], self.preset)
        later.browser.release()
