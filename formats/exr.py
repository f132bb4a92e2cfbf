"""Writes OpenEXR: one part, in scan lines, with ZIP compression."""

import functools
import struct
from typing import IO

import numpy as np

from . import deflate

_ZIP, _LINES = 3, 16  # that compression's number, and the lines in each of its blocks
_NAMES = {1: "Y", 3: "RGB", 4: "RGBA"}


class ExrWriter:
    def __init__(self, file: IO[bytes], size: tuple[int, int], channels: int, bits: int) -> None:
        self._file, self._type = file, f"<f{bits // 8}"
        names = _NAMES[channels]
        self._order = [names.index(name) for name in sorted(names)]
        self._waiting = np.empty((0, channels, size[0]), self._type)
        self._offsets: list[int] = []
        self._line = deflate.Line(functools.partial(_write, file, self._offsets))
        window = struct.pack("<4i", 0, 0, size[0] - 1, size[1] - 1)
        listed = (struct.pack("<2s4i", n.encode(), bits // 16, 0, 1, 1) for n in sorted(names))
        file.write(struct.pack("<2I", 20000630, 2))
        for name, kind, value in (
            ("channels", "chlist", b"".join(listed) + b"\0"),
            ("compression", "compression", bytes([_ZIP])),
            ("dataWindow", "box2i", window),
            ("displayWindow", "box2i", window),
            ("lineOrder", "lineOrder", b"\0"),
            ("pixelAspectRatio", "float", struct.pack("<f", 1)),
            ("screenWindowCenter", "v2f", bytes(8)),
            ("screenWindowWidth", "float", struct.pack("<f", 1)),
        ):
            file.write(f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value)
        file.write(b"\0")
        self._table = file.tell()
        file.write(bytes(8 * -(-size[1] // _LINES)))

    def add(self, texels: np.ndarray) -> None:
        """Appends rows, given from the top down."""
        planes = texels.transpose(0, 2, 1)[:, self._order]
        self._waiting = np.concatenate([self._waiting, planes], dtype=self._type)
        while len(self._waiting) >= _LINES:
            self._block()

    def finish(self) -> None:
        if len(self._waiting):
            self._block()
        self._line.finish()
        self._file.seek(self._table)
        self._file.write(np.array(self._offsets, "<u8").tobytes())

    def _block(self) -> None:
        raw, self._waiting = self._waiting[:_LINES].tobytes(), self._waiting[_LINES:]
        self._line.add(functools.partial(_zipped, raw))


def _zipped(raw: bytes) -> bytes:
    # The even bytes and then the odd ones, each as its difference from the one before.
    shuffled = np.frombuffer(raw, np.uint8).reshape(-1, 2).T.ravel()
    steps = np.concatenate([shuffled[:1], np.diff(shuffled) + np.uint8(128)])
    # A reader takes a block that is no smaller for one that is not compressed.
    return min(raw, deflate.compressed(steps), key=len)


def _write(file: IO[bytes], offsets: list[int], body: bytes) -> None:
    first_line = _LINES * len(offsets)
    offsets.append(file.tell())
    file.writelines([struct.pack("<2i", first_line, len(body)), body])
