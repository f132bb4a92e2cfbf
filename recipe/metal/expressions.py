"""Reads expressions and the names of types."""

import re
from collections.abc import Sequence
from typing import cast

from ..tokens import Token
from . import constants, constructors, functions, operators
from .program import Program
from .reader import Reader, SourceError
from .values import AXES, BOOL, FLOAT, INT, UINT, UNKNOWN, Constant, Type, Value, vector

# From the loosest to the tightest.
_LEVELS = ("||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
_RANKS = {sign: rank for rank, level in enumerate(_LEVELS) for sign in level.split()}
_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=")
_INTEGER = re.compile(r"(?:0[xX]([0-9a-fA-F]{1,16})|(0[0-7]{0,22})|([1-9][0-9]{0,19}))([uU]?)")
_FLOAT = re.compile(r"((?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?)[fF]?")
_SWIZZLE = re.compile(r"[xyzw]{1,4}|[rgba]{1,4}|[stpq]{1,4}")
_TO_AXES = str.maketrans("rgbastpq", AXES * 2)


class Expressions:
    def __init__(self, reader: Reader, program: Program) -> None:
        self._reader, self._program = reader, program

    def expression(self) -> Value:
        value = self.assignment()
        while self._reader.skip(","):
            last = self.assignment()
            value = Value([value.code, ", ", last.code], last.type)
        return value

    def assignment(self) -> Value:
        """A chain of conditionals is read in a loop, as a table may make it very long."""
        reader, branches = self._reader, []
        value = self._binary(0)
        while reader.skip("?"):
            branches.append((value, self.expression()))
            reader.expect(":")
            value = self._binary(0)
        if reader.peek() in _ASSIGNMENTS:
            value = operators.assigned(self._program, reader.take().text, value, self.assignment())
        for condition, first in reversed(branches):
            value = operators.chosen(condition, first, value)
        return value

    def initializer(self, kind: Type) -> Value:
        reader, items = self._reader, list[Value]()
        if not reader.skip("{"):
            return constructors.converted(self.assignment(), kind)
        fields = list(kind.fields.values())
        while not reader.skip("}"):
            item = fields[len(items)] if len(items) < len(fields) else _item_of(kind)
            items.append(self.initializer(item))
            if reader.peek() != "}":
                reader.expect(",")
        return self._constructed(kind, items, reader.line)

    def integer(self, purpose: str) -> Value:
        line, value = self._reader.line, self.assignment()
        if constants.integer(value) is None:
            raise SourceError(line, f"{purpose} must be a constant integer. Write it as a number")
        return value

    def sized(self, kind: Type) -> Type:
        """With the array sizes that come next."""
        reader, lengths = self._reader, []
        while reader.skip("["):
            length: int | None = 0
            if reader.peek() != "]":
                length = constants.integer(self.integer("an array's size"))
                if not length or length < 0:
                    raise reader.error("an array's size must be above zero")
            lengths.append(length or 0)
            reader.expect("]")
        for length in reversed(lengths):
            is_known = bool(kind.name)
            kind = self._program.array(kind, length if is_known else 0)
        return kind

    def _binary(self, rank: int) -> Value:
        reader, left = self._reader, self._unary()
        while (found := _RANKS.get(reader.peek(), -1)) >= rank:
            left = operators.binary(
                self._program, reader.take().text, left, self._binary(found + 1)
            )
        return left

    def _unary(self) -> Value:
        reader = self._reader
        if reader.peek() in ("+", "-", "!", "~"):
            return operators.unary(reader.take().text, self._unary())
        if reader.peek() in ("++", "--"):
            return operators.stepped(self._program, reader.take().text, self._unary(), True)
        value = self._primary()
        while (word := reader.peek()) in (".", "[", "++", "--"):
            reader.take()
            if word == ".":
                value = self._member(value, reader.name().text)
            elif word == "[":
                value = _indexed(value, self.expression())
                reader.expect("]")
            else:
                value = operators.stepped(self._program, word, value, False)
        return value

    def _primary(self) -> Value:
        reader, word = self._reader, self._reader.peek()
        if word == "(":
            opening, value = reader.take(), self.expression()
            return value._replace(code=[opening, value.code, reader.expect(")")])
        if word in ("true", "false"):
            return Value(reader.take(), BOOL, (word == "true",))
        if not word.isidentifier():
            return self._number()
        token = reader.take()
        if isinstance(kind := self._program.meaning(word), Type):
            value = self._constructed(self.sized(kind), self._arguments(), token.line)
        elif reader.peek() == "(":
            value = functions.called(self._program, token, self._arguments())
        else:
            return self._program.variable(token)
        return value._replace(code=[Token(" ", token.line, False), value.code])

    def _number(self) -> Value:
        reader = self._reader
        if found := _INTEGER.fullmatch(reader.peek()):
            digits, radix = next(
                (d, r) for d, r in zip(found.groups(), (16, 8, 10), strict=False) if d
            )
            kind = UINT if found[4] else INT
            number = constants.wrapped(int(digits, radix), kind.base)
            text = constants.literal(number, kind.base)
            return Value(reader.take()._replace(text=text), kind, (number,))
        if found := _FLOAT.fullmatch(reader.peek()):
            value = Value(reader.take(), FLOAT, (float(found[1]),))
            return value._replace(constant=constants.constructed(FLOAT, [value]))
        raise reader.unexpected("a value")

    def _arguments(self) -> list[Value]:
        reader, arguments = self._reader, list[Value]()
        reader.expect("(")
        reader.skip("void")
        while not reader.skip(")"):
            if arguments and not reader.skip(","):
                raise reader.unexpected("',' or ')'")
            arguments.append(self.assignment())
        return arguments

    def _constructed(self, kind: Type, arguments: Sequence[Value], line: int) -> Value:
        if kind.element and not kind.length and arguments:
            element = kind.element if kind.element.name else arguments[0].type
            kind = self._program.array(element, len(arguments))
        if value := constructors.constructed(self._program, kind, arguments):
            return value
        raise SourceError(line, f"too many or too few values to make the {kind.name or 'array'}")

    def _member(self, whole: Value, name: str) -> Value:
        kind, known = whole.type, whole.constant
        if name == "length" and self._reader.skip("("):
            self._reader.expect(")")
            length = kind.length or (kind.columns if kind.is_matrix else kind.rows)
            return Value(str(length), INT, (length,))
        if name in kind.fields:
            known = cast(Constant, known[list(kind.fields).index(name)]) if known else None
            kind = kind.fields[name]
        elif kind.base and _SWIZZLE.fullmatch(name):
            name = name.translate(_TO_AXES)
            indices = [AXES.index(axis) for axis in name]
            if kind.is_matrix or max(indices) >= kind.rows:
                raise self._reader.error(
                    f"a {kind.name} has no component {max(name, key=AXES.index)}"
                )
            if kind.is_scalar:
                return constructors.cast(whole, vector(kind.base, len(name)))
            known = tuple(constants.numbers(whole)[n] for n in indices) if known else None
            kind = vector(kind.base, len(name))
        else:
            kind, known = UNKNOWN, None
        return Value([whole.code, f".{name}"], kind, known, whole=whole, step=f".{name}")


def _item_of(kind: Type) -> Type:
    if kind.base:
        return vector(kind.base, kind.rows if kind.is_matrix else 1)
    return kind.element or UNKNOWN


def _indexed(whole: Value, index: Value) -> Value:
    kind, number, known = whole.type, constants.integer(index), None
    if whole.constant and number is not None and 0 <= number < len(whole.constant):
        known = cast(
            Constant, whole.constant[number] if kind.element else (whole.constant[number],)
        )
    code = [whole.code, kind.items, "[", index.code, "]"]
    return Value(code, _item_of(kind), known, whole=whole, step=kind.items, subscript=index)
