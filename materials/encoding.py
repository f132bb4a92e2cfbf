"""Turns the engine's bands into PNGs for each map that varies, and a value for each other."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import srgb
from ..engine.slices import Band
from ..formats import png
from ..formats.spill import Spill
from ..steps import Steps

COLOR_MAPS = ("color", "emission")

_FLAT = (128, 128, 255)
_ROWS = 256  # at a time, where an even image is written

# Takes a map's name, a UDIM tile or a frame, and its PNG. Returns what to keep of it.
Store = Callable[[str, int, bytes], Any]


@dataclass(frozen=True)
class Encoded:
    pngs: dict[str, dict[int, Any]]  # by map, then by UDIM tile or frame
    # Linear values: a constant map's own, or a varying map's mean.
    values: dict[str, list[float]]
    emission_strength: float
    height_range: tuple[float, float]  # the metres that black and white stand for


class _Stream:
    """One image of one map. Nothing is compressed until it turns out to vary."""

    def __init__(self, top: np.ndarray, height: int) -> None:
        self.first_row = np.tile(top[-1, 0], (top.shape[1], 1))
        self.sum, self.count = np.zeros(top.shape[2]), 0
        self.varies = False
        self._height, self._rows_alike = height, 0
        self._file = io.BytesIO()
        self._writer: png.PngWriter | None = None

    def add(self, texels: np.ndarray) -> None:
        samples = texels[::32, ::32].reshape(-1, texels.shape[2])
        self.sum, self.count = self.sum + samples.sum(axis=0), self.count + len(samples)
        self.varies = self.varies or bool((texels != self.first_row).any())
        if self.varies:
            self._started().add(texels[::-1])
        else:
            self._rows_alike += len(texels)

    def finish(self) -> bytes:
        self._started().finish()
        self._writer = None
        with self._file:
            return self._file.getvalue()

    def _started(self) -> png.PngWriter:
        if self._writer is None:
            width, channels = self.first_row.shape
            bits = 8 * self.first_row.itemsize
            self._writer = png.PngWriter(self._file, (width, self._height), channels, bits)
            for row in range(0, self._rows_alike, _ROWS):
                rows = min(_ROWS, self._rows_alike - row)
                self._writer.add(np.tile(self.first_row, (rows, 1, 1)))
        return self._writer


class _Encoder:
    """Emission and height are stored relative to their extremes, so they wait for the last band."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._streams: dict[str, dict[int, _Stream]] = {}
        self._pngs: dict[str, dict[int, Any]] = {}
        self._held = {"emission": Spill(), "height": Spill()}

    def add(self, band: Band) -> None:
        for name, texels in band.texels.items():
            if name in self._held:
                self._held[name].add((band.tile, band.row), texels)
            else:
                self._write(name, band.tile, band.row, texels)

    def finish(self, even_too: bool) -> Steps[Encoded]:
        strength, (low, high) = self._held["emission"].extremes[1], self._held["height"].extremes
        for name, bits, span in (("emission", 8, (0.0, strength)), ("height", 16, (low, high))):
            is_needed = even_too or span[1] > span[0]
            for (number, row), texels in self._held[name].relative(*span) if is_needed else []:
                self._write(name, number, row, png.quantized(texels, bits, name in COLOR_MAPS))
                yield 1.0
        values = {"emission": [0.0, 0.0, 0.0]}
        for name, streams in self._streams.items():
            every, first = streams.values(), next(iter(streams.values())).first_row[0]
            mean = (
                np.sum([s.sum for s in every], axis=0)
                / sum(s.count for s in every)
                / np.iinfo(first.dtype).max
            )
            values[name] = (srgb.to_linear if name in COLOR_MAPS else _tidied)(mean).tolist()
            # No socket value can stand for an even slope, as a normal socket is in world space.
            usual = _FLAT if name == "normal" else first
            if even_too or any(s.varies or (s.first_row[0] != usual).any() for s in every):
                for number in [number for number, stream in streams.items() if not stream.varies]:
                    self._keep(name, number)
        return Encoded(self._pngs, values, strength, (low, high))

    def close(self) -> None:
        for spill in self._held.values():
            spill.close()

    def _write(self, name: str, number: int, row: int, texels: np.ndarray) -> None:
        texels, streams = np.atleast_3d(texels), self._streams.setdefault(name, {})
        if number not in streams:
            streams[number] = _Stream(texels, row + len(texels))
        streams[number].add(texels)
        if row == 0 and streams[number].varies:
            self._keep(name, number)

    def _keep(self, name: str, number: int) -> None:
        data = self._streams[name][number].finish()
        self._pngs.setdefault(name, {})[number] = self._store(name, number, data)


def encode(
    bands: Iterable[Band], store: Store = lambda name, number, data: data, even_too: bool = False
) -> Steps[Encoded]:
    """With `even_too`, a map that does not vary gets its PNG as well."""
    encoder = _Encoder(store)
    try:
        for band in bands:
            encoder.add(band)
            yield band.done
        return (yield from encoder.finish(even_too))
    finally:
        encoder.close()


def _tidied(value: np.ndarray) -> np.ndarray:
    """0.5 for the byte 128, not 0.502."""
    rounded = value.round(2)
    return np.where(np.abs(rounded - value) <= 0.501 / 255, rounded, value)
