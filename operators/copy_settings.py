"""Remembers the active material's look, for Paste Settings."""

from bpy.types import Context

from ..session import status
from ..session.selection import active_material
from .base import InstantOperator, needs, polled_material


class GRAINSTONE_OT_copy_settings(InstantOperator):
    bl_idname = "grainstone.copy_settings"
    bl_label = "Copy Settings"
    bl_description = "Remember this material's recipe, parameters, layers, seed and scale"
    bl_options = {"REGISTER"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return needs(
            cls, active_material(context), "The active material was not made by Grainstone"
        )

    def act(self, context: Context) -> None:
        from ..api import operations

        status.copied.clear()
        status.copied.update(operations.look_of(material := polled_material(context)))
        self.report({"INFO"}, f"Copied the settings of {material.name}")
