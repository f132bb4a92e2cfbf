"""A layer: another recipe, and the masks that say where it lies on what is beneath."""

import dataclasses
import itertools
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..blender import image_inputs, projectors
from ..core import checks
from ..core.caches import cached
from ..core.errors import GrainstoneError
from ..core.labels import title
from ..recipe.inputs import Column, LayerInputs, MaskInputs
from ..recipe.layering import MOST_MASKS
from ..recipe.model import Recipe
from ..recipe.parameters import Value
from . import setting
from .layer_fields import OF_LAYER, OF_LOOK, OF_MASK, REACHES, LayerFields, Mask

if TYPE_CHECKING:
    from .material import Settings

MOST_LAYERS = 16
_FIRST_MASKS = ("reach", "invert", "attribute", "image", "uv_map")
_OF_RECIPE = ("preset", "params", *OF_LOOK)
KEYS = ("effect", "recipe", *_OF_RECIPE, "mask", *_FIRST_MASKS, *OF_LAYER, "name", "id")

# Takes a recipe, and the keywords for it.
MakeLook = Callable[[object, Mapping[str, object]], "Settings"]


@dataclass(frozen=True)
class Layer(LayerFields):
    look: "Settings"  # its recipe, with the parameters and those settings that OF_LOOK names
    masks: tuple[Mask, ...]
    name: str
    id: int  # in the names of its sliders, so that keyframes stay with it when layers are moved

    @property
    def recipe(self) -> Recipe:
        return self.look.recipe

    @property
    def params(self) -> Mapping[str, Value]:
        return self.look.params

    @property
    def columns(self) -> Iterator[Column]:
        return filter(None, map(_column_of, self.masks))

    @property
    def images(self) -> list[str]:
        return [*self.look.images, *(mask.image for mask in self.masks if mask.image)]

    def with_images(self, renamed: Mapping[str, str]) -> "Layer":
        masks = (dataclasses.replace(m, image=renamed.get(m.image, m.image)) for m in self.masks)
        return dataclasses.replace(self, look=self.look.with_images(renamed), masks=tuple(masks))

    def inputs(self, over: "Settings") -> LayerInputs:
        """The material's seed, scale and time count for its layers too."""
        look = dataclasses.replace(
            self.look,
            seed=over.seed + self.look.seed,
            scale=over.scale * self.look.scale,
            time=over.time,
            loop=over.loop,
        )
        masks = tuple(
            MaskInputs(
                mask.mask,
                mask.reach,
                mask.amount,
                mask.invert,
                mask.combine if index else "multiply",
                _column_of(mask),
                image_inputs.read(mask.image, is_color=False) if mask.mask == "image" else None,
            )
            for index, mask in enumerate(self.masks)
        )
        numbers = {name: (getattr(self, name),) for name, s in OF_LAYER.items() if s.in_shader}
        projector = projectors.matrix(self.projector) if self.projector else None
        return LayerInputs(
            look.inputs, masks, self.blend, self.outline, numbers, self.id, projector
        )


@cached()
def effects() -> dict[str, dict[str, Any]]:
    """The ready-made layers, by name. Each has a `description` beside its keys."""
    return tomllib.loads(Path(__file__).with_name("effects.toml").read_text("utf-8"))


def checked(given: object, make_look: MakeLook) -> tuple[Layer, ...]:
    """From a user's list. A layer that brings no id gets the lowest free one."""
    listed = _listed("layers", () if given is None else given, MOST_LAYERS)
    layers = []
    for number, each in enumerate(listed, 1):
        with checks.inside(f"layers, number {number}"):
            layers.append(each if isinstance(each, Layer) else _layer(each, make_look))
    taken, seen = {layer.id for layer in layers}, {0}
    free = (number for number in itertools.count(1) if number not in taken)
    for index, layer in enumerate(layers):
        if layer.id in seen:
            layers[index] = dataclasses.replace(layer, id=next(free))
        seen.add(layer.id)
    return tuple(layers)


def mask_of(given: object, is_first: bool = False) -> Mask:
    """From a name or a table."""
    table = {"mask": given} if isinstance(given, str) else checks.table("A mask", given)
    values = setting.accepted(OF_MASK, checks.known_keys("key", table, OF_MASK))
    implied = next((name for name in ("image", "attribute") if values.get(name)), "everywhere")
    kind = values.setdefault("mask", implied)
    values.setdefault("reach", REACHES.get(kind, Mask.reach))
    values.setdefault("amount", 0.5 if kind == "patches" and not is_first else 1.0)
    return Mask(**values)


def spelled_out(given: object) -> dict[str, object]:
    """A layer's keys, with those of its effect."""
    table = {"effect": given} if isinstance(given, str) else checks.table("It", given)
    keys = _with_effect(checks.known_keys("key", table, KEYS))
    if "recipe" not in keys:
        raise GrainstoneError("It has neither a recipe nor an effect. Give it one.")
    return keys


def _layer(given: object, make_look: MakeLook) -> Layer:
    keys = spelled_out(given)
    look = make_look(keys["recipe"], {name: keys[name] for name in _OF_RECIPE if name in keys})
    look.check_images(keys)
    if look.layers:
        raise GrainstoneError(f"The preset '{look.preset}' has layers of its own. Use a plain one.")
    masks, values = _masks(keys), setting.accepted(OF_LAYER, keys)
    if masks[0].mask == "patches" and masks[0].amount == 1:
        values.setdefault("amount", 0.5)
    if masks[0].mask in ("edges", "peaks") and not masks[0].invert:
        values.setdefault("hollows", -LayerFields.hollows)
    name = checks.text("name", keys.get("name") or look.label)
    look = dataclasses.replace(look, preset=None)  # every value is in its params
    return Layer(look, masks, name, checks.whole_number("id", keys.get("id", 0), 0, 9999), **values)


def _with_effect(keys: dict[str, object]) -> dict[str, object]:
    if "effect" not in keys:
        return keys
    name = checks.known_name("effect", keys.pop("effect"), effects())
    effect = {"name": title(name), **effects()[name]}
    del effect["description"]
    if keys.keys() & {"recipe", "preset"}:
        effect |= {"preset": None, "params": {}}
    params = {**effect.get("params", {}), **checks.table("params", keys.get("params") or {})}
    return effect | keys | {"params": params}


def _masks(keys: Mapping[str, object]) -> tuple[Mask, ...]:
    """The layer's own `reach` and its kin belong to the first."""
    first, *others = _listed("mask", keys.get("mask") or {}, MOST_MASKS)
    table = {"mask": first} if isinstance(first, str) else checks.table("A mask", first)
    own = {name: keys[name] for name in _FIRST_MASKS if name in keys}
    first = checks.known_keys("key", table, OF_MASK) | own
    return mask_of(first, is_first=True), *map(mask_of, others)


def _listed(name: str, given: object, most: int) -> Sequence[object]:
    if isinstance(given, str | Mapping | Layer):
        return [given]
    if not isinstance(given, list | tuple):
        raise checks.refusal(name, "a list", given)
    if len(given) > most:
        raise GrainstoneError(f"{name} has {len(given):,} entries, and the limit is {most}.")
    return given


def _column_of(mask: Mask) -> Column | None:
    if mask.mask == "image" and mask.image:
        return Column("uv", mask.uv_map)
    return Column("attribute", mask.attribute) if mask.mask == "attribute" else None
