"""The kinds of setting. Each knows its check, its slider, its flag and its operator property."""

import math
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from bpy.props import BoolProperty, FloatProperty, FloatVectorProperty, IntProperty, StringProperty

from ..core import checks, floats
from ..core.rasters import MAX_SIDE
from .setting import Option, Setting, Slider

MAX_FRAMES = 9999


SIDES = (256, 512, 1024, 2048, 4096, 8192, MAX_SIDE)


_Number = TypeVar("_Number", int, float)


@dataclass(frozen=True)
class Switch(Setting):
    def checked(self, value: object) -> bool:
        return checks.flag(self.name, value)

    def slider(self, unit: float, value: object) -> Slider:
        return Slider({"default": self.default}, bool, bool)

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, action=BooleanOptionalAction, help=self._help)

    def operator_property(self) -> object:
        return self._hidden(BoolProperty, self.default)


@dataclass(frozen=True)
class Words(Setting):
    def checked(self, value: object) -> str:
        return checks.text(self.name, value)

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, help=self._help)

    def operator_property(self) -> object:
        return self._hidden(StringProperty, self.default or "")


@dataclass(frozen=True)
class Name(Words):
    """Of something on a mesh."""

    def slider(self, unit: float, value: object) -> Slider:
        return Slider({"default": ""}, str, str)


@dataclass(frozen=True)
class Pointer(Words):
    """The name of a data block, or empty for none. An image may also be a file's path."""

    kind: str = "Image"

    def checked(self, value: object) -> str:
        return checks.reference(self.name, value, self.kind)

    def slider(self, unit: float, value: object) -> Slider:
        def shown(name: str) -> object:
            import bpy  # as a global, it would outlive the exit of Blender 4.2, which then crashes

            return getattr(bpy.data, f"{self.kind.lower()}s").get(name)

        def meant(held: object) -> str:
            return checks.reference(self.name, held, self.kind)

        return Slider({"id_type": self.kind.upper()}, shown, meant, is_pointer=True)

    @property
    def _help(self) -> str:
        return f"{self.description[0].lower()}{self.description[1:]}"


@dataclass(frozen=True)
class Choice(Words):
    options: Sequence[Option]  # a slider stores the position, so new ones go last

    @property
    def names(self) -> list[str]:
        return [option.name for option in self.options]

    def checked(self, value: object) -> str:
        return checks.known_name(self.name.replace("_", " "), value, self.names)

    def slider(self, unit: float, value: object) -> Slider:
        names = self.names
        interface = {
            "items": [option.item for option in self.options],
            "default": names.index(self.default),
        }
        return Slider(interface, names.index, lambda n: names[min(max(int(n), 0), len(names) - 1)])

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, metavar="|".join(self.names), help=self._help)


@dataclass(frozen=True)
class Number(Setting):
    low: float = -checks.LARGEST
    high: float = checks.LARGEST
    soft: tuple[float, float] | None = None  # the slider's range, if it is less
    measure: str = "float"  # or int, length or angle, as a recipe's parameter has them

    def checked(self, value: object) -> float:
        return checks.number(self.name, value, self.low, self.high)

    def slider(self, unit: float, value: object) -> Slider:
        factor = {"length": unit, "angle": math.pi / 180}.get(self.measure, 1.0)
        kind = int if self.measure == "int" else float

        def shown(value: float) -> float:
            return kind(value * factor)

        def meant(held: float) -> float:
            # A keyframed curve may overshoot.
            return kind(min(max(floats.tidy(held / factor), self.low), self.high))

        soft = self.soft or (self.low, self.high)
        names = ("min", "max", "soft_min", "soft_max", "default")
        limits = dict(
            zip(names, map(shown, (self.low, self.high, *soft, self.default)), strict=True)
        )
        feel = self._feel(limits["soft_max"] - limits["soft_min"], is_factor=soft == (0, 1))
        return Slider({**limits, **feel}, shown, meant)

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, type=float, help=self._help)

    def operator_property(self) -> object:
        return self._hidden(FloatProperty, self.default or 0.0)

    def from_operator(self, held: float) -> float | None:
        return floats.tidy(held) if held or self.default is not None else None

    def _feel(self, span: float, is_factor: bool) -> dict[str, object]:
        """A step is in hundredths, so the soft range takes a hundred of them."""
        if self.measure == "int":
            return {}
        if self.measure == "angle":
            return {"subtype": "ANGLE", "step": 100, "precision": 1}
        if self.measure == "length":
            return {"subtype": "DISTANCE", "step": min(max(span, 0.01), 10), "precision": 4}
        return {"subtype": "FACTOR" if is_factor else "NONE", "step": min(span, 10), "precision": 3}


@dataclass(frozen=True)
class Millimetres(Number):
    """Metres, which its slider shows as millimetres in any scene."""

    def slider(self, unit: float, value: object) -> Slider:
        interface = {"min": 0.01, "max": 1000.0, "soft_min": 0.25, "soft_max": 10.0}
        interface["default"] = 1000 * self.default
        return Slider(interface, lambda metres: 1000 * metres, lambda mm: floats.tidy(mm / 1000))


@dataclass(frozen=True)
class Period(Number):
    """Seconds or None, which its slider shows as 0."""

    def slider(self, unit: float, value: object) -> Slider:
        return Slider({"min": 0.0}, lambda s: s or 0.0, lambda s: s if s >= self.low else None)


