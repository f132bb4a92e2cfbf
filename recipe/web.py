"""Runs fragment shaders from the web unchanged: WebGL 1 and 2, and Shadertoy's single pass."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from ..core import checks
from ..core.errors import GrainstoneError
from . import glsl
from .parameters import Parameter, Value

ENTRY_POINTS = ("main", "mainImage")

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
}
_UNSUPPORTED = re.compile(r"iChannel\w+|iDate|iSampleRate|gl_PointCoord|gl_FragDepth\w*")
_MACROS = ("GL_ES", "GL_FRAGMENT_PRECISION_HIGH", "GL_OES_standard_derivatives", "HW_PERFORMANCE")
_SPELLINGS = {
    r"\bgl_FragCoord\b": "gs_frag_coord",
    r"\bgl_FragColor\b|\bgl_FragData[ \t]*+\[[ \t]*+0[ \t]*+\]": "gs_frag_color",
    r"\bdiscard\b": "gs_discarded = true",
    # Many read the color before they write it.
    r"(\bmainImage\s*+\(\s*+)out\b": r"\1inout",
    r"(?m)^[ \t]*+#[ \t]*+(?:version|extension|pragma|line)\b.*": "",
    r"\bprecision[ \t]++\w++[ \t]++\w++[ \t]*+;": "",
    r"\b(?:low|medium|high)p\b": "",
}

_DECLARATION = re.compile(
    r"\s*+(?:layout\s*+\([^()]*+\)\s*+)?(?:(?:flat|smooth|centroid|invariant)\s++)*+"
    r"(uniform|varying|in|out)\s++(\w++)\s++(.*);",
    re.DOTALL,
)
_DECLARATOR = re.compile(r"\s*+(\w++)\s*+(?:(\[.*)|=(.*))?", re.DOTALL)
_PLAIN_TYPE = re.compile(r"(float|u?int|bool)|([biu]?)vec([234])")
_NUMBER = re.compile(r"true|false|(?<![\w.])-?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?")
_STATEMENT = re.compile(r"[^;{}]*+")
_LOCALS = re.compile(
    r"(?:\A|(?<=[;{}])|\bfor\s*+\()\s*+(float|u?int|bool|[biu]?vec[234]|mat[234])\s++"
    r"(?=\w++\s*+[,;=\[])"
)


@dataclass(frozen=True)
class _Global:
    storage: str
    type: str
    name: str
    is_array: bool = False
    initial: str = ""


def entry_point(code: str, has_own: bool) -> str | None:
    """`has_own` tells of a recipe's entry point, which may be a wrapper that calls mainImage."""
    if re.search(r"\bvoid\s++main\s*+\(", code):
        return "main"
    defined = len(re.findall(r"\bvoid\s++mainImage\s*+\(", code))
    is_wrapped = has_own and len(re.findall(r"\bmainImage\b", code)) > defined
    return "mainImage" if defined and not is_wrapped else None


def is_animated(code: str) -> bool:
    return not set(re.findall(r"\w+", code)).isdisjoint((*_TIMES, "iFrame"))


def parameters(code: str, declared: Mapping[str, Parameter]) -> dict[str, Parameter]:
    """One for each uniform that is read, or each component of it. A header's own come first."""
    shader = _Shader(code)
    found = {p.name: p for item in shader.inputs() for p in _parameters_of(item, declared)}
    if stray := declared.keys() - found:
        raise GrainstoneError(f"The shader reads no uniform called '{min(stray)}'. Remove it.")
    return {**declared, **found}


def translated(code: str, entry: str, known: Mapping[str, Parameter]) -> tuple[str, str, str]:
    """What goes before the code, the code with every line where it was, and the call to run it."""
    shader = _Shader(code)
    numbers = {name: f"gs_uniforms.values[{index}]" for index, name in enumerate(known)}

    def defined(item: _Global) -> str:
        if item.storage == "out":
            return f"{item.type} {item.name} = {item.type}(0);"
        if not shader.is_read(item):
            return ""
        return f"{item.type} {item.name} = {item.type}({_value(item, known, numbers)});"

    pieces, at = [], 0
    for start, end, items in shader.declarations:
        lines = "\n" * shader.code.count("\n", start, end)
        pieces += [shader.code[at:start], *map(defined, items), lines]
        at = end
    before = "".join(f"#define {name} 1\n" for name in _MACROS)
    before += "".join(f"{defined(item)}\n" for item in shader.implied)
    if entry == "mainImage":
        # Shadertoy shows no alpha, and its shaders leave anything there.
        call = "mainImage(gs_frag_color, gs_frag_coord.xy); gs_frag_color.a = 1.0;"
    else:
        call = "main();" + "".join(
            f"gs_show(vec4({out.name}{', 1.0' * (out.type == 'vec3')}));"
            for out in shader.outputs[:1]
        )
    return before, _zeroed("".join([*pieces, shader.code[at:]])), call


