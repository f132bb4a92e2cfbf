"""The images that settings read, as PNG files beside a preset or an export's JSON file.

They are encoded anew, so that nothing but their pixels leaves with them.
"""

from collections.abc import Collection
from pathlib import Path
from typing import Any

from ..blender import image_inputs
from ..formats import png
from ..settings.material import Settings


def names(settings: Settings, stem: str) -> dict[str, str]:
    """The file for each image."""
    return {image: f"{stem}_image_{n}.png" for n, image in enumerate(settings.images, 1)}


def encoded(settings: Settings, image: str) -> bytes:
    is_data = image == settings.normal_map or any(mask.image == image for mask in settings.masks)
    picture = image_inputs.read(image, is_color=not is_data)
    assert picture
    return png.whole(png.quantized(picture.pixels, 8))


def located(stored: Any, files: Collection[str], folder: Path) -> Any:
    """JSON with the path of each of those files in place of its name."""
    if isinstance(stored, dict):
        return {key: located(value, files, folder) for key, value in stored.items()}
    if isinstance(stored, list):
        return [located(value, files, folder) for value in stored]
    return (
        str(folder / Path(stored).name) if isinstance(stored, str) and stored in files else stored
    )
