"""The uv mapping: a seamless tile, laid on the meshes' own UVs at true size."""

import dataclasses
import functools
import math
from collections.abc import Hashable, Sequence

import numpy as np
from bpy.types import Material, Object

from ...blender import uv_maps
from ...core import tasks
from ...core.errors import GrainstoneError
from ...core.tasks import Steps
from ...engine import repeats
from ...geometry import arrays, true_size, wall_coordinates
from ...geometry.triangles import Triangles, UvPatch
from ...materials.uv_nodes import TilePlacement, UvSource
from ...settings.material import Settings
from ...settings.setting import Option
from ...store.record import Record, Result
from .. import new_uvs, parts
from ..block_places import Places
from ..parts import Gathering, Part
from ..plan import NewUvs, Plan, Planner, added_uv_name, patches_by_object, shared_uv_name
from ..protocol import Exportable, History, Mapping, Request
from ..tiles import Tiled

_UNMAPPED = 1e-3  # the share of a surface that may have no UVs, as the caps of a bevel do


class OnUvs(Tiled):
    option = Option(
        "uv", "UV Tile", "Repeat a tile on the meshes' own UVs. Veins break at UV seams"
    )
    position = 3
    own_settings: tuple[str, ...] = ()
    uses_uvs = is_plain = True
    has_origin = False

    def depth(self, settings: Settings) -> float:
        """Moving the pattern along Z cuts a block at another depth."""
        return -settings.location[2] / settings.scale

    def mesh_inputs(self, settings: Settings) -> Hashable:
        if any(settings.rotation[:2]):
            raise GrainstoneError("A tile can only turn about Z. Set the rotation's X and Y to 0.")
        return _turn_of_uvs(settings)

    def planner(
        self, parts: Sequence[Part], settings: Settings, history: History
    ) -> Steps[Planner]:
        for part in parts:
            part.copy.drop_atlas_of(history.block)
        names, turned = [part.own_uv_map or "" for part in parts], _turn_of_uvs(settings)
        meshes = [part.rendered(name) for part, name in zip(parts, names, strict=True)]
        are_unwrapped = list(map(_is_unwrapped, meshes))
        shared = shared_uv_name(parts, names) if all(are_unwrapped) else None
        common = None if shared is None or turned else true_size.common_scale(meshes)
        added: list[NewUvs] = []
        if shared is None or common is None:
            # One Mapping node cannot suit them all, so UVs in metres are added.
            uv_name, metres_per_uv = added_uv_name(parts), np.ones(2)
            afters = list(map(_where_to_add, parts, are_unwrapped))
            lay_out = functools.partial(_in_metres, turn=_turn(turned))
            added = yield from new_uvs.tried(
                parts, afters, uv_name, history.block, lay_out, _with_own_uvs
            )
            meshes = [
                mesh if is_own else part.rendered(uv_name)
                for part, mesh, is_own in zip(parts, meshes, are_unwrapped, strict=True)
            ]
        else:
            uv_name, metres_per_uv = shared, np.array(common)
        gains = true_size.tilt_gains(meshes)

        def plan(settings: Settings) -> Plan:
            tiling = self.tiling(settings)
            metres, angle = np.array(tiling.metres), settings.rotation[2] - turned
            # A Mapping node turns the picture but not the normals in it, so they are drawn turned.
            tilts = (gains[:, None] * _turn(angle)).T
            x, y = _turn(settings.rotation[2]).T @ settings.location[:2] / -metres
            across, up = metres_per_uv / metres
            placement = TilePlacement((x, y, 0.0), (0.0, 0.0, -angle), (across, up, 1.0))
            return Plan(
                inputs=tiling.inputs,
                draw=tiling.drawer(tuple(tilts.ravel())),
                result=Result(
                    self.option.name, tiling.tile.resolution, tiling.texel, uv_name, bool(added)
                ),
                source=UvSource(uv_name, repeats=True, tile=placement),
                new_uvs=added,
            )

        return plan

    def follows_object(self, settings: Settings) -> bool:
        return True

    def draft_places(self, mesh: Triangles, settings: Settings, baked: Record) -> Places:
        patch, metres = _metres(mesh), np.zeros(mesh.uvs.shape)
        metres[patch.corners] = patch.uvs
        flat = (metres - settings.location[:2]) @ _turn(settings.rotation[2]) / settings.scale
        return self.in_tile(flat, settings)

    def exportable(self, material: Material, baked: Record, request: Request) -> Exportable:
        uvs = self._uvs_on_tile(material, baked, request) if request.with_uvs else {}
        return dataclasses.replace(self.exportable_tile(baked, request), uvs=uvs, repeats=True)

    def _uvs_on_tile(
        self, material: Material, baked: Record, request: Request
    ) -> dict[Object, UvPatch]:
        """The Mapping node goes into the UVs, as not every format can carry it."""
        with parts.of_bake(
            Gathering(baked, material, True, False), request.with_modifiers
        ) as found:
            planning = self.planner(found, baked.settings, History(baked.block, baked))
            plan = tasks.run(planning)(baked.settings)
            names = [plan.result.uv_map or part.own_uv_map or "" for part in found]
            meshes = [part.rendered(name) for part, name in zip(found, names, strict=True)]
        assert isinstance(plan.source, UvSource) and plan.source.tile
        placed = [dataclasses.replace(m, uvs=plan.source.tile.applied(m.uvs)) for m in meshes]
        return patches_by_object(found, placed)


