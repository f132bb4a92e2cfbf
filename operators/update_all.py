"""Brings every outdated material up to date."""

from bpy.types import Context

from ..session import status
from .base import TaskOperator, Work


class GRAINSTONE_OT_update_all(TaskOperator):
    bl_idname = "grainstone.update_all"
    bl_label = "Update All"
    bl_description = (
        "Bake every material whose objects, sliders or GLSL have changed, also paused ones"
    )

    def work(self, context: Context) -> Work:
        from ..api import operations

        # The button gives no consent to GLSL that came with the file.
        updated = yield from operations.update_all(
            only_trusted=True, interactive=self.is_interactive
        )
        for material in updated:
            status.reset(material)
        return f"Updated {len(updated)} material{'s' * (len(updated) != 1)}"
