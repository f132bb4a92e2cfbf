"""Turns the engine's bands into a PNG for each map that varies, and a value for each other."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from .. import srgb
from ..engine.slices import Band
from .png import PngWriter

COLOR_MAPS = ("color", "emission")

_FLAT = (128, 128, 255)


@dataclass(frozen=True)
class Encoded:
    pngs: dict[str, bytes]
    # Linear values: a constant map's own, or a varying map's mean.
    values: dict[str, list[float]]
    emission_strength: float


class _Stream:
    """One map. Nothing is compressed until it turns out to vary."""

    def __init__(self, top: np.ndarray) -> None:
        self._first_row = np.tile(top[-1, 0], (top.shape[1], 1))
        self._rows_alike = 0
        self._samples: list[np.ndarray] = []
        self.writer: PngWriter | None = None

    def add(self, texels: np.ndarray, must_vary: bool = False) -> None:
        self._samples.append(texels[::32, ::32].reshape(-1, texels.shape[2]).copy())
        if self.writer is None:
            if not must_vary and (texels == self._first_row).all():
                self._rows_alike += len(texels)
                return
            self.writer = PngWriter(*self._first_row.shape)
            if self._rows_alike:
                self.writer.add(np.tile(self._first_row, (self._rows_alike, 1, 1)))
        self.writer.add(texels[::-1])

    def mean(self) -> np.ndarray:
        return np.concatenate(self._samples).mean(axis=0) / 255


def encode(bands: Iterable[Band]) -> Encoded:
    streams: dict[str, _Stream] = {}

    def add(name: str, texels: np.ndarray) -> None:
        texels = np.atleast_3d(texels)
        # No socket value can stand for an even slope, as a normal socket is in world space.
        sloped = name == "normal" and tuple(texels[0, 0]) != _FLAT
        streams.setdefault(name, _Stream(texels)).add(texels, must_vary=sloped)

    glow = []
    for band in bands:
        for name, texels in band.texels.items():
            if name == "emission":
                glow.append(np.minimum(texels, np.finfo(np.float16).max).astype(np.float16))
            else:
                add(name, texels)
    # Emission can pass 1, so its image holds it relative to the brightest texel.
    strength = max((float(texels.max()) for texels in glow), default=0.0)
    for texels in glow if strength else []:
        add(
            "emission",
            np.rint(255 * srgb.from_linear(texels.astype(np.float32) / strength)).astype(np.uint8),
        )

    values = {
        name: (srgb.to_linear if name in COLOR_MAPS else _tidied)(stream.mean()).tolist()
        for name, stream in streams.items()
    }
    pngs = {name: stream.writer.finish() for name, stream in streams.items() if stream.writer}
    return Encoded(pngs, {"emission": [0.0, 0.0, 0.0]} | values, strength)


def _tidied(value: np.ndarray) -> np.ndarray:
    """0.5 for the byte 128, not 0.502."""
    rounded = value.round(2)
    return np.where(np.abs(rounded - value) <= 0.501 / 255, rounded, value)
