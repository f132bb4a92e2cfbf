"""The Library panel: the thumbnail browser, and the buttons that make something of its choice."""

from typing import cast

import bpy
from bpy.types import Context, UILayout

from ..blender import dropped
from ..materials import sources
from ..recipe import catalogue
from ..session import browser, status, window_state
from ..session.selection import active_material
from ..store import presets
from . import widgets


def draw(layout: UILayout, context: Context) -> None:
    values = window_state.of(context)
    if not status.work.task and dropped.materials():
        text = "A material from the Asset Browser has not been baked."
        widgets.notice(layout, context, text, "INFO").operator("grainstone.bake_assets")
    row = layout.split(factor=0.6, align=True)
    row.prop(values, "search", text="", icon="VIEWZOOM")
    row.prop(values, "category", text="")
    if reason := browser.why_empty(values.search):
        widgets.notice(layout, context, reason, "INFO")
        return
    chosen = {"recipe": values.recipe, "preset": values.preset}
    pickers = layout.split(factor=0.5)
    for name in ("recipe", "preset"):
        column = pickers.column(align=True)
        column.template_icon_view(values, name, show_labels=True, scale=5, scale_popup=4.5)
        column.prop(values, name, text="", icon="BLANK1")
    row = layout.row(align=True)
    row.scale_y = 1.4
    if isinstance(context.space_data, bpy.types.SpaceImageEditor):
        widgets.button(row, "make_image", icon="IMAGE_DATA", **chosen)
        return
    if status.work.is_modal:
        widgets.progress(row)
    else:
        options = {key: value or 0 for key, value in window_state.keywords(context).items()}
        widgets.button(row, "apply", "Apply", "MATERIAL", **chosen, **options)
        if active_material(context):
            widgets.button(row, "update", "Replace", **chosen)
        row.menu("GRAINSTONE_MT_more", text="", icon="DOWNARROW_HLT")
    if body := widgets.section(layout, "Options for Apply"):
        column = widgets.form(body)
        sizes = ["resolution", *["texel"] * (values.resolution == "0")]
        for name in ("mapping", *sizes, "all_slots", "keep_normal_map"):
            column.prop(values, name)


def draw_menu(layout: UILayout, context: Context) -> None:
    values = window_state.of(context)
    layout.operator_context = "INVOKE_DEFAULT"
    recipe = catalogue.find(values.recipe)
    widgets.button(layout, "match", "Match Photo...", "EYEDROPPER")
    widgets.button(layout, "match", f"Match Photo with {recipe.label}...", recipe=recipe.id)
    layout.separator()
    layout.operator("grainstone.use_text", text="New GLSL Recipe", icon="FILE_NEW")
    layout.operator("grainstone.use_file", text="Apply GLSL File...", icon="FILE_FOLDER")
    for text in bpy.data.texts:
        if not text.name.lower().endswith(".py"):
            widgets.button(layout, "use_text", f"Apply {text.name}", "TEXT", text=text.name)
    layout.separator()
    chosen = {"recipe": values.recipe, "preset": values.preset}
    widgets.button(layout, "make_image", "Make Image...", "IMAGE_DATA", **chosen)
    widgets.button(layout, "export", "Export Tile...", "EXPORT", **chosen)
    if values.preset in presets.saved(recipe):
        widgets.button(layout, "remove_preset", icon="TRASH", **chosen)
    layout.separator()
    layout.operator("grainstone.doctor", icon="SYSTEM")


def draw_for_text(layout: UILayout, context: Context) -> None:
    if not (text := cast(bpy.types.SpaceTextEditor, context.space_data).text):
        layout.operator("grainstone.use_text", text="New GLSL Recipe", icon="FILE_NEW")
        return
    widgets.button(layout, "use_text", "Apply", "MATERIAL", text=text.name)
    for material in status.watched():
        if sources.followed(material) == text and (error := status.of(material).error):
            widgets.notice(layout, context, error, "ERROR")
