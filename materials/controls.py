"""The slider of each setting and parameter: its key, its unit, its limits and its tooltip."""

import dataclasses
import zlib
from dataclasses import dataclass

import bpy

from ..blender import units
from ..core.caches import cached
from ..core.labels import title
from ..recipe.model import Recipe
from ..recipe.parameters import NUMERIC_TYPES, Parameter
from ..settings import fields
from ..settings.kinds import Choice, Color, Number, Switch
from ..settings.material import Settings
from ..settings.setting import Option, Setting, Slider
from . import color_space

_LONGEST_KEY = 63


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    is_parameter: bool
    slider: Slider

    @property
    def key(self) -> str:
        key = f"gs_{self.name}" if self.is_parameter else f"grainstone_{self.name}"
        return key if len(key) <= _LONGEST_KEY else f"{key[:54]}_{zlib.crc32(key.encode()):08x}"

    def shown(self, settings: Settings) -> object:
        value = settings.params[self.name] if self.is_parameter else getattr(settings, self.name)
        return self.slider.shown(value)


def of(settings: Settings) -> list[Control]:
    unit = units.per_metre()
    own = (
        _control(each, False, unit, getattr(settings, name))
        for name, each in fields.OF_MATERIAL.items()
    )
    return [*_of_parameters(settings.recipe, unit, _working_space()), *filter(None, own)]


def basis(settings: Settings) -> str:
    """All that the meaning of the sliders' values depends on."""
    digests = (each.digest[:8] for each in (settings.recipe, *settings.recipe.included))
    return " ".join([*digests, f"{units.per_metre():g}", _working_space()])


def _working_space() -> str:
    return getattr(getattr(bpy.data, "colorspace", None), "working_space", "")


@cached(16)
def _of_parameters(recipe: Recipe, unit: float, working_space: str) -> list[Control]:
    """The working space is an argument only so that each has its own colors."""
    found = (_control(_as_setting(each), True, unit, None) for each in recipe.parameters.values())
    return list(filter(None, found))


def _control(each: Setting, is_parameter: bool, unit: float, value: object) -> Control | None:
    slider = _color_slider(each, value) if isinstance(each, Color) else each.slider(unit, value)
    if not slider:
        return None
    slider.interface["description"] = each.description
    return Control(each.name, each.label, is_parameter, slider)


def _as_setting(parameter: Parameter) -> Setting:
    words = (parameter.label, parameter.description)
    made: Setting
    if parameter.type == "choice":
        made = Choice(*words, [Option(choice, title(choice)) for choice in parameter.choices])
    elif parameter.type in NUMERIC_TYPES:
        soft = (parameter.soft_min, parameter.soft_max)
        made = Number(*words, parameter.min, parameter.max, soft, parameter.type)
    else:
        made = Color(*words) if parameter.type == "color" else Switch(*words)
    return dataclasses.replace(made, name=parameter.name, default=parameter.default)


def _color_slider(each: Color, value: object) -> Slider | None:
    if value is None and each.default is None:
        return None
    default = color_space.in_working_space(each.default or (0.5, 0.5, 0.5))
    interface = {"subtype": "COLOR", "min": 0.0, "max": 1.0, "default": default}
    # Blender's versions differ a little in the matrix to their working space.
    return Slider(interface, color_space.in_working_space, color_space.in_rec709, 2e-5)
