"""Hidden folders for work in progress, and telling an abandoned one from one in use.

The owner holds a lock on a file inside, which the system frees however the process ends.
"""

import os
import platform
import re
import shutil
import stat
import sys
import time
import uuid
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_PREFIX = ".grainstone-"
_NAME = re.compile(re.escape(_PREFIX) + r"[a-z0-9_]{8}")
# By machine, as not every network drive shows one machine the locks of another.
_LOCK = f".lock-{zlib.crc32(os.fsencode(platform.node())):08x}"
_PATIENCE = 24 * 3600  # seconds without a change, after which a folder needs no lock to judge it


@contextmanager
def held(parent: Path) -> Iterator[Path]:
    """A new folder, which is removed afterwards.

    Not tempfile's, whose files on Windows stay closed to other users after they move out.
    """
    while True:
        folder = parent / f"{_PREFIX}{uuid.uuid4().hex[:8]}"
        folder.mkdir()
        with ExitStack() as cleanup:
            cleanup.callback(shutil.rmtree, folder, onerror=_remove_read_only)
            # Until it is locked, another process may take it for abandoned.
            if _lock(folder / _LOCK, cleanup):
                yield folder
                return


def in_use(parent: Path) -> list[Path]:
    """Those whose owners are known to be running."""
    return [folder for folder in _all(parent) if any(map(_is_locked, folder.glob(".lock-*")))]


def clear_abandoned(parent: Path) -> None:
    for folder in _all(parent):
        with suppress(OSError):
            if not any(folder.iterdir()):
                folder.rmdir()
            elif _break_lock(folder / _LOCK) or _is_stale(folder):
                shutil.rmtree(folder)


def _remove_read_only(remove: Callable[..., object], path: str, error: object) -> None:
    """Windows refuses to delete such a file, which is how version control may keep a map."""
    if remove is os.unlink:
        with suppress(OSError):
            Path(path).chmod(stat.S_IWRITE)
            Path(path).unlink()


def _all(parent: Path) -> list[Path]:
    found = parent.glob(f"{_PREFIX}*")
    return [path for path in found if _NAME.fullmatch(path.name) and not path.is_symlink()]


def _lock(path: Path, cleanup: ExitStack) -> bool:
    """On Windows an open file cannot be renamed or removed, which is lock enough."""
    try:
        file = cleanup.enter_context(path.open("xb"))
    except FileNotFoundError:
        return False
    if sys.platform != "win32":
        with suppress(OSError):  # the drive has no locks, so the folder's age will tell
            fcntl.flock(file, fcntl.LOCK_EX)
    return path.exists()


@contextmanager
def _unlocked(path: Path) -> Iterator[None]:
    """Raises OSError unless nobody holds the lock."""
    if sys.platform == "win32":
        path.rename(path)
        yield
    else:
        with path.open("rb") as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
            yield


def _is_locked(path: Path) -> bool:
    try:
        with _unlocked(path):
            return False
    except OSError as error:
        return isinstance(error, PermissionError if sys.platform == "win32" else BlockingIOError)


def _break_lock(path: Path) -> bool:
    """Whether it was there, and its owner was not."""
    with suppress(OSError), _unlocked(path):
        path.unlink()
        return True
    return False


def _is_stale(folder: Path) -> bool:
    if any(map(_is_locked, folder.glob(".lock-*"))):
        return False
    changed = max(path.lstat().st_mtime for path in (folder, *folder.rglob("*")))
    return time.time() - changed > _PATIENCE
