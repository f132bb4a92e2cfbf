"""The uv mapping: a seamless tile, laid on the meshes' own UVs at true size."""

import dataclasses
import math
from collections.abc import Hashable, Sequence

import numpy as np
from bpy.types import Material, Object

from ...blender import uv_maps
from ...core.errors import GrainstoneError
from ...engine import repeats
from ...geometry import true_size
from ...geometry.triangles import Triangles, UvPatch
from ...materials.uv_nodes import TilePlacement, UvSource
from ...settings.material import Settings
from ...settings.setting import Option
from ...store.record import Record, Result
from .. import parts
from ..parts import Gathering, Part
from ..plan import NewUvs, Plan, Planner, added_uv_name, patches_by_object, shared_uv_name
from ..protocol import Exportable, History, Mapping
from ..tiles import Tiled


class OnUvs(Tiled):
    option = Option(
        "uv", "UV Tile", "Repeat a tile on the meshes' own UVs. Veins break at UV seams"
    )
    position = 3
    own_settings: tuple[str, ...] = ()
    uses_uvs = True
    has_origin = False

    def depth(self, settings: Settings) -> float:
        """Moving the pattern along Z cuts a block at another depth."""
        return -settings.location[2] / settings.scale

    def mesh_inputs(self, settings: Settings) -> Hashable:
        if any(settings.rotation[:2]):
            raise GrainstoneError("A tile can only turn about Z. Set the rotation's X and Y to 0.")
        return _turn_of_uvs(settings)

    def planner(self, parts: Sequence[Part], settings: Settings, history: History) -> Planner:
        for part in parts:
            part.copy.drop_atlas_of(history.block)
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
                new_uvs.append(
                    NewUvs(UvPatch(patch.corners, (patch.uvs @ _turn(turned)).astype("f4")))
                )
        else:
            uv_name, metres_per_uv = shared, np.array(common)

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
                    self.option.name, tiling.tile.resolution, tiling.texel, uv_name, bool(new_uvs)
                ),
                source=UvSource(uv_name, repeats=True, tile=placement),
                new_uvs=new_uvs,
            )

        return plan

    def pose(self, obj: Object, block: str) -> np.ndarray:
        linear = np.array(obj.matrix_world)[:3, :3]
        return (linear.T @ linear).round(4) + 0.0

    def follows_object(self, settings: Settings) -> bool:
        return True

    def draft_places(
        self, mesh: Triangles, settings: Settings, baked: Record
    ) -> tuple[np.ndarray, np.ndarray]:
        patch, metres = true_size.in_metres(mesh), np.zeros(mesh.uvs.shape)
        metres[patch.corners] = patch.uvs
        flat = (metres - settings.location[:2]) @ _turn(settings.rotation[2]) / settings.scale
        return self.in_tile(flat, settings)

    def exportable(
        self, material: Material, baked: Record, resolution: tuple[int, int] | None, with_uvs: bool
    ) -> Exportable:
        uvs = self._uvs_on_tile(material, baked) if with_uvs else {}
        return dataclasses.replace(self.exportable_tile(baked, resolution), uvs=uvs, repeats=True)

    def _uvs_on_tile(self, material: Material, baked: Record) -> dict[Object, UvPatch]:
        """The Mapping node goes into the UVs, as not every format can carry it."""
        how = Gathering(baked.block, material, keep_places=False, unique=False)
        with parts.gather(parts.users_of(material), how) as found:
            plan = self.planner(found, baked.settings, History(baked.block, baked))(baked.settings)
            for part, new in zip(found, plan.new_uvs, strict=False):
                part.copy.write(plan.result.uv_map, new.patch)
            names = [plan.result.uv_map or uv_maps.users_own(part.mesh) or "" for part in found]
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


def _unwrapped(part: Part, uv_name: str) -> Triangles:
    mesh = part.rendered(uv_name)
    if not np.isfinite(mesh.uv_areas).all() or not (mesh.uv_areas * mesh.areas).any():
        raise GrainstoneError(f"'{part.name}' has no UVs to lay a tile on. Unwrap it first.")
    return mesh
