"""Each object's place in the blocks that it was cut from.

Places are stored on the objects, so they follow a renamed or duplicated one, and the material
holds on to no object.
"""

import json
from contextlib import ExitStack
from dataclasses import dataclass

import bpy
import numpy as np

from ..errors import GrainstoneError
from ..properties import set_property

FORMAT = 1

_KEY = "grainstone_places"


@dataclass(frozen=True)
class Place:
    to_world: np.ndarray
    shape: str  # a digest of the mesh that was cut there


def read(obj: bpy.types.Object, block: str) -> Place | None:
    stored = _all(obj).get(block)
    return Place(np.array(stored["to_world"]), stored["shape"]) if stored else None


def write(obj: bpy.types.Object, block: str, place: Place, undo: ExitStack) -> None:
    places = _all(obj)
    places[block] = {"to_world": place.to_world.tolist(), "shape": place.shape}
    set_property(obj, _KEY, json.dumps({"format": FORMAT, "places": places}), undo)


def _all(obj: bpy.types.Object) -> dict[str, dict]:
    if obj.get(_KEY) is None:
        return {}
    try:
        stored = json.loads(obj[_KEY])
        version, places = int(stored["format"]), dict(stored["places"])
    except (ValueError, KeyError, TypeError):
        raise GrainstoneError(
            f"The custom property '{_KEY}' of '{obj.name}' is damaged. Delete it."
        ) from None
    if version > FORMAT:
        raise GrainstoneError(
            f"'{obj.name}' was cut by a newer Grainstone (format {version}). Install that version."
        )
    return places
