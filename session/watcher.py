"""Bakes a material in the background once its sliders, its GLSL or its objects are at rest."""

import math
import sys
import time
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass

import bpy
from bpy.types import Material

from ..api import operations
from ..bake.material_bake import Bake
from ..bake.new_images import Drawn
from ..blender import dropped, image_inputs, slots
from ..core import caches, tasks
from ..core.caches import Until
from ..core.errors import GrainstoneError
from ..core.tasks import Steps, Task
from ..mappings import fingerprint, outside, registry, sceneries
from ..materials import nodes, paint, sliders, trust
from ..settings.material import Settings
from ..store import record
from ..store.record import Record
from . import assets, edits, overlay, selection, status, window_state
from .selection import active_material
from .status import Status

_REST = 0.45  # seconds without a change
_TURN = 0.04  # seconds of work before the window gets its turn
_IDLE_SHARE = 0.9  # of the time, which looking at meshes leaves to the user
_KEPT_BYTES = 2**25


@dataclass(frozen=True)
class _Job:
    material: Material
    settings: Settings
    task: Task[None]


@dataclass
class _State:
    started: _Job | None = None
    next_look: float = 0.0

    @property
    def job(self) -> _Job | None:
        """The last one, unless it has ended or an operator has taken its place."""
        return self.started if self.started and self.started.task is status.work.task else None


_state = _State()
# A slider's undo step is made before its bake. These give its pixels back at once.
_recent: deque[tuple[object, Drawn]] = deque(maxlen=8)


def tick() -> bool:
    """Returns whether there is more to do at once."""
    if (
        status.work.is_modal
        or bpy.app.is_job_running("RENDER")
        or bpy.app.is_job_running("OBJECT_BAKE")
        or edits.is_tool_running()
    ):
        return False
    with edits.own_work():
        _take_edits()
        if _state.job:
            _advance(_state.job, _TURN)
            return True
        if active := active_material(bpy.context):
            status.of(active)
        for material in status.watched():
            with _reporting(material):
                if due := _due(material):
                    _start(material, due, _bake(material, due))
                    return True
                if _lacks_measures(material, material == active):
                    baked = record.read(material)
                    _start(material, baked.settings, _measure(material, baked))
                    return True
    return False


def cancel() -> None:
    if job := _state.job:
        status.work.stop()
        baked = record.read(job.material).settings
        sliders.write(job.material, baked, ExitStack())
        status.of(job.material).refused = baked.with_edition(job.settings.recipe)
        status.redraw(viewports=True)


def finish() -> None:
    """So that what is saved, rendered or exported is what the sliders and the objects say."""
    if status.work.is_modal:
        return
    with edits.own_work():
        if _state.job:
            _advance(_state.job, math.inf)
        for asset in (each for each in dropped.materials() if each.session_uid not in assets.tried):
            with _reporting(asset, aloud=True):
                tasks.run(operations.bake_asset(asset, {}))
        for material in selection.baked_materials():
            with _reporting(material, aloud=True):
                _finish(material)


def look_at_all() -> None:
    """The first look at a file from another Blender or release is what later edits are told by."""
    for material in selection.baked_materials():
        with _reporting(material):
            if not fingerprint.is_exact(baked := record.read(material)):
                fingerprint.changed(material, baked)


def on_undo() -> None:
    overlay.outdate()
    edits.note_everything()
    for material in selection.baked_materials():
        status.reset(material)
        status.of(material).seen_at = -1.0


@caches.kept(Until.FILE_CLOSES)
def _forget() -> None:
    _recent.clear()
    _state.started, _state.next_look = None, 0.0


@contextmanager
def _reporting(material: Material, aloud: bool = False) -> Iterator[None]:
    """An exception that got out would end the timer, and with it every other material's sliders."""
    own, name = status.of(material), material.name
    try:
        yield
    except ReferenceError:
        pass
    except Exception as error:
        if (message := str(error) or repr(error)) != own.error:
            own.error = message
            status.redraw()
            if not isinstance(error, GrainstoneError):
                traceback.print_exc()
        if aloud:
            print(f"Grainstone could not update '{name}': {message}", file=sys.stderr)


def _finish(material: Material) -> None:
    baked = record.read(material)
    for image in nodes.baked_images(material).values():
        paint.secure(image)
    if trust.allows(material, baked.settings):
        tasks.run(operations.catch_up(material))
        status.reset(material)
    elif fingerprint.changed(material, baked):
        raise GrainstoneError("Its GLSL came with the file. Press Run GLSL, or call update_all().")


def _take_edits() -> None:
    """Passes them on to the materials that they may concern."""
    noted = edits.noted
    if noted.everything:
        for material in selection.baked_materials():
            status.of(material).doubt(None)
    elif noted.objects:
        edited = [obj for obj in bpy.data.objects if obj.session_uid in noted.objects]
        for material in filter(record.is_stored_on, edits.materials_of(edited)):
            status.of(material).doubt(noted.objects)
        for own in map(status.of, status.watched()):
            # An object may have lost the material, and its reading must not outlast that.
            (own.doubt if own.changed & noted.objects else own.forget)(noted.objects)
    if noted.objects or noted.is_scene_changed:
        for material in filter(_looks_outside, status.watched()):
            status.of(material).doubt(())
    noted.everything = noted.is_scene_changed = False
    noted.objects, noted.reshaped = set(), set()


