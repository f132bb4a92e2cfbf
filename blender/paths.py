"""Paths as Blender's users write them."""

import os
from pathlib import Path

import bpy

from ..core import checks
from ..core.errors import GrainstoneError


def absolute(name: str, value: object) -> Path:
    """One that starts with // lies beside the .blend file."""
    if not isinstance(value, str | os.PathLike) or not os.fspath(value) or "\0" in str(value):
        raise checks.refusal(name, "a path", value)
    if isinstance(value, str) and value.startswith("//"):
        if not bpy.data.filepath:
            raise GrainstoneError(f"{value} lies beside the .blend file. Save that file first.")
        value = bpy.path.abspath(value)
    return Path(value).expanduser().absolute()
