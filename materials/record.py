"""What is stored on a material: its settings, and what the last bake made of them."""

import dataclasses
import json
import re
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import bpy

from .. import checks, settings
from ..errors import GrainstoneError
from ..properties import set_property
from ..recipe import catalogue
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
    tiles: tuple[int, ...] = (1001,)  # UDIM numbers. The resolution is that of each
    anchors: tuple[tuple[float, ...], ...] = ()  # where the block starts, for distant objects


@dataclass(frozen=True)
class Record:
    settings: Settings
    result: Result
    block: str  # the id under which objects store their places
    sockets: dict[str, list[float]]  # the values last given to the nodes' sockets


def is_stored_on(material: Any) -> bool:
    return isinstance(material, bpy.types.Material) and material.get(_KEY) is not None


def write(material: bpy.types.Material, record: Record, undo: ExitStack) -> None:
    recipe = record.settings.recipe
    keywords = {f.name: getattr(record.settings, f.name) for f in dataclasses.fields(Settings)}
    # A user's recipe travels with the file, so it can be updated on another machine.
    is_built_in = catalogue.built_in().get(recipe.id) is recipe
    keywords["recipe"] = (
        recipe.id if is_built_in else {"file_name": recipe.file_name, "source": recipe.source}
    )
    stored = {
        "format": FORMAT,
        "settings": keywords,
        "result": dataclasses.asdict(record.result),
        "block": record.block,
        "sockets": record.sockets,
    }
    set_property(material, _KEY, json.dumps(stored), undo)


def read(material: Any) -> Record:
    if not isinstance(material, bpy.types.Material):
        raise checks.refusal("The material", "a Blender material", material)
    if not is_stored_on(material):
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
        return Record(
            _settings(stored["settings"]), Result(**result), stored["block"], stored["sockets"]
        )
    except (ValueError, KeyError, TypeError) as error:
        raise GrainstoneError(
            f"The settings stored on '{material.name}' are damaged ({error!r}). "
            "Apply the recipe again."
        ) from None


def blocks_worn_by(obj: Any) -> set[str]:
    """A damaged record is left for `read` to report."""
    records = (str(s.material[_KEY]) for s in obj.material_slots if is_stored_on(s.material))
    return {block for text in records for block in re.findall(r'"block": "(\w+)"', text)}


def _from_format_1(stored: dict[str, Any]) -> None:
    """Keeps its look: wood lay along the world's X axis, and auto never meant triplanar."""
    stored["settings"]["grain"] = "block"
    stored["settings"]["mapping"] = stored["result"]["mapping"]
    stored["result"]["anchors"] = [[0.0, 0.0, 0.0]]


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _settings(keywords: dict[str, Any]) -> Settings:
    recipe, preset = keywords.pop("recipe"), keywords.pop("preset")
    if isinstance(recipe, dict):
        recipe = catalogue.parse(recipe["source"], recipe["file_name"])
    # The preset is only a label by now, as every value is stored.
    found = settings.changed(settings.for_recipe(recipe), keywords)
    return dataclasses.replace(found, preset=preset)
