"""What render returns."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from .engine.slices import Band
from .errors import GrainstoneError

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

    def __init__(
        self, bands: Iterable[Band], resolution: tuple[int, int], size: tuple[float, float]
    ) -> None:
        self.size = size
        self._arrays = {
            name: np.zeros((resolution[1], resolution[0], *channels), np.float32)
            for name, channels in _CHANNELS.items()
        }
        for band in bands:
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
