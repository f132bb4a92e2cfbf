"""GLSL's types, and an expression that has been read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ..tokens import Token

# Pieces nest and are joined once, so that wrapping a long expression does not copy it.
Code: TypeAlias = "Token | str | Sequence[Code]"
# The components of a scalar or a vector, or the members of an array or a struct.
Constant: TypeAlias = tuple[float, ...] | tuple["Constant", ...]

BASES = ("bool", "int", "uint", "float")  # from int on, each converts to the later ones
AXES = "xyzw"


@dataclass(frozen=True, eq=False)
class Type:
    name: str
    base: str = ""  # of a scalar, a vector or a matrix
    rows: int = 1
    columns: int = 1
    element: "Type | None" = None
    length: int = 0  # of an array, which is 0 until its initializer tells
    items: str = ""  # leads from an array to what can be indexed
    fields: Mapping[str, "Type"] = field(default_factory=dict)

    @property
    def is_matrix(self) -> bool:
        return self.columns > 1

    @property
    def is_scalar(self) -> bool:
        return self.name == self.base != ""

    @property
    def is_vector(self) -> bool:
        return self.rows > 1 and self.columns == 1

    @property
    def components(self) -> list[str]:
        """What leads to each number, column by column."""
        if self.is_matrix:
            return [f"[{c}].{axis}" for c in range(self.columns) for axis in AXES[: self.rows]]
        return [f".{axis}" for axis in AXES[: self.rows]] if self.is_vector else [""]

    def of(self, base: str) -> "Type":
        return self if self.is_matrix or not self.base else vector(base, self.rows)


def vector(base: str, size: int) -> Type:
    return PLAIN[base if size == 1 else f"{base[0].strip('f')}vec{size}"]


def matrix(columns: int, rows: int) -> Type:
    return PLAIN[f"mat{columns}x{rows}"]


def _plain_types() -> dict[str, Type]:
    found = {name: Type(name) for name in ("void", "sampler2D", "sampler3D", "samplerCube")}
    found |= {base: Type(base, base) for base in BASES}
    for rows in (2, 3, 4):
        for base in BASES:
            name = f"{base[0].strip('f')}vec{rows}"
            found[name] = Type(name, base, rows)
        for columns in (2, 3, 4):
            name = f"mat{rows}" if rows == columns else f"mat{columns}x{rows}"
            found[name] = found[f"mat{columns}x{rows}"] = Type(name, "float", rows, columns)
    return found


PLAIN = _plain_types()
BOOL, INT, UINT, FLOAT = (PLAIN[base] for base in BASES)
VOID = PLAIN["void"]
UNKNOWN = Type("")  # left as it is written, for the compiler to judge


class Value(NamedTuple):
    code: Code
    type: Type = UNKNOWN
    constant: "Constant | None" = None
    local: str = ""  # its name, if it is a whole local variable
    # A part of a variable: that whole, what follows it, and the index that follows that.
    whole: "Value | None" = None
    step: str = ""
    subscript: "Value | None" = None


def common_base(values: Iterable[Value]) -> str:
    return max((value.type.base for value in values), key=BASES.index)


def converts(source: Type, target: Type) -> bool:
    """Whether GLSL does it unasked."""
    if source is target or source is UNKNOWN:
        return True
    is_alike = (source.rows, source.columns) == (target.rows, target.columns)
    return (
        is_alike and source.base in BASES[1:] and target.base in BASES[BASES.index(source.base) :]
    )


def call(name: str, arguments: Iterable[Value], kind: Type, line: int = 0) -> Value:
    # Blender finds a matrix's constructor only with the bracket straight after it.
    listed = [piece for argument in arguments for piece in (", ", argument.code)][1:]
    return Value([Token(f"{name}(", line, False), listed, ")"], kind)
