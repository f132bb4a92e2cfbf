"""The triplanar mapping: a seamless tile, projected by shader nodes with no UVs."""

from ..materials.projected import Projected
from ..materials.projection import Style
from ..materials.record import Result
from ..meshes.atlas import Budget
from ..settings import Settings
from . import tiles
from .plan import Plan


def plan(settings: Settings, budget: Budget, units_per_metre: float) -> Plan:
    tiling, recipe = tiles.fit(settings, budget), settings.recipe
    repeats = recipe.repeats if settings.hide_repeats else "keep"
    inputs = {
        "Location": [metres * units_per_metre for metres in settings.location],
        "Rotation": list(settings.rotation),
        "Tile Size": [*(metres * units_per_metre for metres in tiling.metres), 1.0],
        "Sharpness": [settings.sharpness],
    }
    return Plan(
        look=tiling.look,
        draw=tiling.drawer(),
        result=Result("triplanar", tiling.tile.resolution, tiling.texel, "", added_uv_map=False),
        source=Projected(Style(recipe.laid, repeats, settings.space == "object"), inputs),
    )
