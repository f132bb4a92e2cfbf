"""Joins the library, a recipe and the shade pass into one shader, and packs its numbers."""

import dataclasses
import math
import re
import struct
from collections.abc import Iterable
from dataclasses import dataclass

from ..core import checks, pictures
from ..core.caches import cached
from . import glsl, includes, loops, namespacing, surface, web
from .catalogue import SHADERS, newest_text
from .header import MAX_PARAMETERS
from .inputs import Numbers, ShaderInputs
from .model import Recipe
from .parameters import Parameter, Value
from .preprocessor import DESKTOP_MACROS, Preprocessor

# In order: each file may use those before it.
LIBRARY = (
    "context",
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
    "cascade",
    "scatter",
    "cracks",
    "stains",
    "layouts",
    "pieces",
    "faces",
    "timber",
    "litter",
)

_MOST_SETTINGS = 16

UNIFORMS_STRUCT = f"""struct GsUniforms {{
  vec4 periods;
  vec4 picture;
  ivec4 integers;
  vec4 settings[{_MOST_SETTINGS}];
  vec4 values[{MAX_PARAMETERS}];
}};
"""

# A parameter's GLSL type, and how it is read from its vec4.
_READERS = {
    "int": ("int", "int({}.x)"),
    "bool": ("bool", "{}.x > 0.5"),
    "color": ("vec3", "{}.rgb"),
    "image": ("GsImage", "gs_image_at({})"),
}
_FLOAT_READER = ("float", "{}.x")
_CANVAS = 2048  # the pixels a side that a web shader is told of in a solid material


@dataclass(frozen=True)
class Source:
    """A fragment shader in three parts, so that errors can be traced to the recipe's lines."""

    before: str
    recipe: str
    after: str

    @property
    def counts_turns(self) -> bool:
        """Whether it has loops that might not end."""
        return "#define GS_MOST_TURNS" in self.before


@cached()
def shader_file(name: str) -> str:
    return glsl.without_comments((SHADERS / f"{name}.glsl").read_text(encoding="utf-8"))


def assemble(inputs: ShaderInputs) -> Source:
    """The shade pass."""
    recipe = inputs.recipe
    if recipe.entry_point in web.ENTRY_POINTS:
        source = _from_web(recipe)
        return dataclasses.replace(source, before=_preamble_of(inputs, False) + source.before)
    place = "gs_at" if recipe.dimensions == 3 else "gs_on_surface"
    call, helpers = f"{recipe.entry_point}({place})", ""
    if recipe.entry_point == "color":
        call = f"gs_painted({call})"
    elif recipe.laid:
        call = f"gs_laid({place}, gs_on_surface)"
        helpers = shader_file("passes/laid").replace("GS_PLACE", f"vec{recipe.dimensions}")
    return _source(inputs, helpers + _shading(recipe, f"return {call};"))


def assemble_question(inputs: ShaderInputs, name: str) -> Source:
    """A pass that reports on a laid recipe's layout."""
    return _source(inputs, shader_file(f"passes/{name}"))


def _source(inputs: ShaderInputs, main: str) -> Source:
    recipe = inputs.recipe
    declarations, loads = [], []
    for index, (name, parameter) in enumerate(recipe.parameters.items()):
        if parameter.type == "choice":
            declarations += _choice_constants(parameter, inputs.values[name])
            continue
        kind, reader = _READERS.get(parameter.type, _FLOAT_READER)
        start = "" if parameter.type == "image" else f" = {kind}(0)"
        declarations.append(f"{kind} {name}{start};\n")
        loads.append(f"{name} = {reader.format(f'gs_uniforms.values[{index}]')};\n")
    names, own, used = _code(recipe)
    counting, own = _guarded(recipe, own, inputs.period is not None)
    return Source(
        before=_preamble_of(inputs, inputs.period is not None)
        + counting
        + names.prefixed("".join(declarations))
        + used,
        recipe=own,
        after=names.undefined() + _loading(names.prefixed("".join(loads))) + main,
    )


@cached(64)
def _code(recipe: Recipe) -> tuple[namespacing.Namespace, str, str]:
    """Its names, its own code, and that of the recipes it uses."""
    used = "".join(includes.code(name, include) for name, include in recipe.uses.items())
    own = glsl.without_comments(recipe.source) + "\n"
    constants = [c for p in recipe.parameters.values() for c in p.choice_constants]
    channels = surface.channels_of(recipe)
    names = namespacing.find(used + own, [*recipe.parameters, *constants], _fields(channels))
    own, used = (surface.with_defaults(names.prefixed(code), channels) for code in (own, used))
    return names, own, used


