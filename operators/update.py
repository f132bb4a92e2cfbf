"""Draws the active material again."""

from bpy.types import Context, Material, OperatorProperties

from ..core.tasks import Steps
from .base import RebakeOperator
from .keywords import Keywords


class GRAINSTONE_OT_update(RebakeOperator, Keywords):
    bl_idname = "grainstone.update"
    bl_label = "Update Material"
    bl_description = "Draw the active material again, on every mesh that uses it"

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        if properties.is_property_set("recipe"):
            return "Give the active material this recipe and preset, and keep its placement"
        return cls.bl_description

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import operations

        return operations.update(
            material, self.keywords(self.properties), interactive=self.is_interactive
        )
