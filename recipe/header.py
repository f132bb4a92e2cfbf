"""Reads a recipe's text: the TOML header and the entry point."""

import dataclasses
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import Any

from .. import checks
from ..errors import GrainstoneError
from . import glsl
from .model import Recipe, checked_values
from .parameters import NUMERIC_TYPES, TYPES, Parameter, Value, title

FORMAT = 1
MAX_PARAMETERS = 128
PREVIEWS = ("beam", "block", "ground", "landscape", "screen", "sea")

_RECIPE_KEYS = (
    "format",
    "label",
    "category",
    "description",
    "animated",
    "tile_size",
    "tile_holds",
    "preview",
    "parameters",
    "presets",
)
_PARAMETER_KEYS = ("type", "default", "label", "description", "group")
_LIMIT_KEYS = ("min", "max", "soft_min", "soft_max")

_HEADER_START = re.compile(r"/\*[ \t]*recipe[ \t]*$", re.IGNORECASE | re.MULTILINE)
_ENTRY_POINT = re.compile(
    r"\b(?:Surface\s+(surface)|vec3\s+(color))\s*\(\s*(?:(?:const|in)\s+)*vec([23])\s+\w+\s*\)"
)


def parse(source: str, file_name: str) -> Recipe:
    with _inside(file_name):
        header = _header(source)
        entry_point, dimensions = _entry_point(source)
        parameters = _parameters(header.get("parameters", {}))
        _check_globals(source, parameters)
        stem = PurePath(file_name).stem
        return Recipe(
            id=stem,
            label=checks.text("label", header.get("label", title(stem))),
            category=checks.text("category", header.get("category", "Custom")),
            description=checks.text("description", header.get("description", "")),
            dimensions=dimensions,
            animated=checks.flag("animated", header.get("animated", False)),
            tile_size=checks.number("tile_size", header.get("tile_size", 2.0), 0.001, 10_000),
            tile_holds=_tile_holds(header.get("tile_holds", {}), parameters),
            preview=checks.known_name("preview", header.get("preview", "ground"), PREVIEWS),
            parameters=parameters,
            presets=_presets(header.get("presets", {}), parameters),
            file_name=file_name,
            source=source,
            entry_point=entry_point,
        )


@contextmanager
def _inside(place: str) -> Iterator[None]:
    try:
        yield
    except GrainstoneError as error:
        raise GrainstoneError(f"{place}: {error}") from None


def _header(source: str) -> dict[str, Any]:
    start = _HEADER_START.search(source)
    if not start:
        return {}
    body, closed, _ = source[start.end() :].partition("*/")
    if not closed:
        raise GrainstoneError("The header never ends. Close it with */.")
    try:
        # The blank lines make TOML's line numbers those of the file.
        header = tomllib.loads("\n" * source.count("\n", 0, start.end()) + body)
    except (ValueError, RecursionError) as error:
        raise GrainstoneError(f"The header is not valid TOML: {error}.") from None
    version = next((value for key, value in header.items() if key.lower() == "format"), None)
    if version is None:
        raise GrainstoneError(f"The header has no format. Start it with: format = {FORMAT}")
    if checks.whole_number("format", version, 1) > FORMAT:
        raise GrainstoneError(
            f"The recipe has format {version}, and this Grainstone reads up to {FORMAT}. "
            "Install a newer Grainstone."
        )
    return checks.known_keys("header key", header, _RECIPE_KEYS)


def _entry_point(source: str) -> tuple[str, int]:
    code = glsl.without_comments(source)
    if stray := re.search(r"[^\t\n\x20-\x7e]", code):
        line = code.count("\n", 0, stray.start()) + 1
        raise GrainstoneError(
            f"Line {line} has the character {stray[0]!r} outside a comment. "
            "GLSL takes only plain ASCII there, so retype it."
        )
    found = {(match[1] or match[2], int(match[3])) for match in _ENTRY_POINT.finditer(code)}
    if not found:
        raise GrainstoneError(
            "There is no entry point. Define Surface surface(vec3 p) or vec3 color(vec3 p), "
            "with vec2 for a flat pattern."
        )
    # The others are helpers: surface outranks color, and vec3 outranks vec2.
    return max(found)


