"""The images that materials read. Each is known by its name in the file, or by a path."""

import hashlib
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..core import srgb
from ..core.caches import cached
from ..core.errors import GrainstoneError
from ..core.pictures import MOST_SIDE, Picture
from ..formats import photo_tags
from ..formats.photo_tags import Tags
from . import paths, photos


def read(name: str, is_color: bool = True) -> Picture | None:
    return _read(name, stamp(name), is_color) if name else None


def stamp(name: str) -> str:
    """Of its contents, and the same for a file before and after it is packed."""
    image = _found(name)
    if image and image.is_dirty:
        contents: Any = photos.held(image).data
    elif image and image.source == "GENERATED":
        facts = ("generated_type", "generated_width", "generated_height")
        contents = repr([*(getattr(image, f) for f in facts), *image.generated_color]).encode()
    else:
        contents = _file(name)
    return hashlib.sha1(contents).hexdigest()[:16]


def is_being_painted(name: str) -> bool:
    return bool((image := bpy.data.images.get(name)) and image.is_dirty)


def pack(name: str, undo: ExitStack) -> str:
    """Returns its name in the file, where a file's image now is too."""
    if not (image := _found(name)):
        contents = _file(name)
        packed: Any = (each for each in bpy.data.images if each.packed_file and not each.is_dirty)
        alike = (each for each in packed if each.packed_file.size == len(contents))
        if same := next((each for each in alike if each.packed_file.data == contents), None):
            return same.name
        image = bpy.data.images.load(str(_path(name)))
        undo.callback(bpy.data.images.remove, image)
        image.pack()
        # The .blend file is not to tell where the photo lay.
        image.filepath_raw = image.packed_files[0].filepath = f"//textures/{_path(name).name}"
    elif image.is_dirty:
        image.pack()
    elif image.source == "FILE" and not image.packed_file and not image.library:
        image.pack()
        undo.callback(image.unpack, method="REMOVE")
    return str(image.name)


def _found(name: str) -> Any:
    image = bpy.data.images.get(name)
    if image and image.source not in ("FILE", "GENERATED"):
        raise GrainstoneError(f"'{name}' is a movie, a sequence or UDIM tiles. Use a single image.")
    return image


def _path(name: str) -> Path:
    if image := _found(name):
        return Path(bpy.path.abspath(image.filepath_raw, library=image.library))
    return paths.absolute("The image", name)


def _file(name: str) -> bytes:
    if (image := _found(name)) and image.packed_file:
        return bytes(image.packed_file.data)
    if not _path(name).is_file():
        raise GrainstoneError(
            f"The image '{name}' is neither packed in this .blend file nor at {_path(name)}."
        )
    return photos.contents(_path(name))


@cached(8)
def _read(name: str, stamp: str, is_color: bool) -> Picture:
    with ExitStack() as cleanup:
        if not (image := _found(name)):
            tags, image = (
                photos.tags_of(_path(name)),
                cleanup.enter_context(photos.opened(_path(name))),
            )
        elif not all(image.size):
            raise GrainstoneError(f"Blender cannot read the image '{name}'. Replace its file.")
        elif image.is_dirty or image.source == "GENERATED":
            tags = Tags()
        else:
            # The user's own is not scaled, and its loaded pixels may be older than its file.
            tags, image = photo_tags.read(_file(name)), image.copy()
            cleanup.callback(bpy.data.images.remove, image)
        if image != _found(name):
            photos.shrink(image, MOST_SIDE / max(image.size))
        pixels = _as_stored(image, tags, is_color)
    step = -(-max(pixels.shape) // MOST_SIDE)
    held = np.nan_to_num(pixels[::step, ::step], copy=False).clip(0, 1).astype(np.float16)
    return Picture(stamp, held, is_color)


def _as_stored(image: Any, tags: Tags, is_color: bool) -> np.ndarray:
    """Blender keeps bytes as the file has them, and a float color as linear and premultiplied."""
    is_decoded = image.is_float and not image.colorspace_settings.is_data
    if not is_decoded and (tags.to_srgb is None or not is_color):
        return tags.upright(photos.held(image)[::-1])[::-1]
    pixels = photos.as_tagged(photos.linear(image), tags)[::-1]
    colors = pixels[..., :3] / np.maximum(pixels[..., 3:], 1e-6) if is_decoded else pixels[..., :3]
    is_linear_file = image.file_format in ("OPEN_EXR", "HDR") and not is_color
    pixels[..., :3] = colors if is_linear_file else srgb.from_linear(colors.clip(0, 1))
    return pixels
