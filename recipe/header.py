"""Reads a recipe's text: the TOML header and the entry point."""

import dataclasses
import re
from collections.abc import Callable, Mapping
from pathlib import PurePath

from ..core import checks
from ..core.errors import GrainstoneError
from ..core.labels import title
from ..core.pictures import MOST_PICTURES
from . import glsl, includes, web
from .model import MEASURED, Include, Recipe, checked_values
from .parameters import NUMERIC_TYPES, TYPES, Parameter, Value

FORMAT = 1
MAX_PARAMETERS = 128
PREVIEWS = (
    "ball",
    "beam",
    "block",
    "cloth",
    "corner",
    "floor",
    "ground",
    "landscape",
    "pane",
    "screen",
    "sea",
    "trunk",
    "wall",
)
REPEATS = ("scatter", "shuffle", "turn", "tint", "keep")

_RECIPE_KEYS = (
    "format",
    "label",
    "category",
    "description",
    "animated",
    "grain",
    "follows_uvs",
    "repeats",
    "keeps_order",
    "tile_size",
    "tile_holds",
    "tile_detail",
    "preview",
    "main",
    "parameters",
    "uses",
    "presets",
)
_PARAMETER_KEYS = ("type", "default", "label", "description", "group", "when")
_LIMIT_KEYS = ("min", "max", "soft_min", "soft_max")

_HEADER_START = re.compile(r"/\*[ \t]*recipe[ \t]*$", re.IGNORECASE | re.MULTILINE)
_ENTRY_POINT = re.compile(
    r"\b(?:Surface\s+(surface)|vec3\s+(color))\s*\(\s*(?:(?:const|in)\s+)*vec([23])\s+\w+\s*"
    r"(,\s*(?:(?:const|in)\s+)*GsPiece\s+\w+\s*)?\)"
)
_MOTION = re.compile(r"\bgs_(time|phase|drift|evolving\w+)\b")
_PATTERN = re.compile(r"\bGsLayout\s+pattern\s*\(\s*(void\s*)?\)")


def parse(source: str, file_name: str, built_in: Callable[[object], Recipe]) -> Recipe:
    with checks.inside(file_name):
        header, shader = _header(source), web.read(source, _ENTRY_POINT)
        code = "" if shader else _code(source)
        entry_point, laid, dimensions = (shader.entry, False, 2) if shader else _entry_point(code)
        parameters = _parameters(header.get("parameters", {}))
        used = _uses(header.get("uses", {}), parameters, built_in)
        if shader:
            parameters, moves = shader.parameters(parameters, MAX_PARAMETERS), shader.is_animated
            _check_count(len(parameters))
        else:
            _check_globals(code, parameters)
            moves = not header and _MOTION.search(code) is not None
        if sum(each.type == "image" for each in parameters.values()) > MOST_PICTURES:
            raise GrainstoneError(f"A recipe can have {MOST_PICTURES} images at most.")
        usual_repeats = "shuffle" if laid else "scatter" if dimensions == 3 else "keep"
        stem = PurePath(file_name).stem
        return Recipe(
            id=stem,
            label=checks.text("label", header.get("label", title(stem))),
            category=checks.text("category", header.get("category", "Custom")),
            description=checks.text("description", header.get("description", "")),
            dimensions=dimensions,
            animated=checks.flag("animated", header.get("animated", moves)),
            laid=laid,
            has_grain=checks.flag("grain", header.get("grain", False))
            and dimensions == 3
            and not laid,
            follows_uvs=checks.flag("follows_uvs", header.get("follows_uvs", False)),
            repeats=checks.known_name("repeats", header.get("repeats", usual_repeats), REPEATS),
            keeps_order=_when(header.get("keeps_order", {}), parameters),
            tile_size=checks.number("tile_size", header.get("tile_size", 2.0), 0.001, 10_000),
            tile_holds=_tile_holds(header.get("tile_holds", {}), parameters),
            tile_detail=checks.number("tile_detail", header.get("tile_detail", 1.0), 1, 16),
            preview=checks.known_name("preview", header.get("preview", "ground"), PREVIEWS),
            main=_main(header.get("main", []), parameters),
            parameters=parameters,
            presets=_presets(header.get("presets", {}), parameters, used),
            uses=used,
            file_name=file_name,
            source=source,
            entry_point=entry_point,
        )


def _header(source: str) -> dict[str, object]:
    start = _HEADER_START.search(source)
    if not start:
        return {}
    body, closed, _ = source[start.end() :].partition("*/")
    if not closed:
        raise GrainstoneError("The header never ends. Close it with */.")
    # The blank lines make TOML's line numbers those of the file.
    text = "\n" * source.count("\n", 0, start.end()) + body
    header = checks.versioned_toml(text, FORMAT, "header")
    return checks.known_keys("header key", header, _RECIPE_KEYS)


def _code(source: str) -> str:
    code = glsl.without_comments(source)
    glsl.check_characters(code)
    glsl.check_one_file(code)
    return code


def _entry_point(code: str) -> tuple[str, bool, int]:
    found = {(m[1] or m[2], bool(m[1] and m[4]), int(m[3])) for m in _ENTRY_POINT.finditer(code)}
    if not found:
        raise GrainstoneError(
            "There is no entry point. Define Surface surface(vec3 p) or vec3 color(vec3 p), "
            "with vec2 for a flat pattern. A fragment shader needs main or mainImage."
        )
    # The others are helpers: surface outranks color, then a piece none, then vec3 vec2.
    name, laid, dimensions = max(found)
    if laid and not _PATTERN.search(code):
        raise GrainstoneError(
            "surface takes a GsPiece, but nothing lays the pieces. Define GsLayout pattern()."
        )
    return name, laid, dimensions


