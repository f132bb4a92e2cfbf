"""Adds Grainstone's operators, panels and command to Blender, and takes them out again."""

import atexit
from contextlib import ExitStack
from typing import Any

import bpy

from . import later
from .live import hooks
from .operators import OPERATORS
from .panels import sidebar, state
from .preferences import Preferences

_undo: list[ExitStack] = []


def register() -> None:
    if _undo:
        return
    with ExitStack() as undo:
        undo.callback(_release)
        for cls in (Preferences, state.GRAINSTONE_PG_state, *OPERATORS, *sidebar.CLASSES):
            bpy.utils.register_class(cls)
            undo.callback(bpy.utils.unregister_class, cls)
        pointer: Any = bpy.props.PointerProperty(type=state.GRAINSTONE_PG_state)
        setattr(bpy.types.WindowManager, state.ATTRIBUTE, pointer)
        undo.callback(delattr, bpy.types.WindowManager, state.ATTRIBUTE)
        command = bpy.utils.register_cli_command("grainstone", lambda words: later.cli.main(words))
        undo.callback(bpy.utils.unregister_cli_command, command)
        if not bpy.app.background:
            hooks.add(undo)
        _undo.append(undo.pop_all())
    # A class still registered at exit crashes the bpy 4.2 wheel and hangs the 4.5 one.
    if not bpy.app.binary_path:
        atexit.register(unregister)


def unregister() -> None:
    atexit.unregister(unregister)
    if _undo:
        _undo.pop().close()


def _release() -> None:
    for name in ("watcher", "overlay", "browser", "surveys", "programs"):
        if module := later.loaded(name):
            module.release()
