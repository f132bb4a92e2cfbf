"""Steps through the tokens of preprocessed GLSL."""

from .. import tokens
from ..tokens import Token

# They change nothing in the 32 bits that Blender computes in.
_IGNORED = ("lowp", "mediump", "highp", "precise", "invariant")


class SourceError(Exception):
    def __init__(self, line: int, cause: str) -> None:
        self.line, self.cause = line, cause


class Reader:
    def __init__(self, code: str) -> None:
        found = (token for line in tokens.lines(code) for token in line.tokens())
        self._tokens = [token for token in found if token.text not in _IGNORED]
        self._tokens += [Token("", code.count("\n") + 1, True)] * 3
        self.at = 0

    @property
    def line(self) -> int:
        return self._tokens[self.at].line

    def peek(self, ahead: int = 0) -> str:
        return self._tokens[self.at + ahead].text

    def take(self) -> Token:
        if not self.peek():
            raise self.unexpected("more code")
        self.at += 1
        return self._tokens[self.at - 1]

    def skip(self, word: str) -> bool:
        if is_next := self.peek() == word:
            self.at += 1
        return is_next

    def expect(self, word: str) -> Token:
        if self.peek() != word:
            raise self.unexpected(f"'{word}'")
        return self.take()

    def name(self) -> Token:
        if not self.peek().isidentifier():
            raise self.unexpected("a name")
        return self.take()

    def unexpected(self, wanted: str) -> SourceError:
        found = f"'{self.peek()[:80]}'" if self.peek() else "the end"
        return self.error(f"syntax error: expected {wanted} before {found}")

    def error(self, cause: str) -> SourceError:
        return SourceError(self.line, cause)
