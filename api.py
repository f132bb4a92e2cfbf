"""The public functions. The operators and every script go through these."""

import dataclasses
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import bpy

from . import baking, checks, settings
from .engine import repeats, tile
from .errors import GrainstoneError
from .maps import Maps
from .materials import record, slots
from .materials.record import Record
from .recipe import catalogue
from .recipe.assembly import Look
from .recipe.model import Recipe

MAX_RENDER_PIXELS = 8192 * 8192  # the maps take 56 bytes a pixel


def recipes() -> dict[str, Recipe]:
    """The built-in recipes, by id."""
    return dict(catalogue.built_in())


def load_recipe(path: str | os.PathLike[str]) -> Recipe:
    """Reads a recipe file. The result is accepted wherever an id is."""
    return catalogue.load(path)


def render(
    recipe: str | Recipe,
    *,
    preset: str | None = None,
    params: Mapping[str, Any] | None = None,
    seed: int = 0,
    resolution: int | Sequence[int] = 1024,
    size: float | Sequence[float] = 2.0,
    origin: Sequence[float] = (0.0, 0.0),
    seamless: bool = True,
    time: float = 0.0,
    loop: float | None = None,
) -> Maps:
    """Draws a rectangle of `size` metres, with its lower left corner at `origin`, as arrays."""
    found = catalogue.find(recipe)
    pixels = settings.checked_resolution(resolution)
    if math.prod(pixels) > MAX_RENDER_PIXELS:
        raise GrainstoneError(
            f"{pixels[0]} x {pixels[1]} is over render's limit of {MAX_RENDER_PIXELS:,} pixels. "
            "Render it in parts, with origin and seamless=False."
        )
    width, height = (checks.number("size", side, 1e-4, 1e5) for side in checks.pair("size", size))
    x, y = checks.vector("origin", origin, 2)
    look = Look(
        found,
        found.values(preset, params),
        settings.checked_seed(seed),
        time=checks.number("time", time),
        loop=None if loop is None else checks.number("loop", loop, 1e-3),
    )
    metres = (width, height)
    if checks.flag("seamless", seamless):
        metres = repeats.nearest_tile(look, metres)
        look = dataclasses.replace(look, period=metres)
    bands = tile.draw(look, tile.Tile(pixels, metres, (x, y, 0.0)), encoded=False)
    return Maps(bands, pixels, metres)


def apply(
    objects: bpy.types.Object | Iterable[bpy.types.Object],
    recipe: str | Recipe,
    *,
    preset: str | None = None,
    params: Mapping[str, Any] | None = None,
    seed: int = 0,
    mapping: str = "auto",
    resolution: int | Sequence[int] | None = None,
    texel: float = 0.001,
    location: Sequence[float] = (0.0, 0.0, 0.0),
    rotation: Sequence[float] = (0.0, 0.0, 0.0),
    scale: float = 1.0,
) -> bpy.types.Material:
    """Makes one material with packed images, and puts it in each object's active slot."""
    keywords = {
        "preset": preset,
        "params": params,
        "seed": seed,
        "mapping": mapping,
        "resolution": resolution,
        "texel": texel,
        "location": location,
        "rotation": rotation,
        "scale": scale,
    }
    chosen = settings.changed(settings.for_recipe(recipe), keywords)
    return baking.bake(slots.active(objects), chosen)


def update(material: bpy.types.Material, **changes: Any) -> bpy.types.Material:
    """Draws the material again. It takes `recipe` and apply's keywords, and keeps those left out.

    `params` changes only the parameters that it names. `preset` first resets them all.
    """
    chosen = settings.changed(record.read(material).settings, changes)
    return baking.bake(slots.holding(material), chosen, material)


def describe(material: bpy.types.Material) -> Record:
    """The material's `settings`, and the `result` of its last bake."""
    return record.read(material)
