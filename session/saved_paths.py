"""Keeps the paths of followed GLSL files relative to whichever .blend file is written."""

from contextlib import ExitStack

import bpy
from bpy.app.handlers import persistent

from ..materials import followed_files


def add(undo: ExitStack) -> None:
    for event, handler in (
        ("save_pre", _before_save),
        ("save_post", _after_save),
        ("save_post_fail", _after_save),
    ):
        handlers = getattr(bpy.app.handlers, event)
        handlers.append(handler)
        undo.callback(handlers.remove, handler)


@persistent
def _before_save(destination: str, *_: object) -> None:
    followed_files.rebase_all(destination)


@persistent
def _after_save(*_: object) -> None:
    """After Save Copy or a failure, the open file is still where it was."""
    followed_files.rebase_all(bpy.data.filepath)
