"""Finds the mappings, and makes them the choices of the `mapping` setting."""

import importlib
import pkgutil
from collections.abc import Iterable

from bpy.types import Object

from ..blender import slots
from ..core import checks
from ..core.errors import GrainstoneError
from ..settings import fields
from ..settings.material import Settings
from ..store.record import Result
from . import methods
from .protocol import Mapping

_FOUND: list[Mapping] = [
    importlib.import_module(f"{methods.__name__}.{module.name}").MAPPING
    for module in pkgutil.iter_modules(methods.__path__)
]

ALL = {each.option.name: each for each in sorted(_FOUND, key=lambda each: each.position)}

fields.MAPPINGS[1:] = [each.option for each in ALL.values()]


def of(settings: Settings) -> Mapping:
    return ALL[settings.chosen_mapping]


def of_bake(result: Result) -> Mapping:
    return ALL[checks.known_name("mapping", result.mapping, ALL)]


def is_in_effect(name: str, settings: Settings) -> bool:
    """False for a setting that belongs to other mappings."""
    is_owned = any(name in each.own_settings for each in ALL.values())
    return name in of(settings).own_settings or not is_owned


def without_uvs() -> str:
    return next(name for name, each in ALL.items() if not each.uses_uvs)


def check_objects(settings: Settings, objects: Iterable[Object]) -> None:
    bare = next((obj for obj in objects if obj.type not in slots.KINDS_WITH_UVS), None)
    if bare and of(settings).uses_uvs:
        raise GrainstoneError(
            f"'{bare.name}' is a metaball or a surface, and takes no UVs. "
            f"Use the {without_uvs()} mapping."
        )
