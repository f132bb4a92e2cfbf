"""Turns the engine's bands into PNGs for each map that varies, and a value for each other."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from .. import srgb
from ..engine.slices import Band
from .png import PngWriter

COLOR_MAPS = ("color", "emission")

_FLAT = (128, 128, 255)
_ROWS = 256  # at a time, where whole maps are converted


@dataclass(frozen=True)
class Encoded:
    pngs: dict[str, dict[int, bytes]]  # by map, then by UDIM tile
    # Linear values: a constant map's own, or a varying map's mean.
    values: dict[str, list[float]]
    emission_strength: float
    height_range: tuple[float, float]  # the metres that black and white stand for


class _Stream:
    """One tile of one map. Nothing is compressed until it turns out to vary."""

    def __init__(self, top: np.ndarray) -> None:
        self.first_row = np.tile(top[-1, 0], (top.shape[1], 1))
        self.samples: list[np.ndarray] = []
        self.writer: PngWriter | None = None
        self._rows_alike = 0

    def add(self, texels: np.ndarray) -> None:
        self.samples.append(texels[::32, ::32].reshape(-1, texels.shape[2]).copy())
        if self.writer is None and (texels == self.first_row).all():
            self._rows_alike += len(texels)
        else:
            self.started().add(texels[::-1])

    def started(self) -> PngWriter:
        if self.writer is None:
            width, channels = self.first_row.shape
            self.writer = PngWriter(width, channels, 8 * self.first_row.itemsize)
            for row in range(0, self._rows_alike, _ROWS):
                rows = min(_ROWS, self._rows_alike - row)
                self.writer.add(np.tile(self.first_row, (rows, 1, 1)))
        return self.writer


class Encoder:
    """Emission and height are stored relative to their extremes, so they wait for the last band."""

    def __init__(self) -> None:
        self._streams: dict[str, dict[int, _Stream]] = {}
        self._held: dict[str, list[tuple[int, np.ndarray]]] = {"emission": [], "height": []}

    def add(self, band: Band) -> None:
        for name, texels in band.texels.items():
            if name == "emission":
                texels = np.minimum(texels, np.finfo(np.float16).max).astype(np.float16)
            if name in self._held:
                self._held[name].append((band.tile, texels))
            else:
                self._write(name, band.tile, texels)

    def extremes(self, name: str) -> tuple[float, float]:
        held = [texels for _, texels in self._held[name]] or [np.zeros(1)]
        return min(float(t.min()) for t in held), max(float(t.max()) for t in held)

    def finish(self) -> Encoded:
        strength, (low, high) = self.extremes("emission")[1], self.extremes("height")
        for tile, texels in self._drained("emission") if strength else []:
            relative = srgb.from_linear(texels.astype(np.float32) / strength)
            self._write("emission", tile, np.rint(255 * relative).astype(np.uint8))
        for tile, texels in self._drained("height") if high > low else []:
            self._write("height", tile, np.rint((texels - low) / (high - low) * 65535).astype("u2"))
        values, pngs = {"emission": [0.0, 0.0, 0.0]}, {}
        for name, streams in self._streams.items():
            samples = np.concatenate([s for stream in streams.values() for s in stream.samples])
            mean = samples.mean(axis=0) / np.iinfo(samples.dtype).max
            values[name] = (srgb.to_linear if name in COLOR_MAPS else _tidied)(mean).tolist()
            # No socket value can stand for an even slope, as a normal socket is in world space.
            usual = _FLAT if name == "normal" else samples[0]
            if any(s.writer or (s.first_row[0] != usual).any() for s in streams.values()):
                pngs[name] = {tile: stream.started().finish() for tile, stream in streams.items()}
        return Encoded(pngs, values, strength, (low, high))

    def _write(self, name: str, tile: int, texels: np.ndarray) -> None:
        texels, streams = np.atleast_3d(texels), self._streams.setdefault(name, {})
        if tile not in streams:
            streams[tile] = _Stream(texels)
        streams[tile].add(texels)

    def _drained(self, name: str) -> Iterator[tuple[int, np.ndarray]]:
        while self._held[name]:
            yield self._held[name].pop(0)


def _tidied(value: np.ndarray) -> np.ndarray:
    """0.5 for the byte 128, not 0.502."""
    rounded = value.round(2)
    return np.where(np.abs(rounded - value) <= 0.501 / 255, rounded, value)
