"""Cuts the objects from the block where they now stand."""

from bpy.types import Context, Material

from ..core.tasks import Steps
from .base import RebakeOperator


class GRAINSTONE_OT_recut(RebakeOperator):
    bl_idname = "grainstone.recut"
    bl_label = "Recut"
    bl_description = "Cut the objects from the block where they now stand"

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import operations

        return operations.update(material, {}, recut=True, interactive=self.is_interactive)
