"""Adds Grainstone's operators and panels to Blender, and takes them out again."""

import atexit
from typing import Any

import bpy

from .engine import programs
from .operators.apply import GRAINSTONE_OT_apply
from .operators.load_settings import GRAINSTONE_OT_load_settings
from .operators.update import GRAINSTONE_OT_update
from .panels import sidebar, state
from .preferences import Preferences

_registered: list[Any] = []


def register() -> None:
    if _registered:
        return
    operators = [GRAINSTONE_OT_apply, GRAINSTONE_OT_update, GRAINSTONE_OT_load_settings]
    groups = state.property_groups()
    for cls in (Preferences, *groups, *operators, *sidebar.PANELS):
        bpy.utils.register_class(cls)
        _registered.append(cls)
    setattr(bpy.types.WindowManager, state.ATTRIBUTE, bpy.props.PointerProperty(type=groups[-1]))
    # A class still registered at exit crashes the bpy 4.2 wheel and hangs the 4.5 one.
    if not bpy.app.binary_path:
        atexit.register(unregister)


def unregister() -> None:
    if not _registered:
        return
    atexit.unregister(unregister)
    delattr(bpy.types.WindowManager, state.ATTRIBUTE)
    while _registered:
        bpy.utils.unregister_class(_registered.pop())
    programs.release()
