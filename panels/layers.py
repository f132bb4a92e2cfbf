"""The list of a material's layers, with the topmost first."""

from collections.abc import Sequence
from typing import Any

from bpy.types import Context, Material, UILayout

from ..core.labels import title
from ..materials import controls
from ..materials.controls import Control
from ..recipe import catalogue
from ..recipe.layering import MOST_MASKS
from ..session import browser, window_state
from ..settings import layers
from ..settings.layer_fields import OF_LAYER, OF_LOOK, REACHES, Mask
from ..settings.layers import Layer
from ..settings.material import Settings
from ..store import shelves
from . import parameters, widgets


def draw(layout: UILayout, material: Material, settings: Settings) -> None:
    layout.menu("GRAINSTONE_MT_add_layer", icon="ADD")
    every = controls.of(settings)
    for index, layer in reversed(list(enumerate(settings.layers))):
        own = [control for control in every if control.layer == layer.id]
        named = {c.name: c for c in own if not c.is_parameter and c.mask is None}
        box = layout.box()
        heading, body = box.panel(f"grainstone_layer_{layer.id}", default_closed=True)
        row = heading.row(align=True)
        eye: Any = "HIDE_ON" if layer.hidden else "HIDE_OFF"
        row.prop(material, f'["{named["hidden"].key}"]', text="", icon=eye, emboss=False)
        row.prop(material, f'["{named["amount"].key}"]', text=layer.name, translate=False)
        for action, icon, is_possible in (
            ("up", "TRIA_UP", index < len(settings.layers) - 1),
            ("down", "TRIA_DOWN", index > 0),
            ("remove", "X", True),
        ):
            (cell := row.row(align=True)).enabled = is_possible
            widgets.button(cell, "edit_layer", "", icon, action=action, layer=layer.id)
        if body:
            _draw_layer(body, material, layer, own, named)


def draw_menu(layout: UILayout, context: Context) -> None:
    layout.operator_context = "INVOKE_DEFAULT"
    for name in layers.effects():
        widgets.button(layout, "add_layer", title(name), effect=name)
    layout.separator()
    if not browser.why_empty((chosen := window_state.of(context)).search):
        recipe = catalogue.find(chosen.recipe)
        label = f"{recipe.label}: {shelves.entries(recipe)[chosen.preset].label}"
        keys = {"recipe": chosen.recipe, "preset": chosen.preset}
        widgets.button(layout, "add_layer", label, "MATERIAL", **keys)
    widgets.button(layout, "add_decal", "Decal...", "IMAGE_DATA")


def _draw_layer(
    layout: UILayout,
    material: Material,
    layer: Layer,
    own: Sequence[Control],
    named: dict[str, Control],
) -> None:
    for index, mask in enumerate(layer.masks):
        found = {control.name: control for control in own if control.mask == index}
        column = widgets.form(layout, keyframes=True)
        for name in _shown(mask, index):
            row = parameters.slider(column, material, found[name])
            where: dict[str, Any] = {"layer": layer.id, "mask": index}
            if name == "mask" and len(layer.masks) > 1:
                widgets.button(row, "edit_layer", "", "X", action="remove_mask", **where)
            if name == "image":
                widgets.button(column, "paint_mask", icon="BRUSH_DATA", **where)
        layout.separator(factor=0.5)
    if len(layer.masks) < MOST_MASKS:
        widgets.button(layout, "edit_layer", "Add Mask", "ADD", action="add_mask", layer=layer.id)
    if body := widgets.section(layout, "Blending", owner=layer.id):
        column = widgets.form(body, keyframes=True)
        for name in (name for name, each in OF_LAYER.items() if each.section):
            parameters.slider(column, material, named[name])
    if body := widgets.section(layout, layer.recipe.label, owner=layer.id):
        column = widgets.form(body, keyframes=True)
        for name in (name for name in OF_LOOK if name in named):
            parameters.slider(column, material, named[name])
        parameters.draw(body, material, layer.look, own)


def _shown(mask: Mask, index: int) -> list[str]:
    applies = {
        "combine": index > 0,
        "mask": True,
        "reach": mask.mask in REACHES,
        "attribute": mask.mask == "attribute",
        "image": mask.mask == "image",
        "uv_map": mask.mask == "image",
        "amount": index > 0 or mask.amount < 1,
        "invert": mask.mask != "everywhere" or mask.invert,
    }
    return [name for name, is_shown in applies.items() if is_shown]
