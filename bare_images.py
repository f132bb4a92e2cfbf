"""One map as a packed image of its own, for the Image Editor or a Displace modifier."""

import dataclasses
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import Any

import bpy
import numpy as np

from . import checks, files, options, units
from .engine.canvas import Wanted
from .engine.slices import Band
from .materials import encoding, images
from .steps import Steps
from .swatch import Swatch


def make(swatch: Swatch, which: str, brief: bool = False) -> Steps[bpy.types.Image]:
    name = checks.known_name("map", which, options.MAPS)
    encoded = yield from encode(swatch, name, brief)
    label, is_data = f"{swatch.settings.label} {name.title()}", name not in encoding.COLOR_MAPS
    image = images.pack(label, encoded.pngs[name], is_data, ExitStack())
    # Blender drops an image that nothing uses when it saves.
    image.use_fake_user = True
    image["size"] = swatch.fitted()[1]
    if name == "height":
        image["height_range"] = encoded.height_range
    return image


def displace(objects: Iterable[Any], heights: Any) -> None:
    texture: Any = bpy.data.textures.new(heights.name, "IMAGE")
    texture.image = heights
    low, high = heights["height_range"]
    for obj in objects:
        modifier = obj.modifiers.new(heights.name, "DISPLACE")
        modifier.texture, modifier.texture_coords = texture, "UV"
        modifier.mid_level = low / (low - high) if high > low else 0
        modifier.strength = (high - low) * units.per_metre() / (abs(obj.scale.z) or 1)


def encode(swatch: Swatch, name: str, brief: bool = False) -> Steps[encoding.Encoded]:
    wanted = Wanted(
        normal=name in ("normal", "occlusion"),
        height=name == "height",
        occlusion=name == "occlusion",
        brief=brief,
    )
    bands = _only(name, swatch.draw(swatch.fitted()[0], wanted), swatch.resolution[0])
    with files.reporting(tempfile.gettempdir()):
        return (yield from encoding.encode(bands, even_too=True))


def _only(name: str, bands: Iterator[Band], width: int) -> Iterator[Band]:
    for band in bands:
        # Only emission can be missing.
        dark = np.zeros((len(band.texels.get("color", ())), width, 3), np.float32)
        texels = {name: band.texels.get(name, dark)} if band.texels else {}
        yield dataclasses.replace(band, texels=texels)
