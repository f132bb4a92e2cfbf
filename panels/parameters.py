"""Draws a recipe's parameters, for a material or for one of its layers."""

from collections.abc import Iterable

from bpy.types import Material, UILayout

from ..core.labels import title
from ..materials.controls import Control
from ..settings.material import Settings
from . import widgets


def draw(
    layout: UILayout, material: Material, settings: Settings, controls: Iterable[Control]
) -> None:
    """The main ones come first. A recipe that names none has its first groups open."""
    recipe = settings.recipe
    found = {control.name: control for control in controls if control.is_parameter}
    columns: dict[str, UILayout | None] = {"": widgets.form(layout, keyframes=True)}
    for name in dict.fromkeys([*recipe.main, *found]):
        parameter, control = recipe.parameters[name], found[name]
        if not parameter.matters(settings.params):
            continue
        group, label = parameter.group or ("More" if recipe.main else ""), control.label
        if name in recipe.main:
            group, label = "", title(name)  # a label may lean on its group's heading
        if group not in columns:
            is_closed = len(columns) > 2 or bool(recipe.main)
            body = widgets.section(layout, group, closed=is_closed, owner=control.layer)
            columns[group] = widgets.form(body, keyframes=True) if body else None
        if column := columns[group]:
            slider(column, material, control, label)


def slider(layout: UILayout, material: Material, control: Control, label: str = "") -> UILayout:
    """Returns its row, for buttons."""
    row = layout.row(align=True)
    row.use_property_decorate = layout.use_property_decorate and control.takes_keyframes
    row.prop(material, f'["{control.key}"]', text=label or control.label, translate=False)
    if control.slider.interface.get("id_type") == "IMAGE":
        widgets.button(row, "open_image", "", "FILEBROWSER", key=control.key)
    return row