def _looks_outside(material: Material) -> bool:
    with suppress(GrainstoneError):
        return outside.matters_to(record.read(material).settings)
    return False


def _look_at_meshes(material: Material, baked: Record, own: Status) -> None:
    screen, start = bpy.context.screen, time.monotonic()
    is_busy = bpy.context.mode == "SCULPT" or (screen and screen.is_animation_playing)
    if own.record_read is not baked:
        own.doubt(None)
    if not own.changed and any(map(image_inputs.is_being_painted, baked.settings.images)):
        own.doubt(())
    if not own.is_in_doubt or is_busy or start < _state.next_look:
        return
    own.is_in_doubt, own.record_read, own.changed = False, baked, set()
    own.changed = {obj.session_uid for obj in fingerprint.changed(material, baked, own.readings)}
    if own.changed:
        own.error, own.refused = "", None
    now = time.monotonic()
    # Short looks, as at the many materials of a file just opened, need no pause between them.
    _state.next_look = now + (now - start) / (1 - _IDLE_SHARE) * (now - start > _TURN)
    status.redraw(viewports=bool(own.changed))


def _due(material: Material) -> Settings | None:
    own = status.of(material)
    if material.library or not record.is_stored_on(material):
        return None
    baked, asked, error = record.read(material), None, ""
    for image in nodes.baked_images(material).values():
        paint.note_clean(image)
    _look_at_meshes(material, baked, own)
    is_trusted = trust.allows(material, baked.settings)
    try:
        if not sliders.exist(material, baked.settings):
            sliders.write(material, sliders.read(material, baked.settings), ExitStack())
            status.redraw()
        if (
            is_trusted
            and (asked := operations.asked_of(material, keyframes=False)) == baked.settings
        ):
            asked = None
    except GrainstoneError as refusal:
        error = str(refusal)
    if (asked, error) != own.seen:
        # After an undo there is no drag to wait for.
        own.seen_at = 0.0 if own.seen_at < 0 else time.monotonic()
        own.seen, own.is_painted = (asked, error), False
        if asked is None or asked != own.refused:
            own.error, own.refused = error, None
        status.redraw()
    follows = (
        own.changed
        and not own.is_in_doubt
        and is_trusted
        and not error
        and not selection.is_paused(material)
    )
    due = asked or (baked.settings if follows else None)
    if due is None or due == own.refused or due.frames or own.is_painted:
        return None
    if time.monotonic() - max(own.seen_at, edits.noted.at if own.changed else 0.0) < _REST:
        return None
    if asked and nodes.painted(material):
        own.is_painted = True
        status.redraw()
        return None
    return due


def _lacks_measures(material: Material, is_active: bool) -> bool:
    """A file does not hold what its bakes measured, and drafts need that."""
    own = status.of(material)
    if material.library or not record.is_stored_on(material) or own.error or own.refused:
        return False
    baked = record.read(material)
    is_at_rest = not (own.changed or own.is_in_doubt or own.is_waiting or own.is_measured)
    needs = baked.settings.follows_scene and registry.of_bake(baked.result).cuts_block
    is_shown = is_active or window_state.of(bpy.context).live_view
    is_trusted = needs and trust.allows(material, baked.settings)
    return is_at_rest and is_shown and is_trusted and not sceneries.find(baked)


def _measure(material: Material, baked: Record) -> Steps[None]:
    status.of(material).is_measured = True
    known = (yield from Bake(slots.holding(material), baked.settings, material).plan()).known
    if known and known.measures:
        yield from known.measures.take(baked.settings.measures, interactive=True)
    sceneries.keep(baked, known)


def _start(material: Material, due: Settings, steps: Steps[None]) -> None:
    _state.started = _Job(material, due, Task(steps, material.name))
    status.work.start(_state.started.task, is_modal=False)


def _bake(material: Material, due: Settings) -> Steps[None]:
    bake = Bake(slots.holding(material), due, material, keeps_paint=True)
    plan = yield from bake.plan()
    key = (record.block_of(material), due, list(bake.meshes.values()), bake.outside, plan.result)
    is_plain = not nodes.painted(material) and not plan.new_uvs
    drawn = next((kept for known, kept in _recent if known == key and is_plain), None)
    if drawn is None:
        drawn = yield from bake.draw(interactive=True)
        size = sum(len(png) for pngs in drawn.encoded.pngs.values() for png in pngs.values())
        if is_plain and size < _KEPT_BYTES:
            _recent.append((key, drawn))
    # If the user has been at work meanwhile, the next tick starts afresh.
    if bake.is_current():
        bake.commit(drawn)
        trust.grant(material, due)
        status.of(material).changed = set()
    status.of(material).doubt(None)


def _advance(job: _Job, seconds: float) -> None:
    goes_on = False
    with suppress(ReferenceError), _reporting(job.material):
        own = status.of(job.material)
        is_edited = own.is_in_doubt and own.changed  # again, so the bake would be thrown away
        if operations.asked_of(job.material, keyframes=False) == job.settings and not is_edited:
            own.refused = job.settings  # stands if the step raises
            goes_on = not job.task.advance(seconds)
            own.refused = None
    if goes_on:
        status.redraw()
    else:
        status.work.stop()
        status.redraw(viewports=True)
