"""Arrows and rings at the origin of the active material's block or pattern."""

import math
from typing import Any

import bpy
from bpy.types import Context
from mathutils import Matrix

from ..blender import current
from ..core.errors import GrainstoneError
from ..session import window_state
from ..session.selection import active_material

# A handle points along its own Z axis.
_TO_AXIS = (Matrix.Rotation(math.pi / 2, 4, "Y"), Matrix.Rotation(-math.pi / 2, 4, "X"), Matrix())


class GRAINSTONE_GGT_pattern(bpy.types.GizmoGroup):
    bl_label = "Grainstone Pattern"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_options = {"3D", "PERSISTENT", "SHOW_MODAL_ALL"}

    @classmethod
    def poll(cls, context: Context | None) -> bool:
        assert context
        operators: Any = bpy.ops
        return window_state.of(context).show_gizmo and operators.grainstone.drag_pattern.poll()

    def setup(self, context: Context | None) -> None:
        theme: Any = current.preferences().themes[0].user_interface
        for turns, kind in enumerate(("GIZMO_GT_arrow_3d", "GIZMO_GT_dial_3d")):
            for axis, color in enumerate((theme.axis_x, theme.axis_y, theme.axis_z)):
                handle: Any = self.gizmos.new(kind)
                handle.color, handle.color_highlight = color, (1.0, 1.0, 1.0)
                handle.alpha, handle.alpha_highlight, handle.line_width = 0.9, 1.0, 3.0
                handle.scale_basis = 0.7 if turns else 1.3
                given = handle.target_set_operator("grainstone.drag_pattern")
                given.axis, given.turns = axis, bool(turns)

    def draw_prepare(self, context: Context | None) -> None:
        from ..session import placing

        assert context
        try:
            material = active_material(context)
            place = placing.matrix(material, context.active_object) if material else Matrix()
        except GrainstoneError:
            return  # the panel tells which slider is at fault
        for number, handle in enumerate(self.gizmos):
            handle.matrix_basis = place @ _TO_AXIS[number % 3]
