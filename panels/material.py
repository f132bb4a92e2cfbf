"""The Material panel: the active material's state, its sliders, and what can be made of it."""

from typing import Any

from bpy.types import Context, Material, UILayout

from ..core.errors import GrainstoneError
from ..core.labels import title
from ..mappings import registry
from ..materials import controls, sliders, sources, trust
from ..materials.controls import Control
from ..session import seed_strip, selection, status, window_state
from ..settings import fields
from ..settings.kinds import Color, Override
from ..settings.material import Settings
from ..store import editions, record, shelves
from ..store.record import Record
from . import layers, old_frames, parameters, widgets


def draw(layout: UILayout, context: Context, material: Material) -> None:
    own = status.of(material)
    try:
        baked = record.read(material)
    except GrainstoneError as error:
        widgets.notice(layout, context, str(error), "ERROR")
        return
    if material.library:
        widgets.notice(
            layout, context, "It is linked from a library. Make it local to edit it.", "LINKED"
        )
        return
    _draw_heading(layout, context, material, baked)
    try:
        settings = sliders.read(material, baked.settings)
    except GrainstoneError:
        settings = baked.settings  # the watcher tells which slider is at fault
    _draw_notices(layout, context, material, baked, own)
    if not sliders.exist(material, baked.settings):
        return  # the watcher is about to make them
    row = widgets.form(layout).row(align=True)
    _draw_settings(row, material, settings, "")
    row.operator("grainstone.new_seed", text="", icon="FILE_REFRESH")
    if body := widgets.section(layout, "Seeds"):
        _draw_seeds(body, material, settings)
    parameters.draw(layout, material, settings, _own_controls(settings))
    if body := widgets.section(layout, "Layers", closed=False):
        layers.draw(body, material, settings)
        _draw_settings(widgets.form(body), material, settings, "Layers")
    for name in dict.fromkeys(each.section for each in fields.OF_MATERIAL.values() if each.section):
        if name == "Layers":
            continue
        if body := widgets.section(layout, name, closed=name != "Overall"):
            _draw_settings(column := widgets.form(body), material, settings, name)
            if name in _BUTTONS:
                _BUTTONS[name](column, context, settings)
    if body := widgets.section(layout, "Output"):
        _draw_output(body, context, material, baked)


def draw_presets(layout: UILayout, material: Material) -> None:
    recipe = record.read(material).settings.recipe
    for name, entry in shelves.entries(recipe).items():
        widgets.button(layout, "use_preset", entry.label, preset=name)
    for face, use in recipe.uses.items():
        if use.applies(sliders.wanted(material).params):
            layout.separator()
            for name in use.recipe.presets:
                label = f"{title(face)}: {title(name)}"
                widgets.button(layout, "use_preset", label, face=face, preset=name)
    layout.separator()
    layout.operator_context = "INVOKE_DEFAULT"
    layout.operator("grainstone.save_preset", text="Save Preset...", icon="ADD")
    layout.operator("grainstone.copy_settings", icon="COPYDOWN")
    layout.operator("grainstone.paste_settings", icon="PASTEDOWN")


def _draw_heading(layout: UILayout, context: Context, material: Material, baked: Record) -> None:
    layout.prop(material, "name", text="", icon="MATERIAL")
    row = layout.row(align=True)
    row.menu("GRAINSTONE_MT_presets")
    row.prop(window_state.of(context), "live_view", toggle=True)
    row.operator("grainstone.edit_glsl", text="GLSL")
    row = layout.row(align=True)
    is_paused = selection.is_paused(material)
    row.operator("grainstone.pause", icon="PAUSE" if is_paused else "PLAY", depress=not is_paused)
    row.operator("grainstone.update_all")
    # One row either way, so that no slider moves away from under the mouse.
    row = layout.row(align=True)
    if status.work.is_in_background:
        widgets.progress(row)
        row.operator("grainstone.cancel", text="", icon="X")
    else:
        row.label(text=baked.result.summary, translate=False)


