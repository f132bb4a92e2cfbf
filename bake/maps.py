"""What render returns."""

from collections.abc import Iterator, Mapping

import numpy as np

from ..core.channels import CHANNELS, OF_TILE
from ..core.errors import GrainstoneError
from ..core.rasters import Texels
from ..core.tasks import Steps
from ..engine.canvas import DrawOptions
from ..settings.tile import TileSettings

MAX_PIXELS = 8192 * 8192  # the maps take 56 bytes a pixel


class UnknownMapError(GrainstoneError, KeyError):
    """Also a KeyError, so that `in` and `get` work as on any mapping."""


class Maps(Mapping[str, np.ndarray]):
    """Float32 arrays by name, with row 0 at the bottom. `size` is in metres."""

    def __init__(self, tile: TileSettings, size: tuple[float, float], arrays: Texels) -> None:
        self.tile, self.size, self._arrays = tile, size, arrays

    def __getitem__(self, name: str) -> np.ndarray:
        if name not in self._arrays:
            raise UnknownMapError(f"Unknown map {name!r}. Choose from: {', '.join(self)}.")
        return self._arrays[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._arrays)

    def __len__(self) -> int:
        return len(self._arrays)


def draw(tile: TileSettings) -> Steps[Maps]:
    width, height = tile.resolution
    if width * height > MAX_PIXELS:
        raise GrainstoneError(
            f"{width} x {height} is over render's limit of {MAX_PIXELS:,} pixels. Pass the recipe "
            "to export, which holds no whole map."
        )
    inputs, size = tile.fitted()
    usual = [name for name in OF_TILE if not CHANNELS[name].is_finish]
    held = (c for name, c in CHANNELS.items() if name in usual or name in inputs.channels)
    arrays = {c.name: np.zeros((height, width, *c.shape), np.float32) for c in held}
    # Zeros that are never written take no memory.
    for name in (n for n in arrays if n not in inputs.channels and any(CHANNELS[n].default)):
        arrays[name][:] = CHANNELS[name].default
    for band in tile.draw(inputs, DrawOptions(encoded=False, height=True, occlusion=True)):
        for name, texels in band.texels.items():
            arrays[name][band.rows] = texels
        yield band.done
    return Maps(tile, size, arrays)
