"""Works out constant expressions, as a class's members cannot size an array or label a case."""

import math
import operator
import struct
from collections.abc import Callable, Iterable, Sequence
from typing import cast

from .values import Constant, Type, Value

_OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "<<": lambda a, b: a << (b & 31),
    ">>": lambda a, b: a >> (b & 31),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "&&": operator.and_,
    "||": operator.or_,
    "^^": operator.ne,
    "unary+": operator.pos,
    "unary-": operator.neg,
    "unary~": operator.invert,
    "unary!": operator.not_,
    "abs": abs,
    "sign": lambda x: (x > 0) - (x < 0),
    "min": min,
    "max": max,
    "clamp": lambda x, low, high: min(max(x, low), high),
    "mix": lambda a, b, t: a + (b - a) * t,
    "mod": operator.mod,
    "step": operator.le,
    "smoothstep": lambda a, b, x: (t := min(max((x - a) / (b - a), 0), 1)) * t * (3 - 2 * t),
    "floor": math.floor,
    "ceil": math.ceil,
    "trunc": math.trunc,
    "round": round,
    "fract": lambda x: x % 1,
    "pow": math.pow,
    "sqrt": math.sqrt,
    "exp": math.exp,
    "exp2": math.exp2,
    "log": math.log,
    "log2": math.log2,
    "sin": math.sin,
    "cos": math.cos,
}


def folded(operation: str, operands: Sequence[Value], kind: Type) -> Constant | None:
    """Component by component. None if it is not known."""
    if operation not in _OPERATIONS or not all(_is_known(each) for each in operands):
        return None
    columns = [numbers(each) * (kind.rows if each.type.is_scalar else 1) for each in operands]
    try:
        return _stored(map(_OPERATIONS[operation], *columns), kind)
    except (ArithmeticError, TypeError, ValueError):
        return None


def constructed(kind: Type, arguments: Sequence[Value]) -> Constant | None:
    if not kind.base:
        members = tuple(each.constant for each in arguments if each.constant is not None)
        return members if len(members) == len(arguments) else None
    if kind.is_matrix or not all(_is_known(each) for each in arguments):
        return None
    given = [number for each in arguments for number in numbers(each)]
    try:
        return _stored((given * kind.rows)[: kind.rows], kind)
    except (ArithmeticError, ValueError):
        return None


def numbers(value: Value) -> tuple[float, ...]:
    return cast(tuple[float, ...], value.constant)


def integer(value: Value) -> int | None:
    is_integer = value.type.name in ("int", "uint") and value.constant
    return int(numbers(value)[0]) if is_integer else None


def literal(number: int, base: str) -> str:
    if base == "bool":
        return "true" if number else "false"
    if base == "uint":
        return f"{number}u"
    # C++ would make a 64-bit number of 2147483648 before it negates that.
    return str(number) if number >= 0 else f"(-{-number - 1} - 1)"


def wrapped(number: int, base: str) -> int:
    return number % 2**32 if base == "uint" else (number + 2**31) % 2**32 - 2**31


def _is_known(value: Value) -> bool:
    return bool(value.constant and value.type.base)


def _stored(results: Iterable[float], kind: Type) -> tuple[float, ...]:
    if kind.base == "float":
        return tuple(struct.unpack("f", struct.pack("f", result))[0] for result in results)
    if kind.base == "bool":
        return tuple(bool(result) for result in results)
    return tuple(wrapped(int(result), kind.base) for result in results)
