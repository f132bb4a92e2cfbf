"""Cuts an image into slices, so that memory stays small and no draw runs long."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from ..core.rasters import Band, Texels
from ..recipe.inputs import ShaderInputs
from . import context
from .canvas import Canvas, DrawOptions


class Slices:
    """Slices of one size, each with an apron of texels that only lend their height.

    Sizes and aprons are even: screen derivatives pair up the pixels, and an odd offset would
    pair them differently.
    """

    def __init__(
        self, resolution: tuple[int, int], options: DrawOptions, inputs: ShaderInputs
    ) -> None:
        self._resolution = resolution
        # A mask reads the slope of the height, and the normal then that of the result.
        self._apron = apron = max(options.apron, 4 if inputs.layers else 0)
        sides = zip(resolution, options.slice, strict=True)
        self._strides = [2 * math.ceil(n / math.ceil(n / most) / 2) for n, most in sides]
        self.size = (self._strides[0] + 2 * apron, self._strides[1] + 2 * apron)

    def bands(self, canvas: Canvas, draw: Callable[[int, int], None]) -> Iterator[Band]:
        """From the top down, as image files are stored.

        `draw` shades the canvas, and gets the image texel at the slice's lower left.
        """
        (width, height), (across, up), apron = self._resolution, self._strides, self._apron
        corners = [(x, y) for y in reversed(range(0, height, up)) for x in range(0, width, across)]
        with context.drawing():
            draw(-apron, corners[0][1] - apron)
        band: Texels = {}
        for count, (x, y) in enumerate(corners, 1):
            rows, columns = min(up, height - y), min(across, width - x)
            with context.drawing():
                maps = canvas.read((slice(apron, apron + rows), slice(apron, apron + columns)))
                # The next slice is drawn while this one is encoded.
                if count < len(corners):
                    draw(corners[count][0] - apron, corners[count][1] - apron)
            for name, texels in maps.items():
                if x == 0:
                    band[name] = np.empty((rows, width, *texels.shape[2:]), texels.dtype)
                _copy(texels, band[name][:, x : x + columns])
            yield Band(y, dict(band) if x + columns == width else {}, count / len(corners))


def _copy(source: np.ndarray, target: np.ndarray) -> None:
    """A channel at a time, as NumPy is several times slower over an axis of length three."""
    source, target = np.atleast_3d(source), np.atleast_3d(target)
    for channel in range(source.shape[2]):
        target[..., channel] = source[..., channel]
