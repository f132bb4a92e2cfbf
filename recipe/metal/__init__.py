"""Rewrites a shader in the part of GLSL that means the same as Metal's C++. No line moves.

On macOS, Blender pastes GLSL into the body of a C++ class. Most of what goes wrong there depends
on types, so the shader is parsed, and written out again as it is read.
"""

from ...core import checks
from .. import glsl, tokens
from ..assembly import Source
from ..preprocessor import DESKTOP_MACROS, Preprocessor
from .program import flattened
from .reader import Reader, SourceError
from .statements import Statements


def rewritten(source: Source, file_name: str, with_prototypes: bool = False) -> Source:
    """C++ forbids prototypes in a class and GLSL needs them. That is the only difference left."""
    preprocessor = Preprocessor(DESKTOP_MACROS)
    first = source.before.count("\n")
    last = first + source.recipe.count("\n")
    before = preprocessor.run(source.before)
    with checks.inside(file_name):
        text = before + preprocessor.run(source.recipe) + preprocessor.run(source.after)
    try:
        code = Statements(Reader(text), with_prototypes).shader()
    except SourceError as error:
        # What is missing at the recipe's end is noticed only in the code that follows.
        line = max(min(error.line, last) - first, 1)
        raise glsl.compile_refusal(f"{file_name}:{line}: {error.cause}") from None
    lines = [f"{line}\n" for line in tokens.joined(flattened(code), last).split("\n")]
    return Source("".join(lines[:first]), "".join(lines[first:last]), "".join(lines[last:]))
