"""Saves the active material's parameters as a preset."""

from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event

from ..blender import current
from .base import InstantOperator, Outcome, polled_material


class GRAINSTONE_OT_save_preset(InstantOperator):
    bl_idname = "grainstone.save_preset"
    bl_label = "Save Preset"
    bl_description = "Keep these parameters and layers under a name, for every file"
    bl_options = {"REGISTER"}
    bl_property = "name"

    name: StringProperty(name="Name", default="My Preset")
    overwrite: BoolProperty(
        name="Overwrite", description="Replace a preset of this name", options={"SKIP_SAVE"}
    )

    def invoke(self, context: Context, event: Event) -> Outcome:
        return current.window_manager().invoke_props_dialog(self, confirm_text="Save")

    def act(self, context: Context) -> None:
        from .. import api
        from ..session import assets, browser

        api.save_preset(polled_material(context), self.name, overwrite=self.overwrite)
        browser.refresh()
        assets.outdate()
        self.report({"INFO"}, f"Saved the preset {self.name}")
