"""One map as a packed image of its own, for the Image Editor or a Displace modifier."""

from collections.abc import Iterable
from contextlib import ExitStack
from typing import cast

import bpy
from bpy.types import Image, Object

from ..blender import units
from ..core import checks
from ..core.channels import CHANNELS, OF_TILE
from ..core.labels import title
from ..core.tasks import Steps
from ..engine.canvas import DrawOptions
from ..materials import encoding, images
from ..materials.encoding import Encoded
from ..settings.tile import TileSettings


def make(tile: TileSettings, which: str, interactive: bool = False) -> Steps[Image]:
    name = checks.known_name("map", which, OF_TILE)
    encoded = yield from encode(tile, name, interactive)
    label, is_data = f"{tile.settings.label} {title(name)}", not CHANNELS[name].is_color
    image = images.pack(label, encoded.pngs[name], is_data, ExitStack())
    # Blender drops an image that nothing uses when it saves.
    image.use_fake_user = True
    image["size"] = tile.fitted()[1]
    if name == "height":
        image["height_range"] = encoded.ranges[name]
    return image


def displace(objects: Iterable[Object], heights: Image) -> None:
    texture = cast(bpy.types.ImageTexture, bpy.data.textures.new(heights.name, "IMAGE"))
    texture.image = heights
    low, high = heights["height_range"]
    for obj in objects:
        modifier = cast(bpy.types.DisplaceModifier, obj.modifiers.new(heights.name, "DISPLACE"))
        modifier.texture, modifier.texture_coords = texture, "UV"
        modifier.mid_level = low / (low - high) if high > low else 0
        modifier.strength = (high - low) * units.per_metre() / (abs(obj.scale.z) or 1)


def encode(tile: TileSettings, name: str, interactive: bool = False) -> Steps[Encoded[bytes]]:
    options = DrawOptions(
        normal=CHANNELS[name].is_derived,
        height=name == "height",
        occlusion=name == "occlusion",
        interactive=interactive,
    )
    return encoding.to_pack(tile.draw(tile.fitted()[0], options), [name], flat_too=[name])
