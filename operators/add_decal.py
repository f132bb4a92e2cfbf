"""Puts a picture on the active material, with an empty that places it."""

from contextlib import ExitStack
from pathlib import Path

import bpy
from bpy.props import BoolProperty, StringProperty
from bpy.types import Context, Event, Material

from ..blender import current
from ..core.tasks import Steps
from .base import Outcome, RebakeOperator, polled_material


class GRAINSTONE_OT_add_decal(RebakeOperator):
    bl_idname = "grainstone.add_decal"
    bl_label = "Add Decal"
    bl_description = "Put a picture on the face nearest to the 3D cursor, with an empty to move it"

    filepath: StringProperty(subtype="FILE_PATH")
    filter_image: BoolProperty(default=True, options={"HIDDEN"})
    filter_folder: BoolProperty(default=True, options={"HIDDEN"})

    def ask(self, context: Context, event: Event) -> Outcome:
        self.material = polled_material(context)
        current.window_manager().fileselect_add(self)
        return {"RUNNING_MODAL"}

    def rebake(self, context: Context, material: Material) -> Steps[Material]:
        from ..api import layer_edits, operations
        from ..blender import projectors, slots

        path = Path(bpy.path.abspath(self.filepath))
        with ExitStack() as undo:
            empty = projectors.add(path.stem, list(slots.holding(material)), undo)
            keys = {"recipe": "decal", "params": {"picture": path}, "blend": "film"}
            layers = layer_edits.added(material, {**keys, "projector": empty, "name": path.stem})
            yield from operations.update(
                material, {"layers": layers}, interactive=self.is_interactive
            )
            undo.pop_all()
        return material
