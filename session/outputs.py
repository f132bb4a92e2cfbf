"""Brings every material up to date before a render, a save or an exporter reads it."""

import enum
import sys
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from types import ModuleType
from typing import cast

import bpy

from ..blender import current, dropped
from ..core import tasks
from ..core.errors import GrainstoneError
from . import edits, gltf_hooks, selection, status

_PATIENCE = 10.0  # seconds for the window's timer to take a request
_RENDER_FLAGS = {"-f", "--render-frame", "-a", "--render-anim"}


class _Request(enum.Enum):
    NONE = enum.auto()
    WAITING = enum.auto()
    TAKEN = enum.auto()


@dataclass
class _State:
    request: _Request = _Request.NONE
    dialog: int = 0  # the address of the exporter whose file browser was last seen
    shows_button: bool = False  # of a collection's exporter, since the last tick


_state = _State()


def prepare() -> None:
    """It does nothing inside Grainstone's own work, which also renders and exports."""
    if threading.get_ident() != threading.main_thread().ident:
        _wait_for_the_window()
        return
    gltf_hooks.clean_up()
    if not tasks.is_running() and (selection.baked_materials() or dropped.materials()):
        from . import watcher

        watcher.finish()


def serve() -> None:
    """For the window's timer."""
    gltf_hooks.clean_up()
    if _state.request is _Request.WAITING:
        _state.request = _Request.TAKEN
        try:
            prepare()
        finally:
            _state.request = _Request.NONE
    if _state.shows_button and _is_behind():
        prepare()
    _state.shows_button = False
    # No handler tells of an export, but its file browser comes first.
    if (dialog := _export_dialog()) != _state.dialog:
        _state.dialog = dialog
        if dialog:
            prepare()


def guard_export_buttons(undo: ExitStack) -> None:
    """A collection's exporters open no file browser, so the sight of their buttons must do."""
    for place in (bpy.types.TOPBAR_MT_file, bpy.types.COLLECTION_PT_exporters):
        place.append(_on_export_button)
        undo.callback(place.remove, _on_export_button)


def guard_operators(undo: ExitStack) -> None:
    """Nor does one tell when a script calls an exporter, so bpy.ops hands those out wrapped."""
    find_group = vars(bpy.ops)["__getattr__"]

    def guarded_group(group: str) -> ModuleType:
        module = find_group(group)
        find = module.__getattr__
        module.__getattr__ = (
            lambda name: _Guarded(find(name)) if _needs_guard(group, name) else find(name)
        )
        return cast(ModuleType, module)

    vars(bpy.ops)["__getattr__"] = guarded_group
    undo.callback(vars(bpy.ops).__setitem__, "__getattr__", find_group)


def after_load() -> None:
    """Without a window, nothing else looks at a file before a script edits it."""
    if not bpy.app.background or not selection.baked_materials():
        return
    from ..engine import context, startup
    from . import watcher

    watcher.look_at_all()
    # A render from the command line passes no operator, and could not start the GPU itself.
    if startup.needs_render() and not _RENDER_FLAGS.isdisjoint(sys.argv):
        with suppress(GrainstoneError), context.drawing():
            pass


class _Guarded:
    def __init__(self, operator: Callable[..., object]) -> None:
        self._operator = operator

    def __call__(self, *arguments: object, **properties: object) -> object:
        prepare()
        with gltf_hooks.listed():
            return self._operator(*arguments, **properties)

    def __getattribute__(self, name: str) -> object:
        operator = object.__getattribute__(self, "_operator")
        return operator if name == "_operator" else getattr(operator, name)

    def __repr__(self) -> str:
        return repr(self._operator)


def _on_export_button(*_: object) -> None:
    _state.shows_button = any(collection.exporters for collection in _collections())


def _collections() -> list[bpy.types.Collection]:
    return [*bpy.data.collections, *(scene.collection for scene in bpy.data.scenes)]


def _is_behind() -> bool:
    waiting = (own.is_outdated and not own.error for own in map(status.of, status.watched()))
    return (status.work.is_in_background or any(waiting)) and not edits.is_tool_running()


def _needs_guard(group: str, name: str) -> bool:
    # Before 5.2 the GPU cannot be started from a render's own handler.
    renders = name == "opengl" or (name == "render" and bpy.app.version < (5, 2))
    return ("export" in group + name and group != "grainstone") or (group == "render" and renders)


def _export_dialog() -> int:
    for window in current.window_manager().windows:
        for area in (area for area in window.screen.areas if area.type == "FILE_BROWSER"):
            operator = getattr(area.spaces.active, "active_operator", None)
            if operator and "export" in operator.bl_idname.lower():
                return int(operator.as_pointer())
    return 0


def _wait_for_the_window() -> None:
    """A window renders in a thread that can neither draw nor change the file. It has not yet read
    the scene when it gets here, so it waits while the window's own thread bakes."""
    _state.request, deadline = _Request.WAITING, time.monotonic() + _PATIENCE
    while _state.request is _Request.TAKEN or (
        _state.request is _Request.WAITING and time.monotonic() < deadline
    ):
        time.sleep(0.02)
    _state.request = _Request.NONE
