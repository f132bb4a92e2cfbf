"""A parsed recipe."""

import functools
import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import cast

from ..core import checks
from . import glsl
from .parameters import Parameter, Value

# The variables in which a recipe finds what has been measured of the mesh.
MEASURED = ("gs_curvature", "gs_occlusion", "gs_thickness")


@dataclass(frozen=True)
class Include:
    """A built-in recipe that another one calls."""

    recipe: "Recipe"
    preset: str | None
    when: Mapping[str, tuple[str, ...]]

    def applies(self, values: Mapping[str, Value]) -> bool:
        return all(values[name] in choices for name, choices in self.when.items())


@dataclass(frozen=True, eq=False)
class Recipe:
    """A GLSL function from a place to a surface, and what its header declares.

    Two are equal if their names and texts are, and those of the recipes that they use.
    """

    id: str
    label: str
    category: str
    description: str
    dimensions: int  # 3 for a solid block, 2 for a flat pattern
    animated: bool
    laid: bool  # made of pieces in a layout, whose repeat a tile must hold
    has_grain: bool  # it runs along X, and should follow each part's longest side
    follows_uvs: bool  # it bends with the surface, as cloth does
    repeats: str  # how a tile's are hidden: scatter, shuffle, turn, tint or keep
    keeps_order: Mapping[str, tuple[str, ...]]  # the choices under which no piece may be moved
    tile_size: float  # the least that one tile covers in a material, in metres
    tile_holds: Mapping[str, float]  # how many of each length a tile must span
    tile_detail: float  # how many times finer a tile's texels are than a material asks for
    preview: str  # the kind of object that shows it best
    main: tuple[str, ...]  # the parameters that the panel shows first, if it folds the others
    parameters: Mapping[str, Parameter] = field(repr=False)
    presets: Mapping[str, Mapping[str, Value]] = field(repr=False)
    uses: Mapping[str, Include] = field(repr=False)
    file_name: str = field(repr=False)
    source: str = field(repr=False)
    entry_point: str = field(repr=False)  # "surface", "color", or a web shader's

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Recipe) and self._texts == other._texts

    def __hash__(self) -> int:
        return hash(self._texts)

    @functools.cached_property
    def _texts(self) -> tuple[str, ...]:
        return self.file_name, self.source, *(recipe.source for recipe in self.included)

    @functools.cached_property
    def digest(self) -> str:
        """Of its own text, which tells one edition from another."""
        return digest_of(self.source)

    @property
    def included(self) -> list["Recipe"]:
        return [include.recipe for include in self.uses.values()]

    @property
    def lies_flat(self) -> bool:
        """Whether it needs each place's position along the surface."""
        return self.dimensions == 2 or self.laid

    @property
    def images(self) -> list[str]:
        """The names of those parameters."""
        return [name for name, parameter in self.parameters.items() if parameter.type == "image"]

    @functools.cached_property
    def measures(self) -> frozenset[str]:
        """Those of the mesh that its code reads."""
        found = re.findall(rf"\b(?:{'|'.join(MEASURED)})\b", glsl.without_comments(self.source))
        return frozenset(name.removeprefix("gs_") for name in found)

    def hiding(self, values: Mapping[str, Value]) -> str:
        """`repeats`, as far as these values allow."""
        if any(values[name] in choices for name, choices in self.keeps_order.items()):
            return "keep"
        return "tint" if self.repeats in ("shuffle", "turn") and not self.laid else self.repeats

    def preset_name(self, preset: object) -> str | None:
        return None if preset is None else checks.known_name("preset", preset, self.presets)

    def tile_side(self, values: Mapping[str, Value]) -> float:
        """The tile grows with the pattern, which would otherwise be squeezed into it."""
        return max(
            [
                self.tile_size,
                *(n * cast(float, values[name]) for name, n in self.tile_holds.items()),
            ]
        )

    def values(self, preset: object = None, params: object = None) -> dict[str, Value]:
        """Every parameter's value: its default, then the preset's, then the one in params."""
        name = self.preset_name(preset)
        return {
            **{key: parameter.default for key, parameter in self.parameters.items()},
            **(self.presets[name] if name is not None else {}),
            **self.given(params),
        }

    def given(self, params: object) -> dict[str, Value]:
        """The values that params sets, checked."""
        return checked_values(self.parameters, self.uses, {} if params is None else params)


def digest_of(source: str) -> str:
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:32]


def checked_values(
    parameters: Mapping[str, Parameter], uses: Mapping[str, Include], given: object
) -> dict[str, Value]:
    """The name of a used recipe takes one of its presets, which stands for all of its values."""
    spelled = checks.known_keys("parameter", checks.table("params", given), [*parameters, *uses])
    values = {
        f"{name}_{key}": value
        for name in uses.keys() & spelled
        for key, value in uses[name].recipe.values(checks.text(name, spelled.pop(name))).items()
    }
    return values | {name: parameters[name].checked(value) for name, value in spelled.items()}
