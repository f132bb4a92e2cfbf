"""Lines the pattern up with an edge, a face or a corner of the active mesh."""

import math

from bpy.props import EnumProperty
from bpy.types import Context, OperatorProperties
from mathutils import Matrix, Vector

from ..blender.vectors import angle_about, axis_of, cross
from .base import HIDDEN, PlacingOperator, polled_material

_WAYS = {
    "edge": ("Align to Edge", "Run the courses along the selected edge, or the longest"),
    "face": ("Centre on Face", "Cut the pieces alike on both sides of the selected faces"),
    "corner": ("Start at Corner", "Start at the selected vertex, or the one nearest the cursor"),
}


class GRAINSTONE_OT_lay_out(PlacingOperator):
    bl_idname = "grainstone.lay_out"
    bl_label = "Lay Out"

    on: EnumProperty(items=[(name, *words) for name, words in _WAYS.items()], options=HIDDEN)

    @classmethod
    def description(cls, context: Context, properties: OperatorProperties) -> str:
        return _WAYS[properties.on][1]

    def act(self, context: Context) -> None:
        from ..blender import picking
        from ..session import placing

        material, obj = polled_material(context), context.active_object
        picked, place = picking.on(obj), placing.matrix(material, obj)
        if self.on == "edge":
            start, end = picked.edge
            place = _turned_along(place, picked.normal, end - start)
            place.translation = min(picked.edge, key=lambda point: point.dot(axis_of(place, 0)))
        else:
            place.translation = picked.middle if self.on == "face" else picked.corner
        # A wall that is fitted between its ends would not follow.
        is_on_wall = abs(picked.normal.z) < 0.9 and self.on != "edge"
        placing.move_to(material, obj, place, fit=False if is_on_wall else None)


def _turned_along(place: Matrix, normal: Vector, edge: Vector) -> Matrix:
    """About the normal, by the least angle that lays the courses along the edge."""
    up = axis_of(place, 2)
    courses = axis_of(place, 0) if abs(up.dot(normal)) > 0.98 else cross(up, normal)
    angle = angle_about(normal, courses, edge)
    return Matrix.Rotation((angle + math.pi / 2) % math.pi - math.pi / 2, 4, normal[:]) @ place
