"""Moves the active material's sliders to a preset."""

from typing import Any

import bpy
from bpy.props import StringProperty
from bpy.types import Context

from .base import HIDDEN, InstantOperator, polled_material


class GRAINSTONE_OT_use_preset(InstantOperator):
    bl_idname = "grainstone.use_preset"
    bl_label = "Use Preset"
    bl_description = "Set the parameters to this preset's"

    preset: StringProperty(name="Preset", options=HIDDEN)
    face: StringProperty(name="Face", description="A recipe that this one uses", options=HIDDEN)

    def act(self, context: Context) -> None:
        from ..materials import sliders

        changes: dict[str, object] = (
            {"params": {self.face: self.preset}} if self.face else {"preset": self.preset}
        )
        if not sliders.move(polled_material(context), changes):
            operators: Any = bpy.ops
            operators.grainstone.update("INVOKE_DEFAULT", preset=self.preset)
