"""Lays a recipe's flat pattern on meshes, by the rules of the material's mapping edition."""

import math
from collections.abc import Sequence

import numpy as np

from ..engine import repeats
from ..geometry import wall_coordinates
from ..geometry.laying import layout
from ..geometry.laying.layout import Laid, Pattern
from ..geometry.triangles import Triangles
from ..settings.material import Settings

_WALL_LENGTH = 12.0  # metres of a flat pattern set aside for each plane


def pattern_of(settings: Settings) -> Pattern | None:
    """None for a plain block."""
    recipe = settings.recipe
    if not recipe.lies_flat:
        return None
    inputs = settings.ungraded
    width = repeats.own_tile(inputs)[0]
    # Keyframes may change the pieces' size from one frame to the next.
    is_fitted = (
        recipe.laid and settings.fit and settings.mapping_edition > 1 and not settings.frames
    )
    bond = repeats.bond(inputs) if is_fitted else None
    is_alike = bond is not None and (bond.is_masonry or len(bond.joints[0]) == 1)
    is_tiled = settings.chosen_mapping != "solid"
    return Pattern(
        repeat=repeats.repeat(inputs)[0] if recipe.laid else width if is_tiled else math.inf,
        stride=width * math.ceil(_WALL_LENGTH / width),
        fits=settings.fit,
        bond=bond,
        shares_corners=is_alike and recipe.hiding(settings.params) != "keep",
    )


def laid(meshes: Sequence[Triangles], to_blocks: Sequence[np.ndarray], settings: Settings) -> Laid:
    pattern = pattern_of(settings)
    assert pattern
    if settings.mapping_edition > 1:
        return layout.lay(meshes, to_blocks, pattern)
    pairs = zip(meshes, to_blocks, strict=True)
    return Laid([wall_coordinates.project(*pair, pattern.stride) for pair in pairs], None)
