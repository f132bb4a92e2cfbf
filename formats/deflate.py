"""Compresses pieces of a file side by side, and hands them on in order."""

import os
import zlib
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

import numpy as np

_THREADS = min(os.cpu_count() or 1, 8)
_MOST_WAITING = 8


def compressed(data: np.ndarray, is_piece: bool = False) -> bytes:
    """A zlib stream, or a bare piece that others can follow. Only runs are looked for."""
    bits = -zlib.MAX_WBITS if is_piece else zlib.MAX_WBITS
    deflate = zlib.compressobj(level=1, wbits=bits, memLevel=9, strategy=zlib.Z_RLE)
    return deflate.compress(data.data) + deflate.flush(
        zlib.Z_SYNC_FLUSH if is_piece else zlib.Z_FINISH
    )


class Line:
    """Its threads end with it."""

    def __init__(self, take: Callable[[bytes], object]) -> None:
        self._take, self._pool = take, ThreadPoolExecutor(_THREADS)
        self._waiting: deque[Future[bytes]] = deque()

    def add(self, job: Callable[[], bytes]) -> None:
        self._waiting.append(self._pool.submit(job))
        while len(self._waiting) > _MOST_WAITING:
            self._take(self._waiting.popleft().result())

    def finish(self) -> None:
        self._pool.shutdown()
        while self._waiting:
            self._take(self._waiting.popleft().result())
