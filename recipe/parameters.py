"""A recipe's parameter: its declaration, and the values it accepts."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..core import checks, srgb

Value = float | int | bool | str | tuple[float, ...]

NUMERIC_TYPES = ("float", "int", "length", "angle")
TYPES = (*NUMERIC_TYPES, "color", "bool", "choice", "image")


@dataclass(frozen=True)
class Parameter:
    """Lengths are in metres, angles in degrees, and colors linear Rec.709.

    An image is its name or its path, and empty for none.
    """

    name: str
    type: str
    default: Value
    label: str
    description: str = ""
    group: str = ""
    min: float = -checks.LARGEST
    max: float = checks.LARGEST
    soft_min: float = -checks.LARGEST
    soft_max: float = checks.LARGEST
    choices: tuple[str, ...] = ()
    # The choices under which it has an effect, by the name of their parameter.
    when: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)

    @property
    def choice_constants(self) -> list[str]:
        """The names of its choices in GLSL."""
        return [f"{self.name}_{choice}".upper() for choice in self.choices]

    @property
    def default_text(self) -> str:
        if isinstance(self.default, tuple):
            return srgb.as_hex(self.default)
        if self.type == "image":
            return "none"
        unit = {"length": " m", "angle": "°"}.get(self.type, "")
        return f"{self.default:g}{unit}" if self.type in NUMERIC_TYPES else str(self.default)

    @property
    def limits_text(self) -> str:
        is_bounded = self.type in NUMERIC_TYPES and max(-self.min, self.max) < checks.LARGEST
        return f"{self.min:g} to {self.max:g}" if is_bounded else ", ".join(self.choices)

    def matters(self, values: Mapping[str, Value]) -> bool:
        """Whether it has an effect, given the values of the recipe's choices."""
        return all(values[name] in choices for name, choices in self.when.items())

    def checked(self, value: object) -> Value:
        """The value in its stored form. Raises if this parameter cannot take it."""
        match self.type:
            case "int":
                return checks.whole_number(self.name, value, self.min, self.max)
            case "bool":
                return checks.flag(self.name, value)
            case "choice":
                return checks.known_name(self.name, value, self.choices)
            case "color":
                return srgb.checked(self.name, value)
            case "image":
                return checks.reference(self.name, value, "Image")
            case _:
                return checks.number(self.name, value, self.min, self.max)
