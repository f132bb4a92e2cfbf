"""Makes JPEG, WebP and Targa files with Blender's own writers."""

from pathlib import Path
from typing import Any

import bpy

from ..core.errors import GrainstoneError

_FORMATS = {".jpg": "JPEG", ".webp": "WEBP", ".tga": "TARGA"}
_LARGEST_WEBP = 16383  # pixels a side


def check_size(extension: str, resolution: tuple[int, int]) -> None:
    if extension == "webp" and max(resolution) > _LARGEST_WEBP:
        raise GrainstoneError(
            f"WebP holds up to {_LARGEST_WEBP} px a side. Lower the resolution, or choose PNG."
        )


def convert(png: Path, path: Path, quality: int) -> None:
    """Unlike a render's, an image's own save keeps its bytes, with no view transform."""
    image: Any = bpy.data.images.load(str(png))
    try:
        image.colorspace_settings.is_data, image.alpha_mode = True, "CHANNEL_PACKED"
        image.size[:]  # it is decoded only when asked
        image.file_format = _FORMATS[path.suffix]
        image.save(filepath=str(path), quality=quality)
    except RuntimeError as error:
        raise GrainstoneError(f"Cannot write {path.name}. {str(error).strip()}") from None
    finally:
        bpy.data.images.remove(image)
