"""The arguments that several subcommands share."""

import argparse
import tomllib
from collections.abc import Iterable, Mapping

from .. import api
from ..core.errors import GrainstoneError
from ..recipe import catalogue
from ..recipe.model import Recipe
from ..settings.setting import Setting

RECIPE = "an id from `grainstone list`, or the path of a GLSL file"


def declare(parser: argparse.ArgumentParser, table: Mapping[str, Setting]) -> None:
    add = parser.add_argument
    add("--preset", help="one of the recipe's, or one that you saved")
    add("--param", "-p", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")
    for setting in table.values():
        setting.add_flag(parser)
    add("--overwrite", action="store_true", help="replace files that exist")


def given(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, object]:
    return {
        name: value
        for name in ("preset", *names)
        if (value := getattr(arguments, name)) is not None
    }


def recipe(text: str) -> Recipe:
    return api.load_recipe(text) if catalogue.is_path(text) else catalogue.find(text)


def params(pairs: Iterable[str], of: Recipe) -> dict[str, object]:
    found = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise GrainstoneError(f"--param takes NAME=VALUE, not {pair!r}.")
        kinds = {key.casefold(): parameter.type for key, parameter in of.parameters.items()}
        is_word = kinds.get(name.casefold()) in ("choice", "color") and not text.startswith("[")
        found[name] = text if is_word else _value(text)
    return found


def _value(text: str) -> object:
    """What is no number, flag or list stays text, and the parameter says what it wanted."""
    try:
        return (
            float(text)
            if "." in text and "[" not in text
            else tomllib.loads(f"v = {text.lower()}")["v"]
        )
    except (ValueError, RecursionError):
        return text
