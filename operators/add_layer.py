"""Puts a layer on top of the active material."""

from bpy.props import StringProperty
from bpy.types import Context, Material, OperatorProperties

from ..core.tasks import Steps
from .base import HIDDEN, RebakeOperator


class GRAINSTONE_OT_add_layer(RebakeOperator):
    bl_idname = "grainstone.add_layer"
    bl_label = "Add Layer"

    effect: StringProperty(name="Effect", options=HIDDEN)
    recipe: StringProperty(name="Recipe", description="In place of an effect", options=HIDDEN)
    preset: StringProperty(name="Preset", options=HIDDEN)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        from ..settings import layers

        effect = layers.effects().get(properties.effect, {})
        return str(effect.get("description", "Lay the Library's choice over it, in patches"))

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import layer_edits, operations

        own = {"recipe": self.recipe, "preset": self.preset or None, "mask": "patches"}
        layers = layer_edits.added(material, own if self.recipe else {"effect": self.effect})
        return operations.update(material, {"layers": layers}, interactive=self.is_interactive)
