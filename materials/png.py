"""Writes PNG a few rows at a time, several times faster than Image.pack() does."""

import struct
import zlib

import numpy as np

_UP = 2  # PNG's filter that stores each row as its difference from the row above
_COLOR_TYPES = {1: 0, 3: 2, 4: 6}


class PngWriter:
    def __init__(self, width: int, channels: int, bits: int = 8) -> None:
        self._width, self._channels, self._height = width, channels, 0
        self._bits = bits
        self._above = np.zeros(width * channels * bits // 8, np.uint8)
        self._deflate = zlib.compressobj(level=1, memLevel=9, strategy=zlib.Z_RLE)
        self._chunks: list[bytes] = []

    def add(self, texels: np.ndarray) -> None:
        """Appends rows, given from the top down."""
        rows = texels.reshape(len(texels), -1)
        if self._bits == 16:
            rows = rows.astype(">u2").view(np.uint8)
        filtered = np.empty((len(rows), 1 + rows.shape[1]), np.uint8)
        filtered[:, 0] = _UP
        np.subtract(rows[0], self._above, out=filtered[0, 1:])
        np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
        self._above = rows[-1].copy()
        self._height += len(rows)
        self._chunks += _chunk(b"IDAT", self._deflate.compress(filtered.data))

    def finish(self) -> bytes:
        color_type = _COLOR_TYPES[self._channels]
        header = struct.pack(">2I5B", self._width, self._height, self._bits, color_type, 0, 0, 0)
        end = _chunk(b"IDAT", self._deflate.flush()) + _chunk(b"IEND", b"")
        return b"".join([b"\x89PNG\r\n\x1a\n", *_chunk(b"IHDR", header), *self._chunks, *end])


def _chunk(kind: bytes, body: bytes) -> list[bytes]:
    checksum = zlib.crc32(body, zlib.crc32(kind))
    return [struct.pack(">I", len(body)), kind, body, struct.pack(">I", checksum)]
