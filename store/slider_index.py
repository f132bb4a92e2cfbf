"""Which of a material's custom properties are its sliders, and how to read their values."""

import dataclasses
import json
from dataclasses import dataclass

from bpy.types import Material

from ..core.errors import GrainstoneError
from . import migrations

KEY = "grainstone_sliders"


@dataclass(frozen=True)
class SliderIndex:
    keys: list[str]
    basis: str | None  # the recipe, unit and color space that the values are in, if known
    made_for: int  # a checksum of their limits and tooltips


def read(material: Material) -> SliderIndex:
    """An empty one where it is missing or damaged, so that the sliders are made afresh."""
    try:
        # Format 1 had no number.
        stored = migrations.SLIDERS.migrated({"format": 1, **json.loads(material[KEY])}, KEY)
        return SliderIndex(list(map(str, stored["keys"])), stored["basis"], stored["made_for"])
    except (GrainstoneError, *migrations.DAMAGE):
        return SliderIndex([], "", 0)


def write(material: Material, index: SliderIndex) -> None:
    material[KEY] = json.dumps(migrations.SLIDERS.stamped(dataclasses.asdict(index)))
