"""Fills the panel from the active material."""

from typing import Any

import bpy

from .. import api
from ..errors import GrainstoneError
from ..panels import state
from .update import GRAINSTONE_OT_update, active_material


class GRAINSTONE_OT_load_settings(bpy.types.Operator):
    bl_idname = "grainstone.load_settings"
    bl_label = "Load Settings"
    bl_description = "Show the active material's settings in the panel"
    bl_options = {"INTERNAL"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return GRAINSTONE_OT_update.poll(context)

    def execute(self, context: Any) -> Any:
        try:
            state.show(state.of(context), api.describe(active_material(context)).settings)
        except GrainstoneError as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}
