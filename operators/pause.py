"""Stops the active material from following its objects, or lets it again."""

from bpy.types import Context

from ..session import selection
from .base import InstantOperator, polled_material


class GRAINSTONE_OT_pause(InstantOperator):
    bl_idname = "grainstone.pause"
    bl_label = "Follow Edits"
    bl_description = (
        "Bake again in the background after its objects are edited. "
        "A render, a save or an export updates it either way"
    )

    def act(self, context: Context) -> None:
        material = polled_material(context)
        material[selection.PAUSED] = not selection.is_paused(material)