def _check_globals(source: str, parameters: dict[str, Parameter]) -> None:
    """Globals get their values before parameters do, and would silently see zeros."""
    late = {name for name, parameter in parameters.items() if parameter.type != "choice"}
    late |= {"gs_pixel", "gs_period", "gs_time", "gs_loop", "gs_seed"}
    if used := late & glsl.names_in_global_initializers(glsl.without_comments(source)):
        raise GrainstoneError(
            f"A global variable is set from '{min(used)}', which has no value yet at that point. "
            "Set it inside a function."
        )


def _parameters(declared: Any) -> dict[str, Parameter]:
    if len(checks.table("parameters", declared)) > MAX_PARAMETERS:
        raise GrainstoneError(f"A recipe can have {MAX_PARAMETERS} parameters at most.")
    parameters = {}
    for name, declaration in declared.items():
        with _inside(f"[parameters.{name}]"):
            parameters[name] = _parameter(name, checks.table("A parameter", declaration))
    return parameters


def _parameter(name: str, declaration: Any) -> Parameter:
    if not glsl.is_identifier(name):
        raise checks.refusal("The name", "ASCII letters, digits and underscores", name)
    if glsl.is_reserved(name):
        raise GrainstoneError(f"The name '{name}' is reserved in shaders. Choose another.")
    keys = checks.known_keys("key", declaration, (*_PARAMETER_KEYS, *_LIMIT_KEYS, "choices"))
    for required in ("type", "default"):
        if required not in keys:
            raise GrainstoneError(f"The key '{required}' is missing. Add it.")
    kind = checks.known_name("type", keys["type"], TYPES)
    if kind not in NUMERIC_TYPES and keys.keys() & set(_LIMIT_KEYS):
        raise GrainstoneError(f"A {kind} has no limits. Remove them.")
    if (kind == "choice") != ("choices" in keys):
        raise GrainstoneError("The key 'choices' and the type 'choice' go together.")
    low = checks.number("min", keys.get("min", -checks.LARGEST))
    high = checks.number("max", keys.get("max", checks.LARGEST), low)
    soft_low = checks.number("soft_min", keys.get("soft_min", low), low, high)
    parameter = Parameter(
        name=name,
        type=kind,
        default=keys["default"],
        label=checks.text("label", keys.get("label", title(name))),
        description=checks.text("description", keys.get("description", "")),
        group=checks.text("group", keys.get("group", "")),
        min=low,
        max=high,
        soft_min=soft_low,
        soft_max=checks.number("soft_max", keys.get("soft_max", high), soft_low, high),
        choices=_choices(keys["choices"]) if kind == "choice" else (),
    )
    return dataclasses.replace(parameter, default=parameter.checked(parameter.default))


def _choices(given: Any) -> tuple[str, ...]:
    words = given if isinstance(given, list) else []
    usable = {w.upper() for w in words if isinstance(w, str) and glsl.is_identifier(f"x{w}")}
    if not words or len(usable) < len(words):
        raise checks.refusal(
            "choices", "a list of different words in ASCII letters, digits and underscores", given
        )
    return tuple(words)


def _tile_holds(declared: Any, parameters: dict[str, Parameter]) -> dict[str, float]:
    lengths = [name for name, parameter in parameters.items() if parameter.type == "length"]
    counts = checks.known_keys("length parameter", checks.table("tile_holds", declared), lengths)
    return {name: checks.number("tile_holds", count, 0, 10_000) for name, count in counts.items()}


def _presets(declared: Any, parameters: dict[str, Parameter]) -> dict[str, dict[str, Value]]:
    presets = {}
    for name, values in checks.table("presets", declared).items():
        with _inside(f"[presets.{name}]"):
            presets[name] = checked_values(parameters, checks.table("A preset", values))
    return presets
