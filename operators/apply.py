"""Applies a recipe to the selected meshes."""

from typing import Any

import bpy

from .. import api
from .baking_operator import BakingOperator


def selected_meshes(context: bpy.types.Context) -> list[bpy.types.Object]:
    """The active one comes first, so that its linked duplicates take its place in the block."""
    meshes = [obj for obj in context.selected_objects or [] if obj.type == "MESH"]
    return sorted(meshes, key=lambda obj: obj != context.active_object)


class GRAINSTONE_OT_apply(BakingOperator):
    bl_idname = "grainstone.apply"
    bl_label = "Apply Grainstone Material"
    bl_description = "Make a new material and put it on the selected meshes"

    @classmethod
    def poll(cls, context: Any) -> bool:
        cls.poll_message_set("Select one or more mesh objects")
        return bool(selected_meshes(context))

    def execute(self, context: Any) -> Any:
        objects = selected_meshes(context)
        return self.run(lambda keywords: api.apply(objects, **{"recipe": self.recipe} | keywords))
