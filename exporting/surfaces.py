"""A material as a picture to export, and where each of its faces lies in that picture."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import bpy
import numpy as np

from .. import preferences, srgb
from .. import settings as settings_module
from ..engine.canvas import Wanted
from ..engine.slices import FIRST_TILE, Band
from ..errors import GrainstoneError
from ..mappings import parts, solid, tiles, unwrap, uv
from ..mappings.parts import Part
from ..materials import images, nodes, record, slots
from ..materials.record import Record
from ..materials.textures import OnUvs
from ..meshes import uv_maps
from ..meshes.atlas import Budget
from ..meshes.triangles import Triangles
from ..meshes.uv_maps import Patch
from ..recipe import assembly
from ..recipe.assembly import Look
from ..swatch import Swatch
from . import pictures
from .pictures import Picture


@dataclass(frozen=True)
class Surface:
    material: bpy.types.Material
    picture: Picture
    uvs: dict[bpy.types.Object, Patch]  # on each object as it renders
    repeats: bool


def of(material: Any, resolution: tuple[int, int] | None, with_model: bool) -> Surface:
    baked = record.read(material)
    settings, mapping = baked.settings, baked.result.mapping
    if mapping == "solid" or (mapping == "triplanar" and with_model):
        picture, uvs, fits_paint = _solid(material, baked, resolution, with_model)
    else:
        tiling = tiles.fit(settings, Budget(*preferences.limits()))
        origin = (0.0, 0.0, tiling.tile.origin[2] * settings.scale)
        size = resolution or baked.result.resolution
        picture = pictures.of_swatch(Swatch(settings, size, tiling.metres, origin, True))
        uvs = _on_tile(material, baked) if with_model else {}
        fits_paint = True
    picture = _with_paint(dataclasses.replace(picture, name=material.name), material, fits_paint)
    return Surface(material, picture, uvs, repeats=mapping == "uv")


def _wearers(material: Any) -> slots.Targets:
    if targets := slots.holding(material):
        return targets
    raise GrainstoneError(f"No mesh uses '{material.name}'. Assign it to one, then export it.")


def _solid(
    material: Any, baked: Record, resolution: tuple[int, int] | None, with_model: bool
) -> tuple[Picture, dict[Any, Patch], bool]:
    """Also tells whether the faces lie where they do in the material's own images."""
    was_solid, settings = baked.result.mapping == "solid", baked.settings
    if not was_solid:
        # Duplicates stand in different places, and showed different parts of the pattern.
        settings = dataclasses.replace(
            settings, mapping="solid", resolution=resolution, texel=baked.result.texel, unique=True
        )
    cut = parts.Cut(baked.block, material, was_solid, settings.unique)
    with parts.gather(_wearers(material), cut) as found:
        unwrapped = unwrap.unwrap(
            found, settings, baked, baked.block, Budget(*preferences.limits())
        )
        is_as_baked = (
            was_solid and not unwrapped.new_uvs and unwrapped.uv_name == baked.result.uv_map
        )
        if not with_model and not is_as_baked:
            raise GrainstoneError(
                f"The meshes of '{material.name}' have changed, and their UVs no longer fit. "
                "Update the material first, or export a model with it."
            )
        size = resolution or (
            unwrapped.resolution if unwrapped.new_uvs else baked.result.resolution
        )
        unwrapped = dataclasses.replace(unwrapped, resolution=size)
        plan = solid.survey(unwrapped, settings, baked, for_engines=True)(settings)
        uvs = _patches(found, unwrapped.meshes)
    stored = settings_module.stored(settings) | {"preset": None}
    metres = [plan.result.texel * side for side in size]
    facts = {"size": metres, "tiles": plan.result.tiles, "function": "apply", "settings": stored}
    missing = assembly.unused_maps(settings.recipe)
    return (
        Picture("", plan.look, plan.draw, size, missing, facts, plan.result.tiles),
        uvs,
        is_as_baked,
    )


def _on_tile(material: Any, baked: Record) -> dict[Any, Patch]:
    """The Mapping node goes into the UVs, as not every format can carry it."""
    settings = baked.settings
    with parts.gather(_wearers(material), parts.Cut(baked.block, material, False, False)) as found:
        plan = uv.survey(found, settings, baked.block, Budget(*preferences.limits()))(settings)
        for part, new in zip(found, plan.new_uvs, strict=False):
            part.stand_in.write(plan.result.uv_map, new.patch)
        names = [plan.result.uv_map or uv_maps.users_own(part.mesh) or "" for part in found]
        meshes = [part.rendered(name) for part, name in zip(found, names, strict=True)]
    assert isinstance(plan.source, OnUvs) and plan.source.tile
    placed = [dataclasses.replace(mesh, uvs=plan.source.tile.applied(mesh.uvs)) for mesh in meshes]
    return _patches(found, placed)


def _patches(found: Sequence[Part], meshes: Sequence[Triangles]) -> dict[Any, Patch]:
    patches = [Patch(m.used_corners, m.uvs[m.used_corners]) for m in meshes]
    return {obj: patch for part, patch in zip(found, patches, strict=True) for obj in part.objects}


def _with_paint(picture: Picture, material: Any, fits_paint: bool) -> Picture:
    """Maps are drawn anew, at full depth. One that was painted on or replaced is taken as it is."""
    shown = nodes.shown_images(material).items()
    own = {n: image for n, image in shown if not images.is_ours(image) or images.is_edited(image)}
    is_alike = fits_paint and picture.tiles == (FIRST_TILE,)
    image: Any
    for name, image in own.items():
        if not is_alike or image.size[:] != picture.resolution or name in ("height", "emission"):
            raise GrainstoneError(
                f"'{image.name}' has been changed by hand, and cannot be exported at this size or "
                "mapping. Save it from the Image Editor, and update the material before exporting."
            )
    painted = {name: _linear(name, image) for name, image in own.items()}

    def draw(look: Look, wanted: Wanted) -> Iterator[Band]:
        for band in picture.draw(look, wanted):
            rows = slice(band.row, band.row + len(band.texels.get("color", ())))
            ours = {name: texels[rows] for name, texels in painted.items() if band.texels}
            yield dataclasses.replace(band, texels=band.texels | ours)

    return dataclasses.replace(picture, draw=draw, missing=picture.missing - own.keys())


def _linear(name: str, image: Any) -> np.ndarray:
    pixels = np.empty(len(image.pixels), np.float32)
    image.pixels.foreach_get(pixels)
    rgb = pixels.reshape(image.size[1], image.size[0], -1)[..., :3]
    if name == "color":
        return rgb if image.is_float else srgb.to_linear(rgb)
    return 2 * rgb - 1 if name == "normal" else rgb[..., 0]
