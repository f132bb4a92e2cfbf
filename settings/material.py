"""All that decides a material: its recipe, its parameters' values and its settings."""

import dataclasses
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ..blender import image_inputs
from ..core import checks
from ..core.errors import GrainstoneError
from ..core.labels import title
from ..engine import grading
from ..recipe import catalogue, web
from ..recipe.inputs import MEASURES, Column, LayerInputs, ShaderInputs
from ..recipe.model import Recipe
from ..recipe.parameters import Value
from . import fields, layers, setting
from .fields import MaterialFields
from .layer_fields import Mask
from .layers import Layer


class Preset(NamedTuple):
    name: str | None  # in its proper spelling
    values: dict[str, Value]  # of every parameter
    layers: Sequence[object] = ()  # as a user would give them


# Takes a preset's name as the user spelled it.
FindPreset = Callable[[Recipe, object], Preset]

_PLACEMENT = {"location", "rotation"}
_SLIGHT_TURN = 0.2  # radians, up to which a rotation tilts the grain of each part

KEYWORDS = ("recipe", "preset", "params", "layers", *fields.OF_MATERIAL)


@dataclass(frozen=True)
class Settings(MaterialFields):
    recipe: Recipe
    preset: str | None  # only a label, as every value is in params
    params: Mapping[str, Value]
    layers: tuple[Layer, ...] = ()  # from the lowest up
    placed: frozenset[str] = field(default=frozenset(), compare=False)  # by the last keywords

    @classmethod
    def of(cls, recipe: object) -> "Settings":
        found = catalogue.find(recipe)
        return cls(found, None, found.values())

    @property
    def ungraded(self) -> ShaderInputs:
        in_shader = (name for name, each in fields.OF_MATERIAL.items() if each.in_shader)
        numbers = {name: tuple(np.ravel(getattr(self, name) or 0.0).tolist()) for name in in_shader}
        pictures = tuple(image_inputs.read(str(self.params[name])) for name in self.recipe.images)
        numbers |= grading.NEUTRAL
        return ShaderInputs(
            self.recipe, self.params, self.seed, numbers, self.scale, pictures=pictures
        )

    @property
    def inputs(self) -> ShaderInputs:
        """With an overall color or roughness, this runs the recipe."""
        return dataclasses.replace(
            grading.graded(self.ungraded, self.color, self.roughness),
            layers=self.layer_inputs,
            normal_map=image_inputs.read(self.normal_map, is_color=False),
            normal_strength=self.normal_strength,
            columns=self.columns,
        )

    @property
    def layer_inputs(self) -> tuple[LayerInputs, ...]:
        return tuple(layer.inputs(self) for layer in self.layers if not layer.hidden)

    @property
    def recipes(self) -> list[Recipe]:
        """Its own, and those of its layers."""
        return [self.recipe, *(layer.recipe for layer in self.layers)]

    @property
    def is_animated(self) -> bool:
        return any(recipe.animated for recipe in self.recipes)

    @property
    def masks(self) -> list[Mask]:
        """Also those of hidden layers, so that hiding one changes no mapping."""
        return [mask for layer in self.layers for mask in layer.masks]

    @property
    def columns(self) -> tuple[Column, ...]:
        kept = [Column(kind, self.normal_uv_map) for kind in ("frame", "uv") if self.normal_map]
        found = dict.fromkeys([*kept, *(c for layer in self.layers for c in layer.columns)])
        return tuple(sorted(found, key=lambda column: -column.width))

    @property
    def measures(self) -> frozenset[str]:
        masked = filter(None, (MEASURES.get(mask.mask) for mask in self.masks))
        return frozenset(masked).union(*(recipe.measures for recipe in self.recipes))

    @property
    def ray_reach(self) -> float:
        """How far the scene matters. It moves in steps, so that most sliders measure nothing."""
        spare = {"edges": 2.0, "cavities": 2.0, "up": 1.25, "streaks": 1.0}
        most = max((mask.reach * spare.get(mask.mask, 0) for mask in self.masks), default=0)
        return 2.0 ** math.ceil(math.log2(max(most, 1))) if self.measures else 0.0

    @property
    def follows_scene(self) -> bool:
        """Whether it matters how its objects stand."""
        is_placed = any(layer.projector for layer in self.layers)
        return bool(self.measures or is_placed or any(m.mask == "ground" for m in self.masks))

    @property
    def prefers_mesh(self) -> bool:
        return self.follows_scene or bool(self.columns)

    def need_of_mesh(self, lies_level: bool = False) -> str:
        """What it has that no tile can show, if anything. A tile by itself lies level."""
        lacking = ("ground", "attribute") if lies_level else ("up", "ground", "attribute")
        needs = [
            f"The mask '{mask.mask}'"
            for layer in self.layers
            for index, mask in enumerate(layer.masks)
            if mask.mask in lacking
            # A tile is nowhere near the ground, which then adds or takes away nothing.
            if not (mask.mask == "ground" and index and mask.combine != "multiply")
        ]
        needs += ["A projector" for layer in self.layers if layer.projector]
        return next(iter(needs), "A kept normal map" if self.normal_map else "")

    @property
    def tile_layers(self) -> list[Layer]:
        """Those that a tile by itself can show."""
        alone = dataclasses.replace(self, normal_map="")
        return [
            layer
            for layer in self.layers
            if not dataclasses.replace(alone, layers=(layer,)).need_of_mesh(lies_level=True)
        ]

    def check_for_tile(self, lies_level: bool = False) -> None:
        if need := self.need_of_mesh(lies_level):
            raise GrainstoneError(
                f"{need} needs a mesh, and a repeating tile has none. "
                "Apply it with the solid mapping."
            )

    def check_images(self, keywords: Mapping[str, object]) -> None:
        """A web shader would quietly read black for one that it lacks. That takes a None."""
        given = self.recipe.given(keywords.get("params"))
        unset = [name for name in self.recipe.images if not (self.params[name] or name in given)]
        if unset and self.recipe.entry_point in web.ENTRY_POINTS:
            raise GrainstoneError(
                f"{self.recipe.file_name} reads {', '.join(unset)}. Give each an image in params."
            )

    @property
    def images(self) -> list[str]:
        """The names or paths of all that it reads."""
        own = [*(str(self.params[name]) for name in self.recipe.images), self.normal_map]
        over = (name for layer in self.layers for name in layer.images)
        return list(dict.fromkeys(filter(None, [*own, *over])))

    def with_images(self, renamed: Mapping[str, str]) -> "Settings":
        own = {name: str(self.params[name]) for name in self.recipe.images}
        return dataclasses.replace(
            self,
            params={**self.params, **{key: renamed.get(old, old) for key, old in own.items()}},
            normal_map=renamed.get(self.normal_map, self.normal_map),
            layers=tuple(layer.with_images(renamed) for layer in self.layers),
        )

    @property
    def follows_parts(self) -> bool:
        """Whether each loose part is cut on its own. Turning the block takes that over."""
        if self.grain == "auto":
            slight = _SLIGHT_TURN if self.mapping_edition > 1 else 0.0
            return self.recipe.has_grain and max(map(abs, self.rotation)) <= slight
        return self.grain == "parts" and not self.recipe.lies_flat

    @property
    def label(self) -> str:
        if self.layers and self.preset and self.preset not in self.recipe.presets:
            return title(self.preset)
        return f"{title(self.preset)} {self.recipe.label}" if self.preset else self.recipe.label

    @property
    def chosen_mapping(self) -> str:
        if self.mapping != "auto":
            return self.mapping
        if self.recipe.dimensions == 3 or self.prefers_mesh:
            return "solid"
        return "unfolded" if self.recipe.laid and self.mapping_edition > 1 else "triplanar"

    @property
    def has_old_mapping(self) -> bool:
        """Whether the newest mapping edition would lay it otherwise."""
        is_plain = self.chosen_mapping == "solid" and not (
            self.recipe.lies_flat or self.follows_parts
        )
        return (
            self.mapping_edition < MaterialFields.mapping_edition
            and not is_plain
            and self.mapping != "uv"
        )

    def changed(self, keywords: Mapping[str, object], find_preset: FindPreset) -> "Settings":
        """With a user's keywords laid over them."""
        given, settings = checks.known_keys("keyword", keywords, KEYWORDS), self
        if "recipe" in given:
            settings = settings._with_recipe(catalogue.find(given["recipe"]))
        if "preset" in given:
            preset, values, stack = find_preset(settings.recipe, given["preset"])
            # Most presets have no image, and no layers.
            values |= {n: settings.params[n] for n in settings.recipe.images if not values[n]}
            settings = dataclasses.replace(settings, preset=preset, params=values)
            given = ({"layers": stack} if stack else {}) | given
        if "layers" in given:

            def look(recipe: object, own: Mapping[str, object]) -> Settings:
                return Settings.of(recipe).changed(own, find_preset)

            settings = dataclasses.replace(settings, layers=layers.checked(given["layers"], look))
        if "texel" in given:
            # Otherwise an earlier fixed resolution would silently overrule it.
            given.setdefault("resolution", None)
        moved = settings.with_values(given)
        # Fitted walls would not follow a pattern that is slid along them.
        is_slid = moved.location[:2] != settings.location[:2] and "fit" not in given
        return dataclasses.replace(
            moved,
            fit=moved.fit and not (is_slid and moved.recipe.laid),
            placed=frozenset(given.keys() & _PLACEMENT),
        )

    def with_values(self, given: Mapping[str, object]) -> "Settings":
        """Likewise for `params` and the fields alone."""
        params = {**self.params, **self.recipe.given(given.get("params"))}
        return dataclasses.replace(
            self, params=params, **setting.accepted(fields.OF_MATERIAL, given)
        )

    def with_edition(self, recipe: Recipe) -> "Settings":
        """With another text of its recipe. It keeps the values that the user chose."""
        if recipe == self.recipe:
            return self
        preset = self.preset if self.preset in recipe.presets else None
        before = self.recipe.values(preset if preset in self.recipe.presets else None)
        values = recipe.values(preset)
        for name, chosen in self._included_presets(before):
            with suppress(GrainstoneError):
                values |= recipe.given({name: chosen})
                before |= self.recipe.given({name: chosen})
        for name, value in self.params.items():
            # Unless the new text has no such parameter, or it no longer takes the value.
            with suppress(KeyError, GrainstoneError):
                if not _is_alike(value, before[name]):
                    values[name] = recipe.parameters[name].checked(value)
        return dataclasses.replace(self, recipe=recipe, preset=preset, params=values)

    def _with_recipe(self, recipe: Recipe) -> "Settings":
        if recipe.id == self.recipe.id:
            return self.with_edition(recipe)
        return dataclasses.replace(self, recipe=recipe, preset=None, params=recipe.values())

    def _included_presets(self, plain: Mapping[str, Value]) -> Iterator[tuple[str, str]]:
        """For each included recipe, the preset of its own that the user started from, if any."""

        def differences(values: Mapping[str, Value]) -> int:
            return sum(not _is_alike(value, self.params[name]) for name, value in values.items())

        for name, include in self.recipe.uses.items():
            counts = {
                preset: differences({**plain, **self.recipe.given({name: preset})})
                for preset in include.recipe.presets
            }
            if counts and min(counts.values()) < differences(plain):
                yield name, min(counts, key=counts.__getitem__)


def _is_alike(first: Value, second: Value) -> bool:
    """A color that another machine took from hex may differ in its last bit."""
    if isinstance(first, tuple) and isinstance(second, tuple):
        return bool(np.allclose(first, second, 1e-9, 1e-12))
    return first == second
