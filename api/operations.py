"""The public functions' work as steps, for the ways in that show progress and can be cancelled."""

from collections.abc import Mapping
from pathlib import Path

from bpy.types import Material, Text

from ..bake.maps import Maps
from ..bake.material_bake import Bake
from ..blender import paths, slots
from ..blender.slots import Targets
from ..core import checks
from ..core.tasks import Steps
from ..exporting import job, options
from ..exporting.options import ExportOptions
from ..materials import sliders, sources, trust
from ..recipe.model import Recipe
from ..settings import fields
from ..settings import tile as tile_settings
from ..settings.material import Settings
from ..settings.tile import TileSettings
from ..store import editions, presets, record

Keywords = Mapping[str, object]  # as a user gave them, yet to be checked


def settings_for(recipe: object, keywords: Keywords) -> Settings:
    return Settings.of(recipe).changed(keywords, presets.find)


def tile_for(recipe: object, keywords: Keywords) -> TileSettings:
    return TileSettings.of(recipe, keywords, presets.find)


def apply(
    targets: Targets,
    settings: Settings,
    source: Text | str | None = None,
    interactive: bool = False,
) -> Steps[Material]:
    """`source` is the Text block or file for the material to follow."""
    material = yield from Bake(targets, settings).steps(interactive)
    sources.follow(material, source)
    trust.grant(material, settings.recipe)
    return material


def update(
    material: Material,
    changes: Keywords,
    *,
    recut: bool = False,
    joining: Targets | None = None,
    interactive: bool = False,
) -> Steps[Material]:
    moved = _as_asked(material, follow="recipe" not in changes)
    targets = slots.merged(slots.holding(material), joining or {})
    bake = Bake(targets, moved.changed(changes, presets.find), material, recut)
    return (yield from _rebake(bake, moved, interactive))


def upgrade(material: Material, interactive: bool = False) -> Steps[Material]:
    moved = _as_asked(material)
    if (newest := editions.newest(moved.recipe)) != moved.recipe:
        chosen, targets = moved.with_edition(newest), slots.holding(material)
        yield from _rebake(Bake(targets, chosen, material), moved, interactive)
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
        return job.of_material(source, size, place, chosen, interactive)
    if isinstance(source, Maps):
        return job.of_tile(source, place, taken()[0], interactive)
    if isinstance(source, str | Recipe):
        chosen, rest = taken(*tile_settings.KEYWORDS)
        return job.of_tile(tile_for(source, rest), place, chosen, interactive)
    raise checks.refusal("What to export", "a material, maps or a recipe", source)


def _as_asked(material: Material, follow: bool = True) -> Settings:
    """By its sliders, and by the latest GLSL that it follows."""
    baked = record.read(material).settings
    moved = sliders.read(material, baked)
    return moved.with_edition(sources.latest(material, baked.recipe)) if follow else moved


def _rebake(bake: Bake, moved: Settings, interactive: bool) -> Steps[Material]:
    material = yield from bake.steps(interactive)
    if bake.settings.recipe.source != moved.recipe.source:
        sources.follow(material, None)
    trust.grant(material, bake.settings.recipe)
    return material
