"""Adds Grainstone's operators, panels and command to Blender, and takes them out again."""

import atexit
from contextlib import ExitStack

import bpy

from .blender.preferences import Preferences
from .core import caches
from .operators import OPERATORS
from .panels import sidebar
from .panels.gizmo import GRAINSTONE_GGT_pattern
from .session import handlers, window_state

_undo: list[ExitStack] = []


def register() -> None:
    if _undo:
        return
    with ExitStack() as undo:
        undo.callback(caches.reset)
        classes = (Preferences, window_state.GRAINSTONE_PG_state, *OPERATORS, *sidebar.CLASSES)
        for cls in (*classes, GRAINSTONE_GGT_pattern):
            bpy.utils.register_class(cls)
            undo.callback(bpy.utils.unregister_class, cls)
        window_state.add(undo)
        command = bpy.utils.register_cli_command("grainstone", _run_command)
        undo.callback(bpy.utils.unregister_cli_command, command)
        handlers.add(undo)
        _undo.append(undo.pop_all())
    # A class still registered at exit crashes the bpy 4.2 wheel and hangs the 4.5 one.
    if not bpy.app.binary_path:
        atexit.register(unregister)


def unregister() -> None:
    atexit.unregister(unregister)
    if _undo:
        _undo.pop().close()


def _run_command(words: list[str]) -> int:
    from . import cli

    return cli.main(words)
