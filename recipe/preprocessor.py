"""The preprocessor of GLSL ES: obeys a shader's directives, and leaves the code that they keep.

It also takes what desktop drivers take: ##, a name that is not defined as 0, and a second #define.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from ..core import checks
from ..core.errors import GrainstoneError
from . import glsl, integers, tokens
from .macros import Macros
from .tokens import Line, Token, refusal

DESKTOP_MACROS = {"__VERSION__": 430, "__FILE__": 0}  # for a recipe, which is not GLSL ES

_DIRECTIVE = re.compile(r"\s*+#\s*+(\w*+)", re.ASCII)
_IGNORED = ("version", "extension", "pragma")


@dataclass
class _Conditional:
    line: int
    is_on: bool
    is_settled: bool  # no later branch can be on
    has_else: bool = False


class Preprocessor:
    def __init__(self, predefined: Mapping[str, int]) -> None:
        self._macros = Macros()
        self._conditionals: list[_Conditional] = []
        for name, number in predefined.items():
            self._macros.define(Token(name, 0, True), [Token(str(number), 0, True)])

    def run(self, source: str) -> str:
        """The code, with every line where it was. Its macros stay defined for the next run."""
        self._macros.allow_work_for(source)
        expanded = self._macros.expanded(self._kept(source))
        return tokens.joined(expanded, last_line=source.count("\n") + 1)

    @property
    def _is_on(self) -> bool:
        return not self._conditionals or self._conditionals[-1].is_on

    def _kept(self, source: str) -> Iterator[Token]:
        for line in tokens.lines(source):
            if directive := _DIRECTIVE.match(line.text):
                self._obey(directive[1], line, list(line.tokens(directive.end())))
            elif self._is_on:
                yield from line.tokens()
        if self._conditionals:
            raise refusal(self._conditionals[-1].line, "This #if never ends. Add its #endif.")

    def _obey(self, directive: str, line: Line, rest: list[Token]) -> None:
        if directive in ("if", "ifdef", "ifndef"):
            is_on = self._is_on and self._holds(directive, line, rest)
            self._conditionals.append(_Conditional(line.number, is_on, is_on or not self._is_on))
        elif directive in ("elif", "else", "endif"):
            self._end_branch(directive, line, rest)
        elif not self._is_on:
            return
        elif directive == "define":
            self._macros.define(_name(directive, line, rest), rest[1:])
        elif directive == "undef":
            self._macros.undefine(_name(directive, line, rest).text)
        elif directive == "line":
            self._renumber(line, rest)
        elif directive == "error":
            raise refusal(line.number, f"The shader stops itself with {line.text.strip()[:200]}")
        else:
            with checks.inside(f"Line {line.number}"):
                glsl.check_one_file(line.text)
            if directive not in _IGNORED and (directive or rest):
                raise refusal(line.number, f"GLSL has no directive {line.text.strip()[:80]}.")

    def _end_branch(self, directive: str, line: Line, rest: list[Token]) -> None:
        if not self._conditionals:
            raise refusal(line.number, f"This #{directive} has no #if.")
        conditional = self._conditionals[-1]
        if directive == "endif":
            self._conditionals.pop()
            return
        if conditional.has_else:
            raise refusal(line.number, f"This #{directive} comes after the #else.")
        conditional.has_else = directive == "else"
        conditional.is_on = not conditional.is_settled and (
            conditional.has_else or self._holds(directive, line, rest)
        )
        conditional.is_settled |= conditional.is_on

    def _renumber(self, line: Line, rest: list[Token]) -> None:
        """Only __LINE__ follows, so that errors still name the lines of the file."""
        number = [token.text for token in self._macros.expanded(rest)][:1]
        with suppress(GrainstoneError):
            self._macros.line_shift = integers.value(number) - line.number - len(line.joints) - 1

    def _holds(self, directive: str, line: Line, rest: list[Token]) -> bool:
        if directive in ("ifdef", "ifndef"):
            return (_name(directive, line, rest).text in self._macros) == (directive == "ifdef")
        expanded = self._macros.expanded(rest, in_condition=True)
        words = ["0" if token.text.isidentifier() else token.text for token in expanded]
        with checks.inside(f"Line {line.number}"):
            return integers.value(words) != 0


def _name(directive: str, line: Line, rest: list[Token]) -> Token:
    if not rest or not (rest[0].text.isascii() and rest[0].text.isidentifier()):
        raise refusal(line.number, f"#{directive} needs a name in plain ASCII.")
    return rest[0]
