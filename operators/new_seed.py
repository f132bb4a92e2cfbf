"""Moves the seed slider to a random number."""

import random

from bpy.types import Context

from .base import InstantOperator, polled_material


class GRAINSTONE_OT_new_seed(InstantOperator):
    bl_idname = "grainstone.new_seed"
    bl_label = "New Seed"
    bl_description = "Try another block or tile of the same material"

    def act(self, context: Context) -> None:
        from ..materials import sliders

        sliders.move(polled_material(context), {"seed": random.randrange(1, 1_000_000)})
