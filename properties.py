"""Writes custom properties so that a failure can take them back."""

from contextlib import ExitStack
from typing import Any


def set_property(block: Any, key: str, value: str, undo: ExitStack) -> None:
    if key in block:
        undo.callback(block.__setitem__, key, block[key])
    else:
        undo.callback(block.pop, key)
    block[key] = value
