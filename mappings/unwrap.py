"""Finds UVs that give every point of the parts a texel of its own."""

import dataclasses
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np

from ..blender import uv_maps, uv_modifier
from ..core.errors import GrainstoneError
from ..geometry import atlas, udim, uv_checks
from ..geometry.atlas import ImageLimits
from ..geometry.triangles import Triangles, UvPatch
from ..settings.material import Settings
from ..store.record import Record
from .parts import Part
from .plan import NewUvs, added_uv_name, shared_uv_name

# The share of the surface that may be overlapped or collapsed. The user's UVs are held to the
# stricter one, since an atlas can step in. The atlas must allow for slivers.
_OWN_TOLERANCE = 2e-6
_ATLAS_TOLERANCE = 2e-3


@dataclass(frozen=True)
class Unwrapped:
    meshes: list[Triangles]
    uv_name: str
    resolution: tuple[int, int]  # of each tile
    added: bool
    new_uvs: Sequence[NewUvs] = ()


def unwrap(
    parts: Sequence[Part],
    settings: Settings,
    before: Record | None,
    block: str,
    limits: ImageLimits,
) -> Unwrapped:
    for part in parts:
        _check_for_instances(part)
    if settings.uvs == "stacked":
        return _with_stacked_uvs(parts, settings, limits)
    return (
        _as_last_time(parts, settings, before)
        or (None if settings.uvs == "atlas" else _with_own_uvs(parts, settings, limits))
        or _with_atlas(parts, settings, block, limits)
    )


def _check_for_instances(part: Part) -> None:
    if part.copy.has_marked_instances():
        name = next(n for n in part.copy.one_by_one() if part.copy.has_marked_instances())
        raise GrainstoneError(
            f"The modifier '{name}' makes instances of '{part.name}', which cannot have texels of "
            "their own. Add a Realize Instances node to it, or use the triplanar mapping."
        )


def _as_last_time(
    parts: Sequence[Part], settings: Settings, before: Record | None
) -> Unwrapped | None:
    """The atlas from the last bake, if it still serves. The user may have painted over it."""
    if before is None or not before.result.added_uv_map:
        return None
    if any(
        getattr(settings, k) != getattr(before.settings, k) for k in ("resolution", "texel", "uvs")
    ):
        return None
    meshes = [part.rendered(before.result.uv_map) for part in parts]
    if uv_checks.fault(meshes, _ATLAS_TOLERANCE) or udim.reached(meshes) != before.result.tiles:
        return None
    resolution = before.result.resolution
    if (uv_checks.extent(meshes) / resolution).max() > 1.05 * before.result.texel:
        return None  # the meshes have grown
    if any(part.copy.last_rebuilder() for part in parts) and uv_checks.crowded(meshes, resolution):
        return None  # a modifier's faces have changed, and taken the nearest UVs
    return Unwrapped(meshes, before.result.uv_map, resolution, added=True)


def _own_uvs(parts: Sequence[Part]) -> tuple[list[Triangles], str] | None:
    names = [name for part in parts if (name := uv_maps.users_own(part.mesh))]
    if len(names) < len(parts) or (shared := shared_uv_name(parts, names)) is None:
        return None
    return [part.rendered(name) for part, name in zip(parts, names, strict=True)], shared


def _with_own_uvs(
    parts: Sequence[Part], settings: Settings, limits: ImageLimits
) -> Unwrapped | None:
    meshes, name = _own_uvs(parts) or ([], "")
    if not meshes or not all(map(udim.islands_stay_on_their_tiles, meshes)):
        return None
    if uv_checks.fault(meshes, _OWN_TOLERANCE):
        return None
    tiles = udim.reached(meshes) or ()
    needed = uv_checks.extent(meshes) / settings.texel
    # An atlas can spill into more images. The user's own tiles are kept, at the size they allow.
    if not settings.resolution and len(tiles) == 1 and needed.max() > limits.side + 0.5:
        return None
    resolution = settings.resolution or limits.fitted(needed, len(tiles))
    if len(tiles) == 1 and uv_checks.crowded(meshes, resolution):
        return None
    return Unwrapped(meshes, name, resolution, added=False)


