"""The Library panel: the thumbnail browser, and the buttons that make something of its choice."""

from typing import Any

import bpy

from ..live import sources, status
from ..operators.base import active_material
from ..recipe import catalogue
from . import state, widgets


def draw(layout: Any, context: Any) -> None:
    values = state.of(context)
    row = layout.split(factor=0.6, align=True)
    row.prop(values, "search", text="", icon="VIEWZOOM")
    row.prop(values, "category", text="")
    if not values.recipe:
        layout.label(text="No recipe matches", icon="INFO")
        return
    pickers = layout.split(factor=0.5)
    for name in ("recipe", "preset"):
        column = pickers.column(align=True)
        column.template_icon_view(values, name, show_labels=True, scale=5, scale_popup=4.5)
        column.prop(values, name, text="", icon="BLANK1")
    row = layout.row(align=True)
    row.scale_y = 1.4
    if context.space_data.type == "IMAGE_EDITOR":
        _button(row, "make_image", values, icon="IMAGE_DATA")
        return
    if status.work.is_modal:
        widgets.progress(row)
    else:
        apply = _button(row, "apply", values, text="Apply", icon="MATERIAL")
        for key, value in state.keywords(context).items():
            setattr(apply, key, value or 0)
        if active_material(context):
            _button(row, "update", values, text="Replace")
        row.menu("GRAINSTONE_MT_more", text="", icon="DOWNARROW_HLT")
    if body := widgets.section(layout, "Options for Apply"):
        column = widgets.form(body)
        for name in ("mapping", "resolution", *["texel"] * (values.resolution == "0")):
            column.prop(values, name)


def draw_menu(layout: Any, context: Any) -> None:
    values = state.of(context)
    layout.operator_context = "INVOKE_DEFAULT"
    layout.operator("grainstone.use_text", text="New GLSL Recipe", icon="FILE_NEW")
    layout.operator("grainstone.use_file", text="Apply GLSL File...", icon="FILE_FOLDER")
    for text in bpy.data.texts:
        if not text.name.lower().endswith(".py"):
            layout.operator(
                "grainstone.use_text", text=f"Apply {text.name}", icon="TEXT"
            ).text = text.name
    layout.separator()
    _button(layout, "make_image", values, text="Make Image...", icon="IMAGE_DATA")
    _button(layout, "export", values, text="Export Tile...", icon="EXPORT")
    if values.preset not in catalogue.find(values.recipe).presets:
        _button(layout, "remove_preset", values, icon="TRASH")


def draw_for_text(layout: Any, context: Any) -> None:
    if not (text := context.space_data.text):
        layout.operator("grainstone.use_text", text="New GLSL Recipe", icon="FILE_NEW")
        return
    layout.operator("grainstone.use_text", text="Apply", icon="MATERIAL").text = text.name
    for material in status.watched():
        if sources.followed(material) == text and (error := status.of(material).error):
            widgets.notice(layout, context, error, "ERROR")


def _button(layout: Any, operator: str, values: Any, **looks: str) -> Any:
    button = layout.operator(f"grainstone.{operator}", **looks)
    button.recipe, button.preset = values.recipe, values.preset
    return button
