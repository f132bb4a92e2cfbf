"""Draws recipes over their meshes in the viewport: drafts, and Live View.

A draft is only ever drawn here, so no file, render or export can capture one.
"""

import dataclasses
import functools
from collections.abc import Iterator
from typing import Any

import bpy

from .. import preferences, trust, units
from ..engine import view
from ..errors import GrainstoneError
from ..mappings import solid, tiles
from ..materials import record, sliders
from ..materials.record import Record
from ..meshes.atlas import Budget
from ..panels import state
from ..recipe.assembly import Look
from ..settings import Settings
from . import shapes, status

_views: dict[int, view.View] = {}  # by region
_shapes: dict[tuple[int, int], tuple[object, view.Shape | None]] = {}  # by object and material
_outdated: set[int | None] = set()


def draw(context: Any) -> None:
    is_live = state.of(context).live_view and context.space_data.shading.type == "SOLID"
    for key in [key for key in _shapes if _outdated & {key[0], None}]:
        del _shapes[key]
    _outdated.clear()
    region, seen = context.region, context.region_data
    if not (layers := list(_layers(context, is_live))):
        _views.pop(region.as_pointer(), None)
        return
    camera = view.Camera(
        seen.view_matrix.copy(), seen.window_matrix.copy(), (region.width, region.height)
    )
    if region.as_pointer() not in _views:
        _views[region.as_pointer()] = view.View()
    # While a bake runs, it has the better use for the time.
    if _views[region.as_pointer()].draw(layers, camera, refine=is_live and not status.work.label):
        bpy.app.timers.register(functools.partial(status.redraw, viewports=True))


def outdate(obj: Any = None) -> None:
    """Of one object, or of all. They are freed at the next draw, which has a GPU context."""
    _outdated.add(obj and obj.session_uid)


def release() -> None:
    _views.clear()
    _shapes.clear()


def _layers(context: Any, is_live: bool) -> Iterator[view.Layer]:
    for material in bpy.data.materials if is_live else status.watched():
        try:
            if record.is_stored_on(material) and (layer := _layer(context, material, is_live)):
                yield layer
        except GrainstoneError:
            continue  # the watcher puts it in the panel


def _layer(context: Any, material: Any, is_live: bool) -> view.Layer | None:
    baked = record.read(material)
    if not trust.allows(material, baked) or not (is_live or _has_draft(material, baked.settings)):
        return None
    settings = sliders.read(material, baked.settings)
    look, step = _look(settings), None
    if settings.chosen_mapping == "solid":
        step = solid.stride(settings)
    if (is_live or settings.frames) and settings.recipe.animated:
        seconds = units.seconds_at(context.scene.frame_current, units.frames_per_second())
        look = dataclasses.replace(look, time=look.time + seconds)
    placed = [
        (shape, obj.matrix_world.copy())
        for obj in _wearers(context, material)
        if (shape := _shape(context, obj, material, baked, settings, step))
    ]
    return view.Layer(look, units.per_metre() * settings.scale, placed) if placed else None


def _has_draft(material: Any, baked: Settings) -> bool:
    moved = sliders.read(material, baked, keyframes=False)
    return not status.of(material).error and _seen(moved) != _seen(baked)


def _seen(settings: Settings) -> tuple[object, ...]:
    """All of the settings that shows here."""
    return settings.look, *_lie(settings)


def _lie(settings: Settings) -> tuple[object, ...]:
    where = (settings.location, settings.rotation, settings.scale, settings.follows_parts)
    return settings.chosen_mapping, settings.space, *where


def _look(settings: Settings) -> Look:
    if settings.chosen_mapping == "solid":
        return settings.look
    tiling = tiles.fit(settings, Budget(*preferences.limits()))
    return dataclasses.replace(
        tiling.look, canvas=(*tiling.tile.size, *tiling.tile.resolution, True)
    )


def _wearers(context: Any, material: Any) -> Iterator[Any]:
    for obj in context.visible_objects:
        is_plain = (
            obj.type == "MESH"
            and obj.mode == "OBJECT"
            and obj.display_type in ("SOLID", "TEXTURED")
        )
        if is_plain and any(slot.material == material for slot in obj.material_slots):
            yield obj


def _shape(
    context: Any, obj: Any, material: Any, baked: Record, settings: Settings, step: Any
) -> Any:
    to_world = shapes.placement(obj, baked, settings)
    key, needs = (obj.session_uid, material.session_uid), (to_world.tobytes(), _lie(settings), step)
    if key not in _shapes or _shapes[key][0] != needs:
        evaluated = obj.evaluated_get(context.evaluated_depsgraph_get())
        _shapes[key] = needs, shapes.make(evaluated, material, to_world, baked, settings, step)
    return _shapes[key][1]
