"""Reads a user's photo with Blender's own decoders, and leaves no image behind."""

from pathlib import Path
from typing import Any

import bpy
import numpy as np
from mathutils import Color

from ..core import srgb
from ..core.errors import GrainstoneError
from ..formats import photo_tags

MOST_PIXELS = 210_000_000
MOST_BYTES = 500_000_000


def read(path: Path, most_side: int) -> np.ndarray:
    """Linear Rec.709 and alpha, upright with its top row first. Its shorter side is limited."""
    try:
        if path.stat().st_size > MOST_BYTES:
            raise GrainstoneError(f"{path} is over {MOST_BYTES // 10**6} MB. Scale it down.")
        tags = photo_tags.read(path.read_bytes())
    except OSError as error:
        raise GrainstoneError(f"Cannot read the photo {path}: {error.strerror}.") from None
    if tags.pixels > MOST_PIXELS:
        raise GrainstoneError(f"{path} is over {MOST_PIXELS // 10**6} megapixels. Scale it down.")
    pixels = tags.upright(_decoded(path, most_side)[::-1])
    if tags.to_srgb is not None:
        pixels[..., :3] = pixels[..., :3] @ tags.to_srgb.T
    return np.nan_to_num(pixels).clip(0, 1)


def _decoded(path: Path, most_side: int) -> np.ndarray:
    image: Any = bpy.data.images.load(str(path))
    try:
        if not all(image.size) or image.source != "FILE":
            raise GrainstoneError(
                f"{path} is not a picture that Blender reads. Save it as JPEG, PNG, WebP or TIFF."
            )
        if (shrink := most_side / min(image.size)) < 1:
            image.scale(*(round(shrink * side) for side in image.size))
        pixels = np.empty((image.size[1], image.size[0], 4), np.float32)
        image.pixels.foreach_get(pixels.ravel())
        colors = pixels[..., :3]
        # Blender has taken floats to the file's working space, and left bytes as they were.
        axes = [Color(axis).from_scene_linear_to_rec709_linear()[:] for axis in np.eye(3).tolist()]
        pixels[..., :3] = colors @ axes if image.is_float else srgb.to_linear(colors)
        return pixels
    finally:
        bpy.data.images.remove(image)
