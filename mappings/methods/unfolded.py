"""The unfolded mapping: a seamless tile on walls and floors that are laid flat at true size."""

import dataclasses
import functools
from collections.abc import Hashable, Sequence

import numpy as np

from ...core.tasks import Steps
from ...geometry.triangles import Triangles, UvPatch
from ...materials import lookups, unfolded_group
from ...materials.group_node import GroupSource
from ...settings.material import Settings
from ...settings.setting import Option
from ...store.record import Record, Result
from .. import flat_places, new_uvs, unwrap
from ..block_places import Cutting, Places
from ..parts import Part
from ..plan import Plan, Planner, added_uv_name
from ..protocol import History, Mapping
from ..tiles import Tiled

_RESHAPED = 0.03  # the share of its area by which later modifiers may change a mesh


class Unfolded(Tiled):
    option = Option(
        "unfolded", "Unfolded", "Lay a tile along walls and floors, round their corners and curves"
    )
    position = 4
    own_settings: tuple[str, ...] = ("fit", "hide_repeats")
    uses_uvs = keeps_places = has_origin = True
    is_plain = False

    def mesh_inputs(self, settings: Settings) -> Hashable:
        placement = (settings.location, settings.rotation, settings.scale)
        return (*placement, flat_places.pattern_of(_laid(settings)))

    def area_kept_apart(self, settings: Settings) -> float:
        return np.inf

    def planner(
        self, parts: Sequence[Part], settings: Settings, history: History
    ) -> Steps[Planner]:
        for part in parts:
            unwrap.check_for_instances(part)
            part.copy.drop_atlas_of(history.block)
        name, cuttings = added_uv_name(parts), []

        def lay_out(meshes: list[Triangles]) -> Steps[list[UvPatch]]:
            yield 0.0
            cuttings.append(cutting := Cutting(meshes, _laid(settings), ()))
            flats = (cutting.corners(index).flat.astype(np.float32) for index in range(len(meshes)))
            return [
                UvPatch(m.used_corners, flat[m.used_corners])
                for m, flat in zip(meshes, flats, strict=True)
            ]

        added = yield from new_uvs.tried(
            parts, list(map(_where_to_add, parts)), name, history.block, lay_out
        )
        table = cuttings[0].table
        courses, numbers = lookups.of_courses(table) if table else (b"", {})

        def plan(settings: Settings) -> Plan:
            tiling = self.tiling(settings)
            hiding = self.hiding(settings, tiling)
            style = unfolded_group.Style(name, hiding.way)
            values = {"Tile Size": [*tiling.tile.size, 1.0], **hiding.inputs, **numbers}
            values["Texels"] = [*tiling.tile.resolution, 1.0]
            build = functools.partial(unfolded_group.build, style)
            return Plan(
                inputs=tiling.inputs,
                draw=tiling.drawer(),
                result=Result(self.option.name, tiling.tile.resolution, tiling.texel, name, True),
                source=GroupSource(self.option.label, repr(style), build, values),
                new_uvs=added,
                lookups={**hiding.lookups, **({lookups.COURSES: courses} if table else {})},
            )

        return plan

    def follows_object(self, settings: Settings) -> bool:
        return False

    def draft_places(self, mesh: Triangles, settings: Settings, baked: Record) -> Places:
        found = Cutting([mesh], _laid(settings), ()).corners(0)
        return dataclasses.replace(self.in_tile(found.flat, settings), table=found.table)


MAPPING: Mapping = Unfolded()


def _laid(settings: Settings) -> Settings:
    """Any recipe's tile lies flat, and this mapping has no older edition."""
    recipe = settings.recipe
    flat = (
        recipe if recipe.lies_flat else dataclasses.replace(recipe, dimensions=2, has_grain=False)
    )
    return dataclasses.replace(settings, recipe=flat, mapping_edition=2)


def _where_to_add(part: Part) -> str | None:
    """Before a modifier that only bends the mesh, but after one that shrinks or stretches it."""
    after, last = part.first_place_for_uvs(), part.copy.last_modifier()
    if (after or None) == last:
        return after
    with part.copy.up_to(after):
        before = part.copy.rendered("", part.place.to_world).areas.sum()
    return after if abs(before / part.rendered().areas.sum() - 1) < _RESHAPED else last
