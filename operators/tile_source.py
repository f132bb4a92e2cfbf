"""The tile that Make Image and Export draw: of a recipe, or of the active material."""

from typing import Any

from bpy.props import FloatProperty, IntProperty, StringProperty

from .. import later, options
from ..errors import GrainstoneError
from .base import active_material
from .keywords import HIDDEN


class TileSource:
    recipe: StringProperty(
        name="Recipe", description="Empty for the active material", options=HIDDEN
    )
    preset: StringProperty(name="Preset", options=HIDDEN)
    side: IntProperty(
        name="Resolution", subtype="PIXEL", default=2048, min=1, max=options.SIDES[-1]
    )
    size: FloatProperty(
        name="Size (m)",
        description="The metres that the tile covers, or 0 for the recipe's own tile",
        min=0,
        options={"SKIP_SAVE"},
    )

    def tile(self, context: Any) -> tuple[Any, dict[str, Any]]:
        """The recipe, and render's keywords."""
        if self.recipe:
            chosen = later.settings.changed(
                later.settings.for_recipe(self.recipe), {"preset": self.preset or None}
            )
        elif material := active_material(context):
            chosen = later.sliders.read(material, later.api.describe(material).settings)
        else:
            raise GrainstoneError("Name a recipe, or make a Grainstone material the active one.")
        keywords = {
            key: getattr(chosen, key) for key in ("params", "seed", "time", "loop", "scale")
        }
        size = self.size or chosen.recipe.tile_side(chosen.params) * chosen.scale
        named = {"preset": self.preset} if self.preset else {}
        return chosen.recipe, {**keywords, **named, "size": size, "resolution": self.side}
