"""The public functions' work as steps, for the ways in that show progress and can be cancelled."""

import dataclasses
import operator
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import bpy
from bpy.types import Material, Object, Text

from ..bake.maps import Maps
from ..bake.material_bake import Bake
from ..blender import current, dropped, normal_maps, paths, slots, uv_maps
from ..blender.normal_maps import NormalMap
from ..blender.slots import Targets
from ..core import checks, tasks
from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..engine import grading
from ..exporting import job, options
from ..exporting.options import ExportOptions
from ..mappings import automatic, fingerprint, lining_up, registry
from ..matching import search
from ..materials import sliders, sources, trust
from ..recipe import catalogue
from ..recipe.model import Recipe
from ..settings import fields
from ..settings import tile as tile_settings
from ..settings.fields import MaterialFields
from ..settings.material import Settings
from ..settings.tile import TileSettings
from ..store import assets, editions, presets, record

Keywords = Mapping[str, object]  # as a user gave them, yet to be checked


def settings_for(recipe: object, keywords: Keywords) -> Settings:
    settings = Settings.of(recipe).changed(keywords, presets.find)
    settings.check_images(keywords)
    return settings


def tile_for(recipe: object, keywords: Keywords) -> TileSettings:
    tile = TileSettings.of(recipe, keywords, presets.find)
    tile.settings.check_images(keywords)
    return tile


def with_normal_map(settings: Settings, targets: Targets) -> Settings:
    """With that of the materials which it is about to replace."""

    def kept_in(material: Material) -> Iterable[NormalMap]:
        if not record.is_stored_on(material):
            return normal_maps.in_material(material)
        own = record.read(material).settings
        return [NormalMap(*(getattr(own, name) for name in NormalMap._fields))] * bool(
            own.normal_map
        )

    materials = (each for obj, target in targets.items() for each in slots.replaced(obj, target))
    found = normal_maps.only(each for material in materials for each in kept_in(material))
    return settings.with_values(found._asdict())


def apply(
    targets: Targets,
    settings: Settings,
    source: Text | str | None = None,
    interactive: bool = False,
) -> Steps[Material]:
    """`source` is the Text block or file for the material to follow."""
    linked = slots.with_linked_duplicates(targets)
    is_automatic = settings.mapping == "auto"
    settings = lining_up.lined_up(automatic.mapped(settings, linked), linked, settings.placed)
    bake = Bake(targets, settings)
    result = (yield from bake.plan()).result
    is_unseen = result.added_uv_map and any(
        uv_maps.is_beyond_eevee(o, result.uv_map) for o in targets
    )
    if is_unseen and is_automatic and not settings.need_of_mesh():
        bake = Bake(targets, dataclasses.replace(settings, mapping=registry.without_uvs()))
        yield from bake.plan()
    material = bake.commit((yield from bake.draw(interactive)))
    sources.follow(material, source)
    trust.grant(material, settings)
    return material


def update(
    material: Material,
    changes: Keywords,
    *,
    recut: bool = False,
    joining: Targets | None = None,
    interactive: bool = False,
) -> Steps[Material]:
    moved = asked_of(material, follow="recipe" not in changes)
    targets = slots.merged(slots.holding(material), joining or {})
    asked = moved.changed(changes, presets.find)
    if asked.prefers_mesh and not moved.prefers_mesh and asked.mapping == moved.mapping:
        # What `auto` once chose is chosen again.
        automatic_one = automatic.mapped(dataclasses.replace(moved, mapping="auto"), targets)
        if automatic_one.mapping == moved.mapping and "mapping" not in changes:
            asked = dataclasses.replace(asked, mapping="auto")
    deciding = operator.attrgetter("recipe.id", "mapping", "prefers_mesh")
    if deciding(asked) != deciding(moved):
        asked = _chosen_anew(material, moved, asked)
    return (yield from _rebake(Bake(targets, asked, material, recut=recut), moved, interactive))


def look_of(material: Material) -> Keywords:
    """All of its settings but its mapping, its placement and its size, as keywords for update."""
    own = asked_of(material)
    preset = own.preset if own.preset in own.recipe.presets else None
    shared = {name: getattr(own, name) for name in ("params", "layers", *fields.SHARED)}
    return {"recipe": own.recipe, "preset": preset, **shared}


def bake_asset(asset: Material, keywords: Keywords, interactive: bool = False) -> Steps[Material]:
    """Puts a live material in place of one that was dragged from the Asset Browser."""
    recipe, preset = assets.read(asset)
    settings = settings_for(recipe, {"preset": preset, **keywords})
    targets = slots.whole(dropped.wearing(asset), asset.name)
    material, name = (yield from apply(targets, settings, None, interactive)), asset.name
    if asset.users <= asset.use_fake_user:
        bpy.data.materials.remove(asset)
        material.name = name
    return material


def switch_overall(material: Material, name: str, interactive: bool = False) -> Steps[Material]:
    """Turns the overall color or roughness off, or on at the mean that it has anyway."""
    moved = asked_of(material)
    color, roughness = grading.means(moved.inputs)
    mean = {"color": color.clip(0, 1).tolist(), "roughness": round(roughness, 2)}[name]
    changes = {name: mean if getattr(moved, name) is None else None}
    return update(material, changes, interactive=interactive)


