"""The parts of the context that always exist, which Blender's type stubs call optional."""

from contextlib import AbstractContextManager, suppress
from typing import Any, cast

import bpy
from bpy.types import Scene, ViewLayer, WindowManager


def scene() -> Scene:
    assert bpy.context.scene
    return bpy.context.scene


def view_layer() -> ViewLayer:
    assert bpy.context.view_layer
    return bpy.context.view_layer


def window_manager() -> WindowManager:
    assert bpy.context.window_manager
    return bpy.context.window_manager


def preferences() -> bpy.types.Preferences:
    assert bpy.context.preferences
    return bpy.context.preferences


def overridden(**members: Any) -> AbstractContextManager[object]:
    return cast(AbstractContextManager[object], bpy.context.temp_override(**members))


def exists(block: bpy.types.ID) -> bool:
    with suppress(ReferenceError):
        return bool(block.name)
    return False


def evaluated(obj: bpy.types.Object) -> bpy.types.Object:
    """As the viewport has it."""
    return obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
