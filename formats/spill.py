"""Holds a map whose files must wait until its extremes are known, on disk once it is large."""

import math
import tempfile
from collections.abc import Iterator
from typing import Any

import numpy as np

_IN_MEMORY = 2**27


class Spill:
    def __init__(self, folder: Any = None) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY, dir=folder)  # noqa: SIM115
        self._pieces: list[tuple[Any, tuple[int, ...]]] = []
        self._low, self._high = math.inf, -math.inf

    @property
    def extremes(self) -> tuple[float, float]:
        return (self._low, self._high) if self._pieces else (0.0, 0.0)

    def add(self, label: Any, texels: np.ndarray) -> None:
        self._low = min(self._low, float(texels.min()))
        self._high = max(self._high, float(texels.max()))
        self._pieces.append((label, texels.shape))
        self._file.write(np.ascontiguousarray(texels, np.float32).data)

    def relative(self, low: float, high: float) -> Iterator[tuple[Any, np.ndarray]]:
        """Each label and its texels, with `low` as 0 and `high` as 1."""
        self._file.seek(0)
        for label, shape in self._pieces:
            texels = np.frombuffer(self._file.read(4 * math.prod(shape)), np.float32)
            yield label, (texels.reshape(shape) - low) / np.float32(high - low or 1)

    def close(self) -> None:
        self._file.close()
