"""Finds recipes: the built-in ones by id, and users' own by path."""

import functools
import os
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


def parse(source: str, file_name: str) -> Recipe:
    return header.parse(source, file_name, _by_id)


def load(path: Any) -> Recipe:
    if not isinstance(path, str | os.PathLike):
        raise checks.refusal("The recipe's path", "text or a Path", path)
    try:
        with Path(path).open(encoding="utf-8-sig") as file:
            source = file.read(MAX_CHARACTERS + 1)
    except OSError as error:
        raise GrainstoneError(f"Cannot read the recipe {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise GrainstoneError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    if len(source) > MAX_CHARACTERS:
        raise GrainstoneError(f"{path} is too long: the limit is {MAX_CHARACTERS:,} characters.")
    return parse(source, Path(path).name)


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
    return load(_paths()[name])


@functools.cache
def _paths() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in (SHADERS / "recipes").glob("*/*.glsl")))
