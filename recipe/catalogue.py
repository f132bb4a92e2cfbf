"""Finds recipes: the built-in ones by id, and users' own by path."""

import functools
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from .. import checks
from ..errors import GrainstoneError
from . import header
from .model import Recipe

SHADERS = Path(__file__).parent.parent / "shaders"
MAX_CHARACTERS = 1_000_000


def built_in() -> Mapping[str, Recipe]:
    return {name: _loaded(name) for name in _paths()}


def is_built_in(recipe: Recipe) -> bool:
    return recipe.id in _paths() and _loaded(recipe.id) is recipe


@functools.lru_cache(maxsize=32)
def parse(source: str, file_name: str) -> Recipe:
    """A user's recipe. The same text gives the same object, so settings can be compared."""
    if len(source) > MAX_CHARACTERS:
        raise GrainstoneError(
            f"{file_name} is too long: the limit is {MAX_CHARACTERS:,} characters."
        )
    source = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    return header.parse(source, file_name, _by_id)


def load(path: Any) -> Recipe:
    if not isinstance(path, str | os.PathLike):
        raise checks.refusal("The recipe's path", "text, a Path or a Text block", path)
    return parse(checks.text_file("recipe", path, MAX_CHARACTERS), Path(path).name)


def stored(recipe: Recipe) -> str | dict[str, str]:
    """For JSON. A user's recipe travels whole, so that it can be drawn on another machine."""
    if is_built_in(recipe):
        return recipe.id
    return {"file_name": recipe.file_name, "source": recipe.source}


def restored(value: Any) -> Recipe:
    return parse(value["source"], value["file_name"]) if isinstance(value, dict) else find(value)


def is_path(text: str) -> bool:
    """Where one word may be an id or a file."""
    return any(mark in text for mark in "./\\")


def find(recipe: Any) -> Recipe:
    if isinstance(recipe, Recipe):
        return recipe
    if not isinstance(recipe, str) or recipe.lower().endswith(".glsl"):
        raise checks.refusal("The recipe", "an id or the result of load_recipe(path)", recipe)
    return _by_id(recipe)


def _by_id(name: Any) -> Recipe:
    return _loaded(checks.known_name("recipe", name, _paths()))


@functools.cache
def _loaded(name: str) -> Recipe:
    path = _paths()[name]
    return header.parse(path.read_text("utf-8"), path.name, _by_id)


@functools.cache
def _paths() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in (SHADERS / "recipes").glob("*/*.glsl")))
