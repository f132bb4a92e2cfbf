"""The grain that a bake's texels are too large for, as a small tile, and which way it runs."""

import dataclasses
import math
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..core import srgb
from ..core.rasters import Band
from ..recipe.inputs import ShaderInputs
from . import tile
from .canvas import DrawOptions
from .places import Tile

SPAN = 48  # of the bake's texels, along a side of the tile
_BLOCK = 8  # of them, which share one direction

_SIDE, _OVERLAP = 480, 60  # the tile's own pixels
_SURVEY = 320  # texels
_LONGEST_WAVE = 5  # texels. The bake itself holds the longer ones
_DIRECTED = 0.25  # from 0 for specks to 1 for straight lines


@dataclasses.dataclass(frozen=True)
class Grain:
    texels: np.ndarray  # the normal's slopes in x and y, and the color's gain less 1
    angle: float | None  # across its lines, if it has any


def grain_of(inputs: ShaderInputs, texel: float) -> Grain:
    inputs, texel = dataclasses.replace(inputs.bare, period=None), texel / inputs.scale
    texels = _lost(inputs, _plain_spot(inputs, texel), texel)
    # A patch that stood out would show each time that the tile repeats.
    energies = _blurred(np.square(texels), 8).clip(1e-12)
    texels *= np.sqrt(np.minimum(np.median(energies, axis=(0, 1)) / energies, 1))
    most = 3.5 * texels.std(axis=(0, 1))
    texels = texels.clip(-most, most)
    leanings = _leanings(texels[..., 2])
    is_directed = abs(leanings.sum()) > _DIRECTED * np.abs(leanings).sum()
    angle = float(np.angle(leanings.sum())) / 2 if is_directed else None
    return Grain(texels - texels.mean(axis=(0, 1)), angle)


class Flow:
    """Which way the lines of a bake's color run, which may differ from piece to piece."""

    def __init__(self, resolution: tuple[int, int]) -> None:
        self._shape = [math.ceil(side / _BLOCK) for side in resolution[::-1]]
        self._sums: dict[int, np.ndarray] = {}

    def noting(self, bands: Iterable[Band]) -> Iterator[Band]:
        for band in bands:
            if band.texels and min(band.texels["color"].shape[:2]) > 1:
                leanings = _leanings(band.texels["color"][..., 1].astype(np.float32))
                blocks = (band.row + np.arange(len(leanings))) // _BLOCK
                across = np.add.reduceat(leanings, np.arange(0, leanings.shape[1], _BLOCK), axis=1)
                if band.tile not in self._sums:
                    self._sums[band.tile] = np.zeros(self._shape, np.complex64)
                np.add.at(self._sums[band.tile], blocks, across)
            yield band

    def turns(self, angle: float) -> dict[int, np.ndarray]:
        """By UDIM tile: the half turns from lines across that angle to the bake's, rounded."""
        found = {}
        for number, sums in self._sums.items():
            for axis in 0, 1, 0, 1:
                sums = sums + np.roll(sums, 1, axis) + np.roll(sums, -1, axis)
            found[number] = (np.rint(np.angle(sums) / (2 * np.pi) * 12) / 12 - angle / np.pi) % 1
        return found


def _leanings(values: np.ndarray) -> np.ndarray:
    """Each slope with its angle doubled, so that opposite ones agree. Steep ones gain little."""
    up, across = np.gradient(values)
    slopes = across + np.complex64(1j) * up
    return slopes * slopes / (np.abs(slopes) + np.float32(1e-9)) ** 1.5


def _plain_spot(inputs: ShaderInputs, texel: float) -> tuple[float, float, float]:
    """The corner of a patch with no joint or vein in it."""
    survey = _measures(inputs, Tile((_SURVEY,) * 2, (_SURVEY * texel,) * 2, (0.0, 0.0, 0.0)))
    faults = ((survey / (survey.std(axis=(0, 1)) + 1e-3)) ** 4).sum(axis=2)
    for axis in 0, 1:
        faults = sliding_window_view(faults, SPAN * (_SIDE + _OVERLAP) // _SIDE, axis).sum(axis=2)
    y, x = np.divmod(faults.argmin(), len(faults))
    return float(x * texel), float(y * texel), 0.0


def _lost(inputs: ShaderInputs, origin: tuple[float, float, float], texel: float) -> np.ndarray:
    """What a fine drawing has beyond the bake's, made seamless."""
    drawn = _SIDE + _OVERLAP
    sharp = Tile((drawn, drawn), (texel * SPAN * drawn / _SIDE,) * 2, origin)
    # Some features fade with a larger pixel, and others only blur.
    fine, faded = (
        _joined(_measures(inputs, each))
        for each in (sharp, dataclasses.replace(sharp, pixel=texel))
    )
    lost = fine - _blurred(faded, 2)
    return lost - _blurred(lost, _LONGEST_WAVE)


def _blurred(values: np.ndarray, texels: float) -> np.ndarray:
    """It fades the waves that are shorter than so many of the bake's texels."""
    waves = np.hypot(np.fft.fftfreq(_SIDE)[:, None], np.fft.rfftfreq(_SIDE)) * _SIDE / SPAN
    kept = np.exp(-np.square(waves * texels))[..., None]
    return np.fft.irfft2(np.fft.rfft2(values, axes=(0, 1)) * kept, axes=(0, 1))


def _measures(inputs: ShaderInputs, sample: Tile) -> np.ndarray:
    bands = [b.texels for b in tile.draw(inputs, sample, DrawOptions(encoded=False)) if b.texels]
    color, normal = (np.concatenate([b[name] for b in bands[::-1]]) for name in ("color", "normal"))
    light = color @ srgb.LUMINANCE
    both = np.dstack(
        [normal[..., :2] / np.maximum(normal[..., 2:], 0.3), light / (light.mean() + 1e-3)]
    )
    return both - both.mean(axis=(0, 1))


def _joined(values: np.ndarray) -> np.ndarray:
    """Fades its far sides into its near ones, keeping the contrast."""
    turn = (np.arange(_OVERLAP)[:, None, None] + 0.5) * np.pi / 2 / _OVERLAP
    for _ in range(2):
        start = values[:_OVERLAP] * np.sin(turn) + values[-_OVERLAP:] * np.cos(turn)
        values = np.concatenate([start, values[_OVERLAP:-_OVERLAP]]).swapaxes(0, 1)
    return values
