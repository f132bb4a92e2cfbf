"""Moves the seed slider to a given or a random number."""

import random

from bpy.props import IntProperty
from bpy.types import Context

from .base import HIDDEN, InstantOperator, polled_material


class GRAINSTONE_OT_new_seed(InstantOperator):
    bl_idname = "grainstone.new_seed"
    bl_label = "New Seed"
    bl_description = "Try another block or tile of the same material"

    seed: IntProperty(name="Seed", options=HIDDEN)

    def act(self, context: Context) -> None:
        from ..materials import sliders

        is_given = self.properties.is_property_set("seed")
        seed = self.seed if is_given else random.randrange(1, 1_000_000)
        sliders.move(polled_material(context), {"seed": seed})
