"""The triplanar mapping: a seamless tile, projected by shader nodes with no UVs."""

import dataclasses
import functools
from collections.abc import Hashable, Sequence

import numpy as np
from bpy.types import Material

from ...blender import units
from ...core.tasks import Steps
from ...geometry.triangles import Triangles
from ...materials import triplanar_group
from ...materials.group_node import GroupSource
from ...materials.triplanar_group import Style
from ...settings.material import Settings
from ...settings.setting import Option
from ...store.record import Record, Result
from .. import block_places
from ..parts import Part
from ..plan import Plan, Planner
from ..protocol import Exportable, History, Mapping
from ..tiles import Tiled
from . import solid


class Triplanar(Tiled):
    option = Option(
        "triplanar", "Triplanar", "Project a tile, with no UVs, on large or changing meshes"
    )
    position = 2
    own_settings: tuple[str, ...] = ("space", "sharpness", "hide_repeats")
    uses_uvs = False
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

    def draft_places(
        self, mesh: Triangles, settings: Settings, baked: Record
    ) -> tuple[np.ndarray, np.ndarray]:
        whole, corners = (
            dataclasses.replace(settings, grain="block"),
            np.arange(len(mesh.positions)),
        )
        return self.in_tile(
            block_places.placed(mesh, mesh.positions, corners, whole, [], 0.0)[1], settings
        )

    def exportable(
        self, material: Material, baked: Record, resolution: tuple[int, int] | None, with_uvs: bool
    ) -> Exportable:
        if not with_uvs:
            return self.exportable_tile(baked, resolution)
        # Duplicates stand in different places, and showed different parts of the pattern.
        settings = dataclasses.replace(
            baked.settings,
            mapping="solid",
            resolution=resolution,
            texel=baked.result.texel,
            unique=True,
        )
        return solid.exportable_as(settings, material, baked, resolution)

    def _plan(self, settings: Settings) -> Plan:
        tiling, recipe, unit = self.tiling(settings), settings.recipe, units.per_metre()
        repeats = recipe.repeats if settings.hide_repeats else "keep"
        style = Style(recipe.laid, repeats, self.follows_object(settings))
        values = {
            "Location": [metres * unit for metres in settings.location],
            "Rotation": list(settings.rotation),
            "Tile Size": [*(metres * unit for metres in tiling.metres), 1.0],
            "Sharpness": [settings.sharpness],
        }
        build = functools.partial(triplanar_group.build, style)
        return Plan(
            inputs=tiling.inputs,
            draw=tiling.drawer(),
            result=Result(
                self.option.name, tiling.tile.resolution, tiling.texel, "", added_uv_map=False
            ),
            source=GroupSource(self.option.label, repr(style), build, values),
        )


MAPPING: Mapping = Triplanar()
