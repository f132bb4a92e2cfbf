"""Stops the bake that a slider started."""

from bpy.types import Context

from ..session import status
from .base import InstantOperator, needs


class GRAINSTONE_OT_cancel(InstantOperator):
    bl_idname = "grainstone.cancel"
    bl_label = "Cancel"
    bl_description = "Stop baking, and put the sliders back"
    bl_options = {"INTERNAL", "UNDO"}

    @classmethod
    def poll(cls, context: Context) -> bool:
        return needs(cls, status.work.is_in_background, "No slider's bake is running")

    def act(self, context: Context) -> None:
        from ..session import watcher

        watcher.cancel()
