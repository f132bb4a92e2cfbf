"""The keywords of apply and update, checked."""

import dataclasses
import functools
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from . import checks, options, presets
from .errors import GrainstoneError
from .recipe import catalogue
from .recipe.assembly import Look
from .recipe.model import Recipe
from .recipe.parameters import Value, title

WORDS = {name: [item[0] for item in items] for name, items in options.CHOICES.items()}
MAX_RESOLUTION = options.SIDES[-1]
MAX_FRAMES = 9999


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
    frames: tuple[int, int] | None = None  # the first and the last of an image sequence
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
        return Look(self.recipe, self.params, self.seed, None, self.time, self.loop, self.scale)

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
        preset, values = presets.find(recipe, given.pop("preset"))
        settings = dataclasses.replace(settings, preset=preset, params=values)
    if (params := given.pop("params", None)) is not None:
        settings = dataclasses.replace(settings, params={**settings.params, **recipe.given(params)})
    if "texel" in given:
        # Otherwise an earlier fixed resolution would silently overrule it.
        given.setdefault("resolution", None)
    return dataclasses.replace(settings, **{k: _CHECKS[k](value) for k, value in given.items()})


def stored(settings: Settings) -> dict[str, Any]:
    """For JSON."""
    keywords = {field.name: getattr(settings, field.name) for field in dataclasses.fields(Settings)}
    return keywords | {"recipe": catalogue.stored(settings.recipe)}


def restored(keywords: Mapping[str, Any]) -> Settings:
    rest = {key: value for key, value in keywords.items() if key not in ("recipe", "preset")}
    found = changed(for_recipe(catalogue.restored(keywords["recipe"])), rest)
    # The preset is only a label by now, as every value is stored.
    return dataclasses.replace(found, preset=keywords["preset"])


def checked_seed(seed: Any) -> int:
    return checks.whole_number("seed", seed, -(2**31), 2**32 - 1)


def checked_frames(frames: Any) -> tuple[int, int]:
    ends = checks.sequence("frames", frames, 2)
    first, last = (checks.whole_number("frames", end, -(10**6), 10**6) for end in ends)
    if not 0 <= last - first < MAX_FRAMES:
        raise checks.refusal("frames", f"the first and last of 1 to {MAX_FRAMES:,} frames", frames)
    return first, last


def checked_resolution(resolution: Any) -> tuple[int, int]:
    sides = checks.pair("resolution", resolution)
    width, height = (checks.whole_number("resolution", side, 1, MAX_RESOLUTION) for side in sides)
    return width, height


def _with_recipe(settings: Settings, recipe: Recipe) -> Settings:
    if recipe.id == settings.recipe.id:
        return with_new_version(settings, recipe)
    return dataclasses.replace(settings, recipe=recipe, preset=None, params=recipe.values())


def with_new_version(settings: Settings, recipe: Recipe) -> Settings:
    """Keeps the values that the user chose."""
    if recipe is settings.recipe:
        return settings
    preset = settings.preset if settings.preset in recipe.presets else None
    plain = settings.recipe.values(preset if preset in settings.recipe.presets else None)
    values = recipe.values(preset)
    for name, value in settings.params.items():
        # Unless the new version has no such parameter, or it no longer takes the value.
        with suppress(KeyError, GrainstoneError):
            values |= {name: recipe.parameters[name].checked(value)} if value != plain[name] else {}
    return dataclasses.replace(settings, recipe=recipe, preset=preset, params=values)


_CHECKS: dict[str, Any] = {
    "seed": checked_seed,
    **{name: functools.partial(checks.known_name, name, known=WORDS[name]) for name in WORDS},
    "resolution": lambda value: None if value is None else checked_resolution(value),
    "texel": lambda value: checks.number("texel", value, 1e-6, 100),
    "location": lambda value: checks.vector("location", value, 3),
    "rotation": lambda value: checks.vector("rotation", value, 3),
    "scale": lambda value: checks.number("scale", value, 1e-4, 1e4),
    "displacement": lambda value: checks.flag("displacement", value),
    "time": lambda value: checks.number("time", value),
    "loop": lambda value: None if value is None else checks.number("loop", value, 1e-3),
    "frames": lambda value: None if value is None else checked_frames(value),
    "sharpness": lambda value: checks.number("sharpness", value, 0, 1),
    "hide_repeats": lambda value: checks.flag("hide_repeats", value),
    "unique": lambda value: checks.flag("unique", value),
}
