"""Cuts GLSL into lines and tokens as its preprocessor sees them, and joins tokens into text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..core.errors import GrainstoneError
from . import glsl

WORD = re.compile(
    r"""[A-Za-z_]\w*+|0[xX]\w*+|(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?\w*+
    |\#\#|\+\+|--|&&|\|\||\^\^|<<=?|>>=?|[-+*/%&|^<>=!]=|\S""",
    re.VERBOSE | re.ASCII,
)
_WOULD_FUSE = re.compile(r"\w\w|\+\+|--|//|/\*")
_IN_COMMENT = "\r"  # marks a line that ends inside /* */. A recipe's source has none of its own


class Token(NamedTuple):
    text: str
    line: int
    spaced: bool  # from the token before it
    spent: bool = False  # a macro's name met inside that macro, which never expands again


class Line(NamedTuple):
    """A line with those that continue it."""

    text: str
    number: int
    joints: list[int]  # where in the text each further line starts

    def tokens(self, start: int = 0) -> Iterator[Token]:
        end = -1
        for found in WORD.finditer(self.text, start):
            at = found.start()
            yield Token(found[0], self.number + bisect_right(self.joints, at), at != end)
            end = found.end()


def lines(source: str) -> Iterator[Line]:
    """A backslash continues any line, and a comment of several lines continues a directive."""
    parts: list[str] = []
    joints: list[int] = []
    first = ""
    rows = glsl.without_comments(source, f"{_IN_COMMENT}\n").split("\n")
    for number, row in enumerate(rows, 1):
        is_continued = row.rstrip().endswith("\\")
        parts.append(row.rstrip()[:-1] if is_continued else row)
        first = first or parts[-1].lstrip()[:1]
        if number < len(rows) and (is_continued or (first == "#" and row.endswith(_IN_COMMENT))):
            joints.append((joints[-1] if joints else 0) + len(parts[-1]))
        else:
            yield Line("".join(parts), number - len(joints), joints)
            parts, joints, first = [], [], ""


def words(text: str) -> list[str]:
    return WORD.findall(text)


def closers(words: list[str]) -> dict[int, int]:
    """The position of each bracket's partner."""
    found: dict[int, int] = {}
    unclosed: list[int] = []
    for at, word in enumerate(words):
        if word in ("(", "[", "{"):
            unclosed.append(at)
        elif unclosed and words[unclosed[-1]] + word in ("()", "[]", "{}"):
            found[unclosed.pop()] = at
    return found


def joined(tokens: Iterable[Token], last_line: int = 1) -> str:
    """Each token goes on its own line, unless one before it has already passed that line."""
    pieces, line, previous = [], 1, ""
    for token in tokens:
        if token.line > line:
            pieces.append("\n" * (token.line - line))
            line = token.line
        elif previous and (token.spaced or _WOULD_FUSE.match(previous[-1] + token.text[0])):
            pieces.append(" ")
        pieces.append(previous := token.text)
    return "".join(pieces) + "\n" * (last_line - line)


def inserted(code: str, additions: Iterable[tuple[int, str]]) -> str:
    """Each text goes in at its offset. The offsets must not decrease."""
    pieces, copied = [], 0
    for offset, text in additions:
        pieces += [code[copied:offset], text]
        copied = offset
    return "".join([*pieces, code[copied:]])


def refusal(line: int, cause: str) -> GrainstoneError:
    return GrainstoneError(f"Line {line}: {cause}")
