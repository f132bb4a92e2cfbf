"""Saves the active material's parameters as a preset."""

from typing import Any

from bpy.props import BoolProperty, StringProperty

from .. import later
from .base import Quick, active_material


class GRAINSTONE_OT_save_preset(Quick):
    bl_idname = "grainstone.save_preset"
    bl_label = "Save Preset"
    bl_description = "Keep these parameters under a name, for every file"
    bl_options = {"REGISTER"}
    bl_property = "name"

    name: StringProperty(name="Name", default="My Preset")
    overwrite: BoolProperty(
        name="Overwrite", description="Replace a preset of this name", options={"SKIP_SAVE"}
    )

    def invoke(self, context: Any, event: Any) -> Any:
        return context.window_manager.invoke_props_dialog(self, confirm_text="Save")

    def act(self, context: Any) -> None:
        later.api.save_preset(active_material(context), self.name, overwrite=self.overwrite)
        later.browser.release()
        self.report({"INFO"}, f"Saved the preset {self.name}")
