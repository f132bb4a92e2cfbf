"""A material as a picture to export, with what the user has changed by hand."""

import dataclasses
from collections.abc import Collection, Iterator

import numpy as np
from bpy.types import Image, Material

from ..core import srgb
from ..core.channels import CHANNELS, Channel, Kind
from ..core.errors import GrainstoneError
from ..core.rasters import FIRST_TILE, Band
from ..engine.canvas import DrawOptions
from ..mappings import registry
from ..materials import images, nodes
from ..recipe.inputs import ShaderInputs
from ..store import record
from . import adjustments, pictures
from .pictures import Picture
from .sockets import Sockets


def of(
    material: Material, resolution: tuple[int, int] | None, with_model: bool, is_still: bool = True
) -> Picture:
    baked = record.read(material)
    sockets = Sockets(material, baked)
    placed, changes = sockets.as_projected() if with_model else baked, sockets.adjustments()
    content = registry.of_bake(baked.result).exportable(material, placed, resolution, with_model)
    picture = _with_paint(pictures.of(material.name, content), material, changes.values)
    picture = adjustments.applied(picture, changes)
    # At another size or moment, a map that was flat in the bake may rightly vary.
    if is_still and content.is_as_baked and content.resolution == baked.result.resolution:
        return adjustments.held_to(picture, sockets.plain_values())
    return picture


def _with_paint(picture: Picture, material: Material, unlinked: Collection[str]) -> Picture:
    """Maps are drawn anew, at full depth. One that was painted on or replaced is taken as it is."""
    content, baked = picture.content, nodes.baked_images(material)
    shown = [
        (n, image)
        for n, image in nodes.shown_images(material).items()
        if n in CHANNELS and n not in unlinked
    ]
    own = {n: image for n, image in shown if n not in baked or images.is_edited(image)}
    is_alike = content.is_as_baked and content.tiles == (FIRST_TILE,)
    for name, image in own.items():
        if (
            not is_alike
            or images.size_of(image) != content.resolution
            or CHANNELS[name].is_relative
        ):
            raise GrainstoneError(
                f"'{image.name}' has been changed by hand, and cannot be exported at this size or "
                "mapping. Save it from the Image Editor, and update the material before exporting."
            )
    painted = {name: _linear(CHANNELS[name], image) for name, image in own.items()}

    def draw(inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        for band in content.draw(inputs, options):
            ours = {name: texels[band.rows] for name, texels in painted.items() if band.texels}
            yield dataclasses.replace(band, texels=band.texels | ours)

    return picture.drawn_by(draw, own)


def _linear(channel: Channel, image: Image) -> np.ndarray:
    rgb = images.pixels(image)[..., :3]
    if channel.is_color:
        return rgb if image.is_float else srgb.to_linear(rgb)
    return 2 * rgb - 1 if channel.kind is Kind.DIRECTION else rgb[..., 0]
