"""The timer, handlers and key through which Blender drives the live work. They start light."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import bpy
from bpy.app.handlers import persistent

from .. import later
from ..operators.base import active_material

_IDLE = 0.25  # seconds


def add(undo: ExitStack) -> None:
    bpy.app.timers.register(_tick, first_interval=_IDLE, persistent=True)
    undo.callback(_stop_timer)
    space: Any = bpy.types.SpaceView3D
    undo.callback(
        space.draw_handler_remove,
        space.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW"),
        "WINDOW",
    )
    for event, name in (
        ("depsgraph_update_post", "on_change"),
        ("frame_change_post", "on_change"),
        ("undo_pre", "drop_work"),
        ("redo_pre", "drop_work"),
        ("undo_post", "on_undo"),
        ("redo_post", "on_undo"),
        ("load_pre", "on_load"),
        ("save_pre", "finish"),
    ):
        handlers, handler = getattr(bpy.app.handlers, event), _handler(name)
        handlers.append(handler)
        undo.callback(handlers.remove, handler)
    manager: Any = bpy.context.window_manager
    if manager.keyconfigs.addon:
        items = manager.keyconfigs.addon.keymaps.new("Screen").keymap_items
        undo.callback(items.remove, items.new("grainstone.cancel", "ESC", "PRESS"))


def _stop_timer() -> None:
    if bpy.app.timers.is_registered(_tick):
        bpy.app.timers.unregister(_tick)


def _handler(name: str) -> Callable[..., None]:
    def handle(*arguments: Any) -> None:
        # Whatever has been run has been trusted, and the next file must not inherit that.
        if later.loaded("trust"):
            getattr(later.watcher, name)(*arguments)

    return persistent(handle)


def _tick() -> float:
    if later.loaded("watcher") or active_material(bpy.context):
        return 0.0 if later.watcher.tick() else _IDLE
    return _IDLE


def _draw() -> None:
    if later.loaded("watcher"):
        later.overlay.draw(bpy.context)
