"""Bakes a material in the background once its sliders or its GLSL have come to rest."""

import math
import time
import traceback
from collections import deque
from dataclasses import dataclass

import bpy
from bpy.types import Depsgraph, Material, Object

from .. import api
from ..bake.material_bake import Bake, Baked
from ..blender import slots
from ..core import caches
from ..core.caches import Until
from ..core.errors import GrainstoneError
from ..core.tasks import Steps, Task
from ..materials import nodes, sliders, sources, trust
from ..settings.material import Settings
from ..store import record
from . import overlay, status
from .selection import active_material

_REST = 0.45  # seconds without a change
_TURN = 0.04  # seconds of work before the window gets its turn
_KEPT_BYTES = 2**28


@dataclass(frozen=True)
class _Job:
    material: Material
    settings: Settings
    task: Task[None]


@dataclass
class _State:
    started: _Job | None = None
    meshes_changed_at: float = 0.0
    checked: object = None  # what the active material was last found current or outdated for

    @property
    def job(self) -> _Job | None:
        """The last one, unless it has ended or an operator has taken its place."""
        return self.started if self.started and self.started.task is status.work.task else None


_state = _State()
# A slider's undo step is made before its bake. These give its pixels back at once.
_recent: deque[tuple[object, Baked]] = deque(maxlen=8)


def tick() -> bool:
    """Returns whether there is more to do at once."""
    if (
        status.work.is_modal
        or bpy.app.is_job_running("RENDER")
        or bpy.app.is_job_running("OBJECT_BAKE")
    ):
        return False
    if _state.job:
        _advance(_state.job, _TURN)
        return True
    if active := active_material(bpy.context):
        status.of(active)
        _check_meshes(active)
    for material in status.watched():
        if due := _due(material, _REST):
            _start(material, due)
            return True
    return False


def wanted(material: Material, baked: Settings) -> Settings:
    """By its sliders and its GLSL. Keyframes do not count, or each new frame would bake it."""
    moved = sliders.read(material, baked, keyframes=False)
    return moved.with_edition(sources.latest(material, baked.recipe))


def cancel() -> None:
    if job := _state.job:
        status.work.stop()
        baked = record.read(job.material).settings
        sliders.write(job.material, baked)
        status.of(job.material).refused = baked.with_edition(job.settings.recipe)
        status.redraw(viewports=True)


def finish() -> None:
    """So that what is saved or exported is what the sliders say."""
    if status.work.is_modal or bpy.app.is_job_running("RENDER"):
        return
    if _state.job:
        _advance(_state.job, math.inf)
    for material in status.watched():
        if due := _due(material, 0.0):
            _advance(_start(material, due), math.inf)


def on_change(depsgraph: Depsgraph) -> None:
    for update in depsgraph.updates:
        if not isinstance(update.id, Object):
            continue
        if update.is_updated_geometry:
            overlay.outdate(update.id.original)
        if update.is_updated_geometry or update.is_updated_transform:
            _state.meshes_changed_at = time.monotonic()


def on_undo() -> None:
    overlay.outdate()
    _state.checked = None
    for material in filter(record.is_stored_on, bpy.data.materials):
        status.reset(material)
        status.of(material).seen_at = -1.0


@caches.kept(Until.FILE_CLOSES)
def _forget() -> None:
    _recent.clear()
    _state.started = _state.checked = None


def _due(material: Material, rest: float) -> Settings | None:
    own, asked, error = status.of(material), None, ""
    if material.library or not record.is_stored_on(material):
        return None
    try:
        baked = record.read(material)
        if not sliders.exist(material, baked.settings):
            sliders.write(material, sliders.read(material, baked.settings))
            status.redraw()
        if (
            trust.allows(material, baked.settings.recipe)
            and (asked := wanted(material, baked.settings)) == baked.settings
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
    if asked is None or asked == own.refused or asked.frames or own.is_painted:
        return None
    if time.monotonic() - own.seen_at < rest:
        return None
    if nodes.painted(material):
        own.is_painted = True
        status.redraw()
        return None
    return asked


def _start(material: Material, asked: Settings) -> _Job:
    _state.started = job = _Job(material, asked, Task(_bake(material, asked), material.name))
    status.work.start(job.task, is_modal=False)
    return job


def _bake(material: Material, asked: Settings) -> Steps[None]:
    bake = Bake(slots.holding(material), asked, material)
    key = (record.block_of(material), asked, bake.meshes)
    encoded = next((kept for known, kept in _recent if known == key), None)
    if encoded is None:
        encoded = yield from bake.draw(interactive=True)
        if (
            sum(len(png) for pngs in encoded.pngs.values() for png in pngs.values())
            < _KEPT_BYTES / 8
        ):
            _recent.append((key, encoded))
    # If the user has been at work meanwhile, the next tick starts afresh.
    if bake.is_current() and not nodes.painted(material):
        bake.commit(encoded)
        trust.grant(material, asked.recipe)


def _advance(job: _Job, seconds: float) -> None:
    try:
        is_wanted = wanted(job.material, record.read(job.material).settings) == job.settings
        if is_wanted and not job.task.advance(seconds):
            status.redraw()
            return
    except ReferenceError:
        pass
    except Exception as error:
        # One that got out would end the timer, and with it every slider.
        if not isinstance(error, GrainstoneError):
            traceback.print_exc()
        if job.material in bpy.data.materials.values():
            own = status.of(job.material)
            own.error, own.refused = str(error) or repr(error), job.settings
    status.work.stop()
    status.redraw(viewports=True)


def _check_meshes(material: Material) -> None:
    changed_at, screen = _state.meshes_changed_at, bpy.context.screen
    is_busy = bpy.context.mode != "OBJECT" or (screen and screen.is_animation_playing)
    key = (material.session_uid, material["grainstone"], changed_at)
    if is_busy or key == _state.checked or time.monotonic() - changed_at < _REST:
        return
    _state.checked, own = key, status.of(material)
    try:
        own.is_outdated = api.is_outdated(material)
    except GrainstoneError:
        own.is_outdated = False  # an update would say why
    status.redraw()
