"""Turns the strip of seeds to another page."""

from bpy.props import IntProperty
from bpy.types import Context

from .base import HIDDEN, InstantOperator


class GRAINSTONE_OT_more_seeds(InstantOperator):
    bl_idname = "grainstone.more_seeds"
    bl_label = "More Seeds"
    bl_description = "Show other seeds on your objects"
    bl_options = {"INTERNAL"}

    pages: IntProperty(default=1, options=HIDDEN)

    def act(self, context: Context) -> None:
        from ..session import seed_strip

        seed_strip.turn(self.pages)
