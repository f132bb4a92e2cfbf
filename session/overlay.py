"""Draws recipes over their meshes in the viewport: drafts, and Live View.

A draft is only ever drawn here, so no file, render or export can capture one.
"""

import dataclasses
import functools
import time
from collections.abc import Iterable, Iterator
from typing import cast

import bpy
import numpy as np
from bpy.types import ID, Context, Depsgraph, Material, Mesh, Object

from ..blender import animation, current, mesh_arrays, slots, units, uv_maps
from ..core import caches
from ..core.caches import Until
from ..engine import view
from ..engine.sites import Scenery, Site
from ..geometry.triangles import Triangles
from ..mappings import registry, sceneries, siting
from ..mappings.sceneries import Known
from ..materials import sliders, trust
from ..settings.material import Settings
from ..store import places, record
from ..store.record import Record
from . import edits, status, studio_light, window_state

_UNMEASURED = Known(Scenery(np.zeros(3), 0.0), {}, None)  # until the watcher has measured

_FADE = 0.5  # seconds

_views: dict[int, view.View] = {}  # by region, as is the next
_fading: dict[int, tuple[list[view.Shown], float | None]] = {}  # the last draft, and when it ended
_shapes: dict[tuple[int, int], tuple[object, view.Shape | None]] = {}  # by object and material
_outdated: set[int | None] = set()


def draw(context: Context) -> None:
    space = cast(bpy.types.SpaceView3D, context.space_data)
    is_live = window_state.of(context).live_view and space.shading.type == "SOLID"
    for stale in [key for key in _shapes if _outdated & {key[0], None}]:
        del _shapes[stale]
    _outdated.clear()
    region, seen = context.region, context.region_data
    assert region and seen
    key, light = region.as_pointer(), studio_light.of(space.shading)
    shown, opacity = list(_materials(context, is_live)), 1.0
    if shown and light:
        _fading[key] = shown, None
    elif light and key in _fading:
        # What a draft cannot know, such as shadows, comes in gently.
        shown, since = _fading[key]
        _fading[key] = shown, since = shown, since or time.monotonic()
        opacity -= (time.monotonic() - since) / _FADE
    if not shown or opacity <= 0:
        _views.pop(key, None)
        _fading.pop(key, None)
        return
    size = (region.width, region.height)
    camera = view.Camera(seen.view_matrix.copy(), seen.window_matrix.copy(), size, light)
    if key not in _views:
        _views[key] = view.View()
    # While a bake runs, it has the better use for the time.
    refine = (is_live or bool(light)) and not status.work.task
    if _views[key].draw(shown, camera, refine, opacity) or opacity < 1:
        bpy.app.timers.register(functools.partial(status.redraw, viewports=True))


def prepare() -> None:
    for place in current.areas("VIEW_3D"):
        studio_light.prepare(place["area"].spaces.active.shading)


def on_change(depsgraph: Depsgraph) -> None:
    for update in depsgraph.updates:
        if update.is_updated_geometry and isinstance(update.id, Object):
            outdate(update.id.original)


def outdate(obj: ID | None = None) -> None:
    """Of one object, or of all. They are freed at the next draw, which has a GPU context."""
    _outdated.add(obj.session_uid if obj else None)


@caches.kept(Until.FILE_CLOSES)
def _forget() -> None:
    _views.clear()
    _fading.clear()
    _shapes.clear()


def _materials(context: Context, is_live: bool) -> Iterator[view.Shown]:
    for material in bpy.data.materials if is_live else status.watched():
        try:
            if record.is_stored_on(material) and (shown := _material(context, material, is_live)):
                yield shown
        except Exception:
            continue  # the watcher puts it in the panel


def _material(context: Context, material: Material, is_live: bool) -> view.Shown | None:
    baked = record.read(material)
    if not trust.allows(material, baked.settings):
        return None
    is_whole = is_live or _has_draft(material, baked.settings)
    edited = set() if is_whole else _edited(context, material)
    if not (is_whole or edited):
        return None
    settings = sliders.read(material, baked.settings)
    objects = (
        obj
        for obj in users(context, material)
        if (is_whole and obj.mode == "OBJECT") or _has_outgrown(obj, material, edited)
    )
    return shown_on(context, objects, material, settings, is_live)


def shown_on(
    context: Context,
    objects: Iterable[Object],
    material: Material,
    settings: Settings,
    is_live: bool,
) -> view.Shown | None:
    baked, mapping = record.read(material), registry.of(settings)
    inputs = mapping.draft_inputs(settings)
    known = (
        (sceneries.find(baked) or _UNMEASURED) if mapping.cuts_block and inputs.needs_site else None
    )
    layout = (_placement(settings), mapping.mesh_inputs(settings), known)
    if (is_live or settings.frames) and settings.is_animated:
        seconds = units.seconds_at(current.scene().frame_current, units.frames_per_second())
        inputs = inputs.later_by(seconds)
    placed = [
        (shape, obj.matrix_world.copy())
        for obj in objects
        if (shape := _shape(context, obj, material, baked, settings, layout, known))
    ]
    relief, scenery = units.per_metre() * settings.scale, known.scenery if known else None
    return view.Shown(inputs, relief, placed, scenery) if placed else None


