"""The Text block or file that a material's GLSL follows."""

import os
from pathlib import Path

import bpy
from bpy.types import Material, Text

from ..blender import paths
from ..recipe import catalogue
from ..recipe.catalogue import Texts
from ..recipe.model import Recipe
from . import followed_files

_TEXT = "grainstone_text"


def follow(material: Material, source: Text | str | None) -> None:
    for key in (_TEXT, followed_files.KEY):
        material.pop(key, None)
    if isinstance(source, Text):
        material[_TEXT] = source
    elif source:
        path = os.path.normpath(paths.absolute("The file", source))
        followed_files.store(material, path, bpy.data.filepath)


def identity(material: Material) -> int | str | None:
    """Tells what it follows from any other Text block or file, even if that is missing."""
    text = material.get(_TEXT)
    return text.session_uid if isinstance(text, Text) else followed_files.absolute(material)


def followed(material: Material) -> Text | Path | None:
    """A file that is not on this machine leaves the material with its stored GLSL."""
    if isinstance(text := material.get(_TEXT), Text):
        return text
    path = followed_files.absolute(material) or ""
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
