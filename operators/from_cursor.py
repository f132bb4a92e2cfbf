"""Starts the block or the pattern at the 3D cursor."""

from typing import Any

from mathutils import Matrix

from .. import later
from ..errors import GrainstoneError
from .base import Quick, active_material, needs, needs_material


class GRAINSTONE_OT_from_cursor(Quick):
    bl_idname = "grainstone.from_cursor"
    bl_label = "Start at 3D Cursor"
    bl_description = "Start the block or the pattern at the 3D cursor, turned as the cursor is"

    @classmethod
    def poll(cls, context: Any) -> bool:
        if not needs_material(cls, context):
            return False
        try:
            mapping = later.api.describe(active_material(context)).result.mapping
        except GrainstoneError as error:
            return needs(cls, False, str(error))
        return needs(cls, mapping != "uv", "A UV tile has no place in the scene")

    def act(self, context: Any) -> None:
        material, place = active_material(context), context.scene.cursor.matrix
        baked = later.api.describe(material).settings
        if baked.chosen_mapping == "triplanar" and baked.space == "object":
            location, rotation, _ = context.active_object.matrix_world.decompose()
            place = Matrix.LocRotScale(location, rotation, None).inverted() @ place
        metres = place.translation / later.units.per_metre()
        changes = {"location": metres[:], "rotation": place.to_euler()[:]}
        # A part that is cut on its own has no place in the block.
        later.sliders.move(material, changes | ({"grain": "block"} if baked.follows_parts else {}))