def _check_globals(code: str, parameters: dict[str, Parameter]) -> None:
    """Globals get their values before parameters do, and would silently see zeros."""
    late = {name for name, parameter in parameters.items() if parameter.type != "choice"}
    late |= {"gs_pixel", "gs_period", "gs_time", "gs_loop", "gs_seed", *MEASURED}
    if used := late & glsl.names_in_global_initializers(code):
        raise GrainstoneError(
            f"A global variable is set from '{min(used)}', which has no value yet at that point. "
            "Set it inside a function."
        )


def _parameters(declared: object) -> dict[str, Parameter]:
    _check_count(len(declared := checks.table("parameters", declared)))
    parameters: dict[str, Parameter] = {}
    for name, declaration in declared.items():
        with checks.inside(f"[parameters.{name}]"):
            parameters[name] = _parameter(
                name, checks.table("A parameter", declaration), parameters
            )
    return parameters


def _check_count(parameters: int) -> None:
    if parameters > MAX_PARAMETERS:
        raise GrainstoneError(f"A recipe can have {MAX_PARAMETERS} parameters at most.")


def _check_name(name: str) -> None:
    if not glsl.is_identifier(name):
        raise checks.refusal("The name", "ASCII letters, digits and underscores", name)
    if glsl.is_reserved(name):
        raise GrainstoneError(f"The name '{name}' is reserved in shaders. Choose another.")


def _parameter(
    name: str, declaration: Mapping[str, object], earlier: Mapping[str, Parameter]
) -> Parameter:
    _check_name(name)
    keys = checks.known_keys("key", declaration, (*_PARAMETER_KEYS, *_LIMIT_KEYS, "choices"))
    if str(keys.get("type")).lower() == "image" and keys.setdefault("default", ""):
        raise GrainstoneError("An image has no default. Remove it.")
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
        default=0,
        label=checks.text("label", keys.get("label", title(name))),
        description=checks.text("description", keys.get("description", "")),
        group=checks.text("group", keys.get("group", "")),
        min=low,
        max=high,
        soft_min=soft_low,
        soft_max=checks.number("soft_max", keys.get("soft_max", high), soft_low, high),
        choices=_choices(keys["choices"]) if kind == "choice" else (),
        when=_when(keys.get("when", {}), earlier),
    )
    return dataclasses.replace(parameter, default=parameter.checked(keys["default"]))


def _choices(given: object) -> tuple[str, ...]:
    words = given if isinstance(given, list) else []
    usable = {w.upper() for w in words if isinstance(w, str) and glsl.is_identifier(f"x{w}")}
    if not words or len(usable) < len(words):
        raise checks.refusal(
            "choices", "a list of different words in ASCII letters, digits and underscores", given
        )
    return tuple(words)


def _when(declared: object, parameters: Mapping[str, Parameter]) -> dict[str, tuple[str, ...]]:
    choices = {name: p.choices for name, p in parameters.items() if p.choices}
    given = checks.known_keys("earlier choice parameter", checks.table("when", declared), choices)
    return {
        name: tuple(
            checks.known_name(name, word, choices[name])
            for word in (words if isinstance(words, list) else [words])
        )
        for name, words in given.items()
    }


def _uses(
    declared: object, parameters: dict[str, Parameter], built_in: Callable[[object], Recipe]
) -> dict[str, Include]:
    """Also adds the used recipes' parameters to `parameters`."""
    used = {}
    for name, declaration in checks.table("uses", declared).items():
        with checks.inside(f"[uses.{name}]"):
            _check_name(name)
            _check_name(f"{name}_cut")
            allowed = ("recipe", "preset", "params", "when")
            keys = checks.known_keys("key", checks.table("A use", declaration), allowed)
            recipe = built_in(keys.get("recipe", name))
            if recipe.laid or recipe.uses:
                raise GrainstoneError(f"'{recipe.id}' is made of pieces. Use a plain material.")
            preset = recipe.preset_name(keys.get("preset"))
            used[name] = Include(recipe, preset, _when(keys.get("when", {}), parameters))
            values = recipe.values(preset, keys.get("params"))
            added = includes.parameters(name, recipe, values, used[name].when)
            if taken := (added.keys() | {name}) & (parameters.keys() | used.keys() - {name}):
                raise GrainstoneError(f"The name '{min(taken)}' is taken. Choose another.")
            parameters |= added
            _check_count(len(parameters))
    return used


def _tile_holds(declared: object, parameters: dict[str, Parameter]) -> dict[str, float]:
    lengths = [name for name, parameter in parameters.items() if parameter.type == "length"]
    counts = checks.known_keys("length parameter", checks.table("tile_holds", declared), lengths)
    return {name: checks.number("tile_holds", count, 0, 10_000) for name, count in counts.items()}


def _main(declared: object, parameters: dict[str, Parameter]) -> tuple[str, ...]:
    if not isinstance(declared, list):
        raise checks.refusal("main", "a list of parameters' names", declared)
    return tuple(dict.fromkeys(checks.known_name("parameter", n, parameters) for n in declared))


def _presets(
    declared: object, parameters: dict[str, Parameter], used: dict[str, Include]
) -> dict[str, dict[str, Value]]:
    presets = {}
    for name, values in checks.table("presets", declared).items():
        with checks.inside(f"[presets.{name}]"):
            presets[name] = checked_values(parameters, used, checks.table("A preset", values))
    return presets
