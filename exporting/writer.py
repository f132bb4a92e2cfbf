"""Streams a picture's bands into a target's files."""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..engine.canvas import Texels, Wanted
from ..engine.slices import FIRST_TILE
from ..formats import png
from ..formats.exr import ExrWriter
from ..formats.spill import Spill
from ..materials.encoding import COLOR_MAPS
from ..steps import Steps
from . import targets
from .pictures import Picture
from .targets import File, Target

_ROWS = 64  # converted at a time, so that the copies stay small
_LARGEST_HALF = 65504


@dataclass(frozen=True)
class Output:
    """One set of files."""

    picture: Picture
    target: Target
    file_format: str
    folder: Path
    stem: str

    @property
    def files(self) -> list[File]:
        return self.target.files_without(self.picture.missing)

    def name(self, file: File, tile: int) -> str:
        number = "" if self.picture.tiles == (FIRST_TILE,) else f".{tile}"
        return f"{self.target.name(self.stem, file)}{number}.{self.file_format[:3]}"

    def names(self) -> dict[str, str]:
        """The file that holds each map. With UDIM tiles, also as `color.1002` and so on."""
        tiles = self.picture.tiles
        keys = [("", tiles[0])] + [(f".{tile}", tile) for tile in tiles if tiles != (FIRST_TILE,)]
        return {
            name + ending: self.name(file, tile)
            for ending, tile in keys
            for file in self.files
            for name in file.maps
        }


@dataclass(frozen=True)
class Extremes:
    height: tuple[float, float]
    emission: float
    is_opaque: bool


def write(outputs: Sequence[Output], brief: bool) -> Steps[Extremes]:
    """All show one picture, which is drawn once."""
    picture = outputs[0].picture
    in_bytes = all(output.file_format == "png" for output in outputs)
    wanted = Wanted(encoded=in_bytes, height=True, occlusion=True, brief=brief)
    with ExitStack() as stack:
        sinks = [stack.enter_context(closing(_Sink(o, file))) for o in outputs for file in o.files]
        # A PNG holds these relative to their extremes, so they wait for the last band.
        held = {
            name: stack.enter_context(closing(Spill(outputs[0].folder)))
            for name in {"height", "emission"} - picture.missing
        }
        late = [s for s in sinks if s.maps[0] in held and s.is_png]
        is_opaque = True
        for band in picture.draw(picture.look, wanted):
            if band.texels:
                for name, spill in held.items():
                    spill.add((band.tile, band.row), band.texels[name])
                for sink in (sink for sink in sinks if sink not in late):
                    sink.add(band.tile, band.row, band.texels)
                alpha = band.texels["alpha"]
                is_opaque &= bool(alpha.min() >= (255 if alpha.dtype == np.uint8 else 1))
            yield band.done
        strength = held["emission"].extremes[1] if "emission" in held else 0.0
        for sink in late:
            name = sink.maps[0]
            span = held[name].extremes if name == "height" else (0.0, strength)
            for (tile, row), texels in held[name].relative(*span):
                sink.add(tile, row, {name: texels})
                yield 1.0
        return Extremes(held["height"].extremes, strength, is_opaque)


class _Sink:
    """One of the target's files, for one tile after another."""

    def __init__(self, output: Output, file: File) -> None:
        self._output, self._file, self.maps = output, file, file.maps
        self.is_png = output.file_format != "exr"
        self._bits = 8 if output.file_format == "png" else 16
        if self.maps == ["height"]:
            self._bits = 16 if self.is_png else 32
        self._open: IO[bytes] | None = None
        self._writer: Any = None

    def add(self, tile: int, row: int, texels: Texels) -> None:
        for start in reversed(range(0, len(texels[self.maps[0]]), _ROWS)):
            rows = self._packed({name: t[start : start + _ROWS] for name, t in texels.items()})
            if self._open is None:
                self._open = (self._output.folder / self._output.name(self._file, tile)).open("wb")
                kind = png.PngWriter if self.is_png else ExrWriter
                size = self._output.picture.resolution
                self._writer = kind(self._open, size, rows.shape[2], self._bits)
            self._writer.add(rows[::-1])
        if row == 0:
            self._writer.finish()
            self.close()

    def close(self) -> None:
        file, self._open = self._open, None
        if file:
            file.close()

    def _packed(self, texels: Texels) -> np.ndarray:
        planes = []
        for name in self._file.channels:
            values = targets.channel(name, texels)
            if not self.is_png:
                values = np.minimum(values, _LARGEST_HALF) if name == "emission" else values
            elif values.dtype != np.uint8:
                values = png.quantized(values, self._bits, name in COLOR_MAPS)
            planes += [values[..., index] for index in range(values.shape[2])]
        return np.stack(planes, axis=2)
