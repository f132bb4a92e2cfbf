"""The path of the GLSL file that a material follows, which is stored relative to the .blend."""

import os
from pathlib import Path, PureWindowsPath

import bpy
from bpy.types import Material

from ..core import caches
from ..core.caches import Until

KEY = "grainstone_file"

# What each material's stored paths have meant. During a save, and once an undo has gone back past
# Save As, they start from another folder than the open file's.
_meant: dict[tuple[int, str], str] = {}


def absolute(material: Material) -> str | None:
    """The file need not exist."""
    if (stored := material.get(KEY)) is None:
        return None
    if meant := _meant.get((material.session_uid, str(stored))):
        return meant
    if not (path := str(stored)).startswith("//"):
        return os.path.normpath(path)
    return os.path.normpath(bpy.path.abspath(path.replace("\\", "/"), library=material.library))


def store(material: Material, path: str, blend_file: str) -> None:
    """`path` is absolute, and stays so only while there is no .blend file."""
    stored = _relative(path, blend_file) if blend_file else path
    _meant[material.session_uid, stored] = path
    if material.get(KEY) != stored:
        material[KEY] = stored


def rebase_all(blend_file: str) -> None:
    """Makes every path start from this .blend file."""
    for material in bpy.data.materials:
        if not material.library and (path := absolute(material)):
            _meant[material.session_uid, str(material[KEY])] = path
            store(material, path, blend_file)


def _relative(path: str, blend_file: str) -> str:
    """No relative path leads to another drive or system, so of those only the name is kept."""
    file, start = Path(path), Path(blend_file).absolute().parent
    if not file.is_absolute() or file.drive.casefold() != start.drive.casefold():
        return f"//{PureWindowsPath(path).name}"
    return f"//{Path(os.path.relpath(file, start)).as_posix()}"


@caches.kept(Until.FILE_CLOSES)
def _forget() -> None:
    _meant.clear()
