"""A flat rectangle of a recipe, as render, image and export draw it."""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from . import checks, settings
from .engine import repeats, tile
from .engine.canvas import Wanted
from .engine.slices import Band
from .recipe.assembly import Look
from .settings import Settings

_SHARED = ("preset", "params", "seed", "time", "loop", "scale")
_DEFAULTS = {"resolution": 1024, "size": 2.0, "origin": (0.0, 0.0), "seamless": True}
KEYWORDS = (*_SHARED, *_DEFAULTS)


@dataclass(frozen=True)
class Swatch:
    settings: Settings
    resolution: tuple[int, int]
    wanted_size: tuple[float, ...]
    origin: tuple[float, ...]
    seamless: bool

    @property
    def keywords(self) -> dict[str, Any]:
        """For JSON: those of render that make it again. Every value is given, so no preset is."""
        stored = settings.stored(self.settings)
        own = {"resolution": self.resolution, "size": self.wanted_size, "origin": self.origin}
        shared = {key: stored[key] for key in ("recipe", *_SHARED) if key != "preset"}
        return shared | own | {"seamless": self.seamless}

    def fitted(self) -> tuple[Look, tuple[float, float]]:
        """Its look, and the metres that it covers."""
        look, scale = self.settings.look, self.settings.scale
        size = (self.wanted_size[0] / scale, self.wanted_size[1] / scale)
        if self.seamless:
            size = repeats.nearest_tile(look, size)
            look = dataclasses.replace(look, period=size)
        return look, (size[0] * scale, size[1] * scale)

    def draw(self, look: Look, wanted: Wanted) -> Iterator[Band]:
        scale = self.settings.scale
        size = look.period or (self.wanted_size[0] / scale, self.wanted_size[1] / scale)
        x, y, z = (metres / scale for metres in (*self.origin, 0.0)[:3])
        return tile.draw(look, tile.Tile(self.resolution, size, (x, y, z)), wanted)


def checked(recipe: Any, keywords: Mapping[str, Any]) -> Swatch:
    given = _DEFAULTS | checks.known_keys("keyword", keywords, KEYWORDS)
    sides = checks.pair("size", given["size"])
    origin = checks.sequence("origin", given["origin"], 2, 3)
    shared = {key: given[key] for key in _SHARED if key in given}
    return Swatch(
        settings.changed(settings.for_recipe(recipe), shared),
        settings.checked_resolution(given["resolution"]),
        tuple(checks.number("size", side, 1e-4, 1e5) for side in sides),
        checks.vector("origin", origin, len(origin)),
        checks.flag("seamless", given["seamless"]),
    )