def _edited(context: Context, material: Material) -> set[int]:
    """The objects on which its images may be scrambled, if the viewport shows images."""
    shading = cast(bpy.types.SpaceView3D, context.space_data).shading
    if shading.type == "WIREFRAME" or (shading.type == "SOLID" and shading.color_type != "TEXTURE"):
        return set()
    return status.of(material).changed | (edits.noted.objects if edits.is_tool_running() else set())


def _has_outgrown(obj: Object, material: Material, edited: set[int]) -> bool:
    """While a tool runs nothing is looked into, so any change of shape or size is taken for one."""
    if obj.session_uid not in edited or obj.mode not in ("OBJECT", "EDIT"):
        return False
    if obj.session_uid in status.of(material).changed:
        return True
    baked = record.read(material)
    place, size = places.read(obj, baked.block), animation.resting_size(obj)
    is_scaled = place is not None and size is not None and not place.has_size(size)
    is_reshaped = obj.session_uid in edits.noted.reshaped and not animation.is_posed(obj)
    return registry.of_bake(baked.result).uses_uvs and (is_scaled or is_reshaped)


def _has_draft(material: Material, baked: Settings) -> bool:
    moved = sliders.read(material, baked, keyframes=False)
    is_alike = moved.inputs == baked.inputs and _placement(moved) == _placement(baked)
    return not is_alike and not status.of(material).error


def users(context: Context, material: Material) -> Iterator[Object]:
    for obj in context.visible_objects or ():
        is_plain = obj.type in slots.KINDS and obj.display_type in ("SOLID", "TEXTURED")
        if is_plain and any(slot.material == material for slot in obj.material_slots):
            yield obj


def _placement(settings: Settings) -> tuple[object, ...]:
    """All of the settings that decides where a draft lies on a mesh."""
    where = (
        settings.location,
        settings.rotation,
        settings.scale,
        settings.follows_parts,
        settings.fit,
    )
    return settings.chosen_mapping, registry.of(settings).follows_object(settings), *where


def _shape(
    context: Context,
    obj: Object,
    material: Material,
    baked: Record,
    settings: Settings,
    layout: object,
    known: Known | None,
) -> view.Shape | None:
    to_world = _to_metres(obj, baked, settings)
    key, needs = (obj.session_uid, material.session_uid), (to_world.tobytes(), layout)
    if key not in _shapes or _shapes[key][0] != needs:
        evaluated = obj.evaluated_get(context.evaluated_depsgraph_get())
        _shapes[key], marked = (needs, None), mesh_arrays.slots_with(evaluated, material)
        with mesh_arrays.readable(evaluated) as mesh:
            faces = mesh_arrays.read(mesh, marked, uv_maps.users_own(mesh) or "", to_world)
            site = _site(evaluated, mesh, faces, baked, settings, known) if known else None
        if faces.areas.any() and np.isfinite(faces.areas).all() and np.linalg.det(to_world):
            at = registry.of(settings).draft_places(faces, settings, baked)
            _shapes[key] = (
                needs,
                view.Shape(
                    faces.positions,
                    faces.normals,
                    at.in_block,
                    at.flat,
                    faces.corners,
                    at.table,
                    site,
                ),
            )
    return _shapes[key][1]


def _site(
    obj: Object, mesh: Mesh, faces: Triangles, baked: Record, settings: Settings, known: Known
) -> Site:
    """The bake's UVs lead to what it measured."""
    if layer := mesh.uv_layers.get(baked.result.uv_map or uv_maps.rendering(mesh)):
        faces = dataclasses.replace(faces, uvs=mesh_arrays.read_uvs(layer))
    to_spots = known.to_spots.get(cast(ID, obj.original).session_uid, faces.to_world)
    columns = [column for column in settings.columns if column.kind != "frame"]
    read = dict(zip(columns, siting.read_columns(obj, mesh, faces, columns), strict=True))
    return siting.site(faces, to_spots, settings.columns, list(map(read.get, settings.columns)))


def _to_metres(obj: Object, baked: Record, settings: Settings) -> np.ndarray:
    """From the object's space to that in which the recipe lies."""
    mapping = registry.of(settings)
    place, size = places.read(obj, baked.block), animation.resting_size(obj)
    if mapping.keeps_places and place and (size is None or place.has_size(size)):
        return place.to_world
    to_world = np.array(obj.matrix_world, np.float64)
    to_world[:3] /= units.per_metre()
    if mapping.follows_object(settings):
        return np.diag([*np.linalg.norm(to_world[:3, :3], axis=0).round(6), 1.0])
    return to_world
