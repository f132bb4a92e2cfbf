"""The solid mapping: every texel is the block's own surface at that texel's place."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from mathutils import Euler

from ..engine import mesh as mesh_engine
from ..engine import repeats
from ..errors import GrainstoneError
from ..materials.record import Record, Result
from ..meshes import atlas, fitness, margins, tangents, upright, uv_maps
from ..meshes.triangles import Triangles
from ..meshes.uv_maps import Patch
from ..recipe.assembly import Look
from ..settings import Settings
from .parts import Part
from .plan import Plan, added_uv_name, shared_uv_name

# The share of the surface that may be overlapped or collapsed. The user's UVs are held to the
# stricter one, since an atlas can step in. The atlas must allow for the slivers of a bevel.
_OWN_TOLERANCE = 2e-6
_ATLAS_TOLERANCE = 2e-3
_WALL_LENGTH = 12.0  # metres of a flat pattern set aside for each plane


@dataclass(frozen=True)
class _Unwrapped:
    meshes: list[Triangles]
    uv_name: str
    resolution: tuple[int, int]
    added: bool
    patches: Sequence[Patch] = ()


def plan(parts: Sequence[Part], settings: Settings, before: Record | None, cap: int) -> Plan:
    unwrapped = (
        _as_last_time(parts, settings, before)
        or _with_own_uvs(parts, settings, cap)
        or _with_atlas(parts, settings, cap)
    )
    meshes, resolution = unwrapped.meshes, unwrapped.resolution
    look = Look(settings.recipe, settings.params, settings.seed)
    stride = _stride(look) if settings.recipe.lies_flat else None
    to_block = _to_block(settings)
    layouts = [_layout(mesh, resolution, to_block @ mesh.to_world, stride) for mesh in meshes]
    texel = float((fitness.extent(meshes) / resolution).max())
    return Plan(
        bands=mesh_engine.draw(look, layouts, resolution),
        result=Result("solid", resolution, texel, unwrapped.uv_name, unwrapped.added),
        patches=unwrapped.patches,
    )


def _as_last_time(
    parts: Sequence[Part], settings: Settings, before: Record | None
) -> _Unwrapped | None:
    """The atlas from the last bake, if it still serves. The user may have painted over it."""
    if before is None or before.result.mapping != "solid" or not before.result.added_uv_map:
        return None
    if (settings.resolution, settings.texel) != (before.settings.resolution, before.settings.texel):
        return None
    meshes = [part.rendered(before.result.uv_map) for part in parts]
    if fitness.fault(meshes, _ATLAS_TOLERANCE):
        return None
    resolution = before.result.resolution
    if (fitness.extent(meshes) / resolution).max() > 1.05 * before.result.texel:
        return None  # the meshes have grown
    return _Unwrapped(meshes, before.result.uv_map, resolution, added=True)


def _with_own_uvs(parts: Sequence[Part], settings: Settings, cap: int) -> _Unwrapped | None:
    names = [name for part in parts if (name := uv_maps.users_own(part.mesh))]
    if len(names) < len(parts) or (shared := shared_uv_name(parts, names)) is None:
        return None
    meshes = [part.rendered(name) for part, name in zip(parts, names, strict=True)]
    if fitness.fault(meshes, _OWN_TOLERANCE):
        return None
    if settings.resolution:
        return _Unwrapped(meshes, shared, settings.resolution, added=False)
    width, height = (atlas.image_side(m / settings.texel, cap) for m in fitness.extent(meshes))
    return _Unwrapped(meshes, shared, (width, height), added=False)


def _with_atlas(parts: Sequence[Part], settings: Settings, cap: int) -> _Unwrapped:
    name = added_uv_name(parts)
    bases = [part.base() for part in parts]
    patches, resolution = atlas.lay_out(bases, settings.resolution, settings.texel, cap)
    for part, patch in zip(parts, patches, strict=True):
        part.stand_in.write(name, patch)
    meshes = [part.rendered(name) for part in parts]
    for part, mesh in zip(parts, meshes, strict=True):
        if fault := fitness.fault([mesh], _ATLAS_TOLERANCE):
            raise _no_atlas(part, name, fault)
    return _Unwrapped(meshes, name, resolution, added=True, patches=patches)


def _no_atlas(part: Part, uv_name: str, fault: str) -> GrainstoneError:
    for modifier in part.stand_in.with_modifiers_one_by_one():
        if fault_so_far := fitness.fault([part.rendered(uv_name)], _ATLAS_TOLERANCE):
            return GrainstoneError(
                f"After the modifier '{modifier}', the UVs of '{part.name}' {fault_so_far}, so it "
                "cannot be cut from a block. Apply that modifier, or use the uv mapping."
            )
    return GrainstoneError(
        f"'{part.name}' has faces so twisted that their UVs {fault}. Triangulate them."
    )


def _to_block(settings: Settings) -> np.ndarray:
    matrix = np.eye(4)
    matrix[:3, :3] = np.array(Euler(settings.rotation).to_matrix()).T / settings.scale
    matrix[:3, 3] = -matrix[:3, :3] @ settings.location
    return matrix


def _stride(look: Look) -> float:
    """Whole tiles, so that moving a flat pattern on by it changes only what is random."""
    width = repeats.own_tile(look)[0]
    return width * math.ceil(_WALL_LENGTH / width)


def _layout(
    mesh: Triangles, resolution: tuple[int, int], to_block: np.ndarray, stride: float | None
) -> mesh_engine.Layout:
    margin = margins.grow(mesh, resolution)
    frames = tangents.corner_tangents(mesh)
    texels = np.concatenate([mesh.uvs * resolution, margin.texels])
    positions = np.concatenate([mesh.positions, margin.positions])
    sources = np.concatenate([np.arange(len(mesh.uvs)), margin.sources])
    uprights = np.zeros_like(texels)
    if stride is not None:
        in_block = positions @ to_block[:3, :3].T + to_block[:3, 3]
        uprights = upright.project(mesh, to_block, stride).at(in_block, sources)
    return mesh_engine.Layout(
        corners=np.column_stack([texels, np.concatenate([np.zeros(len(mesh.uvs)), margin.depths])]),
        positions=positions,
        normals=mesh.normals.take(sources, axis=0),
        tangents=frames.take(sources, axis=0),
        uprights=uprights,
        triangles=np.concatenate([mesh.corners, margin.triangles + len(mesh.uvs)]),
        to_block=to_block,
    )
