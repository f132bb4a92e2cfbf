"""The uv mapping: a seamless tile, laid on the meshes' own UVs at true size."""

import math
from collections.abc import Sequence

import numpy as np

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
from .plan import NewUvs, Plan, added_uv_name, shared_uv_name


def plan(parts: Sequence[Part], settings: Settings, block: str, budget: Budget) -> Plan:
    if any(settings.rotation[:2]):
        raise GrainstoneError("A tile can only turn about Z. Set the rotation's X and Y to 0.")
    for part in parts:
        part.stand_in.drop_atlas_of(block)
    names = [uv_maps.users_own(part.mesh) or "" for part in parts]
    meshes = [_unwrapped(part, name) for part, name in zip(parts, names, strict=True)]
    uv_name, metres_per_uv = shared_uv_name(parts, names), true_size.common_scale(meshes)
    tiling = tiles.fit(settings, budget, depth=-settings.location[2] / settings.scale)
    metres, angle = np.array(tiling.metres), settings.rotation[2]
    turn = _turn(angle)
    # A Mapping node scales before it turns, and so cannot turn an oblong tile.
    turns_uvs = angle != 0 and metres[0] != metres[1]
    patches = []
    if uv_name is None or metres_per_uv is None or turns_uvs:
        # One Mapping node cannot suit them all, so a copy of the UVs is scaled piece by piece.
        uv_name, metres_per_uv = added_uv_name(parts), (1.0, 1.0)
        patches = [true_size.in_metres(p.base(name)) for p, name in zip(parts, names, strict=True)]
    if turns_uvs:
        patches = [Patch(patch.corners, (patch.uvs @ turn).astype(np.float32)) for patch in patches]
        angle = 0.0

    # A Mapping node turns the picture but not the normals in it, so they are drawn turned.
    tilts = (true_size.tilt_gains(meshes)[:, None] * _turn(angle)).T
    x, y = turn.T @ settings.location[:2] / -metres
    placement = TilePlacement(
        location=(x, y, 0.0),
        rotation=(0.0, 0.0, -angle),
        scale=(metres_per_uv[0] / metres[0], metres_per_uv[1] / metres[1], 1.0),
    )
    return Plan(
        look=tiling.look,
        draw=tiling.drawer(tuple(tilts.ravel())),
        result=Result("uv", tiling.tile.resolution, tiling.texel, uv_name, bool(patches)),
        source=OnUvs(uv_name, repeats=True, tile=placement),
        new_uvs=list(map(NewUvs, patches)),
    )


def _turn(angle: float) -> np.ndarray:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def _unwrapped(part: Part, uv_name: str) -> Triangles:
    mesh = part.rendered(uv_name)
    if not np.isfinite(mesh.uv_areas).all() or not (mesh.uv_areas * mesh.areas).any():
        raise GrainstoneError(f"'{part.name}' has no UVs to lay a tile on. Unwrap it first.")
    return mesh
