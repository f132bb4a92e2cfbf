"""Starts the block or the pattern at the 3D cursor."""

from bpy.types import Context
from mathutils import Matrix

from ..blender import current, units
from ..core.errors import GrainstoneError
from .base import InstantOperator, needs, needs_material, polled_material


class GRAINSTONE_OT_from_cursor(InstantOperator):
    bl_idname = "grainstone.from_cursor"
    bl_label = "Start at 3D Cursor"
    bl_description = "Start the block or the pattern at the 3D cursor, turned as the cursor is"

    @classmethod
    def poll(cls, context: Context) -> bool:
        if not needs_material(cls, context):
            return False
        from .. import api
        from ..mappings import registry

        try:
            mapping = registry.of_bake(api.describe(polled_material(context)).result)
        except GrainstoneError as error:
            return needs(cls, False, str(error))
        return needs(cls, mapping.has_origin, f"A {mapping.option.label} has no place in the scene")

    def act(self, context: Context) -> None:
        from .. import api
        from ..mappings import registry
        from ..materials import sliders

        material, place = polled_material(context), current.scene().cursor.matrix
        baked = api.describe(material).settings
        if registry.of(baked).follows_object(baked) and context.active_object:
            location, rotation, _ = context.active_object.matrix_world.decompose()
            place = Matrix.LocRotScale(location[:], rotation, None).inverted() @ place
        metres = place.translation / units.per_metre()
        changes: dict[str, object] = {"location": metres[:], "rotation": place.to_euler()[:]}
        # A part that is cut on its own has no place in the block.
        sliders.move(material, changes | ({"grain": "block"} if baked.follows_parts else {}))
