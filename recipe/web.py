"""Runs fragment shaders from the web unchanged: WebGL 1 and 2, and Shadertoy's single pass."""

import re
from collections.abc import Mapping
from contextlib import suppress

from ..core.errors import GrainstoneError
from . import glsl, tokens, zeroing
from .parameters import Parameter
from .preprocessor import Preprocessor
from .web_interface import Interface, parameters_of

_CALLS = {"main": "main()", "mainImage": "mainImage(gs_frag_color, gs_frag_place)"}
ENTRY_POINTS = tuple(_CALLS)

_MACROS = ("GL_ES", "GL_FRAGMENT_PRECISION_HIGH", "GL_OES_standard_derivatives", "HW_PERFORMANCE")
_SPELLINGS = {
    r"\bgl_FragCoord\b": "gs_frag_coord",
    r"\bgl_FragColor\b|\bgl_FragData[ \t]*+\[[ \t]*+0[ \t]*+\]": "gs_frag_color",
    r"\bdiscard\b": "gs_discarded = true",
    r"\bprecision[ \t]++\w++[ \t]++\w++[ \t]*+;": "",
    r"\b(?:low|medium|high)p\b": "",
}
# Their stand-ins are in passes/web_images.glsl.
_LOOKUP = re.compile(
    r"\bsampler2D\b|\b(texelFetch|textureSize|texture(?:2D)?(?:Lod|Grad)?)(?:EXT)?(?=\s*+\()"
)
# A constant, or an array's size, can call only the built-in function.
_SMOOTHSTEP = re.compile(
    r"\bconst\b[^;{=]*+(?:=[^;]*+)?|\[\s*+int\s*+\(\s*+smoothstep\b|\b(smoothstep)(?=\s*+\()"
)


class Shader:
    """A shader after its preprocessor."""

    def __init__(self, source: str, code: str, entry: str, preprocessor: Preprocessor) -> None:
        self.entry = entry
        glsl.check_characters(code)
        if (stray := code.find("#")) >= 0:
            raise tokens.refusal(code.count("\n", 0, stray) + 1, "A # must start its line.")
        self._as_written = Interface(_respelled(glsl.without_comments(source)), {})
        # The call is one more line, as a macro may put any code there.
        call = _call(entry, preprocessor)
        code = _respelled(f"{_with_color_passed_in(code, call)}\n{{{call};}}")
        self._interface = Interface(code, _written_names(self._as_written, preprocessor))
        self.is_animated = self._interface.is_animated

    def parameters(self, declared: Mapping[str, Parameter], most: int) -> dict[str, Parameter]:
        """One for each uniform that is read, or each component of it. A header's own come first."""
        self._interface.check_supported()
        needed = {p.name: p for i in self._interface.inputs for p in parameters_of(i, declared)}
        # Materials have values stored for the uniforms that only switched-off code reads.
        written: dict[str, Parameter] = {}
        for item in self._as_written.inputs:
            with suppress(GrainstoneError):
                written |= {p.name: p for p in parameters_of(item, declared)}
        written = {n: p for n, p in written.items() if p.type != "image" or n in declared}
        if stray := declared.keys() - needed - written.keys():
            raise GrainstoneError(f"The shader reads no uniform called '{min(stray)}'. Remove it.")
        if len(written | needed) > most:
            return {**declared, **needed}
        fitting = {n: p for n, p in needed.items() if _takes_values_of(p, written.get(n, p))}
        return {**declared, **written, **fitting}

    def translated(self, known: Mapping[str, Parameter]) -> tuple[str, str, str]:
        before, code = self._interface.supplied(known)
        if any(parameter.type == "image" for parameter in known.values()):
            code = _LOOKUP.sub(lambda found: f"gs_{found[1]}" if found[1] else "GsImage", code)
        code, _, call = zeroing.zeroed(_with_safe_smoothstep(code)).rpartition("\n")
        if self.entry == "mainImage":
            # Shadertoy shows no alpha, and its shaders leave anything there.
            call += "gs_frag_color.a = 1.0;"
        elif outputs := self._interface.outputs:
            call += f"gs_show(vec4({outputs[0].variable}{', 1.0' * (outputs[0].type == 'vec3')}));"
        return before, code + "\n", call


