"""Works out the integer expressions of #if, in the 64 bits that C++ gives them."""

import operator
import re
from collections.abc import Callable, Sequence

from ..core.errors import GrainstoneError

MAX_NESTING = 200

_LITERAL = re.compile(r"(?:0[xX]([0-9a-fA-F]{1,16})|(0[0-7]{0,22})|([1-9][0-9]{0,19}))[uU]?")
_UNARY: dict[str, Callable[[int], int]] = {
    "+": operator.pos,
    "-": operator.neg,
    "~": operator.invert,
    "!": operator.not_,
}


def _quotient(left: int, right: int) -> int:
    """Rounds towards zero, where Python rounds down."""
    if right == 0:
        raise GrainstoneError("The expression divides by zero.")
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _shift(bits: int) -> int:
    if not 0 <= bits < 64:
        raise GrainstoneError(f"The expression shifts by {bits} bits, and not by 0 to 63.")
    return bits


# From the loosest to the tightest.
_LEVELS: list[dict[str, Callable[[int, int], int]]] = [
    {"||": lambda a, b: bool(a or b)},
    {"&&": lambda a, b: bool(a and b)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"<<": lambda a, b: a << _shift(b), ">>": lambda a, b: a >> _shift(b)},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul, "/": _quotient, "%": lambda a, b: a - b * _quotient(a, b)},
]
_RANKS = {sign: rank for rank, level in enumerate(_LEVELS) for sign in level}


def value(words: Sequence[str]) -> int:
    """`words` are literals, operators and brackets."""
    ahead = ["", *reversed(words)]
    result = _expression(ahead, rank=0, counts=True, nesting=0)
    if ahead[-1]:
        raise _unexpected(ahead[-1], "an operator")
    return result


def _expression(ahead: list[str], rank: int, counts: bool, nesting: int) -> int:
    """Takes the operators of this rank or tighter. What does not count is read, but not run."""
    left = _operand(ahead, counts, nesting)
    while (found := _RANKS.get(ahead[-1], -1)) >= rank:
        sign = ahead.pop()
        is_settled = sign == ("||" if left else "&&")
        right = _expression(ahead, found + 1, counts and not is_settled, nesting + 1)
        left = _wrapped(_LEVELS[found][sign](left, right)) if counts else 0
    return left


def _operand(ahead: list[str], counts: bool, nesting: int) -> int:
    if nesting > MAX_NESTING:
        raise GrainstoneError(f"The expression is nested over {MAX_NESTING} deep. Simplify it.")
    word = ahead.pop()
    if word in _UNARY:
        return _wrapped(_UNARY[word](_operand(ahead, counts, nesting + 1)))
    if word == "(":
        result = _expression(ahead, 0, counts, nesting + 1)
        if (closing := ahead.pop()) != ")":
            raise _unexpected(closing, "a )")
        return result
    if not (literal := _LITERAL.fullmatch(word)):
        raise _unexpected(word, "an integer")
    hexadecimal, octal, decimal = literal.groups()
    return _wrapped(
        int(hexadecimal, 16) if hexadecimal else int(octal, 8) if octal else int(decimal)
    )


def _wrapped(number: int) -> int:
    return (number + 2**63) % 2**64 - 2**63


def _unexpected(word: str, wanted: str) -> GrainstoneError:
    found = f"has {word[:80]}" if word else "ends"
    return GrainstoneError(f"The expression {found} where it needs {wanted}.")
