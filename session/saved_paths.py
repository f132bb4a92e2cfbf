"""Keeps the paths of followed GLSL files relative to whichever .blend file is written."""

import bpy
from bpy.app.handlers import persistent

from ..materials import followed_files


@persistent
def before_save(destination: str, *_: object) -> None:
    followed_files.rebase_all(destination)


@persistent
def after_save(*_: object) -> None:
    """After Save Copy or a failure, the open file is still where it was."""
    followed_files.rebase_all(bpy.data.filepath)
