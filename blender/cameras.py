"""The scene's cameras, wherever their animation takes them."""

from typing import Any

import bpy
import numpy as np

from ..geometry.sight import Eye
from . import animation, current, keyframes, scratch, units

_MOMENTS = 24


def eyes() -> list[Eye]:
    scene = current.scene()
    cameras: list[Any] = [obj for obj in scene.objects if obj.type == "CAMERA"]
    moving = [c for c in cameras if animation.moves(c) or next(keyframes.curves(c.data), None)]
    depsgraph = bpy.context.evaluated_depsgraph_get()
    found = [_eye(c.evaluated_get(depsgraph), depsgraph) for c in cameras if c not in moving]
    if moving:
        with scratch.opened(None, scene.frame_start) as apart, scratch.handlers_muted():
            copies = [apart.own(each.copy()) for each in moving]
            for copy in copies:
                copy.hide_viewport = False
                apart.scene.collection.objects.link(copy)
            for frame in np.unique(
                np.linspace(scene.frame_start, scene.frame_end, _MOMENTS).round()
            ):
                apart.scene.frame_set(int(frame))
                played = apart.scene.view_layers[0].depsgraph
                found += [_eye(copy.evaluated_get(played), played) for copy in copies]
    distinct = {each.to_clip.tobytes(): each for each in found if np.isfinite(each.to_clip).all()}
    return list(distinct.values())


def _eye(camera: Any, depsgraph: Any) -> Eye:
    render, per_metre = current.scene().render, units.per_metre()
    # A test render's lower percentage must not coarsen the bake.
    width = render.resolution_x * max(render.resolution_percentage / 100, 1)
    projection = camera.calc_matrix_camera(
        depsgraph,
        x=render.resolution_x,
        y=render.resolution_y,
        scale_x=render.pixel_aspect_x,
        scale_y=render.pixel_aspect_y,
    )
    placed = camera.matrix_world.normalized()
    to_clip = np.array(projection @ placed.inverted_safe()) * [per_metre, per_metre, per_metre, 1]
    kind, place = camera.data.type, np.array(placed.translation) / per_metre
    spread = 2 / (projection[0][0] * width)
    if kind == "ORTHO":
        return Eye(kind, to_clip, place, np.array(placed.col[2].xyz), spread / per_metre)
    return Eye(kind, to_clip, place, np.zeros(3), np.pi / width if kind == "PANO" else spread)
