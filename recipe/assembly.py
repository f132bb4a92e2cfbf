"""Joins the library, a recipe and the shade pass into one shader, and packs its numbers."""

import functools
import math
import re
import struct
from collections.abc import Mapping
from dataclasses import dataclass

from . import glsl, own_names, uses, web
from .catalogue import SHADERS
from .header import MAX_PARAMETERS
from .model import Recipe
from .parameters import Parameter, Value

# In order: each file may use those before it.
LIBRARY = (
    "surface",
    "hash",
    "filter",
    "color",
    "shapes",
    "lattice",
    "time",
    "noise",
    "noise4",
    "fractal",
    "warp",
    "cells",
    "sheets",
    "layouts",
    "pieces",
    "faces",
)

UNIFORMS_STRUCT = f"""struct GsUniforms {{
  vec4 periods;
  vec4 picture;
  ivec4 integers;
  vec4 values[{MAX_PARAMETERS}];
}};
"""

# A parameter's GLSL type, and how it is read from its vec4.
_READERS = {
    "int": ("int", "int({}.x)"),
    "bool": ("bool", "{}.x > 0.5"),
    "color": ("vec3", "{}.rgb"),
}
_FLOAT_READER = ("float", "{}.x")
_CANVAS = 2048  # the pixels a side that a web shader is told of in a solid material


@dataclass(frozen=True)
class Source:
    """A fragment shader in three parts, so that errors can be traced to the recipe's lines."""

    before: str
    recipe: str
    after: str


@dataclass(frozen=True)
class Look:
    """All that decides the surface at a place."""

    recipe: Recipe
    values: Mapping[str, Value]
    seed: int
    period: tuple[float, float] | None = None  # of a seamless tile, in metres
    time: float = 0.0
    loop: float | None = None
    scale: float = 1.0  # takes the recipe's heights to the scene
    # A web shader's canvas: its metres, its pixels, and whether it repeats.
    canvas: tuple[float, float, int, int, bool] | None = None


@functools.cache
def shader_file(name: str) -> str:
    return glsl.without_comments((SHADERS / f"{name}.glsl").read_text(encoding="utf-8"))


@functools.lru_cache(maxsize=64)
def emits(recipe: Recipe) -> bool:
    """Whether the code can set emission at all. The rest are spared that map."""
    if recipe.entry_point in web.ENTRY_POINTS:
        return False
    found = re.search(r"\bemission\b|\bSurface\s*\(", glsl.without_comments(recipe.source))
    return found is not None or any(emits(use.recipe) for use in recipe.uses.values())


@functools.lru_cache(maxsize=64)
def _has_alpha(recipe: Recipe) -> bool:
    """Likewise for alpha."""
    code = glsl.without_comments(recipe.source)
    found = recipe.entry_point == "main" or re.search(r"\b(alpha\b|discard\b|Surface\s*\()", code)
    return bool(found) or any(_has_alpha(use.recipe) for use in recipe.uses.values())


def unused_maps(recipe: Recipe) -> frozenset[str]:
    used = {"alpha": _has_alpha(recipe), "emission": emits(recipe)}
    return frozenset(name for name in used if not used[name])


def assemble(look: Look) -> Source:
    """The shade pass."""
    recipe = look.recipe
    if recipe.entry_point in web.ENTRY_POINTS:
        return _from_web(recipe)
    place = "gs_at" if recipe.dimensions == 3 else "gs_on_surface"
    call, helpers = f"{recipe.entry_point}({place})", ""
    if recipe.entry_point == "color":
        call = f"gs_painted({call})"
    elif recipe.laid:
        call = f"gs_laid({place}, gs_on_surface)"
        helpers = shader_file("passes/laid").replace("GS_PLACE", f"vec{recipe.dimensions}")
    return _source(look, helpers + _shading(f"return {call};"))


def assemble_repeat(look: Look) -> Source:
    """The pass that reports a laid recipe's repeat."""
    return _source(look, shader_file("passes/repeat"))


