"""Cuts the objects from the block where they now stand."""

from typing import Any

from .base import Redrawing, Work


class GRAINSTONE_OT_recut(Redrawing):
    bl_idname = "grainstone.recut"
    bl_label = "Recut"
    bl_description = "Cut the objects from the block where they now stand"

    def work(self, context: Any) -> Work:
        return self.redraw(self.subject(context), {}, recut=True)
