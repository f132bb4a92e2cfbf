"""Redirects the process's own output streams, which Blender and drivers write to."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def sent_to(target: int, *streams: int) -> Iterator[None]:
    """All are file descriptors."""
    _flush()
    saved = {stream: os.dup(stream) for stream in streams}
    try:
        for stream in saved:
            os.dup2(target, stream)
        yield
    finally:
        _flush()
        for stream, original in saved.items():
            os.dup2(original, stream)
            os.close(original)


@contextmanager
def silenced() -> Iterator[None]:
    """Drops what is printed, but not errors."""
    with Path(os.devnull).open("wb") as void, sent_to(void.fileno(), 1):
        yield


def _flush() -> None:
    sys.stdout.flush()
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
