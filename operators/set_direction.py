"""Gives the selected faces or meshes a direction for their grain or their courses."""

from bpy.props import EnumProperty
from bpy.types import Context

from ..blender.vectors import cross
from ..core.errors import GrainstoneError
from ..session.selection import selected_meshes
from .base import InstantOperator, needs_meshes

_AXES = {"x": (1.0, 0.0, 0.0), "y": (0.0, 1.0, 0.0), "z": (0.0, 0.0, 1.0), "auto": None}


class GRAINSTONE_OT_set_direction(InstantOperator):
    bl_idname = "grainstone.set_direction"
    bl_label = "Set Direction"
    bl_description = "Run the grain or the courses of the selected faces or meshes this way"

    along: EnumProperty(
        name="Along",
        items=[
            ("length", "Lengthwise", "Along the longest selected edge, as a border runs"),
            ("width", "Crosswise", "Across that edge, as soldiers stand and a sill is laid"),
            *((name, name.upper(), "Along that axis of the world") for name in "xyz"),
            ("auto", "Automatic", "Take their own direction away"),
        ],
    )

    @classmethod
    def poll(cls, context: Context) -> bool:
        return needs_meshes(cls, context)

    def act(self, context: Context) -> None:
        from .. import api
        from ..blender import picking

        for obj in (obj for obj in selected_meshes(context) if obj.type == "MESH"):
            if obj.mode == "EDIT" and not obj.data.total_face_sel:  # type: ignore[union-attr]
                raise GrainstoneError(f"No face of '{obj.name}' is selected. Select some.")
        for obj in (obj for obj in selected_meshes(context) if obj.type == "MESH"):
            if self.along in _AXES:
                api.set_direction(obj, _AXES[self.along])
                continue
            picked = picking.on(obj)
            edge = picked.edge[1] - picked.edge[0]
            api.set_direction(
                obj, edge[:] if self.along == "length" else cross(picked.normal, edge)[:]
            )
