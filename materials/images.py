"""Packed images: making them, and retiring the ones that an update replaces."""

import tempfile
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import bpy
import numpy as np
from bpy.types import Image, Material, ShaderNodeTexImage

from ..core import files
from ..core.rasters import FIRST_TILE
from ..store import record
from . import color_space, roles

_CHECKSUM = "grainstone_crc"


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


def pixels(image: Any) -> np.ndarray:
    """As Blender has them loaded, with row 0 at the bottom."""
    values = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(values)
    return values.reshape(image.size[1], image.size[0], -1)


def is_ours(image: Image | None) -> bool:
    return image is not None and image.get(_CHECKSUM) is not None


def is_edited(image: Image) -> bool:
    if image.source == "SEQUENCE":
        return False  # its files are never replaced
    packed = sorted(image.packed_files, key=lambda file: file.tile_number)
    return image.is_dirty or _checksum(file_bytes(file) for file in packed) != image[_CHECKSUM]


def file_bytes(file: Any) -> bytes:
    """Of one of an image's packed files."""
    return bytes(file.packed_file.data)


def retire(material: Material, old: Image, new: Image | None) -> None:
    """Puts the new image where the old one was. A new data block lets undo restore the pixels."""
    for node in _nodes_showing(material, old) if new else []:
        node.image = new
    baked = (other for other in bpy.data.materials if record.is_stored_on(other))
    if any(next(_nodes_showing(other, old), None) for other in baked):
        return  # a duplicate of the material still shows it
    name = old.name
    if is_edited(old):
        if old.is_dirty:
            old.pack()
        old.use_fake_user = True
        old.name = f"{name} (edited)"
    elif new is not None:
        old.user_remap(new)
        bpy.data.images.remove(old)
    elif old.users == 0:
        bpy.data.images.remove(old)
    if new is not None:
        new.name = name


def _pack_tiles(image: Image, pngs: Mapping[int, bytes]) -> None:
    """Blender packs UDIM tiles only from files."""
    image.tiles[0].number = min(pngs)
    with files.reporting(tempfile.gettempdir()), tempfile.TemporaryDirectory() as folder:
        for tile, png in pngs.items():
            Path(folder, f"map.{tile}.png").write_bytes(png)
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


def _nodes_showing(
    material: Material, image: Image
) -> Iterator[ShaderNodeTexImage | bpy.types.ShaderNodeTexEnvironment]:
    nodes = (node for tree in roles.nested(material.node_tree) for node in tree.nodes)
    return (
        node
        for node in nodes
        if isinstance(node, ShaderNodeTexImage | bpy.types.ShaderNodeTexEnvironment)
        and node.image == image
    )


def _checksum(pngs: Iterable[bytes]) -> str:
    checksum = 0
    for png in pngs:
        checksum = zlib.crc32(png, checksum)
    return f"{checksum:08x}"
