"""Moves the active material to the newest edition of its recipe."""

from bpy.types import Context, Material

from ..core.tasks import Steps
from .base import RebakeOperator


class GRAINSTONE_OT_upgrade(RebakeOperator):
    bl_idname = "grainstone.upgrade"
    bl_label = "Upgrade"
    bl_description = (
        "Draw it with the newest edition of its recipe, and keep the values that you changed"
    )

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import operations

        return operations.upgrade(material, self.is_interactive)
