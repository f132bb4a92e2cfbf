"""Conversions and constructors. Metal converts no vector unasked, and drops no component."""

from collections.abc import Sequence

from . import constants
from .program import Program
from .values import AXES, FLOAT, Type, Value, call, converts, vector


def cast(value: Value, kind: Type) -> Value:
    """Between types of one size, or from a scalar to a vector."""
    if value.type is kind or not value.type.base or not kind.base or kind.is_matrix:
        return value
    if value.type.is_scalar and kind.is_vector:
        value = cast(value, vector(kind.base, 1))
    result = call(kind.name, [value], kind)
    return result._replace(constant=constants.constructed(kind, [value]))


def converted(value: Value, kind: Type) -> Value:
    """As GLSL would unasked. A mistake is left for the compiler to name."""
    return cast(value, kind) if converts(value.type, kind) else value


def constructed(program: Program, kind: Type, arguments: Sequence[Value]) -> Value | None:
    """None if the arguments do not fit."""
    if not kind.base:
        return _aggregate(program, kind, arguments)
    if not all(each.type.base for each in arguments):
        return call(kind.name, arguments, kind)
    sizes = [each.type.rows * each.type.columns for each in arguments]
    wanted = kind.rows * kind.columns
    is_reshaped = len(arguments) == 1 and kind.is_matrix and arguments[0].type.is_matrix
    if not (sizes == [1] or is_reshaped or sum(sizes[:-1]) < wanted <= sum(sizes)):
        return None
    if kind.is_matrix or any(each.type.is_matrix for each in arguments):
        return _from_components(program, kind, arguments)
    *parts, last = arguments
    if (needed := wanted - sum(sizes[:-1])) < sizes[-1]:
        last = Value(["(", last.code, f").{AXES[:needed]}"], vector(last.type.base, needed))
    parts = [cast(part, part.type.of(kind.base)) for part in (*parts, last)]
    result = parts[0] if kind.is_scalar and parts[0].type is not last.type else None
    result = result or call(kind.name, parts, kind)
    return result._replace(constant=constants.constructed(kind, arguments))


def zero(program: Program, kind: Type) -> str:
    if kind.is_matrix:
        body = _matrix_body(kind, ["0.0"] * len(kind.components))
    elif kind.base:
        return f"{kind.name}({kind.base}(0))"
    elif known := program.known_helper("zero", kind, ()):
        return f"{known}()"
    elif kind.element:
        each = f"made.items[i] = {zero(program, kind.element)};"
        body = _making(kind, [f"for (int i = 0; i < {kind.length}; i++) {each}"])
    else:
        body = _making(kind, [f"made.{n} = {zero(program, t)};" for n, t in kind.fields.items()])
    return f"{program.helper('zero', kind, (), body)}()"


def by_components(
    program: Program, purpose: str, kind: Type, arguments: Sequence[Value], numbers: Sequence[str]
) -> Value:
    """A matrix whose numbers are expressions of the arguments a0, a1 and so on."""
    given = [each.type for each in arguments]
    return call(program.helper(purpose, kind, given, _matrix_body(kind, numbers)), arguments, kind)


def _aggregate(program: Program, kind: Type, arguments: Sequence[Value]) -> Value | None:
    if len(arguments) != (kind.length or len(kind.fields)) or not arguments:
        return None
    members = kind.fields
    if kind.element:
        members = {f"items[{index}]": kind.element for index in range(kind.length)}
    arguments = [converted(*pair) for pair in zip(arguments, members.values(), strict=True)]
    body = _making(kind, [f"made.{name} = a{n};" for n, name in enumerate(members)])
    result = call(program.helper("make", kind, list(members.values()), body), arguments, kind)
    return result._replace(constant=constants.constructed(kind, arguments))


def _from_components(program: Program, kind: Type, arguments: Sequence[Value]) -> Value:
    arguments = [cast(each, each.type.of("float")) for each in arguments]
    given = [each.type for each in arguments]
    size, first = kind.rows, given[0]
    native = ([FLOAT], [FLOAT] * size**2, [vector("float", size)] * size)
    if kind.is_matrix and kind.columns == size and given in native:
        return call(kind.name, arguments, kind)
    numbers = [f"a{n}{part}" for n, each in enumerate(given) for part in each.components]
    if not kind.is_matrix:
        listed = ", ".join(f"{kind.base}({number})" for number in numbers[:size])
        helper = program.helper("make", kind, given, f"return {kind.name}({listed});")
        return call(helper, arguments, kind)
    places = [(column, row) for column in range(kind.columns) for row in range(size)]
    if given == [FLOAT]:
        numbers = ["a0" if column == row else "0.0" for column, row in places]
    elif first.is_matrix and len(given) == 1:
        numbers = [
            f"a0[{column}].{AXES[row]}"
            if column < first.columns and row < first.rows
            else str(float(column == row))
            for column, row in places
        ]
    return by_components(program, "make", kind, arguments, numbers)


def _matrix_body(kind: Type, numbers: Sequence[str]) -> str:
    """Column by column, as Blender 4.2 has no constructor for most oblong matrices."""
    size = kind.rows
    columns = (", ".join(numbers[n * size : (n + 1) * size]) for n in range(kind.columns))
    return _making(kind, [f"made[{n}] = vec{size}({each});" for n, each in enumerate(columns)])


def _making(kind: Type, statements: Sequence[str]) -> str:
    return f"{kind.name} made; {' '.join(statements)} return made;"
