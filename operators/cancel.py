"""Stops the bake that a slider started."""

from typing import Any

from .. import later
from .base import Quick, needs


class GRAINSTONE_OT_cancel(Quick):
    bl_idname = "grainstone.cancel"
    bl_label = "Cancel"
    bl_description = "Stop baking, and put the sliders back"
    bl_options = {"INTERNAL", "UNDO"}

    @classmethod
    def poll(cls, context: Any) -> bool:
        watcher = later.loaded("watcher")
        return needs(cls, watcher and watcher.is_baking(), "No slider's bake is running")

    def act(self, context: Any) -> None:
        later.watcher.cancel()
