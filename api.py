"""The public functions. The operators and every script go through these."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import bpy

from . import bare_images, files, presets, settings, steps, swatch
from .baking import Bake
from .engine.slices import FIRST_TILE
from .exporting import job, sidecar
from .live import sources
from .mappings import fingerprint
from .maps import Maps
from .materials import record, sliders, slots
from .materials.record import Record
from .recipe import catalogue
from .recipe.model import Recipe

Objects = bpy.types.Object | Iterable[bpy.types.Object]
PathLike = str | os.PathLike[str]


def recipes() -> dict[str, Recipe]:
    """The built-in recipes, by id."""
    return dict(catalogue.built_in())


def load_recipe(path: PathLike | bpy.types.Text) -> Recipe:
    """Reads a recipe from a file or a Text block. The result is accepted wherever an id is."""
    return sources.read(path)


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
    scale: float = 1.0,
) -> Maps:
    """Draws a rectangle of `size` metres, with its lower left corner at `origin`, as arrays."""
    keywords = {"preset": preset, "params": params, "seed": seed, "time": time, "loop": loop}
    place = {"size": size, "origin": origin, "seamless": seamless, "scale": scale}
    return Maps(swatch.checked(recipe, {**keywords, **place, "resolution": resolution}))


def image(recipe: str | Recipe, map: str = "color", **keywords: Any) -> bpy.types.Image:
    """One map as a packed image that survives saving. It takes render's keywords."""
    return steps.run(bare_images.make(swatch.checked(recipe, keywords), map))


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
    return steps.run(plan_apply(objects, recipe, keywords | options).steps())


def update(material: bpy.types.Material, **changes: Any) -> bpy.types.Material:
    """Draws the material again. It takes `recipe` and apply's keywords, and keeps those left out.

    `params` changes only the parameters that it names. `preset` first resets them all.
    """
    return steps.run(redraw(material, changes))


def recut(material: bpy.types.Material, **changes: Any) -> bpy.types.Material:
    """Like update, but cuts the objects from the block where they now stand."""
    return steps.run(redraw(material, changes, recut=True))


def join(objects: Objects, material: bpy.types.Material) -> bpy.types.Material:
    """Gives more objects an existing material, and cuts them from its block."""
    return steps.run(redraw(material, {}, joining=objects))


def plan_apply(objects: Objects, recipe: str | Recipe, keywords: Mapping[str, Any]) -> Bake:
    """The work of `apply`, for a caller that runs it a step at a time."""
    chosen = settings.changed(settings.for_recipe(recipe), keywords)
    return Bake(slots.chosen(objects), chosen)


def redraw(
    material: bpy.types.Material,
    changes: Mapping[str, Any],
    recut: bool = False,
    joining: Objects | None = None,
    brief: bool = False,
) -> steps.Steps[bpy.types.Material]:
    """Likewise for `update`, `recut` and `join`. It starts from the sliders and the latest GLSL."""
    moved = sliders.read(material, record.read(material).settings)
    if "recipe" not in changes:
        moved = settings.with_new_version(moved, sources.latest(material, moved.recipe))
    chosen, targets = settings.changed(moved, changes), slots.holding(material)
    if joining is not None:
        targets = slots.merged(targets, slots.chosen(joining))
    yield from Bake(targets, chosen, material, recut).steps(brief)
    if chosen.recipe is not moved.recipe:
        sources.follow(material, None)
    return material


def describe(material: bpy.types.Material) -> Record:
    """The material's `settings`, and the `result` of its last bake."""
    return record.read(material)


def is_outdated(material: bpy.types.Material) -> bool:
    """Whether its meshes have changed since it was baked."""
    baked = record.read(material)
    if not baked.meshes or not (targets := slots.holding(material)):
        return False
    return fingerprint.of(targets, baked.block, baked.result).digest != baked.meshes


def save_preset(material: bpy.types.Material, name: str, *, overwrite: bool = False) -> Path:
    """Keeps the material's parameters under a name, which `preset` then takes in any file."""
    baked = sliders.read(material, record.read(material).settings)
    sample = {"params": baked.params, "size": baked.recipe.tile_size / 2, "resolution": 128}
    picture = steps.run(bare_images.encode(swatch.checked(baked.recipe, sample), "color"))
    path = presets.save(baked.recipe, name, baked.params, overwrite)
    files.write(presets.thumbnail(path), picture.pngs["color"][FIRST_TILE])
    return path


def export(
    source: bpy.types.Material | Maps | Recipe | str,
    folder: PathLike,
    target: str = "gltf",
    **options: Any,
) -> dict[str, Path]:
    """Writes a material, maps or a recipe as an engine wants them. Returns each map's file.

    `options` are the further fields of `job.Options`, and with a recipe render's keywords.
    """
    return steps.run(job.export(source, folder, {"target": target, **options}))


def load_settings(path: PathLike) -> dict[str, Any]:
    """The keywords for render, or for apply, from the JSON file beside exported maps."""
    return sidecar.keywords(files.path_from("The file", path))