@dataclass(frozen=True)
class Override(Number):
    """A number in place of the recipe's own. While it is None, it has no slider."""

    def slider(self, unit: float, value: object) -> Slider | None:  # type: ignore[override]
        plain = Number(self.label, self.description, self.low, self.high, default=self.high / 2)
        return None if value is None else plain.slider(unit, value)

    def operator_property(self) -> object:
        return self._hidden(FloatProperty, -1.0)

    def from_operator(self, held: float) -> float | None:
        return floats.tidy(held) if held >= 0 else None


@dataclass(frozen=True)
class Color(Words):
    """Its slider is in the file's working space, and so is made in materials/controls.py."""

    def checked(self, value: object) -> tuple[float, ...]:  # type: ignore[override]
        from ..core import srgb  # enabling must not load NumPy

        return srgb.checked(self.name, value)

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, metavar="RRGGBB", help=self._help)

    def from_operator(self, held: str) -> str | None:
        return held or None


@dataclass(frozen=True)
class Edition(Setting):
    """It has no slider. Its default is the newest."""

    def checked(self, value: object) -> int:
        return checks.whole_number(self.name, value, 1, self.default)

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, type=int, help=self._help)

    def operator_property(self) -> object:
        return self._hidden(IntProperty, self.default)


@dataclass(frozen=True)
class Seed(Setting):
    def checked(self, value: object) -> int:
        return checks.whole_number(self.name, value, -(2**31), 2**32 - 1)

    def slider(self, unit: float, value: object) -> Slider:
        """The same seed, as a signed number."""
        return Slider({"soft_min": 0}, lambda seed: (seed + 2**31) % 2**32 - 2**31, int)

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, type=int, help=self._help)

    def operator_property(self) -> object:
        return self._hidden(IntProperty, self.default)


@dataclass(frozen=True)
class Triple(Setting):
    is_angles: bool = False  # XYZ Euler radians, and otherwise metres

    def checked(self, value: object) -> tuple[float, ...]:
        return checks.vector(self.name, value, 3)

    def slider(self, unit: float, value: object) -> Slider:
        if self.is_angles:
            return Slider({"subtype": "EULER", "step": 100, "precision": 1}, list, tuple)
        return Slider(
            {"subtype": "TRANSLATION", "step": 1, "precision": 3},
            lambda metres: [m * unit for m in metres],
            lambda held: tuple(h / unit for h in held),
        )

    def add_flag(self, parser: ArgumentParser) -> None:
        words = f"{self._help}. In {'radians' if self.is_angles else 'metres'}"
        parser.add_argument(self._flag, type=float, nargs=3, metavar=("X", "Y", "Z"), help=words)

    def operator_property(self) -> object:
        return self._hidden(FloatVectorProperty, self.default)


@dataclass(frozen=True)
class Origin(Setting):
    """Two lengths, and perhaps a depth."""

    def checked(self, value: object) -> tuple[float, ...]:
        return checks.vector(self.name, value, len(checks.sequence(self.name, value, 2, 3)))

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, type=float, nargs=2, metavar=("X", "Y"), help=self._help)


@dataclass(frozen=True)
class Size(Setting):
    """A width and a height in metres, or one number for both."""

    def checked(self, value: object) -> tuple[float, ...]:
        return tuple(checks.number(self.name, s, 1e-4, 1e5) for s in checks.pair(self.name, value))

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, type=_sides(float), metavar="W[xH]", help=self._help)


@dataclass(frozen=True)
class Resolution(Setting):
    """Likewise in pixels. A slider or an operator has 0 for None."""

    def checked(self, value: object) -> tuple[int, int]:
        sides = checks.pair(self.name, value)
        width, height = (checks.whole_number(self.name, side, 1, MAX_SIDE) for side in sides)
        return width, height

    def slider(self, unit: float, value: object) -> Slider:
        """Each item's number is its size, so it keeps its meaning in a saved file."""
        own = max(self.checked(value)) if value else SIDES[0]
        items = [("0", "From Texel Size", "As many pixels as the texel size needs", 0)]
        items += [(str(side), f"{side} px", "", side) for side in sorted({*SIDES, own})]
        return Slider({"items": items}, lambda sides: max(sides or [0]), self.from_operator)

    def add_flag(self, parser: ArgumentParser) -> None:
        parser.add_argument(self._flag, type=_sides(int), metavar="W[xH]", help=self._help)

    def operator_property(self) -> object:
        return self._hidden(IntProperty, 0)

    def from_operator(self, held: int) -> int | None:
        return held or None


@dataclass(frozen=True)
class Frames(Setting):
    """The first and the last."""

    def checked(self, value: object) -> tuple[int, int]:
        ends = checks.sequence(self.name, value, 2)
        first, last = (checks.whole_number(self.name, end, -(10**6), 10**6) for end in ends)
        if not 0 <= last - first < MAX_FRAMES:
            expected = f"the first and last of 1 to {MAX_FRAMES:,} frames"
            raise checks.refusal(self.name, expected, value)
        return first, last

    def add_flag(self, parser: ArgumentParser) -> None:
        ends = ("FIRST", "LAST")
        parser.add_argument(self._flag, type=int, nargs=2, metavar=ends, help=self._help)


def _sides(kind: Callable[[str], _Number]) -> Callable[[str], _Number | list[_Number]]:
    def size(text: str) -> _Number | list[_Number]:
        sides = [kind(side) for side in text.lower().split("x")]
        return sides[0] if len(sides) == 1 else sides

    return size
