"""What a camera says about its picture and Blender ignores: which way is up, and its primaries."""

import struct
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

_ORIENTATION = 0x0112
_EXIF, _PROFILE = b"Exif\0\0", b"ICC_PROFILE\0\x01"
_FRAME_MARKERS = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
# sRGB's primaries as a profile gives them, adapted to D50.
_SRGB_TO_XYZ = np.array(
    [[0.43607, 0.38515, 0.14307], [0.22249, 0.71687, 0.06061], [0.01392, 0.09708, 0.71410]]
)


@dataclass
class Tags:
    pixels: int = 0  # if the header says
    orientation: int = 1  # as Exif numbers them
    to_srgb: np.ndarray | None = None  # from its own linear primaries

    def upright(self, stored: np.ndarray) -> np.ndarray:
        """Both have their top row first."""
        turned = stored.swapaxes(0, 1) if self.orientation > 4 else stored
        down = -1 if self.orientation in (3, 4, 7, 8) else 1
        across = -1 if self.orientation in (2, 3, 6, 7) else 1
        return turned[::down, ::across]


def read(data: bytes) -> Tags:
    """Of a JPEG, and the size of a PNG. A damaged tag counts as none, as it does in viewers."""
    tags = Tags()
    if data.startswith(b"\x89PNG"):
        tags.pixels = int.from_bytes(data[16:20]) * int.from_bytes(data[20:24])
    for marker, body in _segments(data):
        with suppress(struct.error, KeyError):
            if marker in _FRAME_MARKERS:
                tags.pixels = int.from_bytes(body[1:3]) * int.from_bytes(body[3:5])
            elif body.startswith(_EXIF):
                tags.orientation = _orientation(body[len(_EXIF) :])
            elif body.startswith(_PROFILE):
                tags.to_srgb = np.linalg.solve(_SRGB_TO_XYZ, _primaries(body[len(_PROFILE) + 1 :]))
    return tags


def _segments(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 2 if data.startswith(b"\xff\xd8") else len(data)
    while at + 4 <= len(data) and data[at] == 0xFF and data[at + 1] != 0xDA:
        end = at + 2 + int.from_bytes(data[at + 2 : at + 4])
        yield data[at + 1], data[at + 4 : end]
        at = end


def _orientation(tiff: bytes) -> int:
    order = {b"II": "<", b"MM": ">"}[tiff[:2]]
    (start,) = struct.unpack_from(f"{order}I", tiff, 4)
    (count,) = struct.unpack_from(f"{order}H", tiff, start)
    entries = (struct.unpack_from(f"{order}H6xH", tiff, start + 2 + 12 * n) for n in range(count))
    return next((value for tag, value in entries if tag == _ORIENTATION and value <= 8), 1)


def _primaries(profile: bytes) -> np.ndarray:
    (count,) = struct.unpack_from(">I", profile, 128)
    starts = dict(struct.unpack_from(">4sI", profile, 132 + 12 * n) for n in range(count))
    columns = [
        struct.unpack_from(">3i", profile, starts[c + b"XYZ"] + 8) for c in (b"r", b"g", b"b")
    ]
    return np.transpose(columns) / 65536
