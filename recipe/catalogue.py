"""Finds recipes: the built-in ones by id, and users' own by path."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from ..core import checks
from ..core.caches import cached
from ..core.errors import GrainstoneError
from . import header
from .model import Recipe

SHADERS = Path(__file__).parent.parent / "shaders"
MAX_CHARACTERS = 1_000_000

# The GLSL of built-in recipes by id, to take in place of their newest editions.
Texts = Mapping[str, str]

NEWEST: Texts = {}


def built_in() -> Mapping[str, Recipe]:
    return {name: find(name) for name in _paths()}


def find(recipe: object, texts: Texts = NEWEST) -> Recipe:
    if isinstance(recipe, Recipe):
        return recipe
    if not isinstance(recipe, str) or recipe.lower().endswith(".glsl"):
        raise checks.refusal("The recipe", "an id or the result of load_recipe(path)", recipe)
    name = checks.known_name("recipe", recipe, {**_paths(), **texts})
    return parse(_text(name, texts), f"{name}.glsl", texts)


def parse(source: str, file_name: str, texts: Texts = NEWEST) -> Recipe:
    if len(source) > MAX_CHARACTERS:
        raise GrainstoneError(
            f"{file_name} is too long: the limit is {MAX_CHARACTERS:,} characters."
        )
    return _parsed(source, file_name, frozenset(texts.items()))


def load(path: object, texts: Texts = NEWEST) -> Recipe:
    if not isinstance(path, str | os.PathLike):
        raise checks.refusal("The recipe's path", "text, a Path or a Text block", path)
    return parse(checks.text_file("recipe", path, MAX_CHARACTERS), Path(path).name, texts)


def is_path(text: str) -> bool:
    """Where one word may be an id or a file."""
    return any(mark in text for mark in "./\\")


def included_texts(recipe: Recipe) -> Texts:
    return {included.id: included.source for included in recipe.included}


@cached()
def newest_text(name: str) -> str | None:
    return _paths()[name].read_text("utf-8") if name in _paths() else None


def _text(name: str, texts: Texts) -> str:
    return texts.get(name) or newest_text(name) or ""


@cached(512)
def _parsed(source: str, file_name: str, texts: frozenset[tuple[str, str]]) -> Recipe:
    def included(name: object) -> Recipe:
        # Only one level is allowed, so a stored text that uses itself cannot loop.
        name = checks.known_name("recipe", name, {**_paths(), **dict(texts)})
        return parse(_text(name, dict(texts)), f"{name}.glsl")

    source = re.sub(r"\r\n?", "\n", source.removeprefix("\ufeff"))
    return header.parse(source, file_name, included)


@cached()
def _paths() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for path in (SHADERS / "recipes").glob("*/*.glsl")))