def _draw_notices(
    layout: UILayout, context: Context, material: Material, baked: Record, own: status.Status
) -> None:
    def offer(text: str, icon: str, button: str) -> None:
        widgets.notice(layout, context, text, icon).operator("grainstone.update", text=button)

    if not trust.allows(material, baked.settings):
        offer("Its GLSL came with the file, and has not been run.", "LOCKED", "Run GLSL")
    elif own.error:
        offer(own.error, "ERROR", "Try Again")
    elif own.is_painted:
        offer("Its images have been painted on, so the sliders wait.", "BRUSH_DATA", "Update...")
    elif own.is_outdated and (selection.is_paused(material) or baked.settings.frames):
        offer("Its objects have changed since the bake.", "INFO", "Update")
    elif baked.settings.frames and own.is_waiting:
        offer("The frames do not have these changes yet.", "INFO", "Bake Frames Again")
    is_old = any(editions.newest(recipe) != recipe for recipe in baked.settings.recipes)
    if is_old or baked.settings.has_old_mapping:
        text = (
            "Its recipe or its mapping has a newer edition. It keeps its look until you upgrade it."
        )
        widgets.notice(layout, context, text, "INFO").operator("grainstone.upgrade")


def _draw_seeds(layout: UILayout, material: Material, settings: Settings) -> None:
    grid = layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True)
    for seed, icon in seed_strip.icons(material).items():
        column = grid.column(align=True)
        column.template_icon(icon, scale=5.5)
        is_chosen = seed == settings.seed
        button: Any = column.operator("grainstone.new_seed", text=str(seed), depress=is_chosen)
        button.seed = seed
    row = layout.row(align=True)
    widgets.button(row, "more_seeds", "Earlier", "TRIA_LEFT", pages=-1)
    widgets.button(row, "more_seeds", "More", "TRIA_RIGHT", pages=1)


def _own_controls(settings: Settings) -> list[Control]:
    return [control for control in controls.of(settings) if control.layer is None]


def _draw_settings(column: UILayout, material: Material, settings: Settings, section: str) -> None:
    found = {c.name: c for c in _own_controls(settings) if not c.is_parameter}
    for name, setting in fields.OF_MATERIAL.items():
        is_shown = setting.shown_if(settings) and registry.is_in_effect(name, settings)
        if setting.section != section or not is_shown:
            continue
        row = parameters.slider(column, material, found[name]) if name in found else column.row()
        if isinstance(setting, Color | Override):
            words = ("", "X") if name in found else (f"Set {setting.label}", "NONE")
            widgets.button(row, "overall", *words, setting=name)


def _draw_placement(column: UILayout, context: Context, settings: Settings) -> None:
    row = column.row(align=True)
    row.operator("grainstone.from_cursor", icon="CURSOR")
    row.prop(window_state.of(context), "show_gizmo", text="", icon="GIZMO")
    if settings.recipe.lies_flat:
        column.column(align=True).operator_enum("grainstone.lay_out", "on")
    if not registry.of(settings).keeps_places:
        return
    if settings.recipe.lies_flat or settings.follows_parts:
        column.operator_menu_enum("grainstone.set_direction", "along")
    row = column.row(align=True)
    row.operator("grainstone.recut")
    row.operator("grainstone.join")


def _draw_animation(column: UILayout, context: Context, settings: Settings) -> None:
    row = column.row(align=True)
    row.operator("grainstone.bake_frames")
    if settings.is_animated:
        widgets.button(row, "bake_frames", "Bake Loop", loop=True)
    if settings.frames:
        row = column.row()
        row.label(text="Frames {} to {}".format(*settings.frames), icon="RENDERLAYERS")
        widgets.button(row, "bake_frames", "Make Still", still=True)
    old_frames.draw(column)


def _draw_output(layout: UILayout, context: Context, material: Material, baked: Record) -> None:
    layout.operator("grainstone.export", text="Export...", icon="EXPORT")
    layout.operator("grainstone.make_image", text="Make Image...", icon="IMAGE_DATA")
    if not registry.of_bake(baked.result).is_plain:
        text = f"File > Export carries the {baked.result.mapping} mapping only to glTF."
        widgets.notice(layout, context, text, "INFO").operator("grainstone.bake")
    if source := sources.followed(material):
        layout.label(text=f"Follows {source.name}", icon="TEXT", translate=False)


_BUTTONS = {"Placement": _draw_placement, "Animation": _draw_animation}
