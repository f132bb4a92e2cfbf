"""Each object's place in the blocks that it was cut from.

Places are stored on the objects, so they follow a renamed or duplicated one, and the material
holds on to no object.
"""

import json
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np
from bpy.types import Object

from ..blender.properties import set_property
from ..core.errors import GrainstoneError
from . import migrations
from .migrations import Stored

_KEY = "grainstone_places"


@dataclass(frozen=True)
class Place:
    to_world: np.ndarray
    shape: str  # a digest of the mesh that was cut there


def read(obj: Object, block: str) -> Place | None:
    stored = _all(obj).get(block)
    return Place(np.array(stored["to_world"]), stored["shape"]) if stored else None


def write(obj: Object, block: str, place: Place, undo: ExitStack) -> None:
    places = _all(obj)
    places[block] = {"to_world": place.to_world.tolist(), "shape": place.shape}
    set_property(obj, _KEY, json.dumps(migrations.PLACES.stamped({"places": places})), undo)


def _all(obj: Object) -> Stored:
    if obj.get(_KEY) is None:
        return {}
    try:
        return dict(migrations.PLACES.read(obj[_KEY], f"The place of '{obj.name}'")["places"])
    except migrations.DAMAGE:
        raise GrainstoneError(
            f"The custom property '{_KEY}' of '{obj.name}' is damaged. Delete it."
        ) from None
