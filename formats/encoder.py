"""Streams bands of maps into images, for materials, sequences and exports alike."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import numpy as np

from ..core.channels import CHANNELS, MAPS, Kind
from ..core.rasters import Band, Texels
from ..core.tasks import Steps
from . import png
from .exr import ExrWriter
from .packing import Packing, Plane
from .spill import Spill

_ROWS = 64  # converted at a time, so that the copies stay small
_LARGEST_HALF = 65504
_FLAT_NORMAL = (128, 128, 255)


@dataclass(frozen=True, eq=False)
class Destination:
    packing: Packing
    # Takes a UDIM tile or a frame. Its file is complete when the context ends without an error.
    open: Callable[[int], AbstractContextManager[IO[bytes]]]
    skip_if_flat: bool = False  # then a value can stand for it, and no file is opened


@dataclass(frozen=True)
class Summary:
    ranges: dict[str, tuple[float, float]]  # what black and white stand for, in a relative channel
    means: dict[Destination, np.ndarray]  # of a PNG's values, from 0 to 1
    unset: frozenset[str]  # the optional channels that are at their default everywhere
    numbers: dict[str, list[float]]  # the largest of each channel that has no image

    def peak(self, name: str) -> float:
        return self.ranges.get(name, (0.0, 0.0))[1]


def encode(
    bands: Iterable[Band], destinations: Sequence[Destination], scratch: Path | None = None
) -> Steps[Summary]:
    """A channel that the bands lack has its default. Large maps may wait in `scratch`."""
    with ExitStack() as stack:
        images = [stack.enter_context(_Image(each).opened()) for each in destinations]
        names = {name for image in images for name in image.packing.channels}
        # A PNG holds these relative to their extremes, so they wait for the last band.
        relative = {name for name in names if CHANNELS[name].is_relative}
        late = [i for i in images if i.packing.is_png and relative.intersection(i.packing.channels)]
        held = {
            name: stack.enter_context(closing(Spill(scratch)))
            for name in sorted(relative.union(*(image.packing.channels for image in late)))
        }
        unset = {name for name, channel in CHANNELS.items() if channel.is_optional}
        numbers: dict[str, list[float]] = {}
        for band in bands:
            if band.texels:
                for name in band.texels.keys() - MAPS:
                    largest = np.atleast_3d(band.texels[name]).max(axis=(0, 1))
                    numbers[name] = np.maximum(largest, numbers.get(name, 0.0)).tolist()
                texels = _completed(band.texels, names)
                unset -= {n for n in unset & band.texels.keys() if not _is_default(n, texels[n])}
                for name, spill in held.items():
                    spill.add((band.tile, band.row), texels[name])
                for image in (image for image in images if image not in late):
                    image.add(band.tile, band.row, texels)
            yield band.done
        ranges = {name: _range(name, spill) for name, spill in held.items() if name in relative}
        for image in late:
            own = {name: held[name].read(ranges.get(name)) for name in image.packing.channels}
            for pieces in zip(*own.values(), strict=True):
                texels = {name: piece for name, (_, piece) in zip(own, pieces, strict=True)}
                (tile, row), _ = pieces[0]
                image.add(tile, row, texels)
                yield 1.0
        means = {each: image.finish() for each, image in zip(destinations, images, strict=True)}
        return Summary(ranges, means, frozenset(unset), numbers)


def _completed(texels: Texels, names: Collection[str]) -> Texels:
    size = next(iter(texels.values())).shape[:2]
    defaults = {
        name: np.broadcast_to(
            np.array(CHANNELS[name].default, np.float32).squeeze(), size + CHANNELS[name].shape
        )
        for name in names
    }
    return defaults | texels


def _is_default(name: str, texels: np.ndarray) -> bool:
    default = np.array(CHANNELS[name].default, np.float32)
    if texels.dtype == np.uint8:
        default = png.quantized(default, 8, CHANNELS[name].is_color)
    return bool((texels == default).all())


def _range(name: str, spill: Spill) -> tuple[float, float]:
    low, high = spill.extremes
    return (low if CHANNELS[name].kind is Kind.LENGTH else 0.0), high


class _Image:
    """One destination, for one tile after another."""

    def __init__(self, destination: Destination) -> None:
        self._destination, self.packing = destination, destination.packing
        self._streams: dict[int, _Stream] = {}

    @contextmanager
    def opened(self) -> Iterator["_Image"]:
        with ExitStack() as self._cleanup:
            yield self

    def add(self, tile: int, row: int, texels: Texels) -> None:
        count = len(texels[self.packing.channels[0]])
        for start in reversed(range(0, count, _ROWS)):
            rows = self._packed({name: t[start : start + _ROWS] for name, t in texels.items()})
            if tile not in self._streams:
                self._streams[tile] = _Stream(self._destination, tile, rows, row + count)
                self._cleanup.push(self._streams[tile].file)
            self._streams[tile].add(rows)
        if row == 0 and (self._streams[tile].varies or not self._destination.skip_if_flat):
            self._streams[tile].finish()

    def finish(self) -> np.ndarray:
        """Writes the flat tiles of an image that is needed after all. Returns its mean."""
        streams = list(self._streams.values())
        first = streams[0].first_row[0]
        # No socket value can stand for an even slope, as a normal socket is in world space.
        usual = _FLAT_NORMAL if CHANNELS[self.packing.channels[0]].kind is Kind.DIRECTION else first
        if self._destination.skip_if_flat and any(
            s.varies or (s.first_row[0] != usual).any() for s in streams
        ):
            for stream in (stream for stream in streams if not stream.varies):
                stream.finish()
        total = np.sum([stream.sum for stream in streams], axis=0)
        return total / sum(stream.count for stream in streams) / (2**self.packing.bits - 1)

    def _packed(self, texels: Texels) -> np.ndarray:
        parts = [self._values(plane, texels) for plane in self.packing.planes]
        if len(parts) == 1:
            is_grey_webp = self.packing.extension == "webp" and parts[0].shape[2] == 1
            return parts[0].repeat(3, axis=2) if is_grey_webp else parts[0]
        if not self.packing.is_png and self.packing.is_cutout:
            parts[0] = parts[0] * parts[1]  # OpenEXR's colors are premultiplied
        return np.stack([part[..., n] for part in parts for n in range(part.shape[2])], axis=2)

    def _values(self, plane: Plane, texels: Texels) -> np.ndarray:
        channel = CHANNELS[plane.channel or self.packing.channels[0]]
        values = np.atleast_3d(texels[channel.name])
        white = 255 if values.dtype == np.uint8 else 1
        if plane.channel is None:
            values = np.full_like(values[..., :1], white)
        elif channel.kind is Kind.DIRECTION and white == 1:
            values = 0.5 * values + 0.5
        if plane.part is not None:
            values = values[..., plane.part, None]
        if plane.inverted:
            values = values.copy()
            values[..., plane.inverted] = white - values[..., plane.inverted]
        if not self.packing.is_png:
            return np.minimum(values, _LARGEST_HALF) if channel.kind is Kind.LIGHT else values
        return (
            values if white == 255 else png.quantized(values, self.packing.bits, channel.is_color)
        )


class _Stream:
    """One file. Nothing is compressed until it turns out to vary."""

    def __init__(self, destination: Destination, tile: int, top: np.ndarray, height: int) -> None:
        self.first_row = np.tile(top[-1, 0], (top.shape[1], 1))
        self.sum, self.count, self.varies = np.zeros(top.shape[2]), 0, False
        self.file = ExitStack()
        self._destination, self._tile, self._height, self._rows_alike = destination, tile, height, 0
        self._writer: png.PngWriter | ExrWriter | None = None

    def add(self, texels: np.ndarray) -> None:
        samples = texels[::32, ::32].reshape(-1, texels.shape[2])
        self.sum, self.count = self.sum + samples.sum(axis=0), self.count + len(samples)
        self.varies = self.varies or bool((texels != self.first_row).any())
        if self.varies:
            self._started().add(texels[::-1])
        else:
            self._rows_alike += len(texels)

    def finish(self) -> None:
        self._started().finish()
        self._writer = None
        self.file.close()

    def _started(self) -> png.PngWriter | ExrWriter:
        if self._writer is None:
            (width, count), packing = self.first_row.shape, self._destination.packing
            file = self.file.enter_context(self._destination.open(self._tile))
            kind = png.PngWriter if packing.is_png else ExrWriter
            self._writer = kind(file, (width, self._height), count, packing.bits)
            for row in range(0, self._rows_alike, _ROWS):
                self._writer.add(
                    np.tile(self.first_row, (min(_ROWS, self._rows_alike - row), 1, 1))
                )
        return self._writer
