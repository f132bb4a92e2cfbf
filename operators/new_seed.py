"""Moves the seed slider to a random number."""

import random
from typing import Any

from .. import later
from .base import Quick, active_material


class GRAINSTONE_OT_new_seed(Quick):
    bl_idname = "grainstone.new_seed"
    bl_label = "New Seed"
    bl_description = "Try another block or tile of the same material"

    def act(self, context: Any) -> None:
        later.sliders.move(active_material(context), {"seed": random.randrange(1, 1_000_000)})
