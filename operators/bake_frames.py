"""Bakes the scene's frames as an image sequence."""

from typing import Any

import bpy
from bpy.props import BoolProperty

from .. import later
from .base import Redrawing, Work, needs, needs_material
from .keywords import HIDDEN


class GRAINSTONE_OT_bake_frames(Redrawing):
    bl_idname = "grainstone.bake_frames"
    bl_label = "Bake Frames"

    loop: BoolProperty(
        name="Loop", description="Lead from the last frame back to the first", options=HIDDEN
    )
    still: BoolProperty(name="Still", description="Go back to one packed frame", options=HIDDEN)

    @classmethod
    def description(cls, context: Any, properties: Any) -> str:
        if properties.still:
            return "Go back to one packed frame. The sequence's files stay"
        ending = ", as a seamless loop" if properties.loop else ""
        return f"Bake the scene's frames as an image sequence beside the .blend file{ending}"

    @classmethod
    def poll(cls, context: Any) -> bool:
        reason = "Save the file first, as the frames are kept beside it"
        return needs_material(cls, context) and needs(cls, bpy.data.filepath, reason)

    def work(self, context: Any) -> Work:
        first, last = context.scene.frame_start, context.scene.frame_end
        changes: dict[str, Any] = {"frames": None if self.still else (first, last)}
        if self.loop:
            changes["loop"] = (last + 1 - first) / later.units.frames_per_second()
        return self.redraw(self.subject(context), changes)
