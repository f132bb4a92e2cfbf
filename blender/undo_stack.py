"""Keeps undo safe after a bake that has no undo step of its own.

Blender reuses every data block that is the same in the two steps. If a bake has since given it
a new image, which neither step has, the block is left pointing at freed memory. With Global Undo
off for the moment, Blender reads the whole step instead (see its memfile_undo.cc).
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import bpy

from ..core import caches
from ..core.caches import Until
from . import current


@dataclass
class _State:
    has_unrecorded_changes: bool = False
    ending: ExitStack = field(default_factory=ExitStack)


_state = _State()


def note_change() -> None:
    _state.has_unrecorded_changes = True


def before_step() -> None:
    if _state.has_unrecorded_changes:
        _state.ending.enter_context(_reading_whole())


def after_step() -> None:
    _state.ending.close()


@caches.kept(Until.FILE_CLOSES)
def _forget() -> None:
    _state.has_unrecorded_changes = False


@contextmanager
def _reading_whole() -> Iterator[None]:
    preferences, witness = bpy.context.preferences, current.scene()
    assert preferences
    was_on, was_dirty = preferences.edit.use_global_undo, preferences.is_dirty
    preferences.edit.use_global_undo = False
    yield
    preferences.edit.use_global_undo, preferences.is_dirty = was_on, was_dirty
    # A step in Edit Mode or in a text reads nothing, and leaves the danger to a later one.
    _state.has_unrecorded_changes = current.exists(witness)
