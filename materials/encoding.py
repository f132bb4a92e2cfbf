"""A material's maps: PNGs for each channel that varies, and a value for each other."""

import functools
import io
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Generic, TypeVar

import numpy as np

from ..core import files, srgb
from ..core.channels import CHANNELS, MAPS
from ..core.rasters import Band
from ..core.tasks import Steps
from ..formats import encoder
from ..formats.encoder import Destination
from ..formats.packing import Packing, Plane

RAW = "roughness"  # a channel whose values are stored as they are, however many a texel has

_Kept = TypeVar("_Kept", bytes, str)


@dataclass(frozen=True)
class Encoded(Generic[_Kept]):
    pngs: dict[str, dict[int, _Kept]]  # by channel, then by UDIM tile or frame: a file, or its path
    # Linear values: a constant map's own, or a varying map's mean.
    values: dict[str, list[float]]
    ranges: dict[str, tuple[float, float]]  # what black and white stand for


def encode(
    bands: Iterable[Band],
    names: Iterable[str],
    keep: Callable[[str, int, bytes], _Kept],
    flat_too: Collection[str] = (),
    file_format: str = "png",
) -> Steps[Encoded[_Kept]]:
    """`keep` takes a channel, a UDIM tile or a frame, and its PNG.

    The channels in `flat_too` get theirs even if they do not vary.
    """
    pngs: dict[str, dict[int, _Kept]] = {}

    @contextmanager
    def in_memory(name: str, number: int) -> Iterator[IO[bytes]]:
        with io.BytesIO() as file:
            yield file
            pngs.setdefault(name, {})[number] = keep(name, number, file.getvalue())

    destinations = {
        name: Destination(
            Packing((Plane(name),), file_format),
            functools.partial(in_memory, name),
            name not in flat_too,
        )
        for name in names
        if name in MAPS
    }
    summary = yield from encoder.encode(bands, list(destinations.values()))
    values = {
        name: (srgb.to_linear if CHANNELS[name].is_color else _tidied)(summary.means[each]).tolist()
        for name, each in destinations.items()
    }
    return Encoded(pngs, values | summary.numbers, summary.ranges)


def to_pack(
    bands: Iterable[Band], names: Iterable[str], flat_too: Collection[str] = ()
) -> Steps[Encoded[bytes]]:
    with files.reporting(tempfile.gettempdir()):
        return (yield from encode(bands, names, lambda name, number, png: png, flat_too))


def raw(bands: Iterable[Band], bits: int) -> Steps[dict[int, bytes]]:
    """The PNG of each tile, from bands of RAW values from 0 to 1."""
    encoded = yield from encode(
        bands, [RAW], lambda name, number, png: png, [RAW], "png" if bits == 8 else "png16"
    )
    return encoded.pngs[RAW]


def _tidied(value: np.ndarray) -> np.ndarray:
    """0.5 for the byte 128, not 0.502."""
    rounded = value.round(2)
    return np.where(np.abs(rounded - value) <= 0.501 / 255, rounded, value)