def read(source: str, own_entry: re.Pattern[str]) -> Shader | None:
    """None for a recipe, whose entry point matches `own_entry` and may call a mainImage."""
    written = glsl.without_comments(source)
    # A recipe's directives are left to the driver, which knows the library's macros.
    if own_entry.search(written) and not _defined_entry(written, has_own=True):
        return None
    code, preprocessor = _preprocessed(source)
    has_own = own_entry.search(code) is not None
    entry = _defined_entry(code, has_own)
    if not entry and not has_own:
        entry = next((e for e in _CALLS if _call(e, preprocessor) != _CALLS[e]), None)
    return Shader(source, code, entry, preprocessor) if entry else None


def translated(source: str, entry: str, known: Mapping[str, Parameter]) -> tuple[str, str, str]:
    """What goes before the code, the code with every line where it was, and the call to run it."""
    code, preprocessor = _preprocessed(source)
    return Shader(source, code, entry, preprocessor).translated(known)


def _preprocessed(source: str) -> tuple[str, Preprocessor]:
    is_new = re.search(r"mainImage|#[ \t]*+version[ \t]++[34]", glsl.without_comments(source))
    numbers = {"__VERSION__": 300 if is_new else 100, "__FILE__": 0}
    preprocessor = Preprocessor(dict.fromkeys(_MACROS, 1) | numbers)
    return preprocessor.run(source), preprocessor


def _defined_entry(code: str, has_own: bool) -> str | None:
    if re.search(r"\bvoid\s++main\s*+\(", code):
        return "main"
    defined = len(re.findall(r"\bvoid\s++mainImage\s*+\(", code))
    is_wrapped = has_own and len(re.findall(r"\bmainImage\b", code)) > defined
    return "mainImage" if defined and not is_wrapped else None


def _call(entry: str, preprocessor: Preprocessor) -> str:
    """A macro of the entry point's name is meant for the call, unless it declares something."""
    with suppress(GrainstoneError):
        call = preprocessor.run(_CALLS[entry])
        if not re.search(r"\b(?:void|out|inout)\b", call):
            return call
    return _CALLS[entry]


def _written_names(as_written: Interface, preprocessor: Preprocessor) -> dict[str, str]:
    """A uniform that a macro renames keeps the name under which its values are stored."""
    names = {item.name for item in as_written.declared}
    found = {}
    for name in sorted(names):
        with suppress(GrainstoneError):
            found[preprocessor.run(name)] = name
    return {variable: name for variable, name in found.items() if variable not in names}


def _takes_values_of(parameter: Parameter, other: Parameter) -> bool:
    """Two branches may give a uniform two types, and stored values have the last one's."""
    return parameter.type == other.type or (parameter.type, other.type) == ("float", "int")


def _respelled(code: str) -> str:
    for pattern, spelling in _SPELLINGS.items():
        code = re.sub(pattern, spelling, code)
    return code


def _with_color_passed_in(code: str, call: str) -> str:
    """Many leave the color unset for some pixels. A macro may have renamed their mainImage."""
    names = ("mainImage", call.partition("(")[0].strip())
    return re.sub(
        r"\b(\w++)(\s*+\(\s*+)out\b",
        lambda found: f"{found[1]}{found[2]}inout" if found[1] in names else found[0],
        code,
    )


def _with_safe_smoothstep(code: str) -> str:
    """A shader's own overloads need the built-in function under the same name."""
    if "smoothstep" in glsl.declared_names(code):
        return code
    return _SMOOTHSTEP.sub(lambda found: "gs_smoothstep" if found[1] else found[0], code)
