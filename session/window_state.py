"""The browser's values. They live on the window manager, so no file stores them."""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, StringProperty
from bpy.types import Context, WindowManager

from ..core import floats
from ..core.caches import cached
from ..settings import fields
from . import status

_ATTRIBUTE = "grainstone"

_Callback = TypeVar("_Callback", bound=Callable[..., object])


def add(undo: ExitStack) -> None:
    setattr(WindowManager, _ATTRIBUTE, bpy.props.PointerProperty(type=GRAINSTONE_PG_state))
    undo.callback(delattr, WindowManager, _ATTRIBUTE)


def of(context: Context) -> "GRAINSTONE_PG_state":
    return getattr(context.window_manager, _ATTRIBUTE)


def keywords(context: Context) -> dict[str, object]:
    """For a new material."""
    values = of(context)
    size = {
        "texel": floats.tidy(values.texel / 1000),
        "resolution": int(values.resolution) or None,
    }
    return size | {n: getattr(values, n) for n in ("mapping", "all_slots", "keep_normal_map")}


def _kept(callback: _Callback) -> _Callback:
    # Blender 4.2 never releases a callback, whose globals then keep bpy alive until its wheel
    # crashes at exit. Python empties the globals of a module that is still referred to.
    vars(callback)["module"] = sys.modules[__name__]
    return callback


def _picker(kind: str) -> object:
    def items(values: "GRAINSTONE_PG_state", context: Context | None) -> Any:
        from . import browser

        return browser.items(kind, values.search)

    def chosen(values: "GRAINSTONE_PG_state") -> int:
        from . import browser

        return browser.chosen_number(kind, values.search)

    def choose(values: "GRAINSTONE_PG_state", number: int) -> None:
        from . import browser

        browser.choose(kind, values.search, number)

    return EnumProperty(name=kind.title(), items=_kept(items), get=_kept(chosen), set=_kept(choose))


@cached()  # Blender needs the items' strings kept alive
def _mapping_items() -> list[tuple[str, str, str]]:
    from .. import api  # noqa: F401, as it finds the mappings

    return [option.item for option in fields.MAPPINGS]


def _like_its_slider(name: str) -> dict[str, Any]:
    setting = fields.OF_MATERIAL[name]
    slider = setting.slider(1.0, setting.default)
    assert slider
    return {"name": setting.label, "description": setting.description, **slider.interface}


def _show_live_view(values: "GRAINSTONE_PG_state", context: Context) -> None:
    space = context.space_data
    if values.live_view and isinstance(space, bpy.types.SpaceView3D):
        space.shading.type = "SOLID"
    status.redraw(viewports=True)


class GRAINSTONE_PG_state(bpy.types.PropertyGroup):
    search: StringProperty(
        name="Search", description="Find a recipe or a preset", options={"TEXTEDIT_UPDATE"}
    )
    category: _picker("category")
    recipe: _picker("recipe")
    preset: _picker("preset")
    mapping: EnumProperty(
        **_like_its_slider("mapping") | {"items": _kept(lambda values, context: _mapping_items())}
    )
    resolution: EnumProperty(**_like_its_slider("resolution"))
    texel: FloatProperty(**_like_its_slider("texel"))
    all_slots: BoolProperty(
        name="All Slots", description="Fill every material slot, and not just the active one"
    )
    keep_normal_map: BoolProperty(
        name="Keep Normal Map",
        description="Keep the normal map of the material that is replaced, under the new relief",
    )
    show_gizmo: BoolProperty(
        name="Gizmo",
        description="Show handles in the viewport that move and turn the active material's pattern",
        update=_kept(lambda values, context: status.redraw(viewports=True)),
    )
    live_view: BoolProperty(
        name="Live View",
        description="In Solid shading, draw recipes on their meshes pixel by pixel, with no baking",
        update=_kept(_show_live_view),
    )
