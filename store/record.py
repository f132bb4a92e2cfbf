"""What is stored on a material: its settings, and what the last bake made of them."""

import dataclasses
import json
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any, TypeGuard

from bpy.types import Material, Object

from ..blender.properties import set_property
from ..core import checks
from ..core.caches import cached
from ..core.errors import GrainstoneError
from ..core.rasters import FIRST_TILE
from ..settings.material import Settings
from . import migrations, stored_settings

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
class Fingerprint:
    """Of one object's faces as they were baked."""

    exact: str
    loose: str  # leaves out their numbers, which another Blender may round otherwise
    sums: tuple[float, ...]  # of those numbers


@dataclass(frozen=True)
class Meshes:
    arithmetic: str  # the Blender and the kind of machine that read them
    fingerprints: tuple[Fingerprint, ...]


@dataclass(frozen=True)
class Outside:
    """Digests of what else went into a bake. Each is empty where nothing did."""

    scene: str = ""  # how the objects stand, what is near them, and what is painted on them
    images: str = ""  # and projectors


@dataclass(frozen=True)
class Record:
    settings: Settings
    result: Result
    block: str  # the id under which objects store their places
    sockets: dict[str, list[float]]  # the values last given to the nodes' sockets
    frame: int | None  # at which its modifiers are evaluated. Older formats have none, nor the next
    meshes: Meshes | None = None
    outside: Outside = Outside()

    @property
    def solid_texel(self) -> float:
        """For a solid bake in place of a tile, which could not afford the tile's extra detail."""
        return self.result.texel * self.settings.recipe.tile_detail


def is_stored_on(material: object) -> TypeGuard[Material]:
    return isinstance(material, Material) and material.get(_KEY) is not None


def write(material: Material, record: Record, undo: ExitStack) -> None:
    stored = {
        "result": dataclasses.asdict(record.result),
        "block": record.block,
        "sockets": record.sockets,
        "frame": record.frame,
        "meshes": record.meshes and dataclasses.astuple(record.meshes),
        "outside": dataclasses.astuple(record.outside),
        **stored_settings.of_material(record.settings),
    }
    set_property(material, _KEY, json.dumps(migrations.MATERIAL.stamped(stored)), undo)


def read(material: object) -> Record:
    if not isinstance(material, Material):
        raise checks.refusal("The material", "a Blender material", material)
    try:
        is_ours = material.get(_KEY) is not None
    except ReferenceError:
        raise GrainstoneError("The material has been deleted. Apply the recipe again.") from None
    if not is_ours:
        raise GrainstoneError(f"'{material.name}' was not made by Grainstone. Use apply instead.")
    try:
        return _parsed(material[_KEY], material.name)
    except migrations.DAMAGE as error:
        raise GrainstoneError(
            f"The settings stored on '{material.name}' are damaged ({error!r}). "
            "Apply the recipe again."
        ) from None


def block_of(material: object) -> str | None:
    """A damaged record is left for `read` to report."""
    return _block_in(str(material[_KEY])) if is_stored_on(material) else None


def blocks_used_by(obj: Object) -> set[str]:
    return {block for slot in obj.material_slots if (block := block_of(slot.material))}


@cached(256)
def _parsed(text: str, name: str) -> Record:
    stored = migrations.MATERIAL.read(text, f"'{name}'")
    result = Result(**{key: _frozen(value) for key, value in stored["result"].items()})
    settings = stored_settings.material_in(stored)
    meshes = _frozen(stored["meshes"])
    meshes = meshes and Meshes(meshes[0], tuple(Fingerprint(*each) for each in meshes[1]))
    sockets, outside = dict(stored["sockets"]), Outside(*stored["outside"])
    return Record(settings, result, stored["block"], sockets, stored["frame"], meshes, outside)


@cached(256)
def _block_in(text: str) -> str | None:
    with suppress(*migrations.DAMAGE):
        return str(json.loads(text)["block"])
    return None


def _frozen(value: object) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