MAPPING: Mapping = OnUvs()


def _turn_of_uvs(settings: Settings) -> float:
    """A Mapping node scales before it turns, and so cannot turn an oblong tile."""
    angle = settings.rotation[2]
    return angle if angle and len(set(repeats.own_tile(settings.inputs))) == 2 else 0.0


def _turn(angle: float) -> np.ndarray:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def _is_unwrapped(mesh: Triangles) -> bool:
    return bool(mesh.area_without_uvs <= _UNMAPPED * mesh.areas.sum())


def _with_own_uvs(part: Part) -> Triangles:
    """Joining objects leaves each one's faces unwrapped only in the UV map that it brought."""
    mesh = part.rendered(part.own_uv_map or "")
    for name in uv_maps.all_of_users(part.mesh)[1:] if part.mesh else ():
        if not _is_unwrapped(mesh):
            uvs, corners = mesh.uvs.copy(), _unmapped_corners(mesh)
            uvs[corners] = part.rendered(name).uvs[corners]
            mesh = dataclasses.replace(mesh, uvs=uvs)
    return mesh


def _unmapped_corners(mesh: Triangles) -> np.ndarray:
    is_mapped = np.bincount(mesh.faces, np.abs(mesh.uv_areas)) > 0
    return mesh.corners[~is_mapped[mesh.faces]].ravel()


def _where_to_add(part: Part, is_unwrapped: bool) -> str | None:
    """Modifiers may copy a tile's UVs, but another material's atlas would write over them."""
    if (
        is_unwrapped
        and not part.copy.has_other_atlas()
        and part.copy.base("", np.eye(4)).areas.any()
    ):
        return None
    return part.copy.last_rebuilder()


def _metres(mesh: Triangles) -> UvPatch:
    """Its own UVs at true size. On a face that has none, the pattern stands upright."""
    corners, metres = mesh.used_corners, np.zeros(mesh.uvs.shape)
    if mesh.uv_areas.any():
        metres[corners] = true_size.in_metres(mesh).uvs
    if not _is_unwrapped(mesh):
        scaled = np.diag([*np.linalg.norm(mesh.to_world[:3, :3], axis=0), 1.0])
        bare = _unmapped_corners(mesh)
        points = arrays.transformed(mesh.positions[bare], scaled)
        metres[bare] = wall_coordinates.project(mesh, scaled, 0.0).at(points, bare)
    return UvPatch(corners, metres[corners])


def _in_metres(meshes: list[Triangles], turn: np.ndarray) -> Steps[list[UvPatch]]:
    patches = []
    for patch in map(_metres, meshes):
        patches.append(UvPatch(patch.corners, (patch.uvs @ turn).astype(np.float32)))
        yield 0.0
    return patches
