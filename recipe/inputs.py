"""All that a shader is given: a recipe's numbers and pictures, and the layers over it."""

import dataclasses
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..core.channels import CHANNELS
from ..core.pictures import Picture
from . import surface
from .model import Recipe
from .parameters import Value

Numbers = Mapping[str, tuple[float, ...]]  # which GLSL reads as the vec4 gs_setting_NAME
# What must be measured of the mesh for each mask.
MEASURES = {"edges": "edge", "cavities": "crease", "streaks": "ledge", "up": "shelter"}
_WIDTHS = {"frame": 4, "uv": 2, "attribute": 1}


class Column(NamedTuple):
    """Numbers that a mesh gives each corner."""

    kind: str  # an attribute, a UV map, or the turn from that map's tangents to the bake's
    name: str = ""  # for a UV map, empty means the user's own

    @property
    def width(self) -> int:
        return _WIDTHS[self.kind]


@dataclass(frozen=True)
class MaskInputs:
    kind: str
    reach: float
    amount: float
    invert: bool
    combine: str
    column: Column | None
    picture: Picture | None


@dataclass(frozen=True)
class LayerInputs:
    inputs: "ShaderInputs"
    masks: tuple[MaskInputs, ...]
    blend: str
    outline: str
    numbers: Numbers
    salt: int  # so that no two layers break up alike
    projector: tuple[float, ...] | None  # a 4 x 4 matrix, from its box to metres


@dataclass(frozen=True)
class ShaderInputs:
    """All that decides the surface at a place."""

    recipe: Recipe
    values: Mapping[str, Value]
    seed: int
    settings: Numbers
    scale: float  # takes the recipe's heights to the scene
    period: tuple[float, float] | None = None  # of a seamless tile, in metres
    # A web shader's canvas: its metres, its pixels, and whether it repeats.
    canvas: tuple[float, float, int, int, bool] | None = None
    pictures: tuple[Picture | None, ...] = ()  # one for each of the recipe's images
    layers: tuple[LayerInputs, ...] = ()
    normal_map: Picture | None = None
    normal_strength: float = 1.0
    columns: tuple[Column, ...] = ()  # the widest first

    @property
    def channels(self) -> tuple[str, ...]:
        """With those of its layers, whose alpha only says where they lie."""
        added = {name for layer in self.layers for name in layer.inputs.channels} - {"alpha"}
        own = surface.channels_of(self.recipe)
        return tuple(name for name in CHANNELS if name in own or name in added)

    @property
    def bare(self) -> "ShaderInputs":
        """Of the recipe alone."""
        return dataclasses.replace(self, layers=(), normal_map=None, columns=())

    @property
    def each_recipe(self) -> list["ShaderInputs"]:
        """A layer on a seamless tile is seamless too."""
        over = (dataclasses.replace(layer.inputs, period=self.period) for layer in self.layers)
        return [self.bare, *over]

    @property
    def measures(self) -> frozenset[str]:
        masked = (MEASURES.get(mask.kind) for layer in self.layers for mask in layer.masks)
        read = (each.recipe.measures for each in self.each_recipe)
        return frozenset(filter(None, masked)).union(*read)

    @property
    def needs_site(self) -> bool:
        """Whether its texels must know more of the mesh than their place in the block."""
        return bool(self.layers or self.normal_map or self.recipe.measures)

    @property
    def key(self) -> Hashable:
        """Equal for those whose recipes draw alike."""
        numbers = tuple(self.values.items()), tuple(self.settings.items())
        return self.recipe, numbers, self.seed, self.period, self.pictures

    def start_of(self, column: Column) -> int:
        return sum(each.width for each in self.columns[: self.columns.index(column)])

    def later_by(self, seconds: float) -> "ShaderInputs":
        time = (self.settings["time"][0] + seconds,)
        layers = tuple(
            dataclasses.replace(layer, inputs=layer.inputs.later_by(seconds))
            for layer in self.layers
        )
        return dataclasses.replace(self, settings={**self.settings, "time": time}, layers=layers)
