"""The presets as a library for the Asset Browser. An asset names its preset, and has no images."""

import json
import uuid
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Material

from ..blender import dropped, photos
from ..core import files, srgb
from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..recipe.model import Recipe
from . import migrations, shelves, stacks
from .shelves import Entry

_CATALOGS = "blender_assets.cats.txt"


def read(material: Material) -> tuple[str, str]:
    """The recipe and the preset."""
    try:
        stored = migrations.ASSET.read(material[dropped.KEY], f"'{material.name}'")
        return stored["recipe"], stored["preset"]
    except migrations.DAMAGE:
        raise GrainstoneError(
            f"The asset '{material.name}' is damaged. Drag it in again."
        ) from None


def write(folder: Path) -> Steps[None]:
    """A file for each recipe, named by a checksum. Only those that are missing are made."""
    wanted: dict[str, tuple[Recipe, list[Entry]]] = {}
    for recipe in shelves.recipes():
        entries = list(shelves.entries(recipe).values())
        stamps = [each.thumbnail.exists() and each.thumbnail.stat().st_mtime_ns for each in entries]
        facts = (entries, stamps, shelves.tags(recipe), recipe.category, recipe.description)
        wanted[f"{recipe.id}-{zlib.crc32(repr(facts).encode()):08x}.blend"] = recipe, entries
    if not (missing := [name for name in wanted if not (folder / name).exists()]):
        return
    paths = {_catalog(recipe, each) for recipe, entries in wanted.values() for each in entries}
    lines = (
        f"{_uuid(path)}:{path}:{path.replace('/', '-')}\n" for path in sorted(_with_parents(paths))
    )
    files.write(folder / _CATALOGS, "".join(["VERSION 1\n", *lines]).encode())
    with files.reporting(folder):
        for old in (path for path in folder.glob("*-????????.blend") if path.name not in wanted):
            old.unlink(missing_ok=True)
    for index, name in enumerate(missing):
        yield index / len(missing)
        with files.staging(folder) as scratch:
            _write_file(scratch / name, *wanted[name])
            files.publish(scratch, [name], overwrite=True)


def _write_file(path: Path, recipe: Recipe, entries: Sequence[Entry]) -> None:
    """In data of its own, so that the user's file is not touched."""
    apart: Any = bpy.data.temp_data()
    with apart as data:
        made = {_asset(data, recipe, entry) for entry in entries}
        data.libraries.write(str(path), made, fake_user=True, compress=True)


def _asset(data: Any, recipe: Recipe, entry: Entry) -> Material:
    material = data.materials.new(
        entry.label if entry.is_stack else f"{entry.label} {recipe.label}"
    )
    stored = migrations.ASSET.stamped({"recipe": recipe.id, "preset": entry.preset})
    material[dropped.KEY] = json.dumps(stored)
    material.asset_mark()
    facts = material.asset_data
    facts.catalog_id = _uuid(_catalog(recipe, entry))
    facts.description = (
        stacks.of(recipe)[entry.preset]["description"] if entry.is_stack else recipe.description
    )
    facts.author = "" if entry.is_users else "Grainstone"
    for tag in (recipe.label.lower(), recipe.category.lower(), *entry.tags, *shelves.tags(recipe)):
        facts.tags.new(tag, skip_if_exists=True)
    if (
        entry.thumbnail.is_file()
        and (pixels := photos.held(data.images.load(str(entry.thumbnail)))).size
    ):
        preview = material.preview_ensure()
        preview.image_size = pixels.shape[1::-1]
        preview.image_pixels_float.foreach_set(pixels.ravel())
        material.diffuse_color = (*srgb.to_linear(pixels[..., :3]).mean(axis=(0, 1)), 1.0)
    return material


def _catalog(recipe: Recipe, entry: Entry) -> str:
    own = "My Presets" if entry.is_users else "Stacks" if entry.is_stack else ""
    return f"Grainstone/{own or f'{recipe.category}/{recipe.label}'}"


def _with_parents(paths: set[str]) -> set[str]:
    return {path.rsplit("/", depth)[0] for path in paths for depth in range(3)}


def _uuid(path: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, path))