def _source(look: Look, main: str) -> Source:
    recipe, seamless = look.recipe, look.period is not None
    declarations, loads = [], []
    for index, (name, parameter) in enumerate(recipe.parameters.items()):
        if parameter.type == "choice":
            declarations += _choice_constants(parameter, look.values[name])
            continue
        kind, reader = _READERS.get(parameter.type, _FLOAT_READER)
        declarations.append(f"{kind} {name} = {kind}(0);\n")
        loads.append(f"{name} = {reader.format(f'gs_uniforms.values[{index}]')};\n")
    names, own, used = _code(recipe)
    return Source(
        before=_library(seamless, emits(recipe)) + names.prefixed("".join(declarations)) + used,
        recipe=own,
        after=names.undefined() + _loading(names.prefixed("".join(loads))) + main,
    )


@functools.lru_cache(maxsize=64)
def _code(recipe: Recipe) -> tuple[own_names.OwnNames, str, str]:
    """Its names, its own code, and that of the recipes it uses."""
    used = "".join(uses.code(name, use) for name, use in recipe.uses.items())
    own = glsl.without_comments(recipe.source) + "\n"
    constants = [c for p in recipe.parameters.values() for c in p.choice_constants]
    names = own_names.find(used + own, [*recipe.parameters, *constants], _library_fields())
    own, used = (_with_surface_defaults(names.prefixed(code)) for code in (own, used))
    return names, own, used


@functools.lru_cache(maxsize=64)
def _from_web(recipe: Recipe) -> Source:
    code = glsl.without_comments(recipe.source) + "\n"
    before, code, call = web.translated(code, recipe.entry_point, recipe.parameters)
    names = own_names.find(before + code, (), ("values",))
    return Source(
        before=_library(False, False) + shader_file("passes/web") + names.prefixed(before),
        recipe=names.prefixed(code),
        after=f"void gs_run() {{\n{names.prefixed(call)}\n}}\n{names.undefined()}"
        + _loading("")
        + _shading("gs_run();\nreturn gs_on_canvas();"),
    )


def _library(seamless: bool, emitting: bool) -> str:
    switches = f"#define GS_SEAMLESS {int(seamless)}\n#define GS_EMITS {int(emitting)}\n"
    return switches + "".join(shader_file(f"lib/{name}") for name in LIBRARY)


@functools.cache
def _library_fields() -> frozenset[str]:
    structs = " ".join(re.findall(r"\bstruct\b[^}]*", UNIFORMS_STRUCT + _library(False, False)))
    return frozenset(re.findall(r"(\w+)\s*[;,\[]", structs))


def _loading(body: str) -> str:
    return f"void gs_load_parameters() {{\n{body}}}\n"


def _shading(body: str) -> str:
    evaluate = f"Surface gs_evaluate(vec3 gs_at, vec2 gs_on_surface) {{\n{body}\n}}\n"
    return evaluate + shader_file("passes/shade")


def uniform_bytes(look: Look, srgb: bool) -> bytes:
    """The contents of GsUniforms."""
    numbers = [0.0] * (4 * MAX_PARAMETERS)
    for index, parameter in enumerate(look.recipe.parameters.values()):
        components = _components(parameter, look.values[parameter.name])
        numbers[4 * index : 4 * index + len(components)] = components
    periods = (*(look.period or (0.0, 0.0)), look.time, look.loop or 0.0)
    side = look.recipe.tile_size
    *picture, repeats = look.canvas or (side, side, _CANVAS, _CANVAS, True)
    integers = (look.seed % 2**32, srgb, repeats, 0)
    return struct.pack(f"8f4I{len(numbers)}f", *periods, *picture, *integers, *numbers)


def _choice_constants(parameter: Parameter, chosen: Value) -> list[str]:
    """A choice is compiled in, because a software driver pays for every branch, taken or not."""
    numbers = {name: number for number, name in enumerate(parameter.choice_constants)}
    numbers[parameter.name] = parameter.choices.index(chosen)
    return [f"const int {name} = {number};\n" for name, number in numbers.items()]


def _components(parameter: Parameter, value: Value) -> tuple[float, ...]:
    if isinstance(value, tuple):
        return value
    if isinstance(value, str):
        return (parameter.choices.index(value),)
    return (math.radians(value) if parameter.type == "angle" else value,)


def _with_surface_defaults(code: str) -> str:
    """Fills in `Surface s;`, whose unset fields would hold whatever the driver left there."""
    return re.sub(
        r"\bstruct\b[^}]*\}?|(\bSurface\s+\w+\s*);",
        lambda match: f"{match[1]} = gs_surface();" if match[1] else match[0],
        code,
    )