class _Shader:
    def __init__(self, code: str) -> None:
        is_old = "mainImage" not in code and not re.search(r"#[ \t]*+version[ \t]++[34]", code)
        code = code.replace("__VERSION__", "100" if is_old else "300")
        for pattern, spelling in _SPELLINGS.items():
            code = re.sub(pattern, spelling, code)
        self.code = code
        self.declarations = list(_declarations(code))
        self._declared = [item for _, _, items in self.declarations for item in items]
        self._mentions = Counter(re.findall(r"(?<![\w.])\w++", code))
        self._mentions.subtract(item.name for item in self._declared)
        own = glsl.declared_names(code) | set(re.findall(r"#[ \t]*+define[ \t]++(\w++)", code))
        own |= {item.name for item in self._declared}
        self.implied = [_Global("uniform", t, n) for n, t in _IMPLIED.items() if n not in own]
        self.outputs = list({i.name: i for i in self._declared if i.storage == "out"}.values())
        self._foreign = [n for n in self._mentions if _UNSUPPORTED.fullmatch(n) and n not in own]

    def is_read(self, item: _Global) -> bool:
        return self._mentions[item.name] > 0

    def inputs(self) -> list[_Global]:
        read = [i for i in self._declared + self.implied if i.storage != "out" and self.is_read(i)]
        refused = self._foreign + re.findall(r"\buniform\s++(\w++)\s*+\{", self.code)
        refused += [f"{i.type} {i.name}" for i in read if not _is_supported(i)]
        refused += [f"the second output {item.name}" for item in self.outputs[1:]]
        if refused:
            raise GrainstoneError(
                f"The shader uses {', '.join(list(dict.fromkeys(refused))[:8])}, which Grainstone "
                "cannot supply. It gives time, resolution, a UV, and numbers and vectors."
            )
        return read


def _is_supported(item: _Global) -> bool:
    if item.storage == "uniform":
        return not item.is_array and _PLAIN_TYPE.fullmatch(item.type) is not None
    is_uv = re.search(r"(?i)uv|tex_?coord", item.name) is not None
    return is_uv and item.type == "vec2" and not item.is_array


def _declarations(code: str) -> Iterator[tuple[int, int, list[_Global]]]:
    """Where each statement that declares inputs or outputs starts and ends, and what it names."""
    code = glsl.DIRECTIVE.sub(_blank, code)
    start = depth = 0
    for mark in re.finditer(r"[{};]", code):
        depth += (mark[0] == "{") - (mark[0] == "}")
        if depth > 0:
            continue
        if found := _DECLARATION.fullmatch(code, start, mark.end()):
            parts = (_DECLARATOR.fullmatch(code, *span) for span in _listed(code, found.start(3)))
            items = [_Global(found[1], found[2], p[1], bool(p[2]), p[3] or "") for p in parts if p]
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


def _zeroed(code: str) -> str:
    """WebGL starts every variable at zero, and many shaders rely on it."""
    bare = re.sub(r"\bstruct\b[^}]*+", _blank, glsl.DIRECTIVE.sub(_blank, code))
    pieces, copied, at = [], 0, 0
    while found := _LOCALS.search(bare, at):
        at = found.end()
        for start, end in _listed(bare, at):
            if (name := bare[start:end].rstrip()).lstrip().isidentifier():
                pieces += [code[copied : start + len(name)], f" = {found[1]}(0)"]
                copied = start + len(name)
        at = _STATEMENT.match(bare, at).end()  # type: ignore[union-attr]
    return "".join([*pieces, code[copied:]])


def _blank(match: re.Match[str]) -> str:
    return re.sub(r"[^\n]", " ", match[0])


def _parameters_of(item: _Global, declared: Mapping[str, Parameter]) -> list[Parameter]:
    shape = _PLAIN_TYPE.fullmatch(item.type)
    if shape is None or item.storage != "uniform" or item.name in _KNOWN:
        return []
    count = int(shape[3] or 1)
    given = [float({"true": 1, "false": 0}.get(n, n)) for n in _NUMBER.findall(item.initial)]
    values = given * count if len(given) == 1 else given if len(given) == count else [0.0] * count
    values = [checks.number(item.name, value) for value in values]
    if item.name in declared:
        if (declared[item.name].type == "color") != (count > 2) or count == 2:
            raise GrainstoneError(
                f"[parameters.{item.name}]: its type does not suit a {item.type}."
            )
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


def _value(item: _Global, known: Mapping[str, Parameter], numbers: Mapping[str, str]) -> str:
    if item.storage != "uniform":
        return "gs_frag_coord.xy / gs_pixels().xy"
    if item.name in _KNOWN:
        return _KNOWN[item.name]
    if item.name not in known:
        return ", ".join(f"{numbers[f'{item.name}_{a}']}.x" for a in "xyzw"[: int(item.type[-1])])
    if known[item.name].type == "color":
        return f"vec4(gs_to_srgb({numbers[item.name]}.rgb), 1.0)"
    return f"{numbers[item.name]}.x"
