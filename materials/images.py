"""Packed images: making them, and telling whose they are and whether they have changed."""

import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Image, Material, Node

from ..blender import photos
from ..blender.properties import has_property
from ..core import files
from ..core.rasters import FIRST_TILE
from ..formats import png
from . import color_space, roles

_CHECKSUM = "grainstone_crc"  # of the files that it was baked as
_BLOCK = "grainstone_block"


def new(
    name: str, pngs: Iterable[bytes], is_data: bool, undo: ExitStack, tiled: bool = False
) -> Image:
    """An image of Grainstone's, which is yet to get these files."""
    # is_data picks the color space by its role, as its name differs between OCIO configurations.
    image = bpy.data.images.new(name, 1, 1, is_data=is_data, tiled=tiled)
    undo.callback(bpy.data.images.remove, image)
    if not is_data:
        color_settings(image).name = color_space.srgb_name()  # type: ignore[assignment]
    image[_CHECKSUM] = _checksum(pngs)
    return image


def pack(name: str, pngs: Mapping[int, bytes], is_data: bool, undo: ExitStack) -> Image:
    """`pngs` holds a file for each UDIM tile."""
    tiled = list(pngs) != [FIRST_TILE]
    image = new(name, (pngs[tile] for tile in sorted(pngs)), is_data, undo, tiled)
    if tiled:
        _pack_tiles(image, pngs)
    else:
        image.pack(data=pngs[FIRST_TILE], data_len=len(pngs[FIRST_TILE]))
        image.source = "FILE"
    return image


def color_settings(image: Image) -> bpy.types.ColorManagedInputColorspaceSettings:
    assert image.colorspace_settings
    return image.colorspace_settings


def size_of(image: Any) -> tuple[int, int]:
    return image.size[0], image.size[1]


def set_checksum(image: Image, pngs: Mapping[int, bytes]) -> None:
    image[_CHECKSUM] = _checksum(pngs[tile] for tile in sorted(pngs))


def set_block(image: Image, block: str) -> None:
    image[_BLOCK] = block


def is_ours(image: Image | None, block: str | None = None) -> bool:
    """Whether it was baked for a material, or for one of this block. A bare image is not."""
    if image is None or not has_property(image, _CHECKSUM) or has_property(image, "size"):
        return False
    return block is None or image.get(_BLOCK, block) == block


def is_edited(image: Image) -> bool:
    if image.source == "SEQUENCE":
        return False  # its files are never replaced
    return image.is_dirty or not has_baked_files(image)


def has_baked_files(image: Image) -> bool:
    """One that was unpacked and has lost its files holds nothing of the user's either."""
    found = files_of(image)
    return not found or _checksum(found[tile] for tile in sorted(found)) == image[_CHECKSUM]


def files_of(image: Any) -> dict[int, bytes]:
    """By UDIM tile: the packed ones, or else those on disk."""
    is_tiled = image.source == "TILED"
    if image.packed_files:
        return {
            f.tile_number if is_tiled else FIRST_TILE: f.packed_file.data
            for f in image.packed_files
        }
    pattern = bpy.path.abspath(image.filepath_raw)
    numbers = [tile.number for tile in image.tiles] if is_tiled else [FIRST_TILE]
    paths = {number: Path(pattern.replace("<UDIM>", str(number))) for number in numbers}
    return {number: path.read_bytes() for number, path in paths.items() if path.is_file()}


def decoded(file: bytes) -> np.ndarray:
    """Its three values as they are stored, from 0 to 65535, with row 0 at the bottom."""
    with ExitStack() as cleanup:
        values = photos.held(pack("Grainstone", {FIRST_TILE: file}, is_data=True, undo=cleanup))
    return png.quantized(values[..., :3], 16)


def nodes_showing(material: Material, image: Image) -> Iterator[Node]:
    nodes = (node for tree in roles.nested(material.node_tree) for node in tree.nodes)
    return (node for node in nodes if getattr(node, "image", None) == image)


def _pack_tiles(image: Image, pngs: Mapping[int, bytes]) -> None:
    """Blender packs UDIM tiles only from files."""
    image.tiles[0].number = min(pngs)
    with files.reporting(tempfile.gettempdir()), tempfile.TemporaryDirectory() as folder:
        for tile, data in pngs.items():
            Path(folder, f"map.{tile}.png").write_bytes(data)
            if tile != min(pngs):
                image.tiles.new(tile)
        image.filepath_raw = str(Path(folder, "map.<UDIM>.png"))
        image.reload()
        image.pack()
    # Reloading would read a file of this name, and the checksum makes that the right one or none.
    stem = f"//textures/{bpy.path.clean_name(image.name)}_{image[_CHECKSUM]}"
    image.filepath_raw = f"{stem}.<UDIM>.png"
    for file in image.packed_files:
        file.filepath = f"{stem}.{file.tile_number}.png"


def _checksum(pngs: Iterable[bytes]) -> str:
    checksum = 0
    for data in pngs:
        checksum = zlib.crc32(data, checksum)
    return f"{checksum:08x}"
