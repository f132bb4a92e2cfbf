"""Lets an exporter play through the scene's frames, at no cost to the user."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import bpy

from . import current, keyframes
from .scratch import handlers_muted


@contextmanager
def unnoticed() -> Iterator[None]:
    """A change of frame would wake handlers, and drop a value that has no keyframe yet."""
    scene = current.scene()
    frame, subframe = scene.frame_current, scene.frame_subframe
    held = [(block, _animated_values(block)) for block in _animatable()]
    with handlers_muted():
        try:
            yield
        finally:
            scene.frame_set(frame, subframe=subframe)
            for block, values in held:
                for path, now in _animated_values(block).items():
                    if now != values.get(path, now):
                        keyframes.assign(block, path, values[path])
            current.view_layer().update()


def _animatable() -> Iterator[Any]:
    for name in dir(bpy.data):
        blocks = getattr(bpy.data, name)
        for block in blocks if isinstance(blocks, bpy.types.bpy_prop_collection) else ():
            owned = (block, getattr(block, "node_tree", None))
            yield from (each for each in owned if getattr(each, "animation_data", None))


def _animated_values(block: Any) -> dict[str, object]:
    values: dict[str, object] = {}
    for path in {curve.data_path for curve in keyframes.curves(block)}:
        with suppress(ValueError):  # a curve may have outlived its property
            value = block.path_resolve(path)
            values[path] = value if isinstance(value, str | int | float) else tuple(value)
    return values
