"""Bakes the scene's frames as an image sequence."""

import bpy
from bpy.props import BoolProperty
from bpy.types import Context, Material, OperatorProperties

from ..blender import current, units
from ..core.tasks import Steps
from .base import HIDDEN, RebakeOperator, needs, needs_material


class GRAINSTONE_OT_bake_frames(RebakeOperator):
    bl_idname = "grainstone.bake_frames"
    bl_label = "Bake Frames"

    loop: BoolProperty(
        name="Loop", description="Lead from the last frame back to the first", options=HIDDEN
    )
    still: BoolProperty(name="Still", description="Go back to one packed frame", options=HIDDEN)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        if properties.still:
            return "Go back to one packed frame. The sequence's files stay"
        ending = ", as a seamless loop" if properties.loop else ""
        return f"Bake the scene's frames as an image sequence beside the .blend file{ending}"

    @classmethod
    def poll(cls, context: Context) -> bool:
        reason = "Save the file first, as the frames are kept beside it"
        return needs_material(cls, context) and needs(cls, bpy.data.filepath, reason)

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import operations

        first, last = current.scene().frame_start, current.scene().frame_end
        changes: dict[str, object] = {"frames": None if self.still else (first, last)}
        if self.loop:
            changes["loop"] = (last + 1 - first) / units.frames_per_second()
        return operations.update(material, changes, interactive=self.is_interactive)
