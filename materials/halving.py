"""Stores a map at half its size, where it is so smooth that nobody could tell."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

import numpy as np

from ..core.rasters import Band
from ..core.tasks import Steps
from . import encoding
from .encoding import Encoded

# In 255ths: the root mean square by which a texel may differ from its neighbours' mean.
_UNSEEN = {"normal": 0.6, "roughness": 1.6, "metallic": 1.6, "coat": 1.6, "coat_roughness": 1.6}
_SHARP, _MOST_SHARP = 12, 1e-3  # a difference that makes a line or a speck, and the share of those
_LEAST_PIXELS = 1024**2
_STRIDE = 16  # rows between those that are judged


class Halving:
    """It lets a map go at the first band that has detail, and so costs most maps nothing."""

    def __init__(self, names: Collection[str], resolution: tuple[int, int]) -> None:
        width, height = resolution
        is_worth = width * height >= _LEAST_PIXELS and width % 2 == height % 2 == 0
        self._halves: dict[str, list[Band]] = {n: [] for n in names if n in _UNSEEN and is_worth}

    def noting(self, bands: Iterable[Band]) -> Iterator[Band]:
        for band in bands:
            for name in list(self._halves) if band.texels else ():
                if _is_smooth(texels := band.texels[name], _UNSEEN[name]):
                    self._halves[name].append(
                        Band(band.row // 2, {name: _halved(texels)}, 1.0, band.tile)
                    )
                else:
                    del self._halves[name]
            yield band

    def applied(self, encoded: Encoded[bytes]) -> Steps[Encoded[bytes]]:
        pngs = dict(encoded.pngs)
        for name in self._halves.keys() & pngs.keys():
            pngs |= (yield from encoding.to_pack(self._halves[name], [name], [name])).pngs
        return replace(encoded, pngs=pngs)


def doubled(texels: np.ndarray) -> np.ndarray:
    """As linear filtering shows it."""
    for _ in range(2):
        wide = texels.repeat(2, axis=0)
        padded = np.concatenate([wide[:1], wide, wide[-1:]])
        texels = (0.5 * wide + 0.25 * (padded[:-2] + padded[2:])).swapaxes(0, 1)
    return texels


def _is_smooth(texels: np.ndarray, unseen: float) -> bool:
    if len(texels) < 3:
        return True
    below, rows, above = (
        texels[n : len(texels) - 2 + n : _STRIDE].astype(np.float32) for n in range(3)
    )
    errors = np.abs(rows[:, 1:-1] - (rows[:, :-2] + rows[:, 2:] + (below + above)[:, 1:-1]) / 4)
    return bool(np.square(errors).mean() <= unseen**2 and (errors > _SHARP).mean() <= _MOST_SHARP)


def _halved(texels: np.ndarray) -> np.ndarray:
    sums = texels[::2].astype(np.uint16) + texels[1::2]
    sums = sums[:, ::2] + sums[:, 1::2]
    # Ties go to the even number, so that the mean stays.
    return ((sums + 1 + (sums >> 2 & 1)) >> 2).astype(np.uint8)
