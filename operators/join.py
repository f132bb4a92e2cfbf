"""Gives the selected meshes the active material."""

from typing import Any

from .base import Redrawing, Work, active_material, needs, needs_material, selected_meshes


def _newcomers(context: Any, material: Any) -> list[Any]:
    return [obj for obj in selected_meshes(context) if obj.active_material != material]


class GRAINSTONE_OT_join(Redrawing):
    bl_idname = "grainstone.join"
    bl_label = "Join Block"
    bl_description = "Give the selected meshes the active material, cut from the same block"

    @classmethod
    def poll(cls, context: Any) -> bool:
        reason = "Select the meshes to add, and last one that has the material"
        return needs_material(cls, context) and needs(
            cls, _newcomers(context, active_material(context)), reason
        )

    def work(self, context: Any) -> Work:
        material = self.subject(context)
        return self.redraw(material, {}, joining=_newcomers(context, material))
