"""Writes files so that they appear whole, all together, or not at all."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from . import scratch_folders
from .errors import GrainstoneError

_DEVICES = re.compile(r"(?i)con|prn|aux|nul|(com|lpt)\d")
_IN_USE = (32, 33)  # Windows' sharing and lock violations


def safe_name(text: str) -> str:
    """Only letters of any script, digits, - and _, so it is one file's name on every system."""
    name = re.sub(r"[\x00-,./:-@\[-^`{-\x9f\s]+", "_", text).strip("_-")
    name = name.encode(errors="ignore")[:100].decode(errors="ignore") or "material"
    return f"_{name}" if _DEVICES.fullmatch(name) else name


@contextmanager
def reporting(place: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if getattr(error, "winerror", None) in _IN_USE:
            raise GrainstoneError(
                f"{error.filename or place} is open in another program, such as a game engine or "
                "an image viewer. Close it there, or choose another name."
            ) from None
        raise GrainstoneError(
            f"Cannot write to {place}: {error.strerror or error}. Make room there, check its "
            "permissions, or choose another folder."
        ) from None


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A scratch folder inside `folder`, from which a move is a single step."""
    with reporting(folder):
        made = [path for path in (folder, *folder.parents) if not path.exists()]
        try:
            folder.mkdir(parents=True, exist_ok=True)
            scratch_folders.clear_abandoned(folder)
            with scratch_folders.held(folder) as scratch:
                yield scratch
        except BaseException:
            for path in made:
                with suppress(OSError):
                    path.rmdir()
            raise


def check_free(folder: Path, names: Iterable[str], overwrite: bool) -> None:
    for path in (folder / name for name in names):
        if path.is_dir():
            raise GrainstoneError(f"{path} is a folder. Choose another name.")
        if not overwrite and os.path.lexists(path):
            raise GrainstoneError(f"{path} exists. Ask to overwrite it, or choose another name.")
        if os.name == "nt" and path.exists():
            with reporting(folder):
                path.rename(path)  # fails while another program has it open


def publish(scratch: Path, names: Sequence[str], overwrite: bool) -> None:
    """Moves the files out of a staging folder, in order. A failure puts the old ones back."""
    folder, old = scratch.parent, scratch / "replaced"
    check_free(folder, names, overwrite)
    old.mkdir()
    with ExitStack() as undo:
        for name in names:
            if os.path.lexists(folder / name):
                (folder / name).replace(old / name)
                undo.callback((old / name).replace, folder / name)
            (scratch / name).replace(folder / name)
            undo.callback((folder / name).unlink)
        undo.pop_all()


def write(path: Path, data: bytes) -> None:
    """Replaces one small file."""
    check_free(path.parent, [path.name], overwrite=True)
    with staging(path.parent) as scratch:
        (scratch / path.name).write_bytes(data)
        (scratch / path.name).replace(path)
