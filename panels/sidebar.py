"""Where the panels and menus stand. What they draw is imported only when they are shown."""

from typing import Any

from bpy.types import Context, Menu, Panel

from ..session.selection import active_material


class _Sidebar:
    bl_space_type: Any = "VIEW_3D"
    bl_region_type: Any = "UI"
    bl_category = "Grainstone"


class _MaterialTab:
    bl_space_type: Any = "PROPERTIES"
    bl_region_type: Any = "WINDOW"
    bl_context = "material"


class _Library(Panel):
    bl_label = "Library"

    def draw(self, context: Context) -> None:
        from . import library

        assert self.layout
        library.draw(self.layout, context)


class _Material(Panel):
    bl_label = "Material"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return active_material(context) is not None

    def draw(self, context: Context) -> None:
        from . import material

        if self.layout and (active := active_material(context)):
            material.draw(self.layout, context, active)


class GRAINSTONE_PT_library(_Sidebar, _Library):
    bl_order = 0


class GRAINSTONE_PT_material(_Sidebar, _Material):
    bl_order = 1


class GRAINSTONE_PT_tab_material(_MaterialTab, _Material):
    bl_label = "Grainstone"


class GRAINSTONE_PT_tab_library(_MaterialTab, _Library):
    bl_label = "Grainstone Library"
    bl_options = {"DEFAULT_CLOSED"}


class GRAINSTONE_PT_image(_Sidebar, _Library):
    bl_space_type = "IMAGE_EDITOR"


class GRAINSTONE_PT_text(_Sidebar, Panel):
    bl_space_type = "TEXT_EDITOR"
    bl_label = "Grainstone"

    def draw(self, context: Context) -> None:
        from . import library

        assert self.layout
        library.draw_for_text(self.layout, context)


class GRAINSTONE_MT_more(Menu):
    bl_label = "More"
    bl_description = "Matching a photo, your own GLSL, bare images and export"

    def draw(self, context: Context) -> None:
        from . import library

        assert self.layout
        library.draw_menu(self.layout, context)


class GRAINSTONE_MT_presets(Menu):
    bl_label = "Presets"
    bl_description = (
        "Set the parameters to a preset's, save them as one, or copy them to another material"
    )

    def draw(self, context: Context) -> None:
        from . import material

        if self.layout and (active := active_material(context)):
            material.draw_presets(self.layout, active)


class GRAINSTONE_MT_add_layer(Menu):
    bl_label = "Add Layer"
    bl_description = "Put wear, dirt, growth, another recipe or a picture on the material"

    def draw(self, context: Context) -> None:
        from . import layers

        assert self.layout
        layers.draw_menu(self.layout, context)


CLASSES = (
    GRAINSTONE_PT_library,
    GRAINSTONE_PT_material,
    GRAINSTONE_PT_tab_material,
    GRAINSTONE_PT_tab_library,
    GRAINSTONE_PT_image,
    GRAINSTONE_PT_text,
    GRAINSTONE_MT_more,
    GRAINSTONE_MT_presets,
    GRAINSTONE_MT_add_layer,
)
