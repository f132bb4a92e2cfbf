"""What a mapping hands over for the material to be made from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from ..engine.canvas import Wanted
from ..engine.slices import Band
from ..materials.nodes import Source
from ..materials.record import Result
from ..meshes import uv_maps
from ..meshes.uv_maps import Patch
from ..meshes.uv_modifier import Carrier
from ..recipe.assembly import Look
from ..settings import Settings
from .parts import Part


@dataclass(frozen=True)
class NewUvs:
    patch: Patch  # for the mesh itself
    carrier: Carrier | None = None  # for a modifier, if the user's own would spoil the patch


@dataclass(frozen=True)
class Plan:
    """It holds none of Blender's data, so it outlasts the scratch scene and an undo."""

    look: Look
    draw: Callable[[Look, Wanted], Iterator[Band]]
    result: Result
    source: Source
    new_uvs: Sequence[NewUvs] = ()  # none, or one for each part
    keeps_atlas: bool = False  # of the last bake, with its modifiers


# The mesh work of a bake. It gives the plan for any settings that need the same of the meshes.
Survey = Callable[[Settings], Plan]


def shared_uv_name(parts: Sequence[Part], names: Sequence[str]) -> str | None:
    """The name by which one node can reach each part's own UV map, if any can."""
    if len(set(names)) == 1:
        return names[0]
    rendering = (uv_maps.renders_with(p.mesh, name) for p, name in zip(parts, names, strict=True))
    return "" if all(rendering) else None


def added_uv_name(parts: Sequence[Part]) -> str:
    return uv_maps.name_for([obj for part in parts for obj in part.objects])
