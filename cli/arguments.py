"""The arguments that several subcommands share."""

import argparse
import tomllib
from collections.abc import Iterable
from typing import Any

from .. import api, options
from ..errors import GrainstoneError
from ..recipe import catalogue
from ..recipe.model import Recipe

RECIPE = "an id from `grainstone list`, or the path of a GLSL file"
LOOK = ("preset", "seed", "resolution", "time", "loop", "scale")


def declare_look(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--preset", help="one of the recipe's, or one that you saved")
    add("--param", "-p", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")
    add("--seed", type=int, help=options.LABELS["seed"][1].lower())
    add("--resolution", type=_pair(int), metavar="PIXELS", help="such as 2048 or 2048x1024")
    add("--time", type=float, metavar="SECONDS", help="the moment to show")
    add("--loop", type=float, metavar="SECONDS", help="makes the motion repeat after this long")
    add("--scale", type=float, help="enlarges the pattern")
    add("--overwrite", action="store_true", help="replace files that exist")


def declare_size(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=_pair(float), metavar="METRES", help="such as 2 or 3x1.5")


def given(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def recipe(text: str) -> Recipe:
    return api.load_recipe(text) if catalogue.is_path(text) else catalogue.find(text)


def params(pairs: Iterable[str], of: Recipe) -> dict[str, Any]:
    found = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise GrainstoneError(f"--param takes NAME=VALUE, not {pair!r}.")
        kinds = {key.casefold(): parameter.type for key, parameter in of.parameters.items()}
        is_word = kinds.get(name.casefold()) in ("choice", "color") and not text.startswith("[")
        found[name] = text if is_word else _value(text)
    return found


def _value(text: str) -> Any:
    """What is no number, flag or list stays text, and the parameter says what it wanted."""
    try:
        return (
            float(text)
            if "." in text and "[" not in text
            else tomllib.loads(f"v = {text.lower()}")["v"]
        )
    except (ValueError, RecursionError):
        return text


def _pair(kind: type) -> Any:
    def size(text: str) -> Any:
        sides = [kind(side) for side in text.lower().split("x")]
        return sides[0] if len(sides) == 1 else sides

    return size
