"""Cuts an image into slices, so that memory stays small and no draw runs long."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from . import context
from .canvas import Texels, Wanted

FIRST_TILE = 1001


@dataclass(frozen=True)
class Band:
    """Whole rows of every map, from `row` upwards. One with no texels only tells the progress."""

    row: int
    texels: Texels
    done: float  # the share of the work
    tile: int = FIRST_TILE  # its UDIM number


class Slices:
    """Slices of one size, each with an apron of texels that only lend their height.

    Sizes and aprons are even: screen derivatives pair up the pixels, and an odd offset would
    pair them differently.
    """

    def __init__(self, resolution: tuple[int, int], wanted: Wanted) -> None:
        self._resolution = resolution
        self._apron = apron = wanted.apron
        self._strides = [2 * math.ceil(n / math.ceil(n / wanted.slice) / 2) for n in resolution]
        self.size = (self._strides[0] + 2 * apron, self._strides[1] + 2 * apron)

    def bands(self, draw: Callable[[int, int, tuple[slice, slice]], Texels]) -> Iterator[Band]:
        """From the top down, as image files are stored.

        `draw` gets the image texel at the slice's lower left, and the part of it to return.
        """
        (width, height), (across, up), apron = self._resolution, self._strides, self._apron
        drawn = 0
        for y in reversed(range(0, height, up)):
            rows = min(up, height - y)
            band: Texels = {}
            for x in range(0, width, across):
                columns = min(across, width - x)
                core = (slice(apron, apron + rows), slice(apron, apron + columns))
                with context.drawing():
                    maps = draw(x - apron, y - apron, core)
                for name, texels in maps.items():
                    if name not in band:
                        band[name] = np.empty((rows, width, *texels.shape[2:]), texels.dtype)
                    _copy(texels, band[name][:, x : x + columns])
                drawn += rows * columns
                yield Band(y, {}, drawn / (width * height))
            yield Band(y, band, drawn / (width * height))


def _copy(source: np.ndarray, target: np.ndarray) -> None:
    """A channel at a time, as NumPy is several times slower over an axis of length three."""
    source, target = np.atleast_3d(source), np.atleast_3d(target)
    for channel in range(source.shape[2]):
        target[..., channel] = source[..., channel]
