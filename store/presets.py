"""Finds presets. Those that users save lie in Blender's own folder for presets."""

import dataclasses
import glob
import json
import zlib
from collections.abc import Mapping
from pathlib import Path

import bpy

from ..core import checks, files
from ..core.errors import GrainstoneError
from ..recipe.model import Recipe
from ..recipe.parameters import Value
from ..settings.material import Preset, Settings
from . import editions, image_files, migrations, stacks, stored_settings


def find(recipe: Recipe, preset: object) -> Preset:
    """The recipe's own come first, then the user's, and then the built-in stacks."""
    if preset is None:
        return Preset(None, recipe.values())
    if (name := checks.text("The preset", preset)) in recipe.presets:
        return Preset(name, recipe.values(name))
    users = saved(recipe)
    name = checks.known_name("preset", preset, [*recipe.presets, *stacks.of(recipe), *users])
    if name in recipe.presets:
        return Preset(name, recipe.values(name))
    if name not in users:
        stack = stacks.of(recipe)[name]
        start = recipe.values(
            stack.get("preset") if stack.get("preset") in recipe.presets else None
        )
        return Preset(name, start | _values(recipe, stack.get("params", {})), stack["layers"])
    with checks.inside(str(users[name])):
        stored = migrations.PRESET.migrated({"format": None, **_read(users[name])}, "It")
        try:
            stored = image_files.located(stored, stored["images"], users[name].parent)
            layers = stored_settings.layers_in(stored["layers"])
        except migrations.DAMAGE as error:
            raise GrainstoneError(f"The preset is damaged ({error!r}). Save it again.") from None
        return Preset(name, recipe.values() | _values(recipe, stored.get("params") or {}), layers)


def saved(recipe: Recipe) -> dict[str, Path]:
    """The user's presets for the recipe, by name."""
    found = {}
    for path in sorted(_folder(recipe).glob("*.json")):
        try:
            found[checks.text("name", _read(path).get("name"))] = path
        except GrainstoneError:
            found[path.stem] = path  # choosing it tells what is wrong
    return found


def save(settings: Settings, name: object, overwrite: bool) -> Path:
    """Its parameters and its layers. A kept normal map belongs to one model, and is left out."""
    recipe, settings = settings.recipe, dataclasses.replace(settings, normal_map="")
    name = checks.text("The preset's name", name).strip()
    if not name or name.casefold() in map(str.casefold, recipe.presets):
        raise checks.refusal("The preset's name", "one that the recipe does not have", name)
    same = [path for other, path in saved(recipe).items() if other.casefold() == name.casefold()]
    if same and not overwrite:
        raise GrainstoneError(f"The preset '{name}' exists. Ask to overwrite it, or rename yours.")
    # The checksum keeps apart names that differ only in what a file's name cannot hold.
    stem = f"{files.safe_name(name)}-{zlib.crc32(name.encode()):08x}"
    path = same[0] if same else _folder(recipe) / f"{stem}.json"
    images = image_files.names(settings, path.stem)
    for image, file_name in images.items():
        files.write(path.with_name(file_name), image_files.encoded(settings, image))
    portable = settings.with_images(images)
    layers = [stored_settings.of_layer(layer) | {"recipe_texts": {}} for layer in portable.layers]
    stored = migrations.PRESET.stamped(
        {"name": name, "params": portable.params, "layers": layers, "images": [*images.values()]}
    )
    files.write(path, json.dumps(stored, indent=2, ensure_ascii=False).encode())
    return path


def thumbnail(path: Path) -> Path:
    return path.with_suffix(".png")


def remove(recipe: Recipe, name: str) -> None:
    paths = saved(recipe)
    path = paths[checks.known_name("saved preset", name, paths)]
    with files.reporting(path.parent):
        path.unlink()
        for image in (thumbnail(path), *path.parent.glob(f"{glob.escape(path.stem)}_image_*.png")):
            image.unlink(missing_ok=True)


def _values(recipe: Recipe, params: object) -> dict[str, Value]:
    """One that was made for a newer edition also suits the older."""
    added = editions.newest(recipe).parameters.keys() - recipe.parameters.keys()
    return recipe.given({k: v for k, v in checks.table("params", params).items() if k not in added})


def _folder(recipe: Recipe) -> Path:
    presets = bpy.utils.user_resource("SCRIPTS", path="presets")
    return Path(presets, "grainstone", files.safe_name(recipe.id))


def _read(path: Path) -> Mapping[str, object]:
    try:
        return checks.table("A preset", json.loads(path.read_bytes()))
    except (OSError, ValueError, RecursionError) as error:
        raise GrainstoneError(f"The preset cannot be read ({error}). Save it again.") from None
