"""Draws the active material again."""

from typing import Any

from .base import Redrawing, Work
from .keywords import Keywords


class GRAINSTONE_OT_update(Redrawing, Keywords):
    bl_idname = "grainstone.update"
    bl_label = "Update Material"
    bl_description = "Draw the active material again, on every mesh that uses it"

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        if properties.is_property_set("recipe"):
            return "Give the active material this recipe and preset, and keep its placement"
        return cls.bl_description

    def work(self, context: Any) -> Work:
        return (yield from self.redraw(self.subject(context), self.keywords()))
