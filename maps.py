"""What render returns."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from .engine.canvas import Wanted
from .errors import GrainstoneError
from .swatch import Swatch

MAX_PIXELS = 8192 * 8192  # the maps take 56 bytes a pixel

_CHANNELS = {
    "color": (3,),
    "roughness": (),
    "metallic": (),
    "height": (),
    "normal": (3,),
    "occlusion": (),
    "emission": (3,),
    "alpha": (),
}


class UnknownMapError(GrainstoneError, KeyError):
    """Also a KeyError, so that `in` and `get` work as on any mapping."""


class Maps(Mapping[str, np.ndarray]):
    """Float32 arrays by name, with row 0 at the bottom. `size` is in metres."""

    def __init__(self, swatch: Swatch) -> None:
        self.swatch, resolution = swatch, swatch.resolution
        if math.prod(resolution) > MAX_PIXELS:
            raise GrainstoneError(
                f"{resolution[0]} x {resolution[1]} is over render's limit of {MAX_PIXELS:,} "
                "pixels. Pass the recipe to export, which holds no whole map."
            )
        look, self.size = swatch.fitted()
        self._arrays = {
            name: np.zeros((resolution[1], resolution[0], *channels), np.float32)
            for name, channels in _CHANNELS.items()
        }
        for band in swatch.draw(look, Wanted(encoded=False, height=True, occlusion=True)):
            for name, texels in band.texels.items():
                self._arrays[name][band.row : band.row + len(texels)] = texels

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._arrays:
            raise UnknownMapError(f"Unknown map {name!r}. Choose from: {', '.join(self)}.")
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)
