"""Gives the active material the look that Copy Settings remembered."""

from bpy.types import Context, Material

from ..core.tasks import Steps
from ..session import status
from .base import RebakeOperator, needs, needs_material


class GRAINSTONE_OT_paste_settings(RebakeOperator):
    bl_idname = "grainstone.paste_settings"
    bl_label = "Paste Settings"
    bl_description = "Take the copied look, and keep this material's mapping and placement"

    @classmethod
    def poll(cls, context: Context) -> bool:
        reason = "Copy a material's settings first"
        return needs_material(cls, context) and needs(cls, status.copied, reason)

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import operations

        return operations.update(material, dict(status.copied), interactive=self.is_interactive)
