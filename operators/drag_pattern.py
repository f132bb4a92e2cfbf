"""Moves or turns the block or the pattern with the mouse, for the gizmo's handles."""

import math

from bpy.props import BoolProperty, IntProperty
from bpy.types import Context, Event
from bpy_extras import view3d_utils
from mathutils import Matrix, Vector, geometry

from ..blender.vectors import angle_about, axis_of
from ..session import status
from .base import HIDDEN, Outcome, PlacingOperator, polled_material

_SNAP = math.radians(15)


class GRAINSTONE_OT_drag_pattern(PlacingOperator):
    bl_idname = "grainstone.drag_pattern"
    bl_label = "Move Pattern"
    bl_description = "Move or turn the pattern. Ctrl turns it in steps"
    bl_options = {"UNDO", "BLOCKING", "INTERNAL"}

    axis: IntProperty(min=0, max=2, options=HIDDEN)
    turns: BoolProperty(options=HIDDEN)

    def act(self, context: Context) -> None:
        """Without a mouse there is nothing to follow."""

    def invoke(self, context: Context, event: Event) -> Outcome:
        from ..blender import current
        from ..materials import sliders
        from ..session import placing

        self._material, self._object = polled_material(context), context.active_object
        self._before = sliders.wanted(self._material)
        self._start = placing.matrix(self._material, self._object)
        self._grabbed = self._under_mouse(context, event)
        # Walls that are fitted between their ends would not follow, so a hold on one frees them.
        self._fit = False if self.axis < 2 and not self.turns and _is_on_wall(context) else None
        current.window_manager().modal_handler_add(self)
        return {"RUNNING_MODAL"}

    def modal(self, context: Context, event: Event) -> Outcome:
        from ..materials import sliders
        from ..session import placing

        status.redraw(viewports=True)
        if event.type in ("ESC", "RIGHTMOUSE"):
            names = ("location", "rotation", "fit", "grain")
            sliders.move(self._material, {name: getattr(self._before, name) for name in names})
            return {"CANCELLED"}
        if self._grabbed and (held := self._under_mouse(context, event)):
            change = self._change(self._grabbed, held, snaps=event.ctrl)
            placing.move_to(self._material, self._object, change @ self._start, self._fit)
        is_let_go = event.type == "LEFTMOUSE" and event.value == "RELEASE"
        return {"FINISHED"} if is_let_go else {"RUNNING_MODAL"}

    def _under_mouse(self, context: Context, event: Event) -> Vector | None:
        """On the handle's ring, or on its arrow."""
        assert context.region and context.region_data
        seen = (context.region, context.region_data, (event.mouse_region_x, event.mouse_region_y))
        eye = view3d_utils.region_2d_to_origin_3d(*seen)
        ray = (eye, eye + view3d_utils.region_2d_to_vector_3d(*seen))
        origin, way = self._start.translation, axis_of(self._start, self.axis)
        if self.turns:
            return geometry.intersect_line_plane(*ray, origin, way)
        nearest = geometry.intersect_line_line(origin, origin + way, *ray)
        return nearest[0] if nearest else None

    def _change(self, grabbed: Vector, held: Vector, snaps: bool) -> Matrix:
        if not self.turns:
            return Matrix.Translation((held - grabbed)[:])
        origin, way = self._start.translation, axis_of(self._start, self.axis)
        angle = angle_about(way, grabbed - origin, held - origin)
        turn = Matrix.Rotation(_SNAP * round(angle / _SNAP) if snaps else angle, 4, way[:])
        return Matrix.Translation(origin[:]) @ turn @ Matrix.Translation((-origin)[:])


def _is_on_wall(context: Context) -> bool:
    from ..blender import picking

    obj = context.active_object
    is_plain = obj and obj.type == "MESH" and 0 < len(obj.data.polygons) < 50_000  # type: ignore[union-attr]
    return bool(is_plain) and abs(picking.on(obj).normal.z) < 0.9
