"""What the user has painted on a material's images, and the clean bake beneath it."""

from contextlib import ExitStack
from dataclasses import dataclass

from bpy.types import Image, Material

from ..blender.properties import change, has_property
from . import images, nodes

# On a painted image: the files that it was baked as, by tile. They tell the paint from the rest.
_CLEAN = "grainstone_clean"

Files = dict[int, bytes]  # by UDIM tile


@dataclass(frozen=True)
class Paint:
    files: Files
    clean: Files  # empty if unknown, and then every texel counts as painted


def on(material: Material) -> dict[str, Paint]:
    """By map. It packs strokes that were only in memory."""
    found = {}
    for name, image in nodes.painted(material).items():
        secure(image)
        clean = {int(tile): bytes(png) for tile, png in image.get(_CLEAN, {}).items()}
        found[name] = Paint(images.files_of(image), clean)
    return found


def note_clean(image: Image) -> None:
    """While its packed files are still those of the bake, which saving the image would replace."""
    if image.is_dirty and not has_property(image, _CLEAN) and images.has_baked_files(image):
        set_clean(image, images.files_of(image))


def set_clean(image: Image, files: Files) -> None:
    image[_CLEAN] = {str(tile): png for tile, png in files.items()}


def secure(image: Image) -> None:
    if image.is_dirty:
        note_clean(image)
        # Blender packs nothing at all unless every tile is loaded, which asking its size does.
        for tile in image.tiles:
            images.size_of(tile)
        image.pack()


def set_aside(image: Image, name: str, undo: ExitStack) -> None:
    """If it is put back, all of it counts as painted: its bake is no longer the material's."""
    change(image, "use_fake_user", True, undo)
    change(image, "name", f"{name} (edited)", undo)
    if has_property(image, _CLEAN):
        undo.callback(image.__setitem__, _CLEAN, image[_CLEAN].to_dict())
        del image[_CLEAN]
