"""The solid mapping: every texel is the block's own surface at that texel's place."""

import dataclasses
import functools
from collections.abc import Callable, Hashable, Sequence

import numpy as np
from bpy.types import Material

from ...core import tasks
from ...core.errors import GrainstoneError
from ...core.tasks import Steps
from ...engine import measured
from ...engine import mesh as mesh_engine
from ...geometry import arrays, margins, stretch, tangents, udim, uv_checks
from ...geometry.triangles import Triangles
from ...materials.uv_nodes import UvSource
from ...recipe.inputs import ShaderInputs
from ...settings.material import Settings
from ...settings.setting import Option
from ...store.record import Record, Result
from .. import block_places, flat_places, lods, parts, unwrap
from ..block_places import Cutting, Places
from ..parts import Gathering, Part
from ..plan import Plan, Planner, image_limits, patches_by_object
from ..protocol import Exportable, History, Mapping, Request
from ..siting import Siting
from ..unwrap import Unwrapped

_JOINERY = 40.0  # square metres: a kitchen's doors, but not a hall's chairs


class Solid:
    option = Option(
        "solid", "Solid Block", "Cut from one block, so that nothing repeats or breaks at a corner"
    )
    position = 1
    own_settings: tuple[str, ...] = ("uvs", "focus", "grain", "unique", "fit", "surroundings")
    uses_uvs = is_plain = keeps_places = cuts_block = has_origin = True

    def mesh_inputs(self, settings: Settings) -> Hashable:
        if settings.normal_map and settings.displacement:
            raise GrainstoneError(
                "True displacement has no normal map to keep one in. Turn it off."
            )
        placement = (settings.location, settings.rotation, settings.scale, settings.follows_parts)
        laying = (settings.mapping_edition, flat_places.pattern_of(settings))
        siting = (_needs_site(settings), settings.follows_scene, settings.columns)
        measuring = (settings.ray_reach, settings.surroundings)
        sizes = (settings.resolution, settings.texel, settings.uvs, settings.focus)
        return (*placement, *sizes, *laying, *siting, *measuring)

    def area_kept_apart(self, settings: Settings) -> float:
        is_joinery = settings.follows_parts and settings.mapping_edition > 1
        return _JOINERY if is_joinery and settings.uvs != "stacked" else 0.0

    def planner(
        self, parts: Sequence[Part], settings: Settings, history: History
    ) -> Steps[Planner]:
        unwrapped = yield from _unwrapped(parts, settings, history)
        return (yield from _planner(parts, unwrapped, settings, history.before))

    def follows_object(self, settings: Settings) -> bool:
        return False

    def draft_inputs(self, settings: Settings) -> ShaderInputs:
        return settings.inputs

    def draft_places(self, mesh: Triangles, settings: Settings, baked: Record) -> Places:
        return Cutting([mesh], settings, baked.result.anchors).corners(0)

    def exportable(self, material: Material, baked: Record, request: Request) -> Exportable:
        found = exportable_as(baked.settings, material, baked, request, self.keeps_places)
        if not request.with_uvs and not found.is_as_baked:
            raise GrainstoneError(
                f"The meshes of '{material.name}' have changed, and their UVs no longer fit. "
                "Update the material first, or export a model with it."
            )
        return found


MAPPING: Mapping = Solid()


def exportable_in_place_of_tile(
    material: Material, baked: Record, request: Request, keeps_places: bool
) -> Exportable:
    """Duplicates stand in different places, and showed different parts of the pattern."""
    settings = dataclasses.replace(
        baked.settings,
        mapping="solid",
        resolution=request.resolution or baked.settings.resolution,
        texel=baked.solid_texel,
        unique=True,
        focus=False,
    )
    return exportable_as(settings, material, baked, request, keeps_places)


def exportable_as(
    settings: Settings,
    material: Material,
    baked: Record,
    request: Request,
    keeps_places: bool,
) -> Exportable:
    """The material, whatever its mapping, as a solid one with these settings."""
    apart = MAPPING.area_kept_apart(settings)
    how = Gathering(baked, material, keeps_places, settings.unique, apart)
    with parts.of_bake(how, request.with_modifiers) as found:
        drawn, lesser = lods.split(found) if request.shares_lods else (found, [])
        history = History(baked.block, None if lesser else baked)
        unwrapped = tasks.run(_unwrapped(drawn, settings, history))
        is_as_baked = (
            baked.result.mapping == Solid.option.name
            and not unwrapped.new_uvs
            and unwrapped.uv_name == baked.result.uv_map
        )
        size = request.size((baked.result if is_as_baked else unwrapped).resolution, settings)
        unwrapped = dataclasses.replace(unwrapped, resolution=size)
        plan = tasks.run(_planner(drawn, unwrapped, settings, baked, for_engines=True))(settings)
        uvs = patches_by_object(drawn, unwrapped.meshes)
        for part, index in lesser:
            uvs |= dict.fromkeys(part.objects, lods.borrowed(part, unwrapped.meshes[index], size))
    return Exportable(
        settings,
        plan.inputs,
        plan.draw,
        size,
        metres=uv_checks.extent(unwrapped.meshes).tolist(),
        tiles=plan.result.tiles,
        uvs=uvs,
        is_as_baked=is_as_baked,
    )


