"""What a mapping hands over for the material to be made from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..engine.slices import Band
from ..materials.nodes import TilePlacement
from ..materials.record import Result
from ..meshes import uv_maps
from ..meshes.uv_maps import Patch
from .parts import Part


@dataclass(frozen=True)
class Plan:
    bands: Iterator[Band]  # drawn as they are read
    result: Result
    patches: Sequence[Patch] = field(default_factory=list)  # none, or one for each part
    tile: TilePlacement | None = None


def shared_uv_name(parts: Sequence[Part], names: Sequence[str]) -> str | None:
    """The name by which one node can reach each part's own UV map, if any can."""
    if len(set(names)) == 1:
        return names[0]
    rendering = (uv_maps.renders_with(p.mesh, name) for p, name in zip(parts, names, strict=True))
    return "" if all(rendering) else None


def added_uv_name(parts: Sequence[Part]) -> str:
    return uv_maps.name_for([obj for part in parts for obj in part.objects])
