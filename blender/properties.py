"""Custom properties, written so that a failure can take them back."""

from contextlib import ExitStack
from typing import Any

from bpy.types import ID


def has_property(block: ID, key: str) -> bool:
    return key in block  # type: ignore[operator]


def interface_of(block: Any, key: str) -> Any:
    """What holds a property's limits, default and tooltip."""
    return block.id_properties_ui(key)


def set_property(block: ID, key: str, value: str, undo: ExitStack) -> None:
    if has_property(block, key):
        undo.callback(block.__setitem__, key, block[key])
    else:
        undo.callback(block.pop, key)
    block[key] = value
