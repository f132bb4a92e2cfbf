"""Starts painting one of a layer's masks on the active mesh."""

from contextlib import ExitStack

import bpy
from bpy.props import IntProperty
from bpy.types import Context, Material

from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from .base import HIDDEN, RebakeOperator


class GRAINSTONE_OT_paint_mask(RebakeOperator):
    bl_idname = "grainstone.paint_mask"
    bl_label = "Paint Mask"
    bl_description = "Go into Texture Paint on this mask, which first gets an image if it has none"

    layer: IntProperty(name="Layer", description="Its id", default=1, options=HIDDEN)
    mask: IntProperty(name="Mask", description="Its index", min=0, options=HIDDEN)

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import layer_edits, operations
        from ..blender import slots
        from ..materials import mask_canvas

        if self.mask >= len(masks := layer_edits.find(material, self.layer).masks):
            raise GrainstoneError(f"That layer has no mask with the index {self.mask}.")
        if not masks[self.mask].image or masks[self.mask].mask != "image":
            with ExitStack() as undo:
                uvs = yield from mask_canvas.add_uvs(material, [*slots.holding(material)], undo)
                own = {"mask": "image", "image": mask_canvas.new_image(material, undo).name}
                layers = layer_edits.with_mask(material, self.layer, self.mask, uv_map=uvs, **own)
                yield from operations.update(
                    material, {"layers": layers}, interactive=self.is_interactive
                )
                undo.pop_all()
        mask = layer_edits.find(material, self.layer).masks[self.mask]
        mask_canvas.offer(material, bpy.data.images[mask.image], mask.uv_map)
        if self.is_interactive and getattr(bpy.context.object, "type", "") == "MESH":
            bpy.ops.object.mode_set(mode="TEXTURE_PAINT")
        return material
