"""The tile that Make Image and Export draw: of a recipe, or of the active material."""

from bpy.props import FloatProperty, IntProperty, StringProperty
from bpy.types import Context

from ..core.errors import GrainstoneError
from ..core.rasters import MAX_SIDE
from ..session.selection import active_material
from ..settings import fields
from .base import HIDDEN


class TileSource:
    recipe: StringProperty(
        name="Recipe", description="Empty for the active material", options=HIDDEN
    )
    preset: StringProperty(name="Preset", options=HIDDEN)
    side: IntProperty(name="Resolution", subtype="PIXEL", default=2048, min=1, max=MAX_SIDE)
    size: FloatProperty(
        name="Size (m)",
        description="The metres that the tile covers, or 0 for the recipe's own tile",
        min=0,
        options={"SKIP_SAVE"},
    )

    def tile(self, context: Context) -> tuple[object, dict[str, object]]:
        """The recipe, and render's keywords."""
        from ..api import operations
        from ..materials import sliders

        if self.recipe:
            chosen = operations.settings_for(self.recipe, {"preset": self.preset or None})
        elif material := active_material(context):
            chosen = sliders.wanted(material)
        else:
            raise GrainstoneError("Name a recipe, or make a Grainstone material the active one.")
        keywords = {key: getattr(chosen, key) for key in ("params", *fields.SHARED)}
        size = self.size or chosen.recipe.tile_side(chosen.params) * chosen.scale
        keywords |= {"preset": self.preset} if self.preset else {}
        keywords |= {} if self.recipe else {"layers": chosen.tile_layers}
        return chosen.recipe, {**keywords, "size": size, "resolution": self.side}
