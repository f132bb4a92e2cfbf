"""The scene and the window as they now are, without the Nones of Blender's type stubs."""

from collections.abc import Iterator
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


def areas(kind: str) -> Iterator[dict[str, Any]]:
    """Each as the members of a context, the largest first."""
    found = [
        (w, area) for w in window_manager().windows for area in w.screen.areas if area.type == kind
    ]
    for window, area in sorted(found, key=lambda pair: -pair[1].width * pair[1].height):
        region = next(region for region in area.regions if region.type == "WINDOW")
        yield {"window": window, "area": area, "region": region}


def exists(block: bpy.types.ID) -> bool:
    with suppress(ReferenceError):
        return bool(block.name)
    return False


def evaluated(obj: bpy.types.Object) -> bpy.types.Object:
    """As the viewport has it."""
    return obj.evaluated_get(bpy.context.evaluated_depsgraph_get())


def rendered(
    branch: bpy.types.Collection | bpy.types.LayerCollection | None,
) -> Iterator[bpy.types.Object]:
    """The objects in it that a render would show. One in two collections comes twice."""
    collection = branch.collection if isinstance(branch, bpy.types.LayerCollection) else branch
    if branch and collection and not (collection.hide_render or getattr(branch, "exclude", False)):
        yield from (obj for obj in collection.objects if not obj.hide_render)
        for child in branch.children:
            yield from rendered(child)
