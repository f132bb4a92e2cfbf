"""How each setting and parameter is shown as a Blender property: its unit, limits and tooltip."""

import functools
import math
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import bpy
from mathutils import Color

from .. import options, units
from ..recipe.model import Recipe
from ..recipe.parameters import Parameter, title
from ..settings import Settings

_LONGEST_KEY = 63


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    is_parameter: bool
    interface: dict[str, Any]  # for Blender's id_properties_ui
    shown: Callable[[Any], Any] = lambda value: value
    meant: Callable[[Any], Any] = lambda held: held

    @property
    def key(self) -> str:
        key = f"gs_{self.name}" if self.is_parameter else f"grainstone_{self.name}"
        return key if len(key) <= _LONGEST_KEY else f"{key[:54]}_{zlib.crc32(key.encode()):08x}"

    def value(self, settings: Settings) -> Any:
        return settings.params[self.name] if self.is_parameter else getattr(settings, self.name)


def of(settings: Settings) -> tuple[Control, ...]:
    space = getattr(getattr(bpy.data, "colorspace", None), "working_space", "")
    odd_size = max(settings.resolution or [0])
    return _all(
        settings.recipe, units.per_metre(), space, odd_size * (odd_size not in options.SIDES)
    )


@functools.lru_cache(maxsize=16)
def _all(recipe: Recipe, unit: float, working_space: str, odd_size: int) -> tuple[Control, ...]:
    """The working space is an argument only so that each has its own colors."""
    parameters = (_control(parameter, True, unit) for parameter in recipe.parameters.values())
    return (*parameters, *_settings(unit, odd_size))


def _settings(unit: float, odd_size: int) -> list[Control]:
    def plain(name: str, kind: str, default: Any, **limits: Any) -> Control:
        label, description = options.LABELS[name]
        return _control(Parameter(name, kind, default, label, description, **limits), False, unit)

    def special(name: str, shown: Any, meant: Any, **interface: Any) -> Control:
        label, interface["description"] = options.LABELS[name]
        return Control(name, label, False, interface, shown, meant)

    def choice(name: str) -> Control:
        items = options.CHOICES[name]
        return special(name, *_numbering([item[0] for item in items]), items=items)

    sizes = options.resolutions(odd_size)
    return [
        # The same seed, as a signed number.
        special("seed", lambda seed: (seed + 2**31) % 2**32 - 2**31, int, soft_min=0),
        *map(choice, options.CHOICES),
        special("resolution", lambda s: max(s or [0]), lambda side: side or None, items=sizes),
        special("texel", lambda t: t * 1000, lambda mm: units.tidy(mm / 1000), **options.TEXEL),
        special("location", *_scaling(unit), subtype="TRANSLATION", step=1, precision=3),
        special("rotation", list, tuple, subtype="EULER", step=100, precision=1),
        special("loop", lambda s: s or 0.0, lambda s: s if s >= 1e-3 else None, min=0.0),
        plain("scale", "float", 1.0, min=1e-4, max=1e4, soft_min=0.1, soft_max=10.0),
        plain("time", "float", 0.0),
        plain("sharpness", "float", 0.5, min=0.0, max=1.0, soft_min=0.0, soft_max=1.0),
        plain("displacement", "bool", False),
        plain("hide_repeats", "bool", True),
        plain("unique", "bool", False),
    ]


def _control(parameter: Parameter, is_parameter: bool, unit: float) -> Control:
    interface: dict[str, Any] = {"description": parameter.description}
    shown: Any = bool
    meant: Any = bool
    if parameter.type == "choice":
        shown, meant = _numbering(parameter.choices)
        interface["items"] = [(choice, title(choice), "") for choice in parameter.choices]
    elif parameter.type == "color":
        shown, meant = _in_working_space, _in_rec709
        interface |= {"subtype": "COLOR", "min": 0.0, "max": 1.0}
    elif parameter.type != "bool":
        factor = {"length": unit, "angle": math.pi / 180}.get(parameter.type, 1.0)
        kind = int if parameter.type == "int" else float

        def shown(value: float) -> Any:
            return kind(value * factor)

        def meant(held: float) -> Any:
            # A keyframed curve may overshoot.
            return kind(min(max(units.tidy(held / factor), parameter.min), parameter.max))

        limits = {k: shown(getattr(parameter, k)) for k in ("min", "max", "soft_min", "soft_max")}
        interface |= limits | ({} if kind is int else _feel(parameter, limits))
    interface["default"] = shown(parameter.default)
    return Control(parameter.name, parameter.label, is_parameter, interface, shown, meant)


def _feel(parameter: Parameter, limits: dict[str, float]) -> dict[str, Any]:
    """A step is in hundredths, so the soft range takes a hundred of them."""
    span = limits["soft_max"] - limits["soft_min"]
    if parameter.type == "angle":
        return {"subtype": "ANGLE", "step": 100, "precision": 1}
    if parameter.type == "length":
        return {"subtype": "DISTANCE", "step": min(max(span, 0.01), 10), "precision": 4}
    is_factor = (parameter.soft_min, parameter.soft_max) == (0, 1)
    return {"subtype": "FACTOR" if is_factor else "NONE", "step": min(span, 10), "precision": 3}


def _numbering(words: Sequence[str]) -> tuple[Any, Any]:
    return words.index, lambda number: words[min(max(int(number), 0), len(words) - 1)]


def _scaling(unit: float) -> tuple[Any, Any]:
    return lambda metres: [m * unit for m in metres], lambda held: tuple(h / unit for h in held)


def _in_working_space(linear: Any) -> list[float]:
    return list(Color(linear).from_rec709_linear_to_scene_linear()[:])


def _in_rec709(held: Any) -> tuple[float, ...]:
    linear = Color(list(held)[:3]).from_scene_linear_to_rec709_linear()[:]
    return tuple(min(max(channel, 0.0), 1.0) for channel in linear)
