"""An image that a shader reads, and how several lie in one texture with their smaller copies."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

MOST_SIDE = 4096  # a larger image is scaled down
MOST_PICTURES = 4  # in one shader


@dataclass(frozen=True)
class Picture:
    stamp: str  # of its contents
    # RGBA as a file holds it: from 0 to 1, sRGB for a color, and with row 0 at the bottom.
    pixels: np.ndarray = field(compare=False, repr=False)
    is_color: bool = True


def rectangles(pictures: Sequence[Picture | None]) -> list[tuple[int, int, int, int]]:
    """The x, y, width and height of each on the sheet. One that is missing has no size."""
    found, row = [], 0
    for picture in pictures:
        height, width = picture.pixels.shape[:2] if picture else (0, 0)
        found.append((0, row, width, height))
        row += height
    return found


def sheet(pictures: Sequence[Picture | None]) -> np.ndarray:
    """Each picture has a row, in which its halved copies follow it. passes/images.glsl reads it."""
    rows = [list(_levels(picture)) if picture else [] for picture in pictures]
    width = max([1, *(sum(level.shape[1] for level in row) for row in rows)])
    places = rectangles(pictures)
    whole = np.zeros((max(sum(place[3] for place in places), 1), width, 4), np.float32)
    for row, (x, y, _, _) in zip(rows, places, strict=True):
        for level in row:
            whole[y : y + level.shape[0], x : x + level.shape[1]] = level
            x += level.shape[1]
    return whole


def _levels(picture: Picture) -> list[np.ndarray]:
    levels = [picture.pixels]
    # Squares stand in for linear light, and a transparent pixel has no say in the color.
    power = 2 if picture.is_color else 1
    sums = picture.pixels.astype(np.float32)
    sums[..., 3] += 1e-4
    sums[..., :3] = sums[..., :3] ** power * sums[..., 3:]
    while max(sums.shape[:2]) > 1:
        sums = _halved(_halved(sums).swapaxes(0, 1)).swapaxes(0, 1)
        levels.append(np.dstack([(sums[..., :3] / sums[..., 3:]) ** (1 / power), sums[..., 3]]))
    return levels


def _halved(rows: np.ndarray) -> np.ndarray:
    """An odd count is rounded up, and its rows are shared out so that nothing shifts."""
    if len(rows) % 2 == 0:
        return 0.5 * (rows[::2] + rows[1::2])
    count = len(rows) // 2 + 1
    before = (np.arange(count, dtype=np.float32) / len(rows))[:, None, None]
    halved = rows[::2] * np.float32(count / len(rows))
    halved[1:] += rows[1::2] * before[1:]
    halved[:-1] += rows[1::2] * before[:0:-1]
    return halved
