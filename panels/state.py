"""The browser's values. They live on the window manager, so no file stores them."""

import sys
from collections.abc import Callable
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty

from .. import later, options

ATTRIBUTE = "grainstone"


def of(context: Any) -> Any:
    return getattr(context.window_manager, ATTRIBUTE)


def keywords(context: Any) -> dict[str, Any]:
    """For a new material."""
    values = of(context)
    size = {
        "texel": later.units.tidy(values.texel / 1000),
        "resolution": int(values.resolution) or None,
    }
    return {"mapping": values.mapping, **size}


def _kept(callback: Callable[..., Any]) -> Any:
    # Blender 4.2 never releases a callback, whose globals then keep bpy alive until its wheel
    # crashes at exit. Python empties the globals of a module that is still referred to.
    vars(callback)["module"] = sys.modules[__name__]
    return callback


def _picker(kind: str, **labels: Any) -> Any:
    return EnumProperty(
        items=_kept(lambda values, context: later.browser.items(kind, values)),
        get=_kept(lambda values: later.browser.chosen_number(kind, values)),
        set=_kept(lambda values, number: later.browser.choose(kind, values, number)),
        **labels,
    )


def _show_live_view(values: Any, context: Any) -> None:
    space = context.space_data
    if values.live_view and space and space.type == "VIEW_3D":
        space.shading.type = "SOLID"
    later.status.redraw(viewports=True)


class GRAINSTONE_PG_state(bpy.types.PropertyGroup):
    search: StringProperty(
        name="Search", description="Find a recipe or a preset", options={"TEXTEDIT_UPDATE"}
    )
    category: _picker("category", name="Category")
    recipe: _picker("recipe", name="Recipe")
    preset: _picker("preset", name="Preset")
    mapping: EnumProperty(name="Mapping", items=options.CHOICES["mapping"])
    resolution: EnumProperty(name="Resolution", items=options.resolutions())
    texel: FloatProperty(
        name=options.LABELS["texel"][0],
        description=options.LABELS["texel"][1],
        default=1,
        **options.TEXEL,
    )
    live_view: BoolProperty(
        name="Live View",
        description="In Solid shading, draw recipes on their meshes pixel by pixel, with no baking",
        update=_kept(_show_live_view),
    )
