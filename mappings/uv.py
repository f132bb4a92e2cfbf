"""The uv mapping: a seamless tile, laid on the meshes' own UVs at true size."""

import math
from collections.abc import Sequence

import numpy as np

from ..engine import repeats
from ..errors import GrainstoneError
from ..materials.record import Result
from ..materials.textures import OnUvs, TilePlacement
from ..meshes import true_size, uv_maps
from ..meshes.atlas import Budget
from ..meshes.triangles import Triangles
from ..meshes.uv_maps import Patch
from ..settings import Settings
from . import tiles
from .parts import Part
from .plan import NewUvs, Plan, Survey, added_uv_name, shared_uv_name


def needs(settings: Settings) -> tuple[object, ...]:
    """All that a survey depends on, apart from the meshes."""
    if any(settings.rotation[:2]):
        raise GrainstoneError("A tile can only turn about Z. Set the rotation's X and Y to 0.")
    return (_turn_of_uvs(settings),)


def survey(parts: Sequence[Part], settings: Settings, block: str, budget: Budget) -> Survey:
    for part in parts:
        part.stand_in.drop_atlas_of(block)
    names = [uv_maps.users_own(part.mesh) or "" for part in parts]
    meshes = [_unwrapped(part, name) for part, name in zip(parts, names, strict=True)]
    shared, common = shared_uv_name(parts, names), true_size.common_scale(meshes)
    gains, turned = true_size.tilt_gains(meshes), _turn_of_uvs(settings)
    new_uvs = []
    if shared is None or common is None or turned:
        # One Mapping node cannot suit them all, so a copy of the UVs is scaled piece by piece.
        uv_name, metres_per_uv = added_uv_name(parts), np.ones(2)
        for part, name in zip(parts, names, strict=True):
            patch = true_size.in_metres(part.base(name))
            new_uvs.append(NewUvs(Patch(patch.corners, (patch.uvs @ _turn(turned)).astype("f4"))))
    else:
        uv_name, metres_per_uv = shared, np.array(common)

    def plan(settings: Settings) -> Plan:
        tiling = tiles.fit(settings, budget)
        metres, angle = np.array(tiling.metres), settings.rotation[2] - turned
        # A Mapping node turns the picture but not the normals in it, so they are drawn turned.
        tilts = (gains[:, None] * _turn(angle)).T
        x, y = _turn(settings.rotation[2]).T @ settings.location[:2] / -metres
        across, up = metres_per_uv / metres
        placement = TilePlacement((x, y, 0.0), (0.0, 0.0, -angle), (across, up, 1.0))
        return Plan(
            look=tiling.look,
            draw=tiling.drawer(tuple(tilts.ravel())),
            result=Result("uv", tiling.tile.resolution, tiling.texel, uv_name, bool(new_uvs)),
            source=OnUvs(uv_name, repeats=True, tile=placement),
            new_uvs=new_uvs,
        )

    return plan


def _turn_of_uvs(settings: Settings) -> float:
    """A Mapping node scales before it turns, and so cannot turn an oblong tile."""
    angle = settings.rotation[2]
    return angle if angle and len(set(repeats.own_tile(settings.look))) == 2 else 0.0


def _turn(angle: float) -> np.ndarray:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def _unwrapped(part: Part, uv_name: str) -> Triangles:
    mesh = part.rendered(uv_name)
    if not np.isfinite(mesh.uv_areas).all() or not (mesh.uv_areas * mesh.areas).any():
        raise GrainstoneError(f"'{part.name}' has no UVs to lay a tile on. Unwrap it first.")
    return mesh
