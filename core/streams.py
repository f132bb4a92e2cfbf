"""Redirects the process's own output streams, which Blender and drivers write to."""

import ctypes
import io
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from pathlib import Path
from typing import TextIO

_REDIRECTS = {1: redirect_stdout, 2: redirect_stderr}


def make_printable() -> None:
    """For a command: both of Python's streams exist from here on, and take any text as UTF-8.

    On Windows a pipe would get the system's code page, and a program with no console has none.
    """
    open_missing()
    sys.stdout, sys.stderr = sys.stdout or _writer(1), sys.stderr or _writer(2)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


@contextmanager
def sent_to(target: int, *streams: int) -> Iterator[None]:
    """All are file descriptors."""
    open_missing()
    _flush()
    with ExitStack() as undo:
        for stream in streams:
            undo.callback(os.close, original := os.dup(stream))
            os.dup2(target, stream)
            undo.callback(os.dup2, original, stream)
            # Python's stream for a Windows console fails once its descriptor is anything else.
            undo.enter_context(_REDIRECTS[stream](_writer(stream)))
        undo.callback(_flush)
        yield


@contextmanager
def silenced() -> Iterator[None]:
    """Drops what is printed, but not errors."""
    with Path(os.devnull).open("wb") as void, sent_to(void.fileno(), 1):
        yield


def _writer(stream: int) -> TextIO:
    """It is never closed, as a logger that was made meanwhile may keep it."""
    raw = io.FileIO(stream, "w", closefd=False)
    return io.TextIOWrapper(raw, "utf-8", "backslashreplace", write_through=True)


def open_missing() -> None:
    """A standard descriptor may be closed, or on Windows have no handle. It gets the void."""
    for stream in range(3):
        try:
            os.fstat(stream)
        except OSError:
            with suppress(OSError):
                os.close(stream)
            # Either takes the lowest free descriptor, which is this one.
            if sys.platform == "win32":
                _reopen_c_stream(stream)
            else:
                os.open(os.devnull, os.O_RDWR)


def _reopen_c_stream(stream: int) -> None:
    """Without a console it has no descriptor, and Blender's OBJ importer aborts as it prints."""
    runtime = ctypes.CDLL("ucrtbase")
    standard = runtime["__acrt_iob_func"]
    standard.restype = ctypes.c_void_p
    runtime.freopen(b"NUL", b"w" if stream else b"r", ctypes.c_void_p(standard(stream)))


def _flush() -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        with suppress(OSError, ValueError):  # closed, at either end
            stream.flush()
    ctypes.CDLL("ucrtbase" if sys.platform == "win32" else None).fflush(None)
