"""Applies a recipe to the selected meshes."""

import bpy
from bpy.props import BoolProperty
from bpy.types import Context, Text

from ..session import window_state
from ..session.selection import selected_meshes
from .base import HIDDEN, TaskOperator, Work, needs_meshes, summary
from .keywords import Keywords


class Destination:
    """What is selected when a button is pressed, and the view that should show the result."""

    def __init__(self, context: Context, all_slots: object) -> None:
        from ..blender import slots

        self._targets = (slots.whole if all_slots else slots.chosen)(selected_meshes(context))
        self._panel, self._space = window_state.of(context), context.space_data

    def apply(
        self,
        recipe: object,
        keywords: dict[str, object],
        source: Text | str | None,
        interactive: bool,
    ) -> Work:
        from ..api import operations
        from ..blender import slots
        from ..recipe import catalogue

        keeps_normal_map = keywords.pop("keep_normal_map", False)
        if source:
            # Its images are chosen in the panel afterwards.
            keywords["params"] = dict.fromkeys(catalogue.find(recipe).images)
        settings, space = operations.settings_for(recipe, keywords), self._space
        if keeps_normal_map:
            settings = operations.with_normal_map(settings, self._targets)
        material = yield from operations.apply(self._targets, settings, source, interactive)
        # Solid shading would show only its mean color.
        is_solid = isinstance(space, bpy.types.SpaceView3D) and space.shading.type == "SOLID"
        if interactive and is_solid:
            self._panel.live_view = True
        return f"{summary(material)}, in {slots.described(self._targets)}"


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
        destination = Destination(context, keywords.pop("all_slots", False))
        return destination.apply(recipe, keywords, source, self.is_interactive)


class GRAINSTONE_OT_apply(Applying, Keywords):
    bl_idname = "grainstone.apply"
    bl_label = "Apply Material"
    bl_description = "Make a new material, and put it on the selected meshes or faces"

    all_slots: BoolProperty(name="All Slots", options=HIDDEN)
    keep_normal_map: BoolProperty(name="Keep Normal Map", options=HIDDEN)

    def work(self, context: Context) -> Work:
        own = {"all_slots": self.all_slots, "keep_normal_map": self.keep_normal_map}
        keywords = self.keywords(self.properties) | own
        return (yield from self.apply(context, keywords.pop("recipe", self.recipe), keywords))
