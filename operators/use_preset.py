"""Moves the active material's sliders to a preset."""

from typing import Any

from bpy.props import StringProperty

from .. import later
from .base import Quick, active_material
from .keywords import HIDDEN


class GRAINSTONE_OT_use_preset(Quick):
    bl_idname = "grainstone.use_preset"
    bl_label = "Use Preset"
    bl_description = "Set the parameters to this preset's"

    preset: StringProperty(name="Preset", options=HIDDEN)
    face: StringProperty(name="Face", description="A recipe that this one uses", options=HIDDEN)

    def act(self, context: Any) -> None:
        changes: Any = (
            {"params": {self.face: self.preset}} if self.face else {"preset": self.preset}
        )
        later.sliders.move(active_material(context), changes)
