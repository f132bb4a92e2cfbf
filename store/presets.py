"""Presets that users save, in Blender's own folder for presets."""

import json
import zlib
from collections.abc import Mapping
from pathlib import Path

import bpy

from ..core import checks, files
from ..core.errors import GrainstoneError
from ..recipe.model import Recipe
from ..recipe.parameters import Value
from . import editions, migrations


def find(recipe: Recipe, preset: object) -> tuple[str | None, dict[str, Value]]:
    """Its proper name, and every parameter's value. The recipe's own presets come first."""
    if preset is None:
        return None, recipe.values()
    if (name := checks.text("The preset", preset)) in recipe.presets:
        return name, recipe.values(name)
    users = saved(recipe)
    name = checks.known_name("preset", preset, [*recipe.presets, *users])
    if name in recipe.presets:
        return name, recipe.values(name)
    with checks.inside(str(users[name])):
        stored = migrations.PRESET.migrated({"format": None, **_read(users[name])}, "It")
        params = checks.table("params", stored.get("params") or {})
        # One that was saved from a newer edition also suits the older.
        added = editions.newest(recipe).parameters.keys() - recipe.parameters.keys()
        return name, recipe.values(None, {k: v for k, v in params.items() if k not in added})


def saved(recipe: Recipe) -> dict[str, Path]:
    """The user's presets for the recipe, by name."""
    found = {}
    for path in sorted(_folder(recipe).glob("*.json")):
        try:
            found[checks.text("name", _read(path).get("name"))] = path
        except GrainstoneError:
            found[path.stem] = path  # choosing it tells what is wrong
    return found


def save(recipe: Recipe, name: object, values: Mapping[str, Value], overwrite: bool) -> Path:
    name = checks.text("The preset's name", name).strip()
    if not name or name.casefold() in map(str.casefold, recipe.presets):
        raise checks.refusal("The preset's name", "one that the recipe does not have", name)
    same = [path for other, path in saved(recipe).items() if other.casefold() == name.casefold()]
    if same and not overwrite:
        raise GrainstoneError(f"The preset '{name}' exists. Ask to overwrite it, or rename yours.")
    # The checksum keeps apart names that differ only in what a file's name cannot hold.
    stem = f"{files.safe_name(name)}-{zlib.crc32(name.encode()):08x}"
    path = same[0] if same else _folder(recipe) / f"{stem}.json"
    stored = migrations.PRESET.stamped({"name": name, "params": values})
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


def _read(path: Path) -> Mapping[str, object]:
    try:
        return checks.table("A preset", json.loads(path.read_bytes()))
    except (OSError, ValueError, RecursionError) as error:
        raise GrainstoneError(f"The preset cannot be read ({error}). Save it again.") from None
