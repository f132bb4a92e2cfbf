"""The keywords of apply and update, checked."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from . import checks
from .recipe import catalogue
from .recipe.assembly import Look
from .recipe.model import Recipe, checked_values
from .recipe.parameters import Value, title

MAPPINGS = ("auto", "solid", "triplanar", "uv")
SPACES = ("world", "object")
UV_CHOICES = ("auto", "atlas", "stacked")
GRAINS = ("auto", "parts", "block")
MAX_RESOLUTION = 16384


@dataclass(frozen=True)
class Settings:
    recipe: Recipe
    preset: str | None
    params: Mapping[str, Value]  # every parameter's value
    seed: int = 0
    mapping: str = "auto"
    resolution: tuple[int, int] | None = None
    texel: float = 0.001
    location: tuple[float, ...] = (0.0, 0.0, 0.0)
    rotation: tuple[float, ...] = (0.0, 0.0, 0.0)
    scale: float = 1.0
    displacement: bool = False
    time: float = 0.0
    loop: float | None = None
    # For the triplanar mapping.
    space: str = "world"
    sharpness: float = 0.5
    hide_repeats: bool = True
    # For the solid mapping.
    uvs: str = "auto"
    grain: str = "auto"
    unique: bool = False

    @property
    def look(self) -> Look:
        return Look(self.recipe, self.params, self.seed, time=self.time, loop=self.loop)

    @property
    def follows_parts(self) -> bool:
        """Whether each loose part is cut on its own. Turning the block takes that over."""
        if self.grain == "auto":
            return self.recipe.has_grain and not any(self.rotation)
        return self.grain == "parts" and not self.recipe.lies_flat

    @property
    def label(self) -> str:
        return f"{title(self.preset)} {self.recipe.label}" if self.preset else self.recipe.label

    @property
    def chosen_mapping(self) -> str:
        if self.mapping != "auto":
            return self.mapping
        return "solid" if self.recipe.dimensions == 3 else "triplanar"


def for_recipe(recipe: Any) -> Settings:
    found = catalogue.find(recipe)
    return Settings(found, None, found.values())


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    """The settings with the keywords laid over them."""
    given = checks.known_keys("keyword", changes, ("recipe", "preset", "params", *_CHECKS))
    if "recipe" in given:
        settings = _with_recipe(settings, catalogue.find(given.pop("recipe")))
    recipe = settings.recipe
    if "preset" in given:
        preset = recipe.preset_name(given.pop("preset"))
        settings = dataclasses.replace(settings, preset=preset, params=recipe.values(preset))
    if (params := given.pop("params", None)) is not None:
        values = {**settings.params, **checked_values(recipe.parameters, recipe.uses, params)}
        settings = dataclasses.replace(settings, params=values)
    if "texel" in given:
        # Otherwise an earlier fixed resolution would silently overrule it.
        given.setdefault("resolution", None)
    return dataclasses.replace(settings, **{k: _CHECKS[k](value) for k, value in given.items()})


def checked_seed(seed: Any) -> int:
    return checks.whole_number("seed", seed, -(2**31), 2**32 - 1)


def checked_resolution(resolution: Any) -> tuple[int, int]:
    sides = checks.pair("resolution", resolution)
    width, height = (checks.whole_number("resolution", side, 1, MAX_RESOLUTION) for side in sides)
    return width, height


def _with_recipe(settings: Settings, recipe: Recipe) -> Settings:
    """A new version of the same recipe keeps the values that the user chose."""
    if recipe.id != settings.recipe.id:
        return dataclasses.replace(settings, recipe=recipe, preset=None, params=recipe.values())
    preset = settings.preset if settings.preset in recipe.presets else None
    plain = settings.recipe.values(preset if preset in settings.recipe.presets else None)
    chosen = {k: v for k, v in settings.params.items() if v != plain[k] and k in recipe.parameters}
    values = recipe.values(preset, chosen)
    return dataclasses.replace(settings, recipe=recipe, preset=preset, params=values)


_CHECKS: dict[str, Any] = {
    "seed": checked_seed,
    "mapping": lambda value: checks.known_name("mapping", value, MAPPINGS),
    "resolution": lambda value: None if value is None else checked_resolution(value),
    "texel": lambda value: checks.number("texel", value, 1e-6, 100),
    "location": lambda value: checks.vector("location", value, 3),
    "rotation": lambda value: checks.vector("rotation", value, 3),
    "scale": lambda value: checks.number("scale", value, 1e-4, 1e4),
    "displacement": lambda value: checks.flag("displacement", value),
    "time": lambda value: checks.number("time", value),
    "loop": lambda value: None if value is None else checks.number("loop", value, 1e-3),
    "space": lambda value: checks.known_name("space", value, SPACES),
    "sharpness": lambda value: checks.number("sharpness", value, 0, 1),
    "hide_repeats": lambda value: checks.flag("hide_repeats", value),
    "uvs": lambda value: checks.known_name("uvs", value, UV_CHOICES),
    "grain": lambda value: checks.known_name("grain", value, GRAINS),
    "unique": lambda value: checks.flag("unique", value),
}
