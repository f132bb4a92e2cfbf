"""Which objects have been edited since the watcher last looked. Noting one is cheap."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import cast

import bpy
from bpy.types import ID, Camera, Collection, Depsgraph, Image, Material, Object

from ..blender import current
from ..core import caches
from ..core.caches import Until

_TOOL_OPTIONS = {"BLOCKING", "GRAB_CURSOR", "UNDO", "UNDO_GROUPED"}


@dataclass
class _Noted:
    objects: set[int] = field(default_factory=set)  # by session_uid
    reshaped: set[int] = field(default_factory=set)  # those of them that were not just moved
    everything: bool = True  # after an undo, or in a file just opened
    is_scene_changed: bool = False  # an object may be gone, or an image changed
    is_muted: bool = False
    at: float = 0.0


noted = _Noted()


def note(depsgraph: Depsgraph) -> None:
    for update in () if noted.is_muted else depsgraph.updates:
        noted.is_scene_changed |= isinstance(update.id, Camera | Collection | Image)
        if isinstance(update.id, Object) and (
            update.is_updated_geometry or update.is_updated_transform
        ):
            noted.objects.add(cast(ID, update.id.original).session_uid)
            noted.reshaped |= (
                {cast(ID, update.id.original).session_uid} if update.is_updated_geometry else set()
            )
            noted.at = time.monotonic()


def is_tool_running() -> bool:
    """Add-ons that only show something may stay modal for ever, and do not count."""
    running = (
        each for window in current.window_manager().windows for each in window.modal_operators
    )
    return any(each.bl_options & _TOOL_OPTIONS for each in running)


def materials_of(objects: Iterable[Object]) -> set[Material]:
    """Also those that their modifiers give them."""
    depsgraph, found = bpy.context.evaluated_depsgraph_get(), set()
    for obj in objects:
        for each in (obj, obj.evaluated_get(depsgraph)) if obj.modifiers else (obj,):
            found |= {
                cast(Material, slot.material.original)
                for slot in each.material_slots
                if slot.material
            }
    return found


@contextmanager
def own_work() -> Iterator[None]:
    """What reading and baking stir up is no edit, or the watcher would never rest."""
    current.view_layer().update()
    noted.is_muted = True
    try:
        yield
    finally:
        current.view_layer().update()
        noted.is_muted = False


@caches.kept(Until.FILE_CLOSES)
def note_everything() -> None:
    noted.everything = True
