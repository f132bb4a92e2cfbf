"""Draws the active material again with other settings."""

from typing import Any

import bpy

from .. import api
from ..materials import record
from .baking_operator import BakingOperator


def active_material(context: bpy.types.Context) -> Any:
    """The active object's active material, if Grainstone made it."""
    material = context.active_object and context.active_object.active_material
    return material if record.is_stored_on(material) else None


class GRAINSTONE_OT_update(BakingOperator):
    bl_idname = "grainstone.update"
    bl_label = "Update Grainstone Material"
    bl_description = "Redraw the active material with these settings, on every mesh that uses it"

    @classmethod
    def poll(cls, context: Any) -> bool:
        cls.poll_message_set("The active material was not made by Grainstone")
        return active_material(context) is not None

    def execute(self, context: Any) -> Any:
        return self.run(lambda keywords: api.update(active_material(context), **keywords))
