"""The timer, handlers and key through which Blender drives the live work.

Each imports that work only once there is some, so a file with no material of ours costs nothing.
"""

from contextlib import ExitStack

import bpy
from bpy.app.handlers import persistent
from bpy.types import Depsgraph, Scene

from ..blender import current, scratch, undo_stack
from ..core import caches
from ..core.caches import Until
from . import assets, edits, outputs, saved_paths, selection, status, window_state

_IDLE = 0.25  # seconds


def add(undo: ExitStack) -> None:
    for event, handler in (
        ("depsgraph_update_post", _on_change),
        ("depsgraph_update_post", _on_edit),
        ("frame_change_post", _on_change),
        ("undo_pre", _before_undo),
        ("redo_pre", _before_undo),
        ("undo_post", _after_undo),
        ("redo_post", _after_undo),
        ("load_pre", _before_load),
        ("load_post", _after_load),
        ("save_pre", _before_output),
        ("save_pre", saved_paths.before_save),
        ("save_post", saved_paths.after_save),
        ("save_post_fail", saved_paths.after_save),
        ("render_init", _before_output),
        ("object_bake_pre", _before_output),
    ):
        handlers = getattr(bpy.app.handlers, event)
        handlers.append(handler)
        undo.callback(handlers.remove, handler)
    outputs.guard_operators(undo)
    if not bpy.app.background:
        _add_to_window(undo)


def tick() -> float:
    """Returns the seconds until it is due again."""
    outputs.serve()
    is_busy = assets.tick()
    if status.is_watching() or selection.baked_materials():
        from . import overlay, seed_strip, watcher

        overlay.prepare()
        is_busy |= watcher.tick() or seed_strip.tick()
    return 0.0 if is_busy else _IDLE


def _add_to_window(undo: ExitStack) -> None:
    bpy.app.timers.register(tick, first_interval=_IDLE, persistent=True)
    undo.callback(_stop_timer)
    undo.callback(assets.withdraw)
    outputs.guard_export_buttons(undo)
    space = bpy.types.SpaceView3D
    drawing = space.draw_handler_add(_draw, (), "WINDOW", "POST_VIEW")
    undo.callback(space.draw_handler_remove, drawing, "WINDOW")
    if keys := current.window_manager().keyconfigs.addon:
        items = keys.keymaps.new("Screen").keymap_items
        undo.callback(items.remove, items.new("grainstone.cancel", "ESC", "PRESS"))


def _stop_timer() -> None:
    if bpy.app.timers.is_registered(tick):
        bpy.app.timers.unregister(tick)


def _is_live() -> bool:
    return status.is_watching() or window_state.of(bpy.context).live_view


def _draw() -> None:
    if _is_live():
        from . import overlay

        overlay.draw(bpy.context)


@persistent
def _on_change(scene: Scene, depsgraph: Depsgraph) -> None:
    if depsgraph.mode == "VIEWPORT" and _is_live():
        from . import overlay

        overlay.on_change(depsgraph)


@persistent
def _on_edit(scene: Scene, depsgraph: Depsgraph) -> None:
    """A new frame is no edit, and does not come here."""
    if depsgraph.mode == "VIEWPORT" and status.is_watching():
        edits.note(depsgraph)


@persistent
def _before_undo(*_: object) -> None:
    status.work.stop()
    undo_stack.before_step()


@persistent
def _after_undo(*_: object) -> None:
    undo_stack.after_step()
    scratch.sweep()
    if selection.baked_materials():
        from . import watcher

        watcher.on_undo()


@persistent
def _before_load(*_: object) -> None:
    caches.reset(Until.FILE_CLOSES)


@persistent
def _after_load(*_: object) -> None:
    scratch.sweep()
    outputs.after_load()


@persistent
def _before_output(*_: object) -> None:
    outputs.prepare()
