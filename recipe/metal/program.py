"""What a shader has declared so far, and the declarations that rewriting it adds."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ..namespacing import PREFIX
from ..tokens import Token
from .values import PLAIN, UNKNOWN, Code, Type, Value

_LONGEST_NAME = 80  # a type's is repeated for each of its variables
_VECTORS = Type("", element=PLAIN["vec4"])
_UNIFORMS = {"periods": PLAIN["vec4"], "picture": PLAIN["vec4"], "integers": PLAIN["ivec4"]}
_UNIFORMS |= {"settings": _VECTORS, "values": _VECTORS}
_GIVEN = {"gl_FragCoord": PLAIN["vec4"], "gs_uniforms": Type("GsUniforms", fields=_UNIFORMS)}


class Function(NamedTuple):
    name: str
    result: Type
    parameters: tuple[Type, ...]
    writes: tuple[bool, ...]  # whether each parameter is out or inout


class Program:
    def __init__(self) -> None:
        self.functions: dict[str, dict[tuple[Type, ...], Function]] = {}
        self._meanings: dict[str, list[Value | Type]] = {n: [t] for n, t in PLAIN.items()}
        self._meanings |= {name: [Value(name, kind)] for name, kind in _GIVEN.items()}
        self._scopes: list[dict[str, str]] = [{}]  # each name's new spelling
        self._added: list[str] = []
        self._arrays: dict[tuple[Type, int], Type] = {}
        self._helpers: dict[tuple[object, ...], str] = {}
        self._numbers = itertools.count(1)

    @property
    def is_global(self) -> bool:
        return len(self._scopes) == 1

    @contextmanager
    def scope(self) -> Iterator[None]:
        self._scopes.append({})
        yield
        for name in self._scopes.pop():
            self._meanings[name].pop()

    def meaning(self, name: str) -> Value | Type | None:
        meanings = self._meanings.get(name)
        return meanings[-1] if meanings else None

    def spelling(self, name: str) -> str:
        """C++ has more keywords, and sees a name in its own initializer, so each gets a new one.

        One that is declared twice keeps it, for the compiler to refuse.
        """
        return self._scopes[-1].get(name) or self.new_name(name)

    def new_name(self, stem: str) -> str:
        return f"{PREFIX}{next(self._numbers)}{stem[:_LONGEST_NAME]}"

    def declare(self, name: str, spelling: str, meaning: Value | Type) -> None:
        if name in self._scopes[-1]:
            self._meanings[name].pop()
        self._scopes[-1][name] = spelling
        self._meanings.setdefault(name, []).append(meaning)

    def add(self, declaration: str) -> None:
        """It goes before the function or the global that is being read."""
        self._added.append(declaration)

    def take_added(self) -> list[str]:
        added, self._added = self._added, []
        return added

    def temporary(self, kind: Type) -> Value:
        """A global serves, as GLSL has no recursion."""
        name = self.new_name("held")
        self.add(f"{kind.name} {name};")
        return Value(name, kind)

    def array(self, element: Type, length: int) -> Type:
        """Inside a struct, as C++ cannot assign, pass or return a bare one."""
        if not length:
            return Type("", element=element)
        if (element, length) not in self._arrays:
            name = self.new_name("array")
            self.add(f"struct {name} {{ {element.name} items[{length}]; }};")
            self._arrays[element, length] = Type(
                name, element=element, length=length, items=".items"
            )
        return self._arrays[element, length]

    def known_helper(self, purpose: str, result: Type, parameters: Sequence[Type]) -> str | None:
        return self._helpers.get((purpose, result, *parameters))

    def helper(self, purpose: str, result: Type, parameters: Sequence[Type], body: str) -> str:
        """The name of a function whose parameters are a0, a1 and so on."""
        if not (name := self.known_helper(purpose, result, parameters)):
            name = self._helpers[purpose, result, *parameters] = self.new_name("helper")
            listed = ", ".join(f"{kind.name} a{n}" for n, kind in enumerate(parameters))
            self.add(f"{result.name} {name}({listed}) {{ {body} }}")
        return name

    def variable(self, token: Token) -> Value:
        meaning = self.meaning(token.text)
        if not isinstance(meaning, Value) or not isinstance(meaning.code, str):
            return Value(token, UNKNOWN)
        return meaning._replace(code=Token(meaning.code, token.line, False))


def flattened(code: Code) -> Iterator[Token]:
    """Added text has no line, so it stays on that of the token before it."""
    waiting = [code]
    while waiting:
        piece = waiting.pop()
        if isinstance(piece, Token):
            yield piece
        elif not isinstance(piece, str):
            waiting.extend(reversed(piece))
        elif piece:
            yield Token(piece, 0, False)
