"""The public functions. The operators and every script go through these."""

import dataclasses
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import bpy

from . import checks, settings
from .baking import Bake
from .engine import repeats, tile
from .engine.canvas import Wanted
from .errors import GrainstoneError
from .maps import Maps
from .materials import record, slots
from .materials.record import Record
from .recipe import catalogue
from .recipe.assembly import Look
from .recipe.model import Recipe

MAX_RENDER_PIXELS = 8192 * 8192  # the maps take 56 bytes a pixel

Objects = bpy.types.Object | Iterable[bpy.types.Object]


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
    bands = tile.draw(look, tile.Tile(pixels, metres, (x, y, 0.0)), Wanted(encoded=False))
    return Maps(bands, pixels, metres)


def apply(
    objects: Objects,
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
    **options: Any,
) -> bpy.types.Material:
    """Makes one material with packed images, and puts it in each object's active slot.

    In Edit Mode it goes on the selected faces. `options` are the further fields of `Settings`.
    """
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
    return plan_apply(objects, recipe, keywords | options).run()


def update(material: bpy.types.Material, **changes: Any) -> bpy.types.Material:
    """Draws the material again. It takes `recipe` and apply's keywords, and keeps those left out.

    `params` changes only the parameters that it names. `preset` first resets them all.
    """
    return plan_update(material, changes).run()


def recut(material: bpy.types.Material, **changes: Any) -> bpy.types.Material:
    """Like update, but cuts the objects from the block where they now stand."""
    return plan_update(material, changes, recut=True).run()


def join(objects: Objects, material: bpy.types.Material) -> bpy.types.Material:
    """Gives more objects an existing material, and cuts them from its block."""
    return plan_update(material, {}, joining=objects).run()


def plan_apply(objects: Objects, recipe: str | Recipe, keywords: Mapping[str, Any]) -> Bake:
    """The work of `apply`, for a caller that runs it a step at a time."""
    chosen = settings.changed(settings.for_recipe(recipe), keywords)
    return Bake(slots.chosen(objects), chosen)


def plan_update(
    material: bpy.types.Material,
    changes: Mapping[str, Any],
    recut: bool = False,
    joining: Objects | None = None,
) -> Bake:
    """Likewise for `update`, `recut` and `join`."""
    chosen = settings.changed(record.read(material).settings, changes)
    targets = slots.holding(material)
    if joining is not None:
        targets = slots.merged(targets, slots.chosen(joining))
    return Bake(targets, chosen, material, recut)


def describe(material: bpy.types.Material) -> Record:
    """The material's `settings`, and the `result` of its last bake."""
    return record.read(material)
