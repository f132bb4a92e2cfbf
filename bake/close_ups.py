"""Adds the images of close-up grain to a bake."""

import dataclasses
from collections.abc import Iterable

from ..core.rasters import FIRST_TILE, Band
from ..engine import close_up
from ..mappings.plan import Plan
from ..materials import close_up_nodes, lookups, roles
from ..materials.encoding import Encoded
from ..materials.nodes import Values
from ..recipe import web
from ..settings.material import Settings


class CloseUp:
    """It does nothing where the settings ask for none. A web shader's picture has no true size."""

    def __init__(self, settings: Settings, plan: Plan) -> None:
        is_wanted = settings.close_up and settings.recipe.entry_point not in web.ENTRY_POINTS
        self._grain = close_up.grain_of(plan.inputs, plan.result.texel) if is_wanted else None
        self._flow = close_up.Flow(plan.result.resolution)

    def noting(self, bands: Iterable[Band]) -> Iterable[Band]:
        return self._flow.noting(bands) if self._grain and self._grain.angle is not None else bands

    def added_to(self, encoded: Encoded[bytes]) -> Encoded[bytes]:
        if not self._grain or encoded.pngs.keys().isdisjoint(("color", "normal")):
            return encoded
        pngs = {lookups.GRAIN: {FIRST_TILE: lookups.of_grain(self._grain.texels)}}
        if turns := self._flow.turns(self._grain.angle or 0.0):
            pngs[lookups.FLOW] = {tile: lookups.of_flow(each) for tile, each in turns.items()}
        return dataclasses.replace(encoded, pngs=encoded.pngs | pngs)


def socket_values(settings: Settings, plan: Plan) -> Values:
    counts = [*(side / close_up.SPAN for side in plan.result.resolution), 1.0]
    return {f"{roles.GROUP}/{close_up_nodes.COUNT}": counts} if settings.close_up else {}
