"""The slider of each setting and parameter: its key, its unit, its limits and its tooltip."""

import dataclasses
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import cast

import bpy

from ..blender import units
from ..core.caches import cached
from ..core.labels import title
from ..recipe.model import Recipe
from ..recipe.parameters import NUMERIC_TYPES, Parameter
from ..settings import fields, setting
from ..settings.kinds import Choice, Color, Number, Pointer, Switch
from ..settings.layer_fields import OF_LAYER, OF_LOOK, OF_MASK, REACHES, Mask
from ..settings.layers import Layer
from ..settings.material import Settings
from ..settings.setting import Option, Setting, Slider
from . import color_space

_LONGEST_KEY = 63


@dataclass(frozen=True, eq=False)
class Control:
    name: str
    label: str
    is_parameter: bool
    slider: Slider
    layer: int | None = None  # the id of the layer that it belongs to
    mask: int | None = None  # and the index of that layer's mask
    is_number: bool = False

    @property
    def key(self) -> str:
        key = f"gs_{self.name}" if self.is_parameter else self.name
        if self.mask is not None:
            key = f"mask{self.mask + 1}_{key}"
        if self.layer is not None:
            key = f"layer{self.layer}_{key}"
        if self.layer is not None or not self.is_parameter:
            key = f"grainstone_{key}"
        return key if len(key) <= _LONGEST_KEY else f"{key[:54]}_{zlib.crc32(key.encode()):08x}"

    @property
    def takes_keyframes(self) -> bool:
        can_move = self.is_parameter or (self.layer is not None and self.is_number)
        return can_move and not self.slider.is_pointer

    def value(self, settings: Settings) -> object:
        owner: Settings | Layer | Mask = settings
        if layer := next((each for each in settings.layers if each.id == self.layer), None):
            is_of_look = self.is_parameter or self.name in OF_LOOK
            own = layer.look if is_of_look else layer
            owner = own if self.mask is None else layer.masks[self.mask]
        return (
            cast(Settings, owner).params[self.name]
            if self.is_parameter
            else getattr(owner, self.name)
        )

    def shown(self, settings: Settings) -> object:
        return self.slider.shown(self.value(settings))


def of(settings: Settings) -> list[Control]:
    unit = units.per_metre()
    found = _of_recipe(settings, fields.OF_MATERIAL, unit)
    for layer in settings.layers:
        own = _of_recipe(layer.look, OF_LOOK, unit) + _of_fields(layer, OF_LAYER, unit)
        for index, mask in enumerate(layer.masks):
            own += [dataclasses.replace(c, mask=index) for c in _of_fields(mask, OF_MASK, unit)]
        found += [dataclasses.replace(control, layer=layer.id) for control in own]
    return found


def moved(settings: Settings, values: Mapping[Control, object]) -> Settings:
    """With these values in place of its own."""

    def given(layer: int | None, mask: int | None = None) -> dict[str, object]:
        own = {c: value for c, value in values.items() if (c.layer, c.mask) == (layer, mask)}
        params = {c.name: value for c, value in own.items() if c.is_parameter}
        return {c.name: v for c, v in own.items() if not c.is_parameter} | {"params": params}

    def layer_moved(layer: Layer) -> Layer:
        masks = tuple(
            _mask_moved(mask, given(layer.id, index)) for index, mask in enumerate(layer.masks)
        )
        own = given(layer.id)
        return dataclasses.replace(
            layer, look=layer.look.with_values(own), masks=masks, **setting.accepted(OF_LAYER, own)
        )

    layers = tuple(map(layer_moved, settings.layers))
    return dataclasses.replace(settings.with_values(given(None)), layers=layers)


def basis(settings: Settings) -> str:
    """All that the meaning of the sliders' values depends on."""
    digests = (
        each.digest[:8] for recipe in settings.recipes for each in (recipe, *recipe.included)
    )
    layers = (f"{layer.id}:{len(layer.masks)}" for layer in settings.layers)
    return " ".join([*digests, *layers, f"{units.per_metre():g}", _working_space()])


def _mask_moved(mask: Mask, given: Mapping[str, object]) -> Mask:
    """Another kind of mask brings its own reach, unless the user has chosen one."""
    values = setting.accepted(OF_MASK, given)
    if values.get("mask") in REACHES and mask.reach == REACHES.get(mask.mask, Mask.reach):
        values.setdefault("reach", REACHES[values["mask"]])
    return dataclasses.replace(mask, **values)


def _of_recipe(settings: Settings, names: Iterable[str], unit: float) -> list[Control]:
    table = {name: fields.OF_MATERIAL[name] for name in names}
    parameters = _of_parameters(settings.recipe, unit, _working_space())
    return [*parameters, *_of_fields(settings, table, unit)]


def _of_fields(owner: object, table: Mapping[str, Setting], unit: float) -> list[Control]:
    found = (_control(each, False, unit, getattr(owner, name)) for name, each in table.items())
    return list(filter(None, found))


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
    return Control(each.name, each.label, is_parameter, slider, is_number=isinstance(each, Number))


def _as_setting(parameter: Parameter) -> Setting:
    words = (parameter.label, parameter.description)
    made: Setting
    if parameter.type == "choice":
        made = Choice(*words, [Option(choice, title(choice)) for choice in parameter.choices])
    elif parameter.type in NUMERIC_TYPES:
        soft = (parameter.soft_min, parameter.soft_max)
        made = Number(*words, parameter.min, parameter.max, soft, parameter.type)
    elif parameter.type == "image":
        made = Pointer(*words)
    else:
        made = Color(*words) if parameter.type == "color" else Switch(*words)
    return dataclasses.replace(made, name=parameter.name, default=parameter.default)


def _color_slider(each: Color, value: object) -> Slider | None:
    if value is None and each.default is None:
        return None
    default = color_space.in_working_space(each.default or (0.5, 0.5, 0.5))
    interface = {"subtype": "COLOR", "min": 0.0, "max": 1.0, "default": default}
    # Blender's versions differ a little in the matrix to their working space.
    return Slider(interface, color_space.in_working_space, color_space.in_rec709, slack=2e-5)
