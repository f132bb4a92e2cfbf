"""The uniforms, inputs and outputs of a web shader, and what Grainstone gives it for each."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from ..core import checks
from ..core.errors import GrainstoneError
from . import glsl
from .parameters import Parameter, Value

_TIMES = ("uTime", "u_time", "iTime", "iGlobalTime", "time")
# What each known uniform is made from. The names are those of passes/web.glsl.
_KNOWN = {
    **dict.fromkeys(_TIMES, "gs_seconds()"),
    **dict.fromkeys(("uResolution", "u_resolution", "iResolution", "resolution"), "gs_pixels()"),
    "iFrame": "60.0 * gs_seconds() + 0.5",
    "iFrameRate": "60.0",
    "iTimeDelta": "1.0 / 60.0",
}
# Shadertoy declares these for the shader.
_IMPLIED = {
    **dict.fromkeys(("iTime", "iGlobalTime", "iFrameRate", "iTimeDelta"), "float"),
    **{"iResolution": "vec3", "iFrame": "int", "iMouse": "vec4"},
    **{f"iChannel{number}": "sampler2D" for number in range(4)},
}
_CHANNEL_SIZES = "iChannelResolution"
_UNSUPPORTED = re.compile(
    r"iChannel(?![0-3]$|Resolution$)\w+|iDate|iSampleRate|gl_PointCoord|gl_FragDepth\w*"
)

_DECLARATION = re.compile(
    r"\s*+(?:layout\s*+\([^()]*+\)\s*+)?(?:(?:flat|smooth|centroid|invariant)\s++)*+"
    r"(uniform|varying|in|out)\s++(\w{1,100}+)\s++(.*);",
    re.DOTALL,
)
_DECLARATOR = re.compile(r"\s*+(\w++)\s*+(?:(\[.*)|=(.*))?", re.DOTALL)
_PLAIN_TYPE = re.compile(r"(float|u?int|bool)|([biu]?)vec([234])")
_NUMBER = re.compile(r"true|false|(?<![\w.])-?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?")


@dataclass(frozen=True)
class Global:
    storage: str
    type: str
    name: str  # as its declaration is written
    variable: str  # in the code, which differs if that name is a macro
    is_array: bool = False
    initial: str = ""


class Interface:
    def __init__(self, code: str, written_names: Mapping[str, str]) -> None:
        """`written_names` has the macro that each variable's name came from, if one did."""
        self._code = code
        self.declarations = [
            (start, end, [replace(i, name=written_names.get(i.name, i.name)) for i in items])
            for start, end, items in _declarations(code)
        ]
        self.declared = [item for _, _, items in self.declarations for item in items]
        self._mentions = Counter(re.findall(r"(?<![\w.])\w++", code))
        self._mentions.subtract(item.variable for item in self.declared)
        own = glsl.declared_names(code) | set(re.findall(r"#[ \t]*+define[ \t]++(\w++)", code))
        own |= {item.variable for item in self.declared}
        self.implied = [Global("uniform", t, n, n) for n, t in _IMPLIED.items() if n not in own]
        self.outputs = list({i.name: i for i in self.declared if i.storage == "out"}.values())
        self.inputs = [
            item
            for item in self.declared + self.implied
            if item.storage != "out" and self._is_read(item)
        ]
        self._reads_channel_sizes = _CHANNEL_SIZES in self._mentions.keys() - own
        self._foreign = [n for n in self._mentions if _UNSUPPORTED.fullmatch(n) and n not in own]

    @property
    def is_animated(self) -> bool:
        names = {*self._mentions, *(item.name for item in self.declared)}
        return not names.isdisjoint((*_TIMES, "iFrame"))

    def check_supported(self) -> None:
        refused = self._foreign + re.findall(r"\buniform\s++(\w++)\s*+\{", self._code)
        refused += [f"{i.type} {i.name}" for i in self.inputs if not _is_supported(i)]
        refused += [f"the second output {item.name}" for item in self.outputs[1:]]
        if refused:
            raise GrainstoneError(
                f"The shader uses {', '.join(list(dict.fromkeys(refused))[:8])}, which Grainstone "
                "cannot supply. It gives time, resolution, a UV, images, numbers and vectors."
            )

    def supplied(self, known: Mapping[str, Parameter]) -> tuple[str, str]:
        """What Shadertoy would declare, and the code with plain globals for its declarations."""
        numbers = {name: f"gs_uniforms.values[{index}]" for index, name in enumerate(known)}

        def defined(item: Global) -> str:
            if item.storage != "out" and not self._is_read(item):
                return ""
            if item.type == "sampler2D":
                return f"GsImage {item.variable} = gs_image_at({numbers[item.name]});"
            value = "0" if item.storage == "out" else _value(item, known, numbers)
            return f"{item.type} {item.variable} = {item.type}({value});"

        pieces, at = [], 0
        for start, end, items in self.declarations:
            lines = "\n" * self._code.count("\n", start, end)
            pieces += [self._code[at:start], *map(defined, items), lines]
            at = end
        implied = "".join(f"{defined(item)}\n" for item in self.implied)
        if self._reads_channel_sizes:
            places = (numbers.get(f"iChannel{number}", "vec4(0.0)") for number in range(4))
            sizes = ", ".join(f"vec3({place}.zw, 1.0)" for place in places)
            implied += f"vec3 {_CHANNEL_SIZES}[4] = vec3[4]({sizes});\n"
        return implied, "".join([*pieces, self._code[at:]])

    def _is_read(self, item: Global) -> bool:
        return self._mentions[item.variable] > 0


