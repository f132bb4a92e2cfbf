"""Finds UVs that give every point of the parts a texel of its own."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..geometry import atlas, udim, uv_checks
from ..geometry.atlas import ImageLimits
from ..geometry.triangles import Triangles, UvPatch
from ..settings.material import Settings
from ..store.record import Record
from . import focus, new_uvs
from .parts import Part
from .plan import NewUvs, added_uv_name, shared_uv_name

# The share of the surface that may be overlapped or collapsed. The user's UVs are held to the
# stricter one, since an atlas can step in. The atlas must allow for slivers.
_OWN_TOLERANCE = 2e-6
_ATLAS_TOLERANCE = 2e-3
_LEAST_USE = 0.2  # of an image's pixels. A stretched cube's own UVs use less
_SMALL = 2048**2  # pixels, up to which waste does not matter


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
    is_edited: bool,
) -> Steps[Unwrapped]:
    """`is_edited` says that the meshes have changed since the bake `before`."""
    for part in parts:
        check_for_instances(part)
    if settings.uvs == "stacked":
        return (yield from _with_stacked_uvs(parts, settings, limits))
    return (
        (yield from _as_last_time(parts, settings, before, is_edited))
        or (
            None
            if settings.uvs == "atlas" or settings.focus
            else (yield from _with_own_uvs(parts, settings, before, limits))
        )
        or (yield from _with_atlas(parts, settings, block, limits))
    )


def texel_of(meshes: Sequence[Triangles], resolution: tuple[int, int], settings: Settings) -> float:
    """The size reached nearly everywhere, or where the cameras need the finest."""
    return float((uv_checks.extent(meshes, 0.01 if settings.focus else 0.9) / resolution).max())


def _measured(parts: Sequence[Part], names: Sequence[str]) -> Steps[list[Triangles]]:
    meshes = []
    for part, name in zip(parts, names, strict=True):
        meshes.append(part.rendered(name))
        yield from meshes[-1].measure()
    yield 0.0
    return meshes


def check_for_instances(part: Part) -> None:
    if part.has_instances:
        name = next(n for n in part.copy.one_by_one() if part.copy.has_marked_instances())
        raise GrainstoneError(
            f"The modifier '{name}' makes instances of '{part.name}', which cannot have texels of "
            "their own. Add a Realize Instances node to it, or use the triplanar mapping."
        )


def _as_last_time(
    parts: Sequence[Part], settings: Settings, before: Record | None, is_edited: bool
) -> Steps[Unwrapped | None]:
    """The atlas from the last bake, if it still serves. The user may have painted over it."""
    if before is None or not before.result.added_uv_map:
        return None
    if any(
        getattr(settings, k) != getattr(before.settings, k)
        for k in ("resolution", "texel", "uvs", "focus")
    ):
        return None
    if is_edited and any(part.copy.outgrown_carrier(before.block) for part in parts):
        return None
    meshes = yield from _measured(parts, [before.result.uv_map] * len(parts))
    # A drilled hole or a small extrusion would pass for a sliver.
    tolerance = _OWN_TOLERANCE if is_edited else _ATLAS_TOLERANCE
    if uv_checks.fault(meshes, tolerance) or udim.reached(meshes) != before.result.tiles:
        return None
    resolution = before.result.resolution
    if texel_of(meshes, resolution, settings) > 1.05 * before.result.texel:
        return None  # the meshes have grown
    # A full atlas is crowded from the start, so that alone is no sign of a change.
    has_new_faces = any(part.copy.may_have_new_faces(before.block) for part in parts)
    if has_new_faces and uv_checks.crowded(meshes, resolution):
        return None  # a modifier's faces have changed, and taken the nearest UVs
    return Unwrapped(meshes, before.result.uv_map, resolution, added=True)


def _own_uvs(parts: Sequence[Part]) -> Steps[tuple[list[Triangles], str] | None]:
    names = [name for part in parts if (name := part.own_uv_map)]
    if len(names) < len(parts) or (shared := shared_uv_name(parts, names)) is None:
        return None
    return (yield from _measured(parts, names)), shared


def _with_own_uvs(
    parts: Sequence[Part], settings: Settings, before: Record | None, limits: ImageLimits
) -> Steps[Unwrapped | None]:
    meshes, name = (yield from _own_uvs(parts)) or ([], "")
    if not meshes or not all(map(udim.islands_stay_on_their_tiles, meshes)):
        return None
    if uv_checks.fault(meshes, _OWN_TOLERANCE):
        return None
    tiles = udim.reached(meshes) or ()
    needed = uv_checks.extent(meshes) / settings.texel
    # An atlas can spill into more images. The user's own tiles are kept, at the size they allow.
    if not settings.resolution and len(tiles) == 1 and needed.max() > limits.side + 0.5:
        return None
    is_in_use = before and not before.result.added_uv_map
    covered = sum(mesh.areas.sum() for mesh in meshes) / settings.texel**2
    is_wasteful = len(tiles) == 1 and needed.prod() > max(covered / _LEAST_USE, _SMALL)
    if is_wasteful and not (settings.resolution or is_in_use):
        return None
    resolution = settings.resolution or limits.fitted(needed, len(tiles))
    if len(tiles) == 1 and uv_checks.crowded(meshes, resolution):
        return None
    return Unwrapped(meshes, name, resolution, added=False)


def _with_stacked_uvs(
    parts: Sequence[Part], settings: Settings, limits: ImageLimits
) -> Steps[Unwrapped]:
    """Where faces overlap, the first is drawn. A copy moved by whole tiles counts as stacked."""
    meshes, name = (yield from _own_uvs(parts)) or ([], "")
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
) -> Steps[Unwrapped]:
    """Lays it on the mesh as early in the stack as will do, so that later modifiers stay live."""
    name = added_uv_name(parts)
    sight = focus.sight(parts, settings) if settings.focus else None
    for part in parts:
        part.copy.drop_atlas_of(block)
    afters = [part.first_place_for_uvs() for part in parts]
    resolution = (0, 0)

    def lay_out(meshes: list[Triangles]) -> Steps[list[UvPatch]]:
        nonlocal resolution
        patches, resolution = yield from atlas.lay_out(
            meshes, settings.resolution, settings.texel, limits, sight
        )
        return patches

    while True:
        added = yield from new_uvs.tried(parts, afters, name, block, lay_out)
        meshes = yield from _measured(parts, [name] * len(parts))
        faults = [uv_checks.fault([mesh], _ATLAS_TOLERANCE) for mesh in meshes]
        if not any(faults):
            return Unwrapped(meshes, name, resolution, added=True, new_uvs=added)
        for index, (part, fault) in enumerate(zip(parts, faults, strict=True)):
            part.copy.drop_atlas_of(block)
            if fault and (afters[index] or None) == part.copy.last_modifier():
                raise GrainstoneError(
                    f"'{part.name}' has faces so twisted that their UVs {fault}. Triangulate them."
                )
            if fault:
                afters[index] = part.copy.last_modifier()
