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
        self._pieces: list[tuple[_Label, tuple[int, ...]]] = []
        self._low, self._high = math.inf, -math.inf

    @property
    def extremes(self) -> tuple[float, float]:
        return (self._low, self._high) if self._pieces else (0.0, 0.0)

    def add(self, label: _Label, texels: np.ndarray) -> None:
        self._low = min(self._low, float(texels.min()))
        self._high = max(self._high, float(texels.max()))
        self._pieces.append((label, texels.shape))
        self._file.write(np.ascontiguousarray(texels, np.float32).data)

    def relative(self, low: float, high: float) -> Iterator[tuple[_Label, np.ndarray]]:
        """Each label and its texels, with `low` as 0 and `high` as 1."""
        self._file.seek(0)
        for label, shape in self._pieces:
            texels = np.frombuffer(self._file.read(4 * math.prod(shape)), np.float32)
            yield label, (texels.reshape(shape) - low) / np.float32(high - low or 1)

    def close(self) -> None:
        self._file.close()
