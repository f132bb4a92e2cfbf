"""The values in the sidebar. They live on the window manager, so no file stores them."""

import json
import sys
from collections.abc import Mapping
from typing import Any

import bpy
import numpy as np
from bpy import props

from .. import api
from ..errors import GrainstoneError
from ..recipe.model import Recipe
from ..recipe.parameters import Value, title
from ..settings import Settings
from . import sliders

ATTRIBUTE = "grainstone"

_MAPPINGS = [
    ("auto", "Automatic", "Solid for a block recipe, and UV Tile for a flat one"),
    ("solid", "Solid Block", "Cut the meshes from one block, so that veins run across corners"),
    ("triplanar", "Triplanar", ""),
    ("uv", "UV Tile", "Repeat a tile on the meshes' own UVs. Veins break at UV seams"),
]
_SIDES = (512, 1024, 2048, 4096, 8192, 16384)


def of(context: bpy.types.Context) -> Any:
    return getattr(context.window_manager, ATTRIBUTE)


def recipe_of(state: Any) -> Recipe:
    return api.recipes()[state.recipe]


def group_of(state: Any) -> Any:
    """The preset and the parameters of the chosen recipe."""
    return getattr(state, f"recipe_{state.recipe}")


def choices_of(state: Any) -> dict[str, Value]:
    names = (name for name, parameter in recipe_of(state).parameters.items() if parameter.choices)
    return {name: getattr(group_of(state), property_name(name)) for name in names}


def property_name(parameter: str) -> str:
    # The prefix keeps a parameter called "name" or "preset" apart from the group's own.
    return f"p_{parameter}"


def fill_operator(operator: Any, state: Any) -> None:
    recipe, group = recipe_of(state), group_of(state)
    operator.recipe = recipe.id
    operator.preset = group.preset if recipe.presets else ""
    operator.params = json.dumps(_changed_values(recipe, group, operator.preset or None))
    operator.seed = state.seed
    operator.mapping = state.mapping
    operator.resolution = int(state.resolution)
    operator.texel = state.texel / 1000
    operator.location = state.location[:]
    operator.rotation = state.rotation[:]
    operator.scale = state.scale


def show(state: Any, settings: Settings) -> None:
    recipe = settings.recipe
    if api.recipes().get(recipe.id) is not recipe:
        raise GrainstoneError(
            f"The panel shows only built-in recipes. Change '{recipe.id}' with grainstone.update."
        )
    state.recipe = recipe.id
    if recipe.presets:
        is_known = settings.preset in recipe.presets
        group_of(state).preset = settings.preset if is_known else next(iter(recipe.presets))
    _set_values(recipe, group_of(state), settings.params)
    state.seed = (settings.seed + 2**31) % 2**32 - 2**31  # the same seed, as a signed number
    state.mapping = settings.mapping
    wanted = max(settings.resolution or [0])
    state.resolution = str(wanted and min(_SIDES, key=lambda side: abs(side - wanted)))
    state.texel = settings.texel * 1000
    state.location, state.rotation = settings.location, settings.rotation
    state.scale = settings.scale


def property_groups() -> list[Any]:
    """A class for each recipe, and last the one that holds them all."""
    recipes = api.recipes().values()
    groups = {recipe.id: _recipe_group(recipe) for recipe in recipes}
    sizes = [("0", "From Texel Size", "As many pixels as the texel size needs, up to the cap")]
    sizes += [(str(side), f"{side} px", "") for side in _SIDES]
    properties = {
        "recipe": props.EnumProperty(name="Recipe", items=_recipe_items(), default="marble"),
        "seed": props.IntProperty(name="Seed", description="Each seed is another block or tile"),
        "mapping": props.EnumProperty(name="Mapping", items=_MAPPINGS),
        "resolution": props.EnumProperty(name="Resolution", items=sizes),
        "texel": props.FloatProperty(
            name="Texel (mm)",
            description="The size of one image pixel on the surface, in millimetres",
            default=1.0,
            min=0.01,
            max=1000.0,
            soft_min=0.25,
            soft_max=10.0,
        ),
        "location": props.FloatVectorProperty(
            name="Location", description="Where the block or the tile starts", subtype="TRANSLATION"
        ),
        "rotation": props.FloatVectorProperty(
            name="Rotation", description="Turns the block, or the tile about Z", subtype="EULER"
        ),
        "scale": props.FloatProperty(
            name="Scale", description="1 is true size", default=1.0, min=0.001, max=1000.0
        ),
        **{f"recipe_{key}": props.PointerProperty(type=group) for key, group in groups.items()},
    }
    return [*groups.values(), _group("GRAINSTONE_PG_state", properties)]


def _recipe_items() -> list[Any]:
    """A column for each category. An item with no id is a heading."""
    items: list[Any] = []
    recipes = api.recipes().values()
    for category in sorted({recipe.category for recipe in recipes}):
        items.append(("", category, ""))
        items += [(r.id, r.label, r.description) for r in recipes if r.category == category]
    return items


def _recipe_group(recipe: Recipe) -> Any:
    def choose_preset(group: Any, context: bpy.types.Context) -> None:
        _set_values(recipe, group, recipe.values(group.preset))

    # Blender 4.2 never releases a callback, whose globals then keep bpy alive until its wheel
    # crashes at exit. Python empties the globals of a module that is still referred to.
    vars(choose_preset)["module"] = sys.modules[__name__]

    first = recipe.values(next(iter(recipe.presets), None))
    properties = {
        property_name(name): sliders.for_parameter(parameter, first[name])
        for name, parameter in recipe.parameters.items()
    }
    properties["preset"] = props.EnumProperty(
        name="Preset",
        description="Sets every parameter",
        items=[(name, title(name), "") for name in recipe.presets],
        update=choose_preset,
    )
    return _group(f"GRAINSTONE_PG_{recipe.id}", properties)


def _group(name: str, properties: dict[str, Any]) -> Any:
    return type(name, (bpy.types.PropertyGroup,), {"__annotations__": properties})


def _set_values(recipe: Recipe, group: Any, values: Mapping[str, Value]) -> None:
    for name, parameter in recipe.parameters.items():
        setattr(group, property_name(name), sliders.shown(parameter, values[name]))


def _changed_values(recipe: Recipe, group: Any, preset: str | None) -> dict[str, Value]:
    """Those that the user moved away from the preset."""
    changed = {}
    for name, plain in recipe.values(preset).items():
        value = sliders.meant(recipe.parameters[name], getattr(group, property_name(name)))
        if value != plain if isinstance(plain, str) else not np.allclose(value, plain, 1e-5, 1e-7):
            changed[name] = value
    return changed
