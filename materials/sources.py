"""The Text block or file that a material's GLSL follows."""

import os
from pathlib import Path

import bpy
from bpy.types import Material, Text

from ..recipe import catalogue
from ..recipe.catalogue import Texts
from ..recipe.model import Recipe

_TEXT, _FILE = "grainstone_text", "grainstone_file"


def follow(material: Material, source: Text | str | None) -> None:
    for key in (_TEXT, _FILE):
        material.pop(key, None)
    if isinstance(source, Text):
        material[_TEXT] = source
    elif source:
        material[_FILE] = source


def identity(material: Material) -> int | str | None:
    """Tells what it follows from any other Text block or file, even if that is missing."""
    text, path = material.get(_TEXT), material.get(_FILE)
    if isinstance(text, Text):
        return text.session_uid
    return None if path is None else str(path)


def followed(material: Material) -> Text | Path | None:
    """A file that is not on this machine leaves the material with its stored GLSL."""
    if isinstance(text := material.get(_TEXT), Text):
        return text
    path = bpy.path.abspath(str(material.get(_FILE, "")))
    return Path(path) if os.path.isfile(path) else None  # noqa: PTH113, as it never raises


def read(source: object, texts: Texts = catalogue.NEWEST) -> Recipe:
    if isinstance(source, Text):
        return catalogue.parse(source.as_string(), source.name, texts)
    return catalogue.load(source, texts)


def latest(material: Material, baked: Recipe) -> Recipe:
    """The recipes that it includes stay at the editions that were baked."""
    source = followed(material)
    recipe = read(source, catalogue.included_texts(baked)) if source else baked
    return baked if recipe.source == baked.source else recipe
