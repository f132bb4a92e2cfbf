"""A Blender property for each of a recipe's parameters."""

import math
from typing import Any

from bpy import props
from mathutils import Color

from ..recipe.parameters import Parameter, Value, title


def for_parameter(parameter: Parameter, default: Value) -> Any:
    shared: dict[str, Any] = {
        "name": parameter.label,
        "description": parameter.description,
        "default": shown(parameter, default),
        "options": set(),
    }
    limits: dict[str, Any] = {
        key: getattr(parameter, key) for key in ("min", "max", "soft_min", "soft_max")
    }
    match parameter.type:
        case "bool":
            return props.BoolProperty(**shared)
        case "choice":
            items = [(choice, title(choice), "") for choice in parameter.choices]
            return props.EnumProperty(items=items, **shared)
        case "color":
            return props.FloatVectorProperty(subtype="COLOR", min=0, max=1, **shared)
        case "int":
            limits = {key: int(limit) for key, limit in limits.items()}
            return props.IntProperty(**limits, **shared)
        case "angle":
            limits = {key: math.radians(limit) for key, limit in limits.items()}
            return props.FloatProperty(subtype="ANGLE", step=100, **limits, **shared)
        case "length":
            step = max(parameter.soft_max - parameter.soft_min, 0.01)
            return props.FloatProperty(
                subtype="DISTANCE", precision=4, step=min(step, 10), **limits, **shared
            )
        case _:
            is_factor = (parameter.soft_min, parameter.soft_max) == (0, 1)
            return props.FloatProperty(
                subtype="FACTOR" if is_factor else "NONE", **limits, **shared
            )


def shown(parameter: Parameter, value: Any) -> Any:
    """A parameter's value as its property holds it."""
    if parameter.type == "color":
        return Color(value).from_rec709_linear_to_scene_linear()[:]
    return math.radians(value) if parameter.type == "angle" else value


def meant(parameter: Parameter, held: Any) -> Value:
    """The reverse of `shown`."""
    if parameter.type == "color":
        linear = Color(held).from_scene_linear_to_rec709_linear()[:]
        return tuple(min(max(channel, 0.0), 1.0) for channel in linear)
    return math.degrees(held) if parameter.type == "angle" else held
