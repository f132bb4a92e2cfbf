"""Operators. Metal lacks most of those on matrices, and compares vectors by component."""

from . import constants
from .constructors import by_components, cast, converted
from .program import Program
from .values import BOOL, FLOAT, UNKNOWN, Code, Type, Value, call, common_base, matrix, vector

_TESTS = ("<", ">", "<=", ">=", "==", "!=", "&&", "||", "^^")


def binary(program: Program, sign: str, left: Value, right: Value) -> Value:
    if sign not in ("<<", ">>") and left.type.base and right.type.base:
        base = common_base((left, right))
        left, right = (converted(each, each.type.of(base)) for each in (left, right))
    if sign in ("==", "!=") and left.type is right.type and not left.type.is_scalar:
        return _compared(program, sign, left, right)
    code: Code = [left.code, f" {sign} ", right.code]
    if sign == "^^":
        code = ["((", left.code, ") != (", right.code, "))"]
    if sign in _TESTS:
        kind = BOOL
    elif not left.type.base or not right.type.base:
        return Value(code)
    elif left.type.is_matrix or right.type.is_matrix:
        return _with_matrix(program, sign, left, right, code)
    else:
        kind = vector(left.type.base, max(left.type.rows, right.type.rows))
        if sign in ("<<", ">>") and kind.is_vector:
            code = [left.code, f" {sign} ", cast(right, kind).code]
    return Value(code, kind, constants.folded(sign, (left, right), kind))


def unary(sign: str, operand: Value) -> Value:
    if operand.type.is_matrix:
        return Value(["(", operand.code, f" * {sign}1.0)"], operand.type)
    known = constants.folded(f"unary{sign}", [operand], operand.type)
    return Value([sign, operand.code], operand.type, known)


def chosen(condition: Value, first: Value, second: Value) -> Value:
    first, second = converted(first, second.type), converted(second, first.type)
    known = None
    if condition.constant:
        known = (first if condition.constant[0] else second).constant
    return Value([condition.code, " ? ", first.code, " : ", second.code], first.type, known)


def assigned(program: Program, sign: str, target: Value, value: Value) -> Value:
    if sign != "=" and (target.type.is_matrix or value.type.is_matrix):
        # Metal's operator takes a reference, which a swizzle cannot give.
        setup, target = pinned(program, target)
        result = binary(program, sign[:-1], target, value._replace(code=["(", value.code, ")"]))
        return Value(["(", setup, target.code, " = ", result.code, ")"], target.type)
    if sign in ("<<=", ">>=") and target.type.is_vector:
        value = cast(value, target.type)
    elif target.type.base:
        value = converted(value, value.type.of(target.type.base))
    return Value([target.code, f" {sign} ", value.code], target.type)


def stepped(program: Program, sign: str, target: Value, is_prefix: bool) -> Value:
    """++ and --, which Metal has only for scalars."""
    kind = target.type
    if kind.is_scalar or not kind.base:
        return Value([sign, target.code] if is_prefix else [target.code, sign], kind)
    setup, target = pinned(program, target)
    one = Value(f"{kind.base}(1)", vector(kind.base, 1))
    change = assigned(program, f"{sign[0]}=", target, one).code
    if is_prefix:
        return Value(["(", setup, change, ")"], kind)
    old = program.temporary(kind).code
    return Value(["(", setup, old, " = ", target.code, ", ", change, ", ", old, ")"], kind)


def pinned(program: Program, target: Value) -> tuple[Code, Value]:
    """What works out its indices, and a form of it that can then be written twice."""
    kind, parts = target.type, []
    while target.whole:
        parts.append(target)
        target = target.whole
    setup: list[Code] = []
    code = [target.code]
    for part in reversed(parts):
        code.append(part.step)
        if index := part.subscript:
            if (number := constants.integer(index)) is not None:
                code.append(f"[{number}]")
            else:
                held = program.temporary(vector("int", 1)).code
                setup += [held, " = int((", index.code, ")), "]
                code += ["[", held, "]"]
    return setup, Value(code, kind)


def _with_matrix(program: Program, sign: str, left: Value, right: Value, code: Code) -> Value:
    first, second = left.type, right.type
    kind = first if first.is_matrix else second
    if sign == "*":
        if first.is_matrix and second.is_matrix:
            kind = matrix(second.columns, first.rows)
        elif first.is_vector or second.is_vector:
            kind = vector("float", first.rows if first.is_matrix else second.columns)
        return Value(code, kind)
    if (first is second and sign != "/") or not {first, second} <= {kind, FLOAT}:
        return Value(code, kind)
    numbers = [
        f"a0{part * first.is_matrix} {sign} a1{part * second.is_matrix}" for part in kind.components
    ]
    return by_components(program, sign, kind, (left, right), numbers)


def _compared(program: Program, sign: str, left: Value, right: Value) -> Value:
    if left.type is UNKNOWN:
        return Value([left.code, f" {sign} ", right.code], BOOL)
    same = call(_equality(program, left.type), (left, right), BOOL)
    return same if sign == "==" else Value(["!", same.code], BOOL)


def _equality(program: Program, kind: Type) -> str:
    if known := program.known_helper("==", BOOL, (kind, kind)):
        return known

    def same(part: str, of: Type) -> str:
        if of.is_scalar:
            return f"a0{part} == a1{part}"
        return f"{_equality(program, of)}(a0{part}, a1{part})"

    if kind.element:
        test = f"if (!({same('.items[i]', kind.element)})) return false;"
        body = f"for (int i = 0; i < {kind.length}; i++) {test} return true;"
    else:
        parts = [same(f".{name}", of) for name, of in kind.fields.items()]
        body = f"return {' && '.join(parts or (same(part, FLOAT) for part in kind.components))};"
    return program.helper("==", BOOL, (kind, kind), body)
