"""Applies a recipe to the selected meshes."""

import bpy
from bpy.props import BoolProperty
from bpy.types import Context, Text

from ..session import window_state
from ..session.selection import selected_meshes
from .base import HIDDEN, TaskOperator, Work, needs_meshes, summary
from .keywords import Keywords


class Applying(TaskOperator):
    @classmethod
    def poll(cls, context: Context) -> bool:
        return needs_meshes(cls, context)

    def apply(
        self,
        context: Context,
        recipe: object,
        keywords: dict[str, object],
        source: Text | str | None = None,
    ) -> Work:
        """`source` is the Text block or file for the material to follow."""
        from ..api import operations
        from ..blender import slots

        all_slots = keywords.pop("all_slots", False)
        panel, space = window_state.of(context), context.space_data
        settings, targets = (
            operations.settings_for(recipe, keywords),
            (slots.whole if all_slots else slots.chosen)(selected_meshes(context)),
        )
        material = yield from operations.apply(targets, settings, source, self.is_interactive)
        # Solid shading would show only its mean color.
        is_solid = isinstance(space, bpy.types.SpaceView3D) and space.shading.type == "SOLID"
        if self.is_interactive and is_solid:
            panel.live_view = True
        return f"{summary(material)}, in {slots.described(targets)}"


class GRAINSTONE_OT_apply(Applying, Keywords):
    bl_idname = "grainstone.apply"
    bl_label = "Apply Material"
    bl_description = "Make a new material, and put it on the selected meshes or faces"

    all_slots: BoolProperty(name="All Slots", options=HIDDEN)

    def work(self, context: Context) -> Work:
        keywords = self.keywords(self.properties) | {"all_slots": self.all_slots}
        return (yield from self.apply(context, keywords.pop("recipe", self.recipe), keywords))