def _is_supported(item: Global) -> bool:
    if item.storage == "uniform":
        is_known = item.type == "sampler2D" or _PLAIN_TYPE.fullmatch(item.type) is not None
        return is_known and not item.is_array
    is_uv = re.search(r"(?i)uv|tex_?coord", item.name) is not None
    return is_uv and item.type == "vec2" and not item.is_array


def _declarations(code: str) -> Iterator[tuple[int, int, list[Global]]]:
    """Where each statement that declares inputs or outputs starts and ends, and what it names."""
    code = glsl.DIRECTIVE.sub(_blank, code)
    start = depth = 0
    for mark in re.finditer(r"[{};]", code):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth > 0:
            continue
        if found := _DECLARATION.fullmatch(code, start, mark.end()):
            parts = (_DECLARATOR.fullmatch(code, *span) for span in _listed(code, found.start(3)))
            items = [
                Global(found[1], found[2], p[1], p[1], bool(p[2]), p[3] or "") for p in parts if p
            ]
            yield mark.end() - len(found[0].lstrip()), mark.end(), items
        start = mark.end()


def _listed(code: str, start: int) -> Iterator[tuple[int, int]]:
    """The spans between the commas of the declaration that goes on from `start`."""
    depth = 0
    for mark in re.compile(r"[(\[\]),;{}]").finditer(code, start):
        depth += (mark[0] in "([") - (mark[0] in ")]")
        if depth < 0 or mark[0] in "{}":
            return
        if mark[0] == ";" or (mark[0] == "," and depth == 0):
            yield start, mark.start()
            start = mark.end()
        if mark[0] == ";":
            return


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def parameters_of(item: Global, declared: Mapping[str, Parameter]) -> list[Parameter]:
    is_image = (item.storage, item.type, item.is_array) == ("uniform", "sampler2D", False)
    if item.name in declared and (declared[item.name].type == "image") != is_image:
        raise _unsuited(item)
    if is_image:
        return [declared.get(item.name) or Parameter(item.name, "image", "", item.name)]
    shape = _PLAIN_TYPE.fullmatch(item.type)
    if shape is None or item.is_array or item.storage != "uniform" or item.name in _KNOWN:
        return []
    count = int(shape[3] or 1)
    given = [float({"true": 1, "false": 0}.get(n, n)) for n in _NUMBER.findall(item.initial)]
    values = given * count if len(given) == 1 else given if len(given) == count else [0.0] * count
    values = [checks.number(item.name, value) for value in values]
    if item.name in declared:
        if (declared[item.name].type == "color") != (count > 2) or count == 2:
            raise _unsuited(item)
        return [declared[item.name]]
    if item.type in ("vec3", "vec4") and re.search(r"(?i)colou?r|tint", item.name):
        color = Parameter(item.name, "color", (0, 0, 0), item.name)
        srgb = bytes(round(255 * min(max(v, 0), 1)) for v in (values if given else [0.5] * 3)[:3])
        return [Parameter(item.name, "color", color.checked(srgb.hex()), item.name)]
    kind = {"b": "bool", "i": "int", "u": "int"}.get(item.type[0], "float")
    names = [f"{item.name}_{axis}" for axis in "xyzw"[:count]] if count > 1 else [item.name]
    casts: dict[str, Callable[[float], Value]] = {"bool": bool, "int": int, "float": float}
    return [
        declared.get(name) or Parameter(name, kind, casts[kind](value), name)
        for name, value in zip(names, values, strict=True)
    ]


def _unsuited(item: Global) -> GrainstoneError:
    return GrainstoneError(f"[parameters.{item.name}]: its type does not suit a {item.type}.")


def _value(item: Global, known: Mapping[str, Parameter], numbers: Mapping[str, str]) -> str:
    if item.storage != "uniform":
        return "gs_frag_coord.xy / gs_pixels().xy"
    if item.name in _KNOWN:
        return _KNOWN[item.name]
    if item.name not in known:
        return ", ".join(f"{numbers[f'{item.name}_{a}']}.x" for a in "xyzw"[: int(item.type[-1])])
    if known[item.name].type == "color":
        return f"vec4(gs_to_srgb({numbers[item.name]}.rgb), 1.0)"
    return f"{numbers[item.name]}.x"
