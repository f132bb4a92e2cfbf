"""Packed images: making them, and retiring the ones that an update replaces."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

import bpy

from . import record

_CHECKSUM = "grainstone_crc"


def pack(name: str, png: bytes, is_data: bool, undo: ExitStack) -> bpy.types.Image:
    # is_data picks the color space by its role, as its name differs between OCIO configurations.
    image = bpy.data.images.new(name, 1, 1, is_data=is_data)
    undo.callback(bpy.data.images.remove, image)
    image.pack(data=png, data_len=len(png))
    image.source = "FILE"
    image[_CHECKSUM] = _checksum(png)
    return image


def is_ours(image: bpy.types.Image) -> bool:
    return image.get(_CHECKSUM) is not None


def replace(
    material: bpy.types.Material, old: bpy.types.Image, new: bpy.types.Image | None
) -> None:
    """Puts the new image where the old one was. A new data block lets undo restore the pixels."""
    for node in _nodes_showing(material, old):
        node.image = new
    baked = (other for other in bpy.data.materials if record.is_stored_on(other))
    if any(next(_nodes_showing(other, old), None) for other in baked):
        return  # a duplicate of the material still shows it
    name = old.name
    if _is_edited(old):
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


def _nodes_showing(material: bpy.types.Material, image: bpy.types.Image) -> Iterator[Any]:
    nodes: Any = material.node_tree.nodes if material.node_tree else []
    return (node for node in nodes if getattr(node, "image", None) == image)


def _is_edited(image: bpy.types.Image) -> bool:
    packed: Any = image.packed_file
    return image.is_dirty or packed is None or _checksum(packed.data) != image[_CHECKSUM]


def _checksum(png: bytes) -> str:
    return f"{zlib.crc32(png):08x}"
