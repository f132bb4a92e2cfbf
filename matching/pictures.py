"""Square pictures of linear color, with their top row first, as photos and renders both become."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..blender import photos
from ..core import srgb
from ..core.errors import GrainstoneError
from ..engine import tile
from ..engine.canvas import DrawOptions
from ..engine.places import Tile
from ..settings.material import Settings

FINE = 512  # the pixels a side at which a photo is compared
FEWEST_PIXELS = 64


@dataclass(frozen=True)
class Sample:
    """The middle square of a photo, in even light."""

    picture: np.ndarray
    side: float  # metres
    is_sharp: bool  # whether it had the pixels to fill the picture

    def turned(self) -> "Sample":
        return Sample(np.rot90(self.picture), self.side, self.is_sharp)


def sample(path: Path, width: float) -> Sample:
    photo = photos.read(path, 2 * FINE)
    is_shown = photo[..., 3] > 0.5
    rows, columns = (np.flatnonzero(is_shown.any(axis=axis)) for axis in (1, 0))
    if (side := min(len(rows), len(columns))) < FEWEST_PIXELS:
        raise GrainstoneError(
            f"{path} shows too little: it needs {FEWEST_PIXELS} pixels each way that are opaque."
        )
    colors = np.where(is_shown[..., None], photo, photo[is_shown].mean(axis=0))[..., :3]
    top, left = ((each[0] + each[-1] + 1 - side) // 2 for each in (rows, columns))
    square = resized(colors[top : top + side, left : left + side], FINE)
    return Sample(evenly_lit(square), width * side / photo.shape[1], side > 0.8 * FINE)


def drawn(settings: Settings, side: float, pixels: int) -> np.ndarray:
    """Not seamless, as a tile would round the sizes that are being fitted."""
    area = Tile((pixels, pixels), (side, side), (0.0, 0.0, 0.0))
    bands = tile.draw(settings.inputs, area, DrawOptions(encoded=False, normal=False))
    return evenly_lit(np.concatenate([band.texels["color"][::-1] for band in bands]))


def resized(picture: np.ndarray, pixels: int) -> np.ndarray:
    """Each pixel is the mean of what it covers."""
    edges = np.linspace(0, len(picture), pixels + 1, dtype=np.float32)[:, None]
    covered = np.diff((edges - np.arange(len(picture), dtype=np.float32)).clip(0, 1), axis=0)
    weights = covered / covered.sum(axis=1, keepdims=True)
    planes = np.ascontiguousarray(np.moveaxis(picture, 2, 0), np.float32)
    return np.moveaxis(weights @ planes @ weights.T, 0, 2)


def evenly_lit(picture: np.ndarray) -> np.ndarray:
    """Without a lamp's slope or a lens's dark corners. Its mean luminance stays."""

    def terms(count: int) -> np.ndarray:
        y, x = (np.mgrid[:count, :count].astype(np.float32) + 0.5) / count - 0.5
        return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], axis=2)

    coarse = np.log(resized(picture, 16) @ srgb.LUMINANCE + 1e-3)
    fitted = np.linalg.lstsq(terms(16).reshape(-1, 6), coarse.ravel(), rcond=None)[0]
    even = picture * np.exp(-terms(len(picture)) @ fitted)[..., None]
    return even * ((picture @ srgb.LUMINANCE).mean() / max((even @ srgb.LUMINANCE).mean(), 1e-9))
