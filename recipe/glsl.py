"""What Grainstone needs to know about GLSL as text."""

import re

from ..core.errors import GrainstoneError
from .namespacing import unprefixed

# Keywords, types and common functions of GLSL, and words that Metal keeps for itself.
_RESERVED = re.compile(
    r"""gs_.*|gl_.*|.*__.*|[biud]?vec[234]|d?mat[234](x[234])?
    |Surface|surface|main|attribute|bool|break|buffer|case|cast|centroid|class|coherent|common
    |const|constant|continue|default|device|discard|do|double|else|enum|extern|external|false
    |filter|fixed|flat|float|for|goto|half|highp|if|in|inline|inout|input|int|interface|invariant
    |kernel|layout|long|lowp|mediump|namespace|out|output|partition|patch|precise|precision|public
    |resource|restrict|return|sample|sampler|shared|short|sizeof|smooth|static|struct|switch
    |template|this|thread|threadgroup|true|typedef|uint|uniform|union|unsigned|using|varying|void
    |volatile|while|active|abs|ceil|clamp|cos|cross|degrees|distance|dot|exp|floor|fract|length
    |log|max|min|mix|mod|normalize|pow|radians|round|sign|sin|smoothstep|sqrt|step|tan|texture""",
    re.VERBOSE,
)

DIRECTIVE = re.compile(r"(?m)^[ \t]*#(?:[^\n\\]|\\.|\\\n)*")


def is_identifier(name: str) -> bool:
    return re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,62}", name) is not None


def is_reserved(name: str) -> bool:
    return _RESERVED.fullmatch(name) is not None


def without_comments(source: str, break_in_comment: str = "\n") -> str:
    """The code alone, each line at its old number. Drivers choke on non-ASCII comments."""
    return re.sub(
        r"//[^\n]*|/\*.*?(?:\*/|\Z)",
        lambda comment: " " + break_in_comment * comment[0].count("\n"),
        source.replace("\N{NO-BREAK SPACE}", " "),  # as copied from a web page
        flags=re.DOTALL,
    )


def check_characters(code: str) -> None:
    if stray := re.search(r"[^\t\n\x20-\x7e]", code):
        line = code.count("\n", 0, stray.start()) + 1
        raise GrainstoneError(
            f"Line {line} has the character {stray[0]!r} outside a comment. "
            "GLSL takes only plain ASCII there, so retype it."
        )


def check_one_file(code: str) -> None:
    if included := re.search(r"(?m)^[ \t]*+#[ \t]*+(?:include|pragma[ \t]+glslify)\b.{,80}", code):
        raise GrainstoneError(
            f"A recipe is one file, and cannot have {included[0].strip()}. Paste that code in."
        )


def compile_refusal(complaints: str) -> GrainstoneError:
    """They name things as the recipe does."""
    return GrainstoneError("The recipe does not compile. " + unprefixed(complaints))


def names_in_global_initializers(code: str) -> set[str]:
    """The names used right of an equals sign outside any function."""
    initializers = " ".join(re.findall(r"=([^;]*+)", _outside_braces(code)))
    return set(re.findall(r"(?<![\w.])[A-Za-z_]\w*", initializers))


def declared_names(code: str) -> set[str]:
    """The functions, structs and global variables that the code declares."""
    return set(re.findall(r"\b\w++\s++(\w++)\s*+[(=;}]", _outside_braces(code)))


def _outside_braces(code: str) -> str:
    """Each pair of braces shrinks to its closing one."""
    depth, outside = 0, []
    for piece in re.split(r"([{}])", DIRECTIVE.sub("", code)):
        depth += (piece == "{") - (piece == "}")
        if depth == 0:
            outside.append(piece)
    return "".join(outside)
