"""A bake's images: making them from its files, and retiring those that they replace."""

from collections.abc import Collection, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from typing import Any, cast

import bpy
from bpy.types import Image, Material, NodeTree

from ..blender.properties import change
from ..core.channels import CHANNELS
from ..core.labels import title
from ..core.rasters import FIRST_TILE
from ..materials import images, lookups, nodes, paint, roles, sequences
from ..materials.encoding import Encoded
from ..materials.paint import Files
from ..store import record

Baked = Encoded[bytes] | Encoded[str]  # packed images, or the files of a sequence


@dataclass(frozen=True)
class Drawn:
    encoded: Baked
    # By map, the new bake with the old paint on it: to show, or to keep beside the clean one.
    painted: dict[str, Files] = field(default_factory=dict)
    shows_paint: bool = False

    def with_lookups(self, files: Mapping[str, bytes]) -> "Drawn":
        """Where every map is flat, there is nothing to look up."""
        more: Any = {name: {FIRST_TILE: png} for name, png in files.items() if self.encoded.pngs}
        return replace(self, encoded=replace(self.encoded, pngs=self.encoded.pngs | more))


def made(material: Material, drawn: Drawn, block: str, undo: ExitStack) -> dict[str, Image]:
    """By map, but for those whose node shows an image of the user's."""
    taken = nodes.shown_images(material).keys() - nodes.baked_images(material)
    found = {}
    for name, files in drawn.encoded.pngs.items():
        if name in taken:
            continue
        label, is_data = (
            f"{material.name} {title(name)}",
            name in lookups.NAMES or not CHANNELS[name].is_color,
        )
        if isinstance(first := files.get(1), str):
            found[name] = sequences.load(label, first, is_data, undo)
        else:
            clean = cast(Files, files)
            shown = drawn.painted.get(name, clean) if drawn.shows_paint else clean
            found[name] = images.pack(label, shown, is_data, undo)
            if shown is not clean:
                images.set_checksum(found[name], clean)
                paint.set_clean(found[name], clean)
        images.set_block(found[name], block)
    return found


def retire(
    material: Material,
    doomed: Collection[NodeTree],
    old: Mapping[str, Image],
    new: Mapping[str, Image],
    drawn: Drawn,
    undo: ExitStack,
) -> list[Image]:
    """Puts each new image where the old one was, and returns those to delete.

    A new data block lets undo restore the pixels. `doomed` are node groups about to be deleted.
    """
    unneeded = []
    for name, image in old.items():
        for node in images.nodes_showing(material, image):
            if name in new or roles.is_removed(node):
                change(node, "image", new.get(name), undo)
        baked = filter(record.is_stored_on, bpy.data.materials)
        if any(next(images.nodes_showing(other, image), None) for other in baked):
            continue  # a duplicate of the material still shows it
        label = image.name
        in_old_group = sum(
            getattr(n, "image", None) == image for tree in doomed for n in tree.nodes
        )
        if images.is_edited(image) and name not in drawn.painted:
            paint.secure(image)
            paint.set_aside(image, label, undo)
        elif name in new:
            change(image, "name", "Grainstone", undo)
            image.user_remap(new[name])
            undo.callback(new[name].user_remap, image)
            unneeded.append(image)
        elif image.users <= in_old_group:
            unneeded.append(image)
        if name in drawn.painted and not drawn.shows_paint:
            moved = images.pack(label, drawn.painted[name], not CHANNELS[name].is_color, undo)
            images.set_checksum(moved, {})
            paint.set_aside(moved, label, undo)
        if name in new:
            change(new[name], "name", label, undo)
    return unneeded
