"""The Principled inputs that most recipes leave alone, such as Coat and Sheen.

They are the user's own until a recipe sets them, and go back to their defaults when it stops.
"""

from collections.abc import Collection
from contextlib import ExitStack

import numpy as np
from bpy.types import Material

from ..blender.properties import change
from ..core.channels import FINISHES
from . import roles
from .encoding import Encoded

_SUBSURFACE, _RADIUS = (FINISHES[name].socket for name in ("subsurface", "subsurface_radius"))


def values(
    encoded: Encoded[bytes] | Encoded[str], units_per_metre: float
) -> dict[str, list[float]]:
    """By socket, for those that the bake sets."""
    found = {
        channel.socket: value
        for name, channel in FINISHES.items()
        if (value := encoded.values.get(name))
        and (name in encoded.pngs or not np.allclose(value, channel.default))
    }
    if _SUBSURFACE in found:
        # Blender's own radius is that of skin, and reddens everything.
        found[_RADIUS] = encoded.values["subsurface_radius"]
        found["Subsurface Scale"] = [units_per_metre]
    return found


def defaults(sockets: Collection[str]) -> dict[str, list[float]]:
    return {c.socket: list(c.default) for c in FINISHES.values() if c.socket in sockets}


def needs_tangent(sockets: Collection[str]) -> bool:
    return FINISHES["anisotropy"].socket in sockets


def switch_on(material: Material, new_sockets: Collection[str], undo: ExitStack) -> None:
    """What Blender needs besides, once, for inputs that the last bake did not set."""
    if FINISHES["transmission"].socket in new_sockets:
        change(material, "use_raytrace_refraction", True, undo)
    if _SUBSURFACE in new_sockets and (shader := roles.find(roles.tree_of(material), "shader")):
        # A random walk falls out of an open mesh, such as the ground, and leaves it dark.
        change(shader, "subsurface_method", "BURLEY", undo)
