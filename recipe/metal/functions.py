"""Calls. Metal's functions want arguments of one type, and some of GLSL's are missing."""

from collections import Counter
from collections.abc import Sequence

from ..tokens import Token
from . import constants
from .constructors import by_components, cast, converted
from .operators import pinned
from .program import Function, Program
from .values import (
    AXES,
    BOOL,
    FLOAT,
    PLAIN,
    UNKNOWN,
    VOID,
    Code,
    Type,
    Value,
    call,
    common_base,
    converts,
    matrix,
    vector,
)

_OF_FLOATS = """radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh pow exp
log exp2 log2 sqrt inversesqrt floor trunc round roundEven ceil fract mod mix step smoothstep fma
isnan isinf length distance dot cross normalize faceforward reflect refract dFdx dFdy fwidth
floatBitsToInt floatBitsToUint"""
_TESTS = "lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual"
_OF_ANY = f"abs sign min max clamp not any all intBitsToFloat uintBitsToFloat {_TESTS}"
_TAKES_FLOATS = dict.fromkeys(_OF_FLOATS.split(), True) | dict.fromkeys(_OF_ANY.split(), False)
# The base of a result that is as long as the first argument.
_BASES = {
    **dict.fromkeys((*_TESTS.split(), "isnan", "isinf"), "bool"),
    **dict.fromkeys(("floatBitsToInt", "bitCount", "findLSB", "findMSB"), "int"),
    **dict.fromkeys(("intBitsToFloat", "uintBitsToFloat"), "float"),
    "floatBitsToUint": "uint",
}
_RESULTS = {
    **dict.fromkeys(("length", "distance", "dot", "determinant"), FLOAT),
    **dict.fromkeys(("any", "all"), BOOL),
    **dict.fromkeys(("texelFetch", "texture", "unpackUnorm4x8", "unpackSnorm4x8"), PLAIN["vec4"]),
}
_MISSING = {
    "radians": "a0 * 0.017453292519943295",
    "degrees": "a0 * 57.29577951308232",
    "roundEven": "mix(round(a0), 2.0 * round(0.5 * a0), floor(2.0 * abs(round(a0) - a0)))",
}
_MISSING_FOR_SCALARS = {
    "length": "abs(a0)",
    "distance": "abs(a0 - a1)",
    "dot": "a0 * a1",
    "normalize": "a0 / abs(a0)",
    "faceforward": "a2 * a1 < 0.0 ? a0 : -a0",
    "reflect": "a0 - 2.0 * a1 * a0 * a1",
    "refract": "refract(vec2(a0, 0.0), vec2(a1, 0.0), a2).x",
}


def called(program: Program, name: Token, arguments: Sequence[Value]) -> Value:
    overloads = program.functions.get(name.text, {})
    function = overloads.get(tuple(each.type for each in arguments))
    if not function and (built_in := _built_in(program, name.text, arguments)):
        return built_in
    if function := function or _nearest(list(overloads.values()), arguments):
        return _own(program, function, arguments)
    spelling = next((each.name for each in overloads.values()), name.text)
    return call(spelling, arguments, _RESULTS.get(name.text, UNKNOWN), name.line)


def _nearest(overloads: Sequence[Function], arguments: Sequence[Value]) -> Function | None:
    def fits(function: Function) -> bool:
        return len(function.parameters) == len(arguments) and all(
            converts(kind, each.type) if writes else converts(each.type, kind)
            for each, kind, writes in zip(arguments, *function[2:], strict=True)
        )

    def conversions(function: Function) -> int:
        return sum(a.type is not b for a, b in zip(arguments, function.parameters, strict=True))

    return min(filter(fits, overloads), key=conversions, default=None)


def _own(program: Program, function: Function, arguments: Sequence[Value]) -> Value:
    """GLSL copies a result out. Metal takes a reference, which no swizzle has and others share."""
    written = Counter(
        a.local for a, writes in zip(arguments, function.writes, strict=True) if writes
    )
    before: list[Code] = []
    after: list[Code] = []
    passed = []
    for argument, kind, writes in zip(arguments, *function[2:], strict=True):
        is_own = argument.local and written[argument.local] == 1 and argument.type is kind
        if not writes or is_own:
            passed.append(converted(argument, kind))
            continue
        setup, target = pinned(program, argument)
        passed.append(held := program.temporary(kind))
        before += [setup, held.code, " = ", cast(target, kind).code, ", "]
        after += [", ", target.code, " = ", cast(held, target.type).code]
    result = call(function.name, passed, function.result)
    if not after:
        return result
    if function.result is VOID:
        after.append(f", {program.helper('nothing', VOID, (), '')}()")
    else:
        kept = program.temporary(function.result).code
        before, after = [before, kept, " = "], [after, ", ", kept]
    return Value(["(", before, result.code, after, ")"], function.result)


