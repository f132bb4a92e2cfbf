"""Moves or removes one of the active material's layers, or one of its masks."""

from bpy.props import EnumProperty, IntProperty
from bpy.types import Context, Material, OperatorProperties

from ..core.tasks import Steps
from .base import HIDDEN, RebakeOperator

_ACTIONS = {
    "up": "Move the layer over the next one",
    "down": "Move the layer under the one beneath it",
    "remove": "Remove the layer",
    "add_mask": "Combine one more mask with the layer's others",
    "remove_mask": "Remove this mask",
}


class GRAINSTONE_OT_edit_layer(RebakeOperator):
    bl_idname = "grainstone.edit_layer"
    bl_label = "Edit Layer"

    action: EnumProperty(items=[(name, name, "") for name in _ACTIONS], options=HIDDEN)
    layer: IntProperty(name="Layer", description="Its id", default=1, options=HIDDEN)
    mask: IntProperty(name="Mask", description="Its index", min=0, options=HIDDEN)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return _ACTIONS[properties.action]

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import layer_edits, operations

        layers = layer_edits.edited(material, self.layer, self.action, self.mask)
        return operations.update(material, {"layers": layers}, interactive=self.is_interactive)
