"""Applies a recipe to the selected meshes."""

from typing import Any

from .. import later
from ..panels import state
from .base import Work, Worker, needs_meshes, selected_meshes, summary
from .keywords import Keywords


class Applying(Worker):
    @classmethod
    def poll(cls, context: Any) -> bool:
        return needs_meshes(cls, context)

    def apply(
        self, context: Any, recipe: Any, keywords: dict[str, Any], source: Any = None
    ) -> Work:
        """`source` is the Text block or file for the material to follow."""
        panel, space = state.of(context), context.space_data
        bake = later.api.plan_apply(selected_meshes(context), recipe, keywords)
        material = yield from bake.steps(self.is_watched)
        later.sources.follow(material, source)
        # Solid shading would show only its mean color.
        if self.is_watched and space and space.type == "VIEW_3D" and space.shading.type == "SOLID":
            panel.live_view = True
        return summary(material)


class GRAINSTONE_OT_apply(Applying, Keywords):
    bl_idname = "grainstone.apply"
    bl_label = "Apply Material"
    bl_description = "Make a new material, and put it on the selected meshes or faces"

    def work(self, context: Any) -> Work:
        keywords = self.keywords()
        return (yield from self.apply(context, keywords.pop("recipe", self.recipe), keywords))
