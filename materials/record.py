"""What is stored on a material: its settings, and what the last bake made of them."""

import dataclasses
import json
import re
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import bpy

from .. import checks, settings
from ..engine.slices import FIRST_TILE
from ..errors import GrainstoneError
from ..properties import set_property
from ..settings import Settings

FORMAT = 2

# JSON in a plain custom property, which Blender keeps whether or not Grainstone is installed.
_KEY = "grainstone"


@dataclass(frozen=True)
class Result:
    mapping: str  # never "auto"
    resolution: tuple[int, int]
    texel: float  # the size reached, in metres
    uv_map: str  # empty for each mesh's rendering one, where their names differ
    added_uv_map: bool
    tiles: tuple[int, ...] = (FIRST_TILE,)  # UDIM numbers. The resolution is that of each
    anchors: tuple[tuple[float, ...], ...] = ()  # where the block starts, for distant objects

    @property
    def summary(self) -> str:
        count = f"{len(self.tiles)} tiles of " if len(self.tiles) > 1 else ""
        width, height = self.resolution
        return f"{count}{width} x {height} px, {self.texel * 1000:.3g} mm texels"


@dataclass(frozen=True)
class Record:
    settings: Settings
    result: Result
    block: str  # the id under which objects store their places
    sockets: dict[str, list[float]]  # the values last given to the nodes' sockets
    meshes: str = ""  # a digest of the meshes as they were baked, if it is known


def is_stored_on(material: Any) -> bool:
    return isinstance(material, bpy.types.Material) and material.get(_KEY) is not None


def write(material: bpy.types.Material, record: Record, undo: ExitStack) -> None:
    stored = {
        "format": FORMAT,
        "settings": settings.stored(record.settings),
        "result": dataclasses.asdict(record.result),
        "block": record.block,
        "sockets": record.sockets,
        "meshes": record.meshes,
    }
    set_property(material, _KEY, json.dumps(stored), undo)


def read(material: Any) -> Record:
    if not isinstance(material, bpy.types.Material):
        raise checks.refusal("The material", "a Blender material", material)
    try:
        is_ours = is_stored_on(material)
    except ReferenceError:
        raise GrainstoneError("The material has been deleted. Apply the recipe again.") from None
    if not is_ours:
        raise GrainstoneError(f"'{material.name}' was not made by Grainstone. Use apply instead.")
    try:
        stored = json.loads(material[_KEY])
        if stored["format"] > FORMAT:
            raise GrainstoneError(
                f"'{material.name}' was made by a newer Grainstone (format {stored['format']}). "
                "Install that version to change it."
            )
        if stored["format"] == 1:
            _from_format_1(stored)
        result = {key: _frozen(value) for key, value in stored["result"].items()}
        found = settings.restored(stored["settings"])
        return Record(found, Result(**result), stored["block"], stored["sockets"], stored["meshes"])
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise GrainstoneError(
            f"The settings stored on '{material.name}' are damaged ({error!r}). "
            "Apply the recipe again."
        ) from None


def block_of(material: Any) -> str | None:
    """A damaged record is left for `read` to report."""
    found = is_stored_on(material) and re.search(r'"block": "(\w+)"', str(material[_KEY]))
    return found[1] if found else None


def blocks_worn_by(obj: Any) -> set[str]:
    return {block for slot in obj.material_slots if (block := block_of(slot.material))}


def _from_format_1(stored: dict[str, Any]) -> None:
    """Keeps its look: wood lay along the world's X axis, and auto never meant triplanar."""
    stored["settings"]["grain"] = "block"
    stored["settings"]["mapping"] = stored["result"]["mapping"]
    stored["result"]["anchors"] = [[0.0, 0.0, 0.0]]
    stored["meshes"] = ""


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
