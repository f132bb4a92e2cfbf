"""Gives the active material an overall color or roughness, or takes it away."""

from bpy.props import EnumProperty
from bpy.types import Context, Material

from ..core.tasks import Steps
from .base import HIDDEN, RebakeOperator


class GRAINSTONE_OT_overall(RebakeOperator):
    bl_idname = "grainstone.overall"
    bl_label = "Overall Value"
    bl_description = "Choose the mean yourself and keep the variation, or go back to the recipe's"

    setting: EnumProperty(
        items=[("color", "Color", ""), ("roughness", "Roughness", "")], options=HIDDEN
    )

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import operations

        return operations.switch_overall(material, self.setting, self.is_interactive)
