"""All that decides a material: its recipe, its parameters' values and its settings."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np

from ..core import checks
from ..core.errors import GrainstoneError
from ..core.labels import title
from ..engine import grading
from ..recipe import catalogue
from ..recipe.assembly import ShaderInputs
from ..recipe.model import Recipe
from ..recipe.parameters import Value
from . import fields, setting
from .fields import MaterialFields

# Takes a preset's name as the user spelled it. Returns its proper name, and every value.
FindPreset = Callable[[Recipe, object], tuple[str | None, dict[str, Value]]]

_PLACEMENT = {"location", "rotation"}
_SLIGHT_TURN = 0.2  # radians, up to which a rotation tilts the grain of each part

KEYWORDS = ("recipe", "preset", "params", *fields.OF_MATERIAL)


@dataclass(frozen=True)
class Settings(MaterialFields):
    recipe: Recipe
    preset: str | None  # only a label, as every value is in params
    params: Mapping[str, Value]
    placed: frozenset[str] = field(default=frozenset(), compare=False)  # by the last keywords

    @classmethod
    def of(cls, recipe: object) -> "Settings":
        found = catalogue.find(recipe)
        return cls(found, None, found.values())

    @property
    def ungraded(self) -> ShaderInputs:
        in_shader = (name for name, each in fields.OF_MATERIAL.items() if each.in_shader)
        numbers = {name: tuple(np.ravel(getattr(self, name) or 0.0).tolist()) for name in in_shader}
        return ShaderInputs(
            self.recipe, self.params, self.seed, {**numbers, **grading.NEUTRAL}, self.scale
        )

    @property
    def inputs(self) -> ShaderInputs:
        """With an overall color or roughness, this runs the recipe."""
        return grading.graded(self.ungraded, self.color, self.roughness)

    @property
    def follows_parts(self) -> bool:
        """Whether each loose part is cut on its own. Turning the block takes that over."""
        if self.grain == "auto":
            slight = _SLIGHT_TURN if self.mapping_edition > 1 else 0.0
            return self.recipe.has_grain and max(map(abs, self.rotation)) <= slight
        return self.grain == "parts" and not self.recipe.lies_flat

    @property
    def label(self) -> str:
        return f"{title(self.preset)} {self.recipe.label}" if self.preset else self.recipe.label

    @property
    def chosen_mapping(self) -> str:
        if self.mapping != "auto":
            return self.mapping
        if self.recipe.dimensions == 3:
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
            preset, values = find_preset(settings.recipe, given["preset"])
            settings = dataclasses.replace(settings, preset=preset, params=values)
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
