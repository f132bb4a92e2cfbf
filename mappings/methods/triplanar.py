"""The triplanar mapping: a seamless tile, projected by shader nodes with no UVs."""

import functools
from collections.abc import Hashable, Sequence

import numpy as np

from ...blender import units
from ...core.tasks import Steps
from ...geometry import arrays, diagonals, wall_coordinates
from ...geometry.triangles import Triangles
from ...materials import triplanar_group
from ...materials.group_node import GroupSource
from ...materials.triplanar_group import DiagonalStyle, Style
from ...settings.material import Settings
from ...settings.setting import Option
from ...store.record import Record, Result
from .. import block_places
from ..block_places import Places
from ..parts import Part
from ..plan import Plan, Planner
from ..protocol import History, Mapping
from ..tiles import Tiled


class Triplanar(Tiled):
    option = Option(
        "triplanar", "Triplanar", "Project a tile, with no UVs, on large or changing meshes"
    )
    position = 2
    own_settings: tuple[str, ...] = ("space", "sharpness", "hide_repeats")
    uses_uvs = is_plain = False
    has_origin = True

    def mesh_inputs(self, settings: Settings) -> Hashable:
        return ()

    def planner(
        self, parts: Sequence[Part], settings: Settings, history: History
    ) -> Steps[Planner]:
        yield 0.0
        return self._plan

    def follows_object(self, settings: Settings) -> bool:
        return settings.space == "object"

    def draft_places(self, mesh: Triangles, settings: Settings, baked: Record) -> Places:
        to_block = block_places.world_to_block(settings) @ mesh.to_world
        points, corners = (
            arrays.transformed(mesh.positions, to_block),
            np.arange(len(mesh.positions)),
        )
        if _is_diagonal(settings):
            normals = (
                mesh.area_vectors[mesh.triangle_of]
                @ block_places.world_to_block(settings)[:3, :3].T
            )
            return self.in_tile(diagonals.projected(points, arrays.unit(normals)), settings)
        return self.in_tile(
            wall_coordinates.project(mesh, to_block, 0.0).at(points, corners), settings
        )

    def _plan(self, settings: Settings) -> Plan:
        tiling, recipe, unit = self.tiling(settings), settings.recipe, units.per_metre()
        hiding, kind = (
            self.hiding(settings, tiling),
            DiagonalStyle if _is_diagonal(settings) else Style,
        )
        style = kind(recipe.laid, hiding.way, self.follows_object(settings))
        values = {
            "Location": [metres * unit for metres in settings.location],
            "Rotation": list(settings.rotation),
            "Tile Size": [*(metres * unit for metres in tiling.metres), 1.0],
            "Sharpness": [settings.sharpness],
            **hiding.inputs,
        }
        build = functools.partial(triplanar_group.build, style)
        return Plan(
            inputs=tiling.inputs,
            draw=tiling.drawer(),
            result=Result(
                self.option.name, tiling.tile.resolution, tiling.texel, "", added_uv_map=False
            ),
            source=GroupSource(self.option.label, repr(style), build, values),
            lookups=hiding.lookups,
        )


MAPPING: Mapping = Triplanar()


def _is_diagonal(settings: Settings) -> bool:
    recipe = settings.recipe
    return settings.mapping_edition > 1 and not (recipe.lies_flat or recipe.has_grain)
