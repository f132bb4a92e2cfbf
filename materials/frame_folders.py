"""The folders of baked frames beside the .blend file: listing them, and removing those asked."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import bpy

from ..blender import paths
from ..core import checks, files
from ..core.caches import cached
from ..core.errors import GrainstoneError

ROOT = "//grainstone"

_FOLDER = re.compile(r".+-[0-9a-f]{10}")
_FRAME = re.compile(r"[a-z_]+_\d{4}\.png")


@dataclass(frozen=True)
class FrameFolder:
    path: Path
    size: int  # of its frames, in bytes
    is_in_use: bool  # by the open file. Any other file may use it too


def listed() -> list[FrameFolder]:
    """The oldest first."""
    if not bpy.data.filepath:
        return []
    found = []
    for path in paths.absolute("The folder", ROOT).glob("*-*"):
        with suppress(OSError):
            if _FOLDER.fullmatch(path.name) and not path.is_symlink():
                changed = path.stat().st_mtime_ns
                found.append((changed, path, _size(path, changed)))
    used = _in_use() if found else set()
    return [
        FrameFolder(path, size, path.name.casefold() in used)
        for _, path, size in sorted(found)
        if size
    ]


def remove(folders: object) -> None:
    """All are checked first. A file that is no frame stays, and so then does its folder."""
    asked = folders if isinstance(folders, Iterable) and not isinstance(folders, str) else [folders]
    known = {folder.path.resolve(): folder for folder in listed()}
    for path in dict.fromkeys([_removable(each, known) for each in asked]):
        with files.reporting(path):
            for frame in _frames_in(path):
                frame.unlink()
            if not any(path.iterdir()):
                path.rmdir()


def _removable(asked: object, known: dict[Path, FrameFolder]) -> Path:
    path = asked.path if isinstance(asked, FrameFolder) else paths.absolute("Each folder", asked)
    if (folder := known.get(path.resolve())) is None:
        raise checks.refusal("Each folder", "one that frame_folders() lists", str(path))
    if folder.is_in_use:
        raise GrainstoneError(f"This file shows the frames in {path}. Make its material still.")
    return folder.path


def _in_use() -> set[str]:
    """By name alone, which is a digest of the frames, so no spelling of a path hides a use."""
    shown = (image.filepath_raw.replace("\\", "/") for image in bpy.data.images)
    return {Path(path).parent.name.casefold() for path in shown}


def _frames_in(folder: Path) -> list[Path]:
    with os.scandir(folder) as entries:
        return [Path(entry) for entry in entries if _FRAME.fullmatch(entry.name)]


@cached(1024)
def _size(folder: Path, changed: int) -> int:
    """Kept for as long as the folder is unchanged, since a panel asks at every redraw."""
    return sum(frame.stat().st_size for frame in _frames_in(folder))
