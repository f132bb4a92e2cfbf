"""Writes PNG, several times faster than Image.pack() does."""

import functools
import io
import struct
import zlib
from typing import IO

import numpy as np

from ..core import srgb
from . import deflate

_UP = 2  # PNG's filter that stores each row as its difference from the row above
_COLOR_TYPES = {1: 0, 3: 2, 4: 6}
_ZLIB_START, _LAST_BLOCK = b"\x78\x01", b"\x03\x00"


class PngWriter:
    def __init__(self, file: IO[bytes], size: tuple[int, int], channels: int, bits: int) -> None:
        self._file = file
        self._above = np.zeros(size[0] * channels * bits // 8, np.uint8)
        self._line, self._sum = deflate.Line(functools.partial(_chunk, file, b"IDAT")), 1
        file.write(b"\x89PNG\r\n\x1a\n")
        _chunk(file, b"IHDR", struct.pack(">2I5B", *size, bits, _COLOR_TYPES[channels], 0, 0, 0))
        _chunk(file, b"IDAT", _ZLIB_START)

    def add(self, texels: np.ndarray) -> None:
        """Appends rows of whole numbers, given from the top down."""
        rows = texels.reshape(len(texels), -1)
        if rows.itemsize == 2:
            rows = np.ascontiguousarray(rows, ">u2").view(np.uint8)
        filtered = np.empty((len(rows), 1 + rows.shape[1]), np.uint8)
        filtered[:, 0] = _UP
        np.subtract(rows[0], self._above, out=filtered[0, 1:])
        np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
        self._above = rows[-1].copy()
        self._sum = zlib.adler32(filtered.data, self._sum)
        self._line.add(functools.partial(deflate.compressed, filtered, is_piece=True))

    def finish(self) -> None:
        self._line.finish()
        _chunk(self._file, b"IDAT", _LAST_BLOCK + struct.pack(">I", self._sum))
        _chunk(self._file, b"IEND", b"")


def whole(texels: np.ndarray) -> bytes:
    """A small file, from whole numbers with row 0 at the bottom."""
    height, width, channels = texels.shape
    writer = PngWriter(file := io.BytesIO(), (width, height), channels, 8 * texels.itemsize)
    writer.add(texels[::-1])
    writer.finish()
    return file.getvalue()


class OwnReader:
    """Gives back the rows of an 8-bit file from PngWriter, from the top down."""

    def __init__(self, data: bytes) -> None:
        width, _, _, kind = struct.unpack_from(">2I2B", data, 16)
        channels = next(count for count, known in _COLOR_TYPES.items() if known == kind)
        self._above, self._left = np.zeros(width * channels, np.uint8), memoryview(data)[8:]
        self._inflate, self._waiting = zlib.decompressobj(), bytearray()

    def rows(self, count: int) -> np.ndarray:
        while len(self._waiting) < (size := count * (1 + len(self._above))):
            length, kind = struct.unpack_from(">I4s", self._left)
            if kind == b"IDAT":
                self._waiting += self._inflate.decompress(self._left[8 : 8 + length])
            self._left = self._left[12 + length :]
        rows = np.frombuffer(self._waiting[:size], np.uint8).reshape(count, -1)[:, 1:]
        del self._waiting[:size]
        for row in rows:
            row += self._above
            self._above = row
        return rows


def _chunk(file: IO[bytes], kind: bytes, body: bytes) -> None:
    checksum = struct.pack(">I", zlib.crc32(body, zlib.crc32(kind)))
    file.writelines([struct.pack(">I", len(body)), kind, body, checksum])


def quantized(values: np.ndarray, bits: int, is_color: bool = False) -> np.ndarray:
    """Linear values from 0 to 1 as a PNG's whole numbers, which for a color are sRGB."""
    values = np.clip(values, 0, 1, dtype=np.float32)
    encoded = srgb.from_linear(values) if is_color else values
    return (encoded * np.float32(2**bits - 1) + np.float32(0.5)).astype(f"u{bits // 8}")
