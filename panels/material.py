"""The Material panel: the active material's state, its sliders, and what can be made of it."""

from collections.abc import Callable
from typing import Any

from .. import trust
from ..errors import GrainstoneError
from ..live import sources, status, watcher
from ..materials import controls, record, sliders
from ..materials.record import Record
from ..recipe.parameters import title
from ..settings import Settings
from . import browser, state, widgets

# Draws the sliders of the named settings.
Show = Callable[..., None]


def draw(layout: Any, context: Any, material: Any) -> None:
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
    known = {c.name: c for c in controls.of(baked.settings) if not c.is_parameter}

    def show(where: Any, *names: str) -> None:
        for name in names:
            where.prop(material, f'["{known[name].key}"]', text=known[name].label)

    row = widgets.form(layout).row(align=True)
    show(row, "seed")
    row.operator("grainstone.new_seed", text="", icon="FILE_REFRESH")
    _draw_parameters(layout, material, settings)
    for name, draw_section in _SECTIONS.items():
        if body := widgets.section(layout, name):
            draw_section(widgets.form(body), settings, show)
    if body := widgets.section(layout, "Output"):
        _draw_output(body, context, material, baked)


def draw_presets(layout: Any, material: Any) -> None:
    recipe = record.read(material).settings.recipe
    for name in browser.pictures(recipe):
        label = title(name) if name in recipe.presets else name
        layout.operator("grainstone.use_preset", text=label, translate=False).preset = name
    for face, use in recipe.uses.items():
        if use.applies(sliders.read(material, record.read(material).settings).params):
            layout.separator()
            for name in use.recipe.presets:
                button = layout.operator(
                    "grainstone.use_preset", text=f"{title(face)}: {title(name)}"
                )
                button.face, button.preset = face, name
    layout.separator()
    layout.operator_context = "INVOKE_DEFAULT"
    layout.operator("grainstone.save_preset", text="Save Preset...", icon="ADD")


def _draw_heading(layout: Any, context: Any, material: Any, baked: Record) -> None:
    layout.prop(material, "name", text="", icon="MATERIAL")
    row = layout.row(align=True)
    row.menu("GRAINSTONE_MT_presets")
    row.prop(state.of(context), "live_view", toggle=True)
    row.operator("grainstone.edit_glsl", text="GLSL")
    # One row either way, so that no slider moves away from under the mouse.
    row = layout.row(align=True)
    if watcher.is_baking():
        widgets.progress(row)
        row.operator("grainstone.cancel", text="", icon="X")
    else:
        row.label(text=baked.result.summary, translate=False)


def _draw_notices(
    layout: Any, context: Any, material: Any, baked: Record, own: status.Status
) -> None:
    def offer(text: str, icon: str, button: str) -> None:
        widgets.notice(layout, context, text, icon).operator("grainstone.update", text=button)

    if not trust.allows(material, baked):
        offer("Its GLSL came with the file, and has not been run.", "LOCKED", "Run GLSL")
    elif own.error:
        offer(own.error, "ERROR", "Try Again")
    elif own.is_painted:
        offer("Its images have been painted on, so the sliders wait.", "BRUSH_DATA", "Update...")
    elif own.is_outdated:
        offer("Its meshes have changed since the bake.", "INFO", "Update")
    elif baked.settings.frames and own.is_waiting:
        offer("The frames do not have these changes yet.", "INFO", "Bake Frames Again")


def _draw_parameters(layout: Any, material: Any, settings: Settings) -> None:
    columns = {"": widgets.form(layout, keyframes=True)}
    for control in (c for c in controls.of(settings) if c.is_parameter):
        parameter = settings.recipe.parameters[control.name]
        if not parameter.matters(settings.params):
            continue
        if parameter.group not in columns:
            body = widgets.section(layout, parameter.group, closed=len(columns) > 2)
            columns[parameter.group] = body and widgets.form(body, keyframes=True)
        if column := columns[parameter.group]:
            column.prop(material, f'["{control.key}"]', text=control.label, translate=False)


def _draw_mapping(column: Any, settings: Settings, show: Show) -> None:
    show(column, "mapping", "resolution", *["texel"] * (not settings.resolution))
    if settings.chosen_mapping == "triplanar":
        show(column, "space", *["sharpness"] * (not settings.recipe.laid), "hide_repeats")
    elif settings.chosen_mapping == "solid":
        show(column, "uvs", *["grain"] * (not settings.recipe.lies_flat), "unique")
    show(column, "displacement")


def _draw_placement(column: Any, settings: Settings, show: Show) -> None:
    show(column, "location", "rotation", "scale")
    column.operator("grainstone.from_cursor", icon="CURSOR")
    if settings.chosen_mapping == "solid":
        row = column.row(align=True)
        row.operator("grainstone.recut")
        row.operator("grainstone.join")


def _draw_animation(column: Any, settings: Settings, show: Show) -> None:
    if settings.recipe.animated:
        show(column, "time", "loop")
    row = column.row(align=True)
    row.operator("grainstone.bake_frames")
    if settings.recipe.animated:
        row.operator("grainstone.bake_frames", text="Bake Loop").loop = True
    if settings.frames:
        row = column.row()
        row.label(text="Frames {} to {}".format(*settings.frames), icon="RENDERLAYERS")
        row.operator("grainstone.bake_frames", text="Make Still").still = True


def _draw_output(layout: Any, context: Any, material: Any, baked: Record) -> None:
    layout.operator("grainstone.export", text="Export...", icon="EXPORT")
    layout.operator("grainstone.make_image", text="Make Image...", icon="IMAGE_DATA")
    if baked.result.mapping == "triplanar":
        text = "Blender's own glTF and FBX exporters cannot carry a triplanar material."
        widgets.notice(layout, context, text, "INFO").operator("grainstone.bake")
    if source := sources.followed(material):
        layout.label(text=f"Follows {source.name}", icon="TEXT", translate=False)


_SECTIONS = {"Mapping": _draw_mapping, "Placement": _draw_placement, "Animation": _draw_animation}
