"""Starts every variable at zero, as WebGL does and many shaders rely on. No line moves."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ..core.errors import GrainstoneError
from . import integers, tokens

MAX_CHARACTERS = 8_000_000  # of all that is added
_LONGEST_LIST = 256  # of zeros. A longer array is cleared by a loop
# These keep the work linear where many variables share a type.
_MOST_DIMENSIONS = 8
_LONGEST_SIZE = 200  # characters that are worked out

_PLAIN_TYPE = re.compile(r"float|u?int|bool|[biu]?vec[234]|mat[234](?:x[234])?")
# Other operators matter only inside an array's size, which is read from the code.
_WORD = re.compile(r"\w++|\S")


@dataclass(frozen=True)
class _Variable:
    type: str
    name: str
    sizes: tuple[str, ...]  # of an array


def zeroed(code: str) -> str:
    """`code` has been preprocessed."""
    return _Zeroing(code).result()


class _Zeroing:
    """Positions count words. A method that reads a construct returns the position after it."""

    def __init__(self, code: str) -> None:
        self._code = code
        self._words = [*_WORD.findall(code), "", "", ""]
        self._ends = [word.end() for word in _WORD.finditer(code)]
        self._closers = tokens.closers(self._words)
        self._closings = set(self._closers.values())
        self._constants = _integer_constants(code)
        self._added: dict[int, list[str]] = {}  # after the word at each position
        self._characters = 0
        self._structs: dict[str, str | None] = {}  # an expression for the zero of each
        self._scopes: list[list[tuple[str, str | None]]] = []  # the structs that each one hides

    def result(self) -> str:
        at = 0
        while self._words[at]:
            at = self._step(at)
        additions = ((self._ends[at], "".join(texts)) for at, texts in sorted(self._added.items()))
        return tokens.inserted(self._code, additions)

    def _step(self, at: int) -> int:
        word, previous = self._words[at], self._words[at - 1]
        is_in_for = previous == "(" and self._words[at - 2] == "for"
        starts_statement = previous in ("", ";", "{", "}", ":")
        if word == "{":
            self._scopes.append([])
        elif word == "}" and self._scopes and at in self._closings:
            self._structs.update(reversed(self._scopes.pop()))
        elif word == "struct" and not is_in_for:
            return self._struct(at, is_qualified=not starts_statement)
        elif word == "(" and not self._scopes and at in self._closers:
            return self._parameters(at)
        elif (starts_statement or is_in_for) and self._zero(word):
            sizes, after = self._sizes(at + 1)
            return self._declarators(after, word, sizes, may_split=not is_in_for)
        return at + 1

    def _declarators(self, at: int, kind: str, sizes: tuple[str, ...], may_split: bool) -> int:
        """Reads the `a, b[2], c = 1.0` of a declaration, and stops at a function's name."""
        while self._words[at].isidentifier() and self._words[at + 1] != "(":
            own_sizes, end = self._sizes(at + 1)
            variable = _Variable(kind, self._words[at], own_sizes + sizes)
            if self._words[end] in (",", ";"):
                if zero := self._initializer(variable):
                    self._add(end - 1, f" = {zero}")
                elif may_split:
                    self._clear_after(end, variable, kind + _bracketed(sizes))
            at = self._end_of_item(end)
            if self._words[at] != ",":
                break
            at += 1
        return at

    def _clear_after(self, end: int, variable: _Variable, spelled_type: str) -> None:
        """Ends the declaration there, as the next variable may be made from this one."""
        clearing = self._clearing(variable)
        if not self._scopes:
            clearing = f"bool gs_clear_{end}() {{ {clearing} return true; }}"
            clearing += f" bool gs_cleared_{end} = gs_clear_{end}();"
        # The comma or semicolon that follows needs something to end.
        self._add(end - 1, f"; {clearing} {spelled_type} gs_spare_{end}")

    def _struct(self, at: int, is_qualified: bool) -> int:
        opening = at + 1 if self._words[at + 1] == "{" else at + 2
        if self._words[opening] != "{" or opening not in self._closers:
            return at + 1
        closing, name = self._closers[opening], self._words[at + 1]
        if name == "{":
            name = f"GsStruct{at}"
            self._add(at, f" {name}")
        fields = list(self._fields(opening))
        zero, definition = None, ""
        # One that holds a sampler cannot be assigned.
        if fields and all(self._zero(field.type) for field in fields):
            zero = f"gs_zero_{at}"
            whole = zero if self._scopes else "gs_whole"
            parts = (_Variable(f.type, f"{whole}.{f.name}", f.sizes) for f in fields)
            definition = f" {name} {whole}; {' '.join(map(self._clearing, parts))}"
            if not self._scopes:
                zero, definition = (
                    f"{zero}()",
                    f" {name} {zero}() {{{definition} return {whole}; }}",
                )
        if self._scopes:
            self._scopes[-1].append((name, self._structs.get(name)))
        self._structs[name] = zero
        end = closing + 1
        if zero and not is_qualified and self._words[end].isidentifier():
            self._add(closing, f";{definition} {name} ")
            return self._declarators(end, name, (), may_split=True)
        while self._words[end := self._end_of_item(end)] == ",":
            end += 1
        if self._words[end] == ";":
            self._add(end, definition)
        return end

    def _parameters(self, opening: int) -> int:
        """Only an out parameter that is read is cleared: some count on the caller's value."""
        after = self._closers[opening] + 1
        if self._words[after] == "{" and after in self._closers:
            at, unset = opening + 1, self._read_before_set(after)
            while at < after:
                if self._words[at] == "out" and self._zero(kind := self._words[at + 1]):
                    sizes, name = self._sizes(at + 2)
                    if self._words[name] in unset:
                        own_sizes, _ = self._sizes(name + 1)
                        variable = _Variable(kind, self._words[name], own_sizes + sizes)
                        self._add(after, f" {self._clearing(variable)}")
                at = self._end_of_item(at) + 1
        return after

    def _read_before_set(self, opening: int) -> set[str]:
        """The names that the block mentions before a statement has assigned them whole."""
        read: set[str] = set()
        settled: set[str] = set()
        assigning: set[str] = set()
        for at in range(opening, self._closers[opening]):
            if (word := self._words[at]) == ";":
                settled |= assigning
                assigning = set()
            elif word.isidentifier() and word not in settled:
                is_assigned = self._words[at + 1] == "=" and self._words[at + 2] != "="
                (assigning if is_assigned else read).add(word)
        return read

    def _fields(self, opening: int) -> Iterator[_Variable]:
        """Those of the struct whose brace opens there. One that is not understood has no type."""
        at, kind = opening + 1, ""
        sizes: tuple[str, ...] = ()
        while at < self._closers[opening]:
            if self._words[at - 1] != ",":
                kind = self._words[at]
                sizes, at = self._sizes(at + 1)
            own_sizes, end = self._sizes(at + 1)
            is_field = self._words[at].isidentifier() and self._words[end] in (",", ";")
            yield _Variable(kind if is_field else "", self._words[at], own_sizes + sizes)
            at = end + 1

    def _sizes(self, at: int) -> tuple[tuple[str, ...], int]:
        sizes: list[str] = []
        while self._words[at] == "[" and at in self._closers and len(sizes) < _MOST_DIMENSIONS:
            closing = self._closers[at]
            sizes.append(" ".join(self._code[self._ends[at] : self._ends[closing] - 1].split()))
            at = closing + 1
        return tuple(sizes), at

    def _end_of_item(self, at: int) -> int:
        while self._words[at] not in (",", ";", ")", "}", ""):
            at = self._closers.get(at, at) + 1
        return at

    def _zero(self, kind: str) -> str | None:
        return f"{kind}(0)" if _PLAIN_TYPE.fullmatch(kind) else self._structs.get(kind)

    def _initializer(self, variable: _Variable) -> str | None:
        """Preferred to a loop, as llvmpipe cuts a pixel's loops off at 65,535 turns in all."""
        zero = self._zero(variable.type)
        if not variable.sizes or zero is None:
            return zero
        count = _integer(variable.sizes[0], self._constants) if len(variable.sizes) == 1 else None
        if count is None or not 0 < count <= _LONGEST_LIST:
            return None
        return self._counted(f"{variable.type}[{count}]({', '.join([zero] * count)})")

    def _clearing(self, variable: _Variable) -> str:
        if zero := self._initializer(variable):
            return f"{variable.name} = {zero};"
        indices = [f"gs_index_{depth}" for depth in range(len(variable.sizes))]
        loops = "".join(
            f"for (int {index} = 0; {index} < int({size}); {index}++) "
            for index, size in zip(indices, variable.sizes, strict=True)
        )
        element = variable.name + _bracketed(tuple(indices))
        return self._counted(f"{loops}{element} = {self._zero(variable.type)};")

    def _add(self, position: int, text: str) -> None:
        self._added.setdefault(position, []).append(self._counted(text))

    def _counted(self, text: str) -> str:
        self._characters += len(text)
        if self._characters > MAX_CHARACTERS:
            raise GrainstoneError(
                "The shader has too many variables to start at zero. Give them values."
            )
        return text


def _integer_constants(code: str) -> dict[str, int]:
    """Only those whose name is given a value once, so that no scope can hide them."""
    assigned = Counter(re.findall(r"\b(\w++)\s*+=(?!=)", code))
    found: dict[str, int] = {}
    for declarators in re.findall(r"\bconst\s++u?int\s++([^;{]*+)", code):
        for name, _, expression in (item.partition("=") for item in declarators.split(",")):
            if assigned[name.strip()] == 1 and (number := _integer(expression, found)) is not None:
                found[name.strip()] = number
    return found


def _integer(expression: str, constants: dict[str, int]) -> int | None:
    if len(expression) > _LONGEST_SIZE:
        return None
    words = [str(constants.get(word, word)) for word in tokens.words(expression)]
    with suppress(GrainstoneError):
        return integers.value(words)
    return None


def _bracketed(sizes: tuple[str, ...]) -> str:
    return "".join(f"[{size}]" for size in sizes)
