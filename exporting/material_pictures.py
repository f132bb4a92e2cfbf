"""A material as a picture to export, with what the user has changed by hand."""

import dataclasses
from collections.abc import Collection, Iterator, Mapping

import numpy as np
from bpy.types import Image, Material

from ..blender import photos
from ..core import srgb
from ..core.channels import CHANNELS, Channel, Kind
from ..core.errors import GrainstoneError
from ..core.rasters import FIRST_TILE, Band
from ..engine.canvas import DrawOptions
from ..mappings import registry
from ..mappings.protocol import Request
from ..materials import halving, images, nodes
from ..recipe.inputs import ShaderInputs
from ..store import record
from . import adjustments, pictures
from .pictures import Picture
from .sockets import Sockets


def of(material: Material, request: Request, is_still: bool = True) -> Picture:
    baked = record.read(material)
    sockets = Sockets(material, baked)
    placed, changes = sockets.as_projected() if request.with_uvs else baked, sockets.adjustments()
    if own := _changed_images(material, changes.values):
        request = dataclasses.replace(request, in_powers_of_two=False)
    content = registry.of_bake(baked.result).exportable(material, placed, request)
    painted = _with_paint(pictures.of(material.name, content), own, baked.result.resolution)
    picture = adjustments.applied(painted, changes)
    # At a size or a moment of the user's choice, a map that was flat in the bake may rightly vary.
    if is_still and content.is_as_baked and request.resolution in (None, baked.result.resolution):
        return adjustments.held_to(picture, sockets.plain_values())
    return picture


def _changed_images(material: Material, unlinked: Collection[str]) -> dict[str, Image]:
    """Those that were painted on or replaced."""
    baked = nodes.baked_images(material)
    return {
        name: image
        for name, image in nodes.shown_images(material).items()
        if name in CHANNELS and name not in unlinked
        if name not in baked or images.is_edited(image)
    }


def _with_paint(picture: Picture, own: Mapping[str, Image], baked: tuple[int, int]) -> Picture:
    """Maps are drawn anew, at full depth. The user's own are taken as they are."""
    content = picture.content
    is_alike = content.is_as_baked and content.tiles == (FIRST_TILE,)
    half = (baked[0] / 2, baked[1] / 2) if content.resolution == baked else None
    for name, image in own.items():
        if (
            not is_alike
            or images.size_of(image) not in (content.resolution, half)
            or CHANNELS[name].is_relative
        ):
            raise GrainstoneError(
                f"'{image.name}' has been changed by hand, and cannot be exported at this size or "
                "mapping. Save it from the Image Editor, and update the material before exporting."
            )
    painted = {name: _linear(CHANNELS[name], image) for name, image in own.items()}
    painted |= {n: halving.doubled(painted[n]) for n in own if images.size_of(own[n]) == half}

    def draw(inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        for band in content.draw(inputs, options):
            ours = {name: texels[band.rows] for name, texels in painted.items() if band.texels}
            yield dataclasses.replace(band, texels=band.texels | ours)

    return picture.drawn_by(draw, own)


def _linear(channel: Channel, image: Image) -> np.ndarray:
    rgb = photos.held(image)[..., :3]
    if channel.is_color:
        return rgb if image.is_float else srgb.to_linear(rgb)
    return 2 * rgb - 1 if channel.kind is Kind.DIRECTION else rgb[..., 0]