def _built_in(program: Program, name: str, arguments: Sequence[Value]) -> Value | None:
    kinds = [each.type for each in arguments]
    if not kinds or not all(kind.base for kind in kinds):
        return None
    if name == "outerProduct" or kinds[0].is_matrix:
        return _of_matrices(program, name, arguments)
    if name == "modf" and len(kinds) == 2:
        return _modf(program, arguments)
    if name in _TAKES_FLOATS and not any(kind.is_matrix for kind in kinds):
        # A shader's own overload may be meant, if this one cannot be.
        return None if len(kinds) not in _counts(name) else _by_component(program, name, arguments)
    if name in _BASES:
        return call(name, arguments, kinds[0].of(_BASES[name]))
    return call(name, arguments, kinds[0]) if name.startswith("bitfield") else None


def _counts(name: str) -> tuple[int, ...]:
    if name in ("clamp", "mix", "smoothstep", "fma", "faceforward", "refract"):
        return (3,)
    pairs = ("pow", "mod", "step", "min", "max", "distance", "dot", "cross", "reflect")
    return (1, 2) if name == "atan" else (2,) if name in pairs or name in _TESTS.split() else (1,)


def _by_component(program: Program, name: str, arguments: Sequence[Value]) -> Value:
    selects = name == "mix" and arguments[2].type.base == "bool"
    alike = arguments[:2] if selects or name == "refract" else arguments
    base = "float" if _TAKES_FLOATS[name] and not selects else common_base(alike)
    kind = vector(base, max(each.type.rows for each in alike))
    rest = [converted(each, FLOAT) for each in arguments[len(alike) :]]
    arguments = [cast(a, kind) if a.type.rows in (1, kind.rows) else a for a in alike] + rest
    result = _RESULTS.get(name) or kind.of(_BASES.get(name, base))
    formula = _MISSING.get(name) or (kind.is_scalar and _MISSING_FOR_SCALARS.get(name))
    if selects:
        picks = (f"a2{part} ? a1{part} : a0{part}" for part in kind.components)
        formula = f"{kind.name}({', '.join(picks)})"
    elif name == "sign" and base == "int":
        formula = f"clamp(a0, {kind.name}(-1), {kind.name}(1))"
    known = None if name in _RESULTS else constants.folded(name, arguments, result)
    if formula:
        name = program.helper(name, result, [a.type for a in arguments], f"return {formula};")
    return call(name, arguments, result)._replace(constant=known)


def _modf(program: Program, arguments: Sequence[Value]) -> Value:
    kind = arguments[1].type
    setup, whole = pinned(program, arguments[1])
    held = program.temporary(kind).code
    first: Code = [held, " = ", converted(arguments[0], kind).code, ", ", setup]
    second: Code = [whole.code, " = trunc(", held, "), ", held, " - trunc(", held, ")"]
    return Value(["(", first, second, ")"], kind)


def _of_matrices(program: Program, name: str, arguments: Sequence[Value]) -> Value | None:
    arguments = [cast(each, each.type.of("float")) for each in arguments]
    first, last = arguments[0].type, arguments[-1].type
    kind: Type
    match name, len(arguments):
        case "outerProduct", 2 if first.is_vector and last.is_vector:
            kind = matrix(last.rows, first.rows)
            numbers = [f"a0.{a} * a1.{b}" for b in AXES[: last.rows] for a in AXES[: first.rows]]
            return by_components(program, name, kind, arguments, numbers)
        case "matrixCompMult", 2 if first is last:
            numbers = [f"a0{part} * a1{part}" for part in first.components]
            return by_components(program, name, first, arguments, numbers)
        case "transpose", 1:
            return call(name, arguments, matrix(first.rows, first.columns))
        case "inverse", 1:
            return call(name, arguments, first)
    return None