def catch_up(material: Material, interactive: bool = False) -> Steps[bool]:
    """Bakes it if its objects, its sliders or its GLSL have changed. Returns whether they had.

    Keyframes do not count, or each new frame would bake it. Nobody is asked, so paint stays.
    """
    baked, asked = record.read(material), asked_of(material, keyframes=False)
    if asked == baked.settings and not fingerprint.changed(material, baked):
        return False
    bake = Bake(slots.holding(material), asked, material, keeps_paint=True)
    yield from _rebake(bake, asked, interactive)
    return True


def update_all(only_trusted: bool = False, interactive: bool = False) -> Steps[list[Material]]:
    """One that is refused does not hold up the others."""
    materials = [
        each for each in bpy.data.materials if record.is_stored_on(each) and not each.library
    ]
    updated, refusals = [], []
    for asset in dropped.materials():
        try:
            updated.append((yield from bake_asset(asset, {}, interactive)))
        except GrainstoneError as error:
            refusals.append(f"'{asset.name}': {error}")
    for index, material in enumerate(materials):
        try:
            if only_trusted and not trust.allows(material, record.read(material).settings):
                continue
            if (yield from tasks.part(catch_up(material, interactive), index, len(materials))):
                updated.append(material)
        except GrainstoneError as error:
            refusals.append(f"'{material.name}': {error}")
    if refusals:
        raise GrainstoneError("\n".join(["The others are up to date, but not these.", *refusals]))
    return updated


def upgrade(material: Material, interactive: bool = False) -> Steps[Material]:
    moved = asked_of(material)
    chosen = editions.upgraded(moved)
    if chosen != moved or moved.has_old_mapping:
        newest = dataclasses.replace(chosen, mapping_edition=MaterialFields.mapping_edition)
        chosen = chosen if newest == chosen else _chosen_anew(material, moved, newest)
        yield from _rebake(Bake(slots.holding(material), chosen, material), moved, interactive)
    return material


def export(
    source: object, folder: object, keywords: Keywords, interactive: bool = False
) -> Steps[dict[str, Path]]:
    place = paths.absolute("The folder", folder)

    def taken(*others: str) -> tuple[ExportOptions, Keywords]:
        given = checks.known_keys("keyword", keywords, [*options.OF_EXPORT, *others])
        return options.checked(given), {key: given[key] for key in others if key in given}

    if isinstance(source, Material):
        chosen, rest = taken("resolution")
        size = fields.OF_MATERIAL["resolution"].accepted(rest.get("resolution"))
        return _export_material(source, size, place, chosen, interactive)
    if isinstance(source, Maps):
        return job.of_tile(source, place, taken()[0], interactive)
    if isinstance(source, str | Recipe):
        chosen, rest = taken(*tile_settings.KEYWORDS)
        return job.of_tile(tile_for(source, rest), place, chosen, interactive)
    raise checks.refusal("What to export", "a material, maps or a recipe", source)


def _export_material(
    material: Material,
    resolution: tuple[int, int] | None,
    folder: Path,
    chosen: ExportOptions,
    interactive: bool,
) -> Steps[dict[str, Path]]:
    """Its files must fit the meshes as they now are, and a model shows the other materials too."""
    beside: Iterable[Object] = ()
    if chosen.model:
        beside = current.scene().objects if chosen.others else slots.holding(material)
    others = (slot.material for obj in beside for slot in obj.material_slots)
    for each in dict.fromkeys([material, *filter(record.is_stored_on, others)]):
        if not each.library:
            yield from (0.0 for _ in catch_up(each, interactive))
    return (yield from job.of_material(material, resolution, folder, chosen, interactive))


def match(path: object, recipe: object, size: object) -> Steps[dict[str, Any]]:
    place, width = paths.absolute("The photo", path), checks.number("size", size, 0.01, 100)
    found = yield from search.match(
        place, None if recipe is None else catalogue.find(recipe), width
    )
    named = recipe if isinstance(recipe, Recipe) else found.recipe.id
    return {"recipe": named, "preset": found.preset, "params": search.changes(found)}


def asked_of(material: Material, follow: bool = True, keyframes: bool = True) -> Settings:
    """By its sliders, and by the latest GLSL that it follows."""
    baked = record.read(material).settings
    moved = sliders.read(material, baked, keyframes)
    return moved.with_edition(sources.latest(material, baked.recipe)) if follow else moved


def _chosen_anew(material: Material, before: Settings, asked: Settings) -> Settings:
    """What was chosen by looking at the meshes is chosen again, and what the user chose stays."""
    objects = [
        obj
        for obj in current.scene().objects
        if any(slot.material == material for slot in obj.material_slots)
    ]
    asked = automatic.mapped(asked, objects)
    is_same_pattern = before.recipe.laid and (asked.recipe.id, asked.mapping_edition) == (
        before.recipe.id,
        before.mapping_edition,
    )
    if is_same_pattern or lining_up.is_placed_by_hand(before, objects):
        return asked
    return lining_up.lined_up(asked, objects, asked.placed)


def _rebake(bake: Bake, moved: Settings, interactive: bool) -> Steps[Material]:
    material = yield from bake.steps(interactive)
    if bake.settings.recipe.source != moved.recipe.source:
        sources.follow(material, None)
    trust.grant(material, bake.settings)
    return material