def _unwrapped(parts: Sequence[Part], settings: Settings, history: History) -> Steps[Unwrapped]:
    last = history.own if history.own and history.own.result.mapping == Solid.option.name else None
    if settings.focus and (history.is_edited or history.is_refocused):
        last = None
    return unwrap.unwrap(parts, settings, last, history.block, image_limits(), history.is_edited)


def _needs_site(settings: Settings) -> bool:
    return bool(settings.layers) or settings.prefers_mesh


def _planner(
    parts: Sequence[Part],
    unwrapped: Unwrapped,
    settings: Settings,
    before: Record | None,
    for_engines: bool = False,
) -> Steps[Planner]:
    """An engine lights a scaled object otherwise than Blender does, and needs other normals. It
    also wants the meshes' own occlusion."""
    meshes, resolution = unwrapped.meshes, unwrapped.resolution
    cutting = Cutting(meshes, settings, before.result.anchors if before else ())
    grown, layouts = [], []
    for index, mesh in enumerate(meshes):
        place = functools.partial(cutting.places, index)
        layout, each = yield from _layout(mesh, resolution, settings, place, for_engines)
        layouts.append(layout)
        grown += [each] * (for_engines or _needs_site(settings))
    tiles = udim.reached(meshes) or ()
    texel = unwrap.texel_of(meshes, resolution, settings)
    result = Result(
        Solid.option.name,
        resolution,
        texel,
        unwrapped.uv_name,
        unwrapped.added,
        tiles,
        tuple(cutting.anchors),
    )
    known = None
    if _needs_site(settings):
        siting = Siting(parts, meshes, settings.follows_scene)
        sites = siting.sites(grown, settings.columns)
        layouts = [dataclasses.replace(a, site=b) for a, b in zip(layouts, sites, strict=True)]
        yield 0.0
        known = siting.known(grown, result, settings)
    scenery = known.scenery if known else None
    drawn = mesh_engine.Meshes(layouts, resolution, tiles, table=cutting.table, scenery=scenery)
    draw = measured.first(drawn.draw, known.measures) if known and known.measures else drawn.draw
    if for_engines:
        # What stands beside a prop here will not stand beside it in a game.
        own = Siting(parts, meshes, as_they_stand=True).measures(grown, result, 1.0, alone=True)
        draw = measured.with_maps(draw, own, resolution)
    plan = Plan(
        inputs=settings.inputs,
        draw=draw,
        result=result,
        source=UvSource(unwrapped.uv_name, repeats=settings.uvs == "stacked"),
        new_uvs=unwrapped.new_uvs,
        keeps_atlas=unwrapped.added and not unwrapped.new_uvs,
        meshes=drawn,
        known=known,
    )
    return lambda settings: dataclasses.replace(plan, inputs=settings.inputs)


def _layout(
    mesh: Triangles,
    resolution: tuple[int, int],
    settings: Settings,
    place: Callable[[np.ndarray, np.ndarray], Places],
    for_engines: bool,
) -> Steps[tuple[mesh_engine.Layout, margins.Joined]]:
    yield 0.0
    lit = mesh.scaled() if for_engines else mesh
    distinct, groups = tangents.shared(lit)
    yield 0.0
    # In a plain block, nothing else tells one of a vertex's corners from another.
    is_plain = not (settings.follows_parts or settings.recipe.lies_flat or _needs_site(settings))
    alike = arrays.refined(groups, mesh.vertices) if is_plain and not for_engines else None
    grown = margins.joined(mesh, resolution, alike)
    positions, sources = grown.positions, grown.sources
    yield 0.0
    places = place(positions, sources)
    if for_engines:
        positions = positions @ stretch.split(mesh.to_world)[1]
    to_block = block_places.world_to_block(settings) @ lit.to_world
    to_block[:3, 3] = 0
    layout = mesh_engine.Layout(
        corners=grown.corners,
        positions=(positions - lit.positions[mesh.corners[0, 0]]).astype(np.float32),
        normals=lit.normals.take(sources, axis=0),
        tangents=distinct.take(groups.take(sources), axis=0),
        places=places.in_block.astype(np.float32),
        wall_coordinates=places.flat.astype(np.float32, copy=False),
        triangles=grown.triangles,
        to_block=to_block,
    )
    return layout, grown
