"""Starts the block or the pattern at the 3D cursor."""

from bpy.types import Context

from ..blender import current
from .base import PlacingOperator, polled_material


class GRAINSTONE_OT_from_cursor(PlacingOperator):
    bl_idname = "grainstone.from_cursor"
    bl_label = "Start at 3D Cursor"
    bl_description = "Start the block or the pattern at the 3D cursor, turned as the cursor is"

    def act(self, context: Context) -> None:
        from ..session import placing

        cursor = current.scene().cursor.matrix
        placing.move_to(polled_material(context), context.active_object, cursor, fit=False)
