"""The version of each stored format, and the steps that bring older ones up to it.

What a release stored must open in every later one. To change a format, add a step.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..core import checks
from ..core.errors import GrainstoneError
from . import editions

Stored = dict[str, Any]  # as JSON holds it

# What reading raises when the JSON is not as its format says.
DAMAGE = (ValueError, KeyError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True)
class Format:
    steps: tuple[Callable[[Stored], None], ...] = ()  # the first takes format 1 to 2

    @property
    def version(self) -> int:
        return len(self.steps) + 1

    def read(self, text: str | bytes, subject: str) -> Stored:
        return self.migrated(dict(json.loads(text)), subject)

    def migrated(self, stored: Stored, subject: str) -> Stored:
        version = checks.whole_number("format", stored["format"], 1)
        if version > self.version:
            raise GrainstoneError(
                f"{subject} is from a newer Grainstone (format {version}). Install that version."
            )
        for step in self.steps[version - 1 :]:
            step(stored)
        return stored

    def stamped(self, stored: Stored) -> Stored:
        return {"format": self.version, **stored}


def _material_from_1(stored: Stored) -> None:
    """Keeps its look: wood lay along the world's X axis, and auto never meant triplanar."""
    stored["settings"]["grain"] = "block"
    stored["settings"]["mapping"] = stored["result"]["mapping"]
    stored["result"]["anchors"] = [[0.0, 0.0, 0.0]]
    stored["recipe_texts"] = editions.texts_of("0.1.0")


def _material_from_2(stored: Stored) -> None:
    """Its digest of the meshes changed with the Blender and with what was hidden."""
    stored["meshes"] = stored["frame"] = None
    _from_bare_ids(stored)


def _material_from_3(stored: Stored) -> None:
    stored["settings"]["mapping_edition"] = 1


def _before_layers(stored: Stored) -> None:
    stored["settings"]["layers"] = []


def _material_from_4(stored: Stored) -> None:
    _before_layers(stored)
    stored["outside"] = ["", ""]


def _preset_from_1(stored: Stored) -> None:
    stored |= {"layers": [], "images": []}


def _export_from_3(stored: Stored) -> None:
    _before_layers(stored)
    stored["images"] = []


def _export_from_2(stored: Stored) -> None:
    if stored.get("function") == "apply":
        _material_from_3(stored)


def _places_from_1(stored: Stored) -> None:
    for place in stored["places"].values():
        place["uvs"] = None


def _from_bare_ids(stored: Stored) -> None:
    """A built-in recipe was stored by its id alone, and meant the text of that release."""
    stored.setdefault("recipe_texts", editions.texts_of("0.2.0"))


def _manifest_from_1(stored: Stored) -> None:
    stored["recipe_texts"] = dict.fromkeys(
        (result["set"] for result in stored["results"]), editions.texts_of("0.2.0")
    )


def _sliders_from_1(stored: Stored) -> None:
    """The recipe, the unit and the color space that their values are in were not kept."""
    stored["basis"] = None


MATERIAL = Format((_material_from_1, _material_from_2, _material_from_3, _material_from_4))
SLIDERS = Format((_sliders_from_1,))
PLACES = Format((_places_from_1,))
PRESET = Format((_preset_from_1,))
EXPORT = Format((_from_bare_ids, _export_from_2, _export_from_3))
JOB = Format()
ASSET = Format()
MANIFEST = Format((_manifest_from_1,))