@cached(64)
def _guarded(recipe: Recipe, code: str, seamless: bool) -> loops.Guarded:
    """A built-in recipe's loops are known to end."""
    if not loops.has_loops(code) or recipe.source == newest_text(recipe.id):
        return loops.Guarded("", code)
    if "#" in code:
        # A macro may hide a loop, or what it does to its counter.
        with checks.inside(recipe.file_name):
            code = Preprocessor(DESKTOP_MACROS | {"GS_SEAMLESS": int(seamless)}).run(code)
    declarations, code = loops.guarded(code)
    limit = f"#define GS_MOST_TURNS {loops.MOST_TURNS}\n"
    return loops.Guarded(limit + shader_file("passes/turns") + declarations, code)


@cached(64)
def _from_web(recipe: Recipe) -> Source:
    before, code, call = web.translated(recipe.source, recipe.entry_point, recipe.parameters)
    names = namespacing.find(before + code, (), ("values",))
    # The call is one more line, as a macro may have put a loop there.
    counting, code = _guarded(recipe, names.prefixed(code + call), False)
    code, _, call = code.rpartition("\n")
    return Source(
        before=shader_file("passes/web")
        + shader_file("passes/web_images") * bool(recipe.images)
        + counting
        + names.prefixed(before),
        recipe=code + "\n",
        after=f"void gs_run() {{\n{call}\n}}\n"
        + _loading("")
        + _shading(recipe, "gs_run();\nreturn gs_on_canvas();"),
    )


@cached()
def library(channels: tuple[str, ...], names: tuple[str, ...] = LIBRARY) -> str:
    """It needs GS_SEAMLESS to be defined."""
    return surface.definition(channels) + "".join(shader_file(f"lib/{name}") for name in names)


def preamble(settings: Numbers, channels: tuple[str, ...], seamless: bool) -> str:
    """The settings' names and the library."""
    names = (
        f"#define gs_setting_{name} gs_uniforms.settings[{index}]\n"
        for index, name in enumerate(settings)
    )
    return f"#define GS_SEAMLESS {int(seamless)}\n{''.join(names)}{library(channels)}"


def _preamble_of(inputs: ShaderInputs, seamless: bool) -> str:
    recipe = inputs.recipe
    return (
        preamble(inputs.settings, surface.channels_of(recipe), seamless)
        + shader_file("passes/images") * bool(recipe.images)
        + shader_file("passes/measured") * bool(recipe.measures)
    )


@cached()
def _fields(channels: tuple[str, ...]) -> frozenset[str]:
    structs = " ".join(re.findall(r"\bstruct\b[^}]*", UNIFORMS_STRUCT + library(channels)))
    return frozenset(re.findall(r"(\w+)\s*[;,\[]", structs))


def _loading(body: str) -> str:
    return f"void gs_load_parameters() {{\n{body}}}\n"


def _shading(recipe: Recipe, body: str) -> str:
    evaluate = f"Surface gs_evaluate(vec3 gs_at, vec2 gs_on_surface) {{\n{body}\n}}\n"
    channels = surface.channels_of(recipe)
    helpers = surface.writer(channels) + shader_file("passes/grade")
    if "anisotropy" in channels:
        helpers += f"#define GS_LIES_FLAT {int(recipe.lies_flat)}\n"
        helpers += shader_file("passes/anisotropy")
    if recipe.measures:
        helpers += "#define GS_READS_MESH\n"
    return evaluate + helpers + shader_file("passes/shade")


def uniform_bytes(inputs: ShaderInputs, srgb: bool) -> bytes:
    """The contents of GsUniforms."""
    recipe = inputs.recipe
    placed = dict(zip(recipe.images, pictures.rectangles(inputs.pictures), strict=True))
    values = (
        placed.get(name) or _components(parameter, inputs.values[name])
        for name, parameter in recipe.parameters.items()
    )
    canvas = inputs.canvas or (recipe.tile_size, recipe.tile_size, _CANVAS, _CANVAS, True)
    return packed(inputs.settings, values, inputs.seed, srgb, inputs.period, canvas)


def packed(
    settings: Numbers,
    values: Iterable[tuple[float, ...]],
    seed: int,
    srgb: bool,
    period: tuple[float, float] | None,
    canvas: tuple[float, float, int, int, bool] = (0.0, 0.0, 0, 0, False),
) -> bytes:
    numbers = _vectors(settings.values(), _MOST_SETTINGS) + _vectors(values, MAX_PARAMETERS)
    periods = (*(period or (0.0, 0.0)), 0.0, 0.0)
    *picture, repeats = canvas
    integers = (seed % 2**32, srgb, repeats, 0)
    return struct.pack(f"8f4I{len(numbers)}f", *periods, *picture, *integers, *numbers)


def _vectors(values: Iterable[tuple[float, ...]], count: int) -> list[float]:
    numbers = [number for value in values for number in (*value, 0.0, 0.0, 0.0)[:4]]
    return numbers + [0.0] * (4 * count - len(numbers))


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
