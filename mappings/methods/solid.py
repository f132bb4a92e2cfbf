"""The solid mapping: every texel is the block's own surface at that texel's place."""

import dataclasses
from collections.abc import Hashable, Sequence

import numpy as np
from bpy.types import Material

from ...core import tasks
from ...core.errors import GrainstoneError
from ...core.tasks import Steps
from ...engine import mesh as mesh_engine
from ...geometry import margins, stretch, tangents, udim, uv_checks
from ...geometry.triangles import Triangles
from ...materials.uv_nodes import UvSource
from ...recipe.assembly import ShaderInputs
from ...settings.material import Settings
from ...settings.setting import Option
from ...store.record import Record, Result
from .. import block_places, parts, unwrap
from ..block_places import Anchor
from ..parts import Part
from ..plan import Plan, Planner, image_limits, patches_by_object
from ..protocol import Exportable, History, Mapping
from ..unwrap import Unwrapped


class Solid:
    option = Option(
        "solid", "Solid Block", "Cut from one block. Only here do veins run across corners"
    )
    position = 1
    own_settings: tuple[str, ...] = ("uvs", "grain", "unique")
    uses_uvs = cuts_block = has_origin = True

    def mesh_inputs(self, settings: Settings) -> Hashable:
        placement = (settings.location, settings.rotation, settings.scale, settings.follows_parts)
        step = block_places.stride(settings)
        return (*placement, settings.resolution, settings.texel, settings.uvs, step)

    def planner(
        self, parts: Sequence[Part], settings: Settings, history: History
    ) -> Steps[Planner]:
        unwrapped = yield from _unwrapped(parts, settings, history)
        return (yield from _planner(unwrapped, settings, history.before))

    def follows_object(self, settings: Settings) -> bool:
        return False

    def draft_inputs(self, settings: Settings) -> ShaderInputs:
        return settings.inputs

    def draft_places(
        self, mesh: Triangles, settings: Settings, baked: Record
    ) -> tuple[np.ndarray, np.ndarray]:
        corners, anchors = np.arange(len(mesh.positions)), list(baked.result.anchors)
        step = block_places.stride(settings)
        return block_places.placed(mesh, mesh.positions, corners, settings, anchors, step)

    def exportable(
        self, material: Material, baked: Record, resolution: tuple[int, int] | None, with_uvs: bool
    ) -> Exportable:
        found = exportable_as(baked.settings, material, baked, resolution)
        if not with_uvs and not found.is_as_baked:
            raise GrainstoneError(
                f"The meshes of '{material.name}' have changed, and their UVs no longer fit. "
                "Update the material first, or export a model with it."
            )
        return found


MAPPING: Mapping = Solid()


def exportable_as(
    settings: Settings, material: Material, baked: Record, resolution: tuple[int, int] | None
) -> Exportable:
    """The material, whatever its mapping, as a solid one with these settings."""
    was_solid = baked.result.mapping == Solid.option.name
    with parts.of_bake(material, baked, was_solid, settings.unique) as found:
        unwrapped = tasks.run(_unwrapped(found, settings, History(baked.block, baked)))
        size = resolution or (
            unwrapped.resolution if unwrapped.new_uvs else baked.result.resolution
        )
        unwrapped = dataclasses.replace(unwrapped, resolution=size)
        plan = tasks.run(_planner(unwrapped, settings, baked, for_engines=True))(settings)
    return Exportable(
        settings,
        plan.inputs,
        plan.draw,
        size,
        metres=[plan.result.texel * side for side in size],
        tiles=plan.result.tiles,
        uvs=patches_by_object(found, unwrapped.meshes),
        is_as_baked=was_solid
        and not unwrapped.new_uvs
        and unwrapped.uv_name == baked.result.uv_map,
    )


def _unwrapped(parts: Sequence[Part], settings: Settings, history: History) -> Steps[Unwrapped]:
    last = history.own if history.own and history.own.result.mapping == Solid.option.name else None
    return unwrap.unwrap(parts, settings, last, history.block, image_limits(), history.is_edited)


def _planner(
    unwrapped: Unwrapped, settings: Settings, before: Record | None, for_engines: bool = False
) -> Steps[Planner]:
    """An engine lights a scaled object otherwise than Blender does, and needs other normals."""
    meshes, resolution = unwrapped.meshes, unwrapped.resolution
    anchors, step = list(before.result.anchors if before else []), block_places.stride(settings)
    layouts = []
    for mesh in meshes:
        layouts.append((yield from _layout(mesh, resolution, settings, anchors, step, for_engines)))
    tiles = udim.reached(meshes) or ()
    texel = float((uv_checks.extent(meshes) / resolution).max())
    plan = Plan(
        inputs=settings.inputs,
        draw=mesh_engine.Meshes(layouts, resolution, tiles).draw,
        result=Result(
            Solid.option.name,
            resolution,
            texel,
            unwrapped.uv_name,
            unwrapped.added,
            tiles,
            tuple(anchors),
        ),
        source=UvSource(unwrapped.uv_name, repeats=settings.uvs == "stacked"),
        new_uvs=unwrapped.new_uvs,
        keeps_atlas=unwrapped.added and not unwrapped.new_uvs,
    )
    return lambda settings: dataclasses.replace(plan, inputs=settings.inputs)


def _layout(
    mesh: Triangles,
    resolution: tuple[int, int],
    settings: Settings,
    anchors: list[Anchor],
    step: float | None,
    for_engines: bool,
) -> Steps[mesh_engine.Layout]:
    yield 0.0
    grown = margins.joined(mesh, resolution)
    positions, sources = grown.positions, grown.sources
    yield 0.0
    places, wall_coordinates = block_places.placed(
        mesh, positions, sources, settings, anchors, step
    )
    if for_engines:
        positions = positions @ stretch.split(mesh.to_world)[1]
        mesh = mesh.scaled()
    positions -= mesh.positions[mesh.corners[0, 0]]
    to_block = block_places.world_to_block(settings) @ mesh.to_world
    to_block[:3, 3] = 0
    yield 0.0
    return mesh_engine.Layout(
        corners=grown.corners,
        positions=positions.astype(np.float32),
        normals=mesh.normals.take(sources, axis=0),
        tangents=tangents.corner_tangents(mesh).take(sources, axis=0),
        places=places.astype(np.float32),
        wall_coordinates=wall_coordinates.astype(np.float32, copy=False),
        triangles=grown.triangles,
        to_block=to_block,
    )
