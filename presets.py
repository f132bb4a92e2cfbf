"""Presets that users save, in Blender's own folder for presets."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import bpy

from . import checks, files
from .errors import GrainstoneError
from .recipe.model import Recipe
from .recipe.parameters import Value

FORMAT = 1


def find(recipe: Recipe, preset: Any) -> tuple[str | None, dict[str, Value]]:
    """Its proper name, and every parameter's value. The recipe's own presets come first."""
    if preset is None:
        return None, recipe.values()
    if checks.text("The preset", preset) in recipe.presets:
        return preset, recipe.values(preset)
    users = saved(recipe)
    name = checks.known_name("preset", preset, [*recipe.presets, *users])
    if name in recipe.presets:
        return name, recipe.values(name)
    with checks.inside(str(users[name])):
        stored = _read(users[name])
        if checks.whole_number("format", stored.get("format"), 1) > FORMAT:
            raise GrainstoneError("A newer Grainstone saved it. Install that version.")
        return name, recipe.values(None, stored.get("params"))


def saved(recipe: Recipe) -> dict[str, Path]:
    """The user's presets for the recipe, by name."""
    found = {}
    for path in sorted(_folder(recipe).glob("*.json")):
        try:
            found[checks.text("name", _read(path).get("name"))] = path
        except GrainstoneError:
            found[path.stem] = path  # choosing it tells what is wrong
    return found


def save(recipe: Recipe, name: Any, values: Mapping[str, Value], overwrite: bool) -> Path:
    name = checks.text("The preset's name", name).strip()
    if not name or name.casefold() in map(str.casefold, recipe.presets):
        raise checks.refusal("The preset's name", "one that the recipe does not have", name)
    same = [path for other, path in saved(recipe).items() if other.casefold() == name.casefold()]
    if same and not overwrite:
        raise GrainstoneError(f"The preset '{name}' exists. Ask to overwrite it, or rename yours.")
    # The checksum keeps apart names that differ only in what a file's name cannot hold.
    stem = f"{files.safe_name(name)}-{zlib.crc32(name.encode()):08x}"
    path = same[0] if same else _folder(recipe) / f"{stem}.json"
    stored = {"format": FORMAT, "name": name, "params": values}
    files.write(path, json.dumps(stored, indent=2, ensure_ascii=False).encode())
    return path


def thumbnail(path: Path) -> Path:
    return path.with_suffix(".png")


def remove(recipe: Recipe, name: str) -> None:
    paths = saved(recipe)
    path = paths[checks.known_name("saved preset", name, paths)]
    with files.reporting(path.parent):
        path.unlink()
        thumbnail(path).unlink(missing_ok=True)


def _folder(recipe: Recipe) -> Path:
    presets = bpy.utils.user_resource("SCRIPTS", path="presets")
    return Path(presets, "grainstone", files.safe_name(recipe.id))


def _read(path: Path) -> Mapping[str, Any]:
    try:
        return checks.table("A preset", json.loads(path.read_bytes()))
    except (OSError, ValueError, RecursionError) as error:
        raise GrainstoneError(f"The preset cannot be read ({error}). Save it again.") from None