def _with_stacked_uvs(parts: Sequence[Part], settings: Settings, limits: ImageLimits) -> Unwrapped:
    """Where faces overlap, the first is drawn. A copy moved by whole tiles counts as stacked."""
    meshes, name = _own_uvs(parts) or ([], "")
    if not meshes:
        raise GrainstoneError("Not every object has UVs to keep. Unwrap them, or set uvs to auto.")
    moved = []
    for part, mesh in zip(parts, meshes, strict=True):
        first, last = udim.spans(mesh)
        if not mesh.uv_areas.any() or not (first == last).all():
            raise GrainstoneError(
                f"The UVs of '{part.name}' have no area, or cross the image's border. "
                "Pack them, or set uvs to auto."
            )
        uvs = mesh.uvs.copy()
        uvs[mesh.corners] = mesh.uvs[mesh.corners] - first[:, None]
        moved.append(dataclasses.replace(mesh, uvs=uvs))
    resolution = settings.resolution or limits.fitted(uv_checks.extent(moved) / settings.texel, 1)
    return Unwrapped(moved, name, resolution, added=False)


def _with_atlas(
    parts: Sequence[Part], settings: Settings, block: str, limits: ImageLimits
) -> Unwrapped:
    """Lays it on the mesh as early in the stack as will do, so that later modifiers stay live."""
    name = added_uv_name(parts)
    for part in parts:
        part.copy.drop_atlas_of(block)
    afters = [part.copy.last_rebuilder() for part in parts]
    while True:
        new_uvs, resolution = _lay_out(parts, afters, name, settings, block, limits)
        meshes = [part.rendered(name) for part in parts]
        faults = [uv_checks.fault([mesh], _ATLAS_TOLERANCE) for mesh in meshes]
        if not any(faults):
            return Unwrapped(meshes, name, resolution, added=True, new_uvs=new_uvs)
        for index, (part, fault) in enumerate(zip(parts, faults, strict=True)):
            part.copy.drop_atlas_of(block)
            if fault and afters[index] == part.copy.last_modifier():
                raise GrainstoneError(
                    f"'{part.name}' has faces so twisted that their UVs {fault}. Triangulate them."
                )
            if fault:
                afters[index] = part.copy.last_modifier()


def _lay_out(
    parts: Sequence[Part],
    afters: Sequence[str | None],
    name: str,
    settings: Settings,
    block: str,
    limits: ImageLimits,
) -> tuple[list[NewUvs], tuple[int, int]]:
    # Each step is taken for all the parts at once, as every change has the scene evaluated again.
    with ExitStack() as stack:
        for part, after in zip(parts, afters, strict=True):
            stack.enter_context(part.copy.up_to(after))
        sources = [part.rendered() for part in parts]
        shapes = [
            uv_modifier.topology(p.copy.mesh()) if a else None
            for p, a in zip(parts, afters, strict=True)
        ]
    patches, resolution = atlas.lay_out(sources, settings.resolution, settings.texel, limits)
    carriers = [
        uv_modifier.carrier(shape, source, patch, after) if shape and after else None
        for shape, source, patch, after in zip(shapes, sources, patches, afters, strict=True)
    ]
    with ExitStack() as stack:
        for part, carrier in zip(parts, carriers, strict=True):
            if carrier:
                stack.enter_context(part.copy.carry(name, carrier, block))
        # The mesh itself gets the nearest UVs that it can have.
        for index in (index for index, carrier in enumerate(carriers) if carrier):
            bare = parts[index].copy.rendered(name, np.eye(4))
            patches[index] = UvPatch(bare.used_corners, bare.uvs[bare.used_corners])
    for part, patch in zip(parts, patches, strict=True):
        part.copy.write(name, patch)
    return list(map(NewUvs, patches, carriers)), resolution
