"""Reads a user's photo with Blender's own decoders, and leaves no image behind."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Color

from ..core import srgb
from ..core.errors import GrainstoneError
from ..formats import photo_tags
from ..formats.photo_tags import Tags

MOST_PIXELS = 210_000_000
MOST_BYTES = 500_000_000


def read(path: Path, most_side: int) -> np.ndarray:
    """Linear Rec.709 and alpha, upright with its top row first. Its shorter side is limited."""
    tags = tags_of(path)
    with opened(path) as image:
        shrink(image, most_side / min(image.size))
        pixels = linear(image)
    return np.nan_to_num(as_tagged(pixels, tags)).clip(0, 1)


def contents(path: Path) -> bytes:
    try:
        if path.stat().st_size > MOST_BYTES:
            raise GrainstoneError(f"{path} is over {MOST_BYTES // 10**6} MB. Scale it down.")
        return path.read_bytes()
    except OSError as error:
        raise GrainstoneError(f"Cannot read the photo {path}: {error.strerror}.") from None


def tags_of(path: Path) -> Tags:
    if (tags := photo_tags.read(contents(path))).pixels > MOST_PIXELS:
        raise GrainstoneError(f"{path} is over {MOST_PIXELS // 10**6} megapixels. Scale it down.")
    return tags


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    image: Any = bpy.data.images.load(str(path))
    try:
        if not all(image.size) or image.source != "FILE":
            raise GrainstoneError(
                f"{path} is not a picture that Blender reads. Save it as JPEG, PNG, WebP or TIFF."
            )
        yield image
    finally:
        bpy.data.images.remove(image)


def shrink(image: Any, factor: float) -> None:
    if factor < 1:
        image.scale(*(max(round(factor * side), 1) for side in image.size))


def held(image: Any) -> np.ndarray:
    """As Blender has its pixels, with row 0 at the bottom."""
    pixels = np.empty((image.size[1], image.size[0], image.channels or 4), np.float32)
    image.pixels.foreach_get(pixels.ravel())
    return pixels


def linear(image: Any) -> np.ndarray:
    """Likewise in linear Rec.709."""
    pixels = held(image)
    colors = pixels[..., :3]
    # Blender has taken floats to the file's working space, and left bytes as they were.
    axes = [Color(axis).from_scene_linear_to_rec709_linear()[:] for axis in np.eye(3).tolist()]
    pixels[..., :3] = colors @ axes if image.is_float else srgb.to_linear(colors)
    return pixels


def as_tagged(pixels: np.ndarray, tags: Tags) -> np.ndarray:
    """Upright with its top row first, and with sRGB's primaries."""
    pixels = tags.upright(pixels[::-1])
    if tags.to_srgb is not None:
        pixels[..., :3] = pixels[..., :3] @ tags.to_srgb.T
    return pixels
