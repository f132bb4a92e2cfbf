"""The arguments that several subcommands share."""

import argparse
import tomllib
from collections.abc import Iterable, Mapping

from .. import api
from ..core import checks
from ..core.errors import GrainstoneError
from ..recipe import catalogue
from ..recipe.model import Recipe
from ..settings import layers
from ..settings.setting import Setting

RECIPE = "an id from `grainstone list`, or the path of a GLSL file"
_WORDS = ("preset", "color", "name", "image", "attribute", "uv_map", "projector")


def declare(parser: argparse.ArgumentParser, table: Mapping[str, Setting]) -> None:
    add = parser.add_argument
    add("--preset", help="one of the recipe's, or one that you saved")
    add("--param", "-p", action="append", default=[], metavar="NAME=VALUE", help="may be repeated")
    add(
        "--layer",
        action="append",
        nargs="+",
        metavar="KEY=VALUE",
        help="an effect's name, a layer's keys, or both. May be repeated",
    )
    for setting in table.values():
        setting.add_flag(parser)
    add("--overwrite", action="store_true", help="replace files that exist")


def given(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, object]:
    found = {name: getattr(arguments, name) for name in ("preset", *names)}
    found["layers"] = arguments.layer and list(map(_layer, arguments.layer))
    return {name: value for name, value in found.items() if value is not None}


def recipe(text: str) -> Recipe:
    return api.load_recipe(text) if catalogue.is_path(text) else catalogue.find(text)


def params(pairs: Iterable[str], of: Recipe) -> dict[str, object]:
    found = {}
    for pair in pairs:
        name, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise GrainstoneError(f"--param takes NAME=VALUE, not {pair!r}.")
        kinds = {key.casefold(): parameter.type for key, parameter in of.parameters.items()}
        is_word = kinds.get(name.casefold()) in (
            "choice",
            "color",
            "image",
        ) and not text.startswith("[")
        found[name] = text if is_word else _value(text)
    return found


def _layer(words: Iterable[str]) -> dict[str, object]:
    """`mask=edges,patches` gives several masks, and `params.NAME=VALUE` a parameter."""
    keys: dict[str, object] = {}
    pairs = []
    for word in words:
        name, equals, text = (part.strip() for part in word.partition("="))
        if name.lower().startswith("params."):
            pairs.append(word.partition(".")[2])
        elif not equals:
            keys["effect"] = name
        elif (key := checks.known_name("key of a layer", name, layers.KEYS)) == "mask":
            keys[key] = [each.strip() for each in text.split(",")]
        else:
            keys[key] = recipe(text) if key == "recipe" else text if key in _WORDS else _value(text)
    if pairs and keys.keys() & {"effect", "recipe"}:
        effects = layers.effects()
        named = (
            keys.get("recipe")
            or effects[checks.known_name("effect", keys["effect"], effects)]["recipe"]
        )
        keys["params"] = params(pairs, catalogue.find(named))
    return keys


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
