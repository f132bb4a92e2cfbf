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
    uvs: int | None = None  # a checksum of the UV map that it was baked on

    def has_size(self, linear: np.ndarray) -> bool:
        """Whether that 3 x 3 matrix stretches the mesh as this place does, however it turns it."""
        own = self.to_world[:3, :3]
        lengths = np.linalg.norm(own, axis=0)
        # A flat mesh may have no size along its normal.
        has_length = np.linalg.norm(linear, axis=0) > 0
        counts = np.outer(has_length, has_length)
        return bool(
            (
                np.abs(linear.T @ linear - own.T @ own) * counts
                <= 2e-3 * np.outer(lengths, lengths)
            ).all()
        )


def read(obj: Object, block: str) -> Place | None:
    if not (stored := _all(obj).get(block)):
        return None
    try:
        return Place(
            np.array(stored["to_world"], float).reshape(4, 4), stored["shape"], stored["uvs"]
        )
    except migrations.DAMAGE:
        raise _damaged(obj) from None


def write(obj: Object, block: str, place: Place, undo: ExitStack) -> None:
    places = _all(obj)
    places[block] = {"to_world": place.to_world.tolist(), "shape": place.shape, "uvs": place.uvs}
    set_property(obj, _KEY, json.dumps(migrations.PLACES.stamped({"places": places})), undo)


def _all(obj: Object) -> Stored:
    if obj.get(_KEY) is None:
        return {}
    try:
        return dict(migrations.PLACES.read(obj[_KEY], f"The place of '{obj.name}'")["places"])
    except migrations.DAMAGE:
        raise _damaged(obj) from None


def _damaged(obj: Object) -> GrainstoneError:
    return GrainstoneError(f"The custom property '{_KEY}' of '{obj.name}' is damaged. Delete it.")
