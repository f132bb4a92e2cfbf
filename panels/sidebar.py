"""The Grainstone tab of the 3D View's sidebar."""

from typing import Any

import bpy

from .. import api
from ..errors import GrainstoneError
from ..operators.baking_operator import summary
from ..operators.update import active_material
from . import state


class _Sidebar(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Grainstone"

    def split_layout(self) -> Any:
        layout: Any = self.layout
        layout.use_property_split = True
        layout.use_property_decorate = False
        return layout


class GRAINSTONE_PT_material(_Sidebar):
    bl_label = "Material"

    def draw(self, context: Any) -> None:
        layout, values = self.split_layout(), state.of(context)
        column = layout.column()
        column.prop(values, "recipe")
        if state.recipe_of(values).presets:
            column.prop(state.group_of(values), "preset")
        column.prop(values, "seed")
        column = layout.column()
        column.prop(values, "mapping")
        column.prop(values, "resolution")
        if values.resolution == "0":
            column.prop(values, "texel")

        row = layout.row()
        row.scale_y = 1.4
        state.fill_operator(row.operator("grainstone.apply", text="Apply", icon="MATERIAL"), values)
        if material := active_material(context):
            self._draw_active(layout.box(), material, values)

    def _draw_active(self, box: Any, material: bpy.types.Material, values: Any) -> None:
        column = box.column(align=True)
        column.label(text=material.name, icon="MATERIAL_DATA", translate=False)
        try:
            column.label(text=summary(api.describe(material).result))
        except GrainstoneError:
            column.label(text="Its settings cannot be read", icon="ERROR")
        row = box.row(align=True)
        state.fill_operator(row.operator("grainstone.update", text="Update"), values)
        row.operator("grainstone.load_settings")


class GRAINSTONE_PT_placement(_Sidebar):
    bl_label = "Placement"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        column = self.split_layout().column()
        for name in ("location", "rotation", "scale"):
            column.prop(state.of(context), name)


class GRAINSTONE_PT_parameters(_Sidebar):
    bl_label = "Parameters"

    def draw(self, context: Any) -> None:
        layout, values = self.split_layout(), state.of(context)
        recipe, group = state.recipe_of(values), state.group_of(values)
        chosen = state.choices_of(values)
        columns = {"": layout.column()}
        for name, parameter in recipe.parameters.items():
            if not parameter.matters(chosen):
                continue
            if parameter.group not in columns:
                heading, body = layout.panel(f"grainstone_{parameter.group}")
                heading.label(text=parameter.group)
                columns[parameter.group] = body and body.column()
            if column := columns[parameter.group]:
                column.prop(group, state.property_name(name))


PANELS = (GRAINSTONE_PT_material, GRAINSTONE_PT_placement, GRAINSTONE_PT_parameters)
