"""Gives the selected meshes the active material."""

from bpy.types import Context, Material, Object

from ..core.tasks import Steps
from ..session.selection import active_material, selected_meshes
from .base import RebakeOperator, needs, needs_material


def _newcomers(context: Context, material: Material | None) -> list[Object]:
    return [obj for obj in selected_meshes(context) if obj.active_material != material]


class GRAINSTONE_OT_join(RebakeOperator):
    bl_idname = "grainstone.join"
    bl_label = "Join Block"
    bl_description = "Give the selected meshes the active material, cut from the same block"

    @classmethod
    def poll(cls, context: Context) -> bool:
        reason = "Select the meshes to add, and last one that has the material"
        return needs_material(cls, context) and needs(
            cls, _newcomers(context, active_material(context)), reason
        )

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import operations
        from ..blender import slots

        joining = slots.chosen(_newcomers(context, material))
        return operations.update(material, {}, joining=joining, interactive=self.is_interactive)
