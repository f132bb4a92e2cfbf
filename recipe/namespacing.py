"""Gives the names that a recipe declares a prefix, so that none clashes with Blender's or ours."""

import re
from collections.abc import Collection
from dataclasses import dataclass

PREFIX = "gsU"

# A number is matched too, so that the e5 of 1.e5 is not taken for a name.
_TOKEN = re.compile(r"\d[\w.]*+|\#[ \t]*+\w++|([A-Za-z_]\w*+)(?=(\s*+\()?)")
_MACRO = re.compile(r"(?m)^[ \t]*+\#[ \t]*+define[ \t]++(\w++)(?:\([^()\n]*+\))?")
_OTHER_DIRECTIVE = re.compile(r"(?m)^[ \t]*+\#.*")
_STRUCT = re.compile(r"\bstruct\s++(\w++)")
_AFTER_A_TYPE = re.compile(r"(\b\w++\s|\])\s*+(?=([A-Za-z_]\w*+)\s*+([(=;,\[)]))")
_AFTER_A_COMMA = re.compile(r",\s*+(?!gs_|GS_)(?=([A-Za-z_]\w*+)\s*+[=;,])")
_NOT_TYPES = re.compile(r"return|else|case|do|const|in|out|inout|(low|medium|high)p|\d.*")
# Swizzles, keywords, the entry points, and the functions that a shader may overload and still call.
_KEPT = re.compile(
    r"""[xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4}|gl_.*|true|false|if|for|while|switch|return|void|bool
    |u?int|float|[biu]?vec[234]|mat[234](x[234])?|surface|pattern|radians|degrees|a?(sin|cos|tan)
    |pow|exp2?|log2?|(inverse)?sqrt|abs|sign|floor|ceil|fract|mod|min|max|clamp|mix|(smooth)?step
    |length|distance|dot|cross|normalize|faceforward|reflect|refract|any|all|not""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Namespace:
    macros: frozenset[str]
    callables: frozenset[str]  # functions, structs and macros
    variables: frozenset[str]

    def prefixed(self, code: str) -> str:
        def renamed(token: re.Match[str]) -> str:
            is_own = token[1] in self.callables or (token[1] in self.variables and not token[2])
            return PREFIX + token[0] if is_own else token[0]

        return _TOKEN.sub(renamed, code)

    def undefined(self) -> str:
        """Keeps the macros from reaching the code that follows."""
        return self.prefixed("".join(f"#undef {name}\n" for name in sorted(self.macros)))


def unprefixed(text: str) -> str:
    """For Metal, a name gets a second prefix with a number."""
    return re.sub(rf"{PREFIX}\d*", "", text)


def find(code: str, variables: Collection[str], fields: Collection[str]) -> Namespace:
    """`variables` are declared elsewhere. `fields` belong to the library's structs, and stay."""
    macros = set(_MACRO.findall(code))
    code = _OTHER_DIRECTIVE.sub(";", _MACRO.sub(";", code))
    callables, plain = {*macros, *_STRUCT.findall(code)}, {*variables}
    plain.update(_AFTER_A_COMMA.findall(code))
    for kind, name, follower in _AFTER_A_TYPE.findall(code):
        if not _NOT_TYPES.fullmatch(kind.strip()):
            (callables if follower == "(" else plain).add(name)

    def own(names: set[str]) -> frozenset[str]:
        return frozenset(n for n in names if n not in fields and not _KEPT.fullmatch(n))

    return Namespace(frozenset(macros), own(callables), own(plain))
