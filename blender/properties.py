"""Writes properties: only where they differ, or so that a failure can take them back."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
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


def change(owner: object, name: str, value: object, undo: ExitStack) -> None:
    """Likewise for one of Blender's own."""
    undo.callback(setattr, owner, name, getattr(owner, name))
    setattr(owner, name, value)


def ensure(owner: object, **values: object) -> None:
    """Sets those that differ. Each write queues a notifier, and each removal reads the queue."""
    for name, value in values.items():
        if getattr(owner, name) != value:
            setattr(owner, name, value)


def saved(block: ID, key: str) -> Callable[[], None]:
    """Returns what makes the property again, with its limits and tooltip."""
    held = block[key]
    value = (
        held.to_list()
        if hasattr(held, "to_list")
        else held.to_dict()
        if hasattr(held, "to_dict")
        else held
    )
    interface = {}
    with suppress(TypeError):  # a group or a list of texts has none
        interface = interface_of(block, key).as_dict()

    def restore() -> None:
        block[key] = value
        if interface:
            interface_of(block, key).update(**interface)

    return restore
