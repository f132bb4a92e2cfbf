"""The public functions. Every way in goes through these, or through their steps."""

import copy
import dataclasses
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, Unpack

from bpy.types import Image, Material, Object, Text

from ..bake import map_image, maps
from ..bake.maps import Maps
from ..blender import directions, paths, slots
from ..core import checks, files, tasks
from ..core.rasters import FIRST_TILE
from ..exporting import options
from ..exporting.options import ExportKeywords, ExportOptions
from ..mappings import fingerprint
from ..materials import controls, sliders, sources
from ..materials import frame_folders as folders_of_frames
from ..materials.frame_folders import FrameFolder
from ..recipe import catalogue
from ..recipe.model import Recipe
from ..settings import fields, layers
from ..settings.fields import ApplyKeywords, RenderKeywords
from ..store import export_json, presets, record
from ..store.record import Record
from ..store.stacks import built_in as built_in_stacks
from . import operations
from .signatures import spelled_out

Objects = Object | Iterable[Object]
PathLike = str | os.PathLike[str]
Folder = FrameFolder | PathLike


class UpdateKeywords(ApplyKeywords, total=False):
    recipe: str | Recipe


def recipes() -> dict[str, Recipe]:
    """The built-in recipes, by id."""
    return dict(catalogue.built_in())


def effects() -> dict[str, dict[str, Any]]:
    """The ready-made layers, by name. `layers` takes either the name or the layer."""
    return {
        name: {key: copy.deepcopy(value) for key, value in each.items() if key != "description"}
        for name, each in layers.effects().items()
    }


def stacks() -> dict[str, dict[str, Any]]:
    """The finished materials that have layers, by name, as keywords for apply."""
    return {
        name: {"recipe": each["recipe"], "preset": name} for name, each in built_in_stacks().items()
    }


def load_recipe(path: PathLike | Text) -> Recipe:
    """Reads a recipe from a file or a Text block. The result is accepted wherever an id is."""
    return sources.read(path)


@spelled_out(fields.SHARED | fields.OF_TILE)
def render(recipe: str | Recipe, **keywords: Unpack[RenderKeywords]) -> Maps:
    """Draws a rectangle of `size` metres, with its lower left corner at `origin`, as arrays."""
    return tasks.run(maps.draw(operations.tile_for(recipe, keywords)))


@spelled_out(fields.SHARED | fields.OF_TILE)
def image(recipe: str | Recipe, map: str = "color", **keywords: Unpack[RenderKeywords]) -> Image:
    """One map as a packed image that survives saving."""
    return tasks.run(map_image.make(operations.tile_for(recipe, keywords), map))


@spelled_out(fields.OF_MATERIAL)
def apply(
    objects: Objects,
    recipe: str | Recipe,
    *,
    all_slots: bool = False,
    keep_normal_map: bool = False,
    **keywords: Unpack[ApplyKeywords],
) -> Material:
    """Makes one material with packed images, and puts it in each object's active slot, or all.

    In Edit Mode it goes on the selected faces.
    """
    settings = operations.settings_for(recipe, keywords)
    targets = slots.whole(objects) if checks.flag("all_slots", all_slots) else slots.chosen(objects)
    if checks.flag("keep_normal_map", keep_normal_map):
        settings = operations.with_normal_map(settings, targets)
    return tasks.run(operations.apply(targets, settings))


@spelled_out(None)
def update(material: Material, **changes: Unpack[UpdateKeywords]) -> Material:
    """Draws the material again, and keeps the settings that are left out.

    `params` changes only the parameters that it names. `preset` first resets them all.
    """
    return tasks.run(operations.update(material, changes))


@spelled_out(None)
def recut(material: Material, **changes: Unpack[UpdateKeywords]) -> Material:
    """Like update, but cuts the objects from the block where they now stand."""
    return tasks.run(operations.update(material, changes, recut=True))


def join(objects: Objects, material: Material) -> Material:
    """Gives more objects an existing material, and cuts them from its block."""
    return tasks.run(operations.update(material, {}, joining=slots.chosen(objects)))


def copy_settings(source: Material, target: Material) -> Material:
    """Gives the target the source's look. It keeps its own mapping, placement and resolution."""
    return tasks.run(operations.update(target, operations.look_of(source)))


def set_direction(objects: Objects, direction: Sequence[float] | None) -> None:
    """Runs the grain or the courses of the meshes, or in Edit Mode of their selected faces, along
    a vector in the world. None takes it back. Their materials follow as after any other edit.
    """
    vector = None if direction is None else checks.vector("The direction", direction, 3)
    directions.give(slots.listed(objects), vector)


def update_all() -> list[Material]:
    """Updates every material whose objects, sliders or GLSL have changed, and returns those."""
    return tasks.run(operations.update_all())


def upgrade(material: Material) -> Material:
    """Moves it to the newest edition of its built-in recipes, with the values that were changed."""
    return tasks.run(operations.upgrade(material))


def describe(material: Material) -> Record:
    """The material's `settings`, and the `result` of its last bake."""
    baked = record.read(material)
    # The record is cached, and the caller may edit its parameters.
    return dataclasses.replace(baked, settings=controls.moved(baked.settings, {}))


def is_outdated(material: Material) -> bool:
    """Whether its objects have changed since it was baked, in a way that changes the picture."""
    return bool(fingerprint.changed(material, record.read(material)))


def save_preset(material: Material, name: str, *, overwrite: bool = False) -> Path:
    """Keeps the material's parameters and layers under a name for `preset`, in any file."""
    moved = sliders.wanted(material)
    sample = {
        "params": moved.params,
        "layers": moved.tile_layers,
        "size": moved.recipe.tile_size / 2,
        "resolution": 128,
    }
    picture = tasks.run(map_image.encode(operations.tile_for(moved.recipe, sample), "color"))
    path = presets.save(moved, name, overwrite)
    files.write(presets.thumbnail(path), picture.pngs["color"][FIRST_TILE])
    return path


@spelled_out(fields.SHARED | fields.OF_TILE | options.OF_EXPORT)
def export(
    source: Material | Maps | Recipe | str,
    folder: PathLike,
    target: str = ExportOptions.target,
    **keywords: Unpack[ExportKeywords],
) -> dict[str, Path]:
    """Writes a material, maps or a recipe as an engine wants them. Returns each map's file."""
    return tasks.run(operations.export(source, folder, {"target": target, **keywords}))


def load_settings(path: PathLike) -> dict[str, Any]:
    """The keywords for render, or for apply, from the JSON file beside exported maps."""
    return export_json.keywords(paths.absolute("The file", path))


def match(path: PathLike, recipe: str | Recipe | None = None, size: float = 1.0) -> dict[str, Any]:
    """The `recipe`, `preset` and `params` that look most like a photo, for render or apply.

    The photo is taken straight on, and shows `size` metres from side to side.
    """
    return tasks.run(operations.match(path, recipe, size))


def frame_folders() -> list[FrameFolder]:
    """The folders of baked frames beside the .blend file, the oldest first."""
    return folders_of_frames.listed()


def remove_frame_folders(folders: Folder | Iterable[Folder]) -> None:
    """Deletes their frames for good. It refuses one that the open file shows."""
    folders_of_frames.remove(folders)
