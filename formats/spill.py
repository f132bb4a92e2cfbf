"""Holds a map whose files must wait until its extremes are known, on disk once it is large."""

import math
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

_Label = tuple[int, int]  # a tile, and a row in it

_IN_MEMORY = 2**27


class Spill:
    def __init__(self, folder: Path | None = None) -> None:
        place = str(folder) if folder else None
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY, dir=place)  # noqa: SIM115
        self._pieces: list[tuple[_Label, tuple[int, ...], np.dtype]] = []
        self._low, self._high = math.inf, -math.inf

    @property
    def extremes(self) -> tuple[float, float]:
        return (self._low, self._high) if self._pieces else (0.0, 0.0)

    def add(self, label: _Label, texels: np.ndarray) -> None:
        self._low = min(self._low, float(texels.min()))
        self._high = max(self._high, float(texels.max()))
        kind = np.dtype(np.uint8 if texels.dtype == np.uint8 else np.float32)
        self._pieces.append((label, texels.shape, kind))
        self._file.write(np.ascontiguousarray(texels, kind).data)

    def read(self, span: tuple[float, float] | None) -> Iterator[tuple[_Label, np.ndarray]]:
        """Each label and its texels. The ends of a span become 0 and 1."""
        self._file.seek(0)
        for label, shape, kind in self._pieces:
            data = self._file.read(kind.itemsize * math.prod(shape))
            texels = np.frombuffer(data, kind).reshape(shape)
            yield label, (texels - span[0]) / np.float32(span[1] - span[0] or 1) if span else texels

    def close(self) -> None:
        self._file.close()
