"""What a mapping hands over for the material to be made from."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bpy.types import Object

from ..blender import preferences, uv_maps
from ..blender.uv_modifier import Carrier
from ..engine.canvas import Draw
from ..engine.mesh import Meshes
from ..geometry.atlas import ImageLimits
from ..geometry.triangles import Triangles, UvPatch
from ..materials.nodes import Source
from ..recipe.inputs import ShaderInputs
from ..settings.material import Settings
from ..store.record import Result
from .parts import Part
from .sceneries import Known


@dataclass(frozen=True)
class NewUvs:
    patch: UvPatch  # for the mesh itself
    carrier: Carrier | None = None  # for a modifier, if the user's own would spoil the patch


@dataclass(frozen=True)
class Plan:
    """It holds none of Blender's data, so it outlasts the scratch scene and an undo."""

    inputs: ShaderInputs
    draw: Draw
    result: Result
    source: Source
    new_uvs: Sequence[NewUvs] = ()  # none, or one for each part
    keeps_atlas: bool = False  # of the last bake, with its modifiers
    lookups: Mapping[str, bytes] = field(default_factory=dict)  # PNGs that its nodes read
    meshes: Meshes | None = None  # which `draw` draws, if it is no tile
    known: Known | None = None  # of the scene, where layers or the recipe need that


# The mesh work of a bake. It gives the plan for any settings that need the same of the meshes.
Planner = Callable[[Settings], Plan]


def shared_uv_name(parts: Sequence[Part], names: Sequence[str]) -> str | None:
    """The name by which one node can reach each part's own UV map, if any can."""
    if len(set(names)) == 1:
        return names[0]
    rendering = (
        p.mesh and uv_maps.rendering(p.mesh) == name for p, name in zip(parts, names, strict=True)
    )
    return "" if all(rendering) else None


def added_uv_name(parts: Sequence[Part]) -> str:
    return uv_maps.name_for([obj for part in parts for obj in part.objects])


def image_limits() -> ImageLimits:
    return ImageLimits(*preferences.limits())


def patches_by_object(parts: Sequence[Part], meshes: Sequence[Triangles]) -> dict[Object, UvPatch]:
    patches = [UvPatch(mesh.used_corners, mesh.uvs[mesh.used_corners]) for mesh in meshes]
    return {obj: patch for part, patch in zip(parts, patches, strict=True) for obj in part.objects}
