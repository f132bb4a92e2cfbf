"""The frames of a sprite sheet, and what its JSON file keeps to draw them again."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import cast

from bpy.types import Material

from ..bake import timeline
from ..blender import current, units
from ..core import checks
from ..materials import controls
from ..materials.controls import Control
from ..recipe.inputs import ShaderInputs
from ..settings.material import Settings
from ..store.migrations import Stored
from . import pictures
from .options import ExportOptions
from .pictures import Picture


@dataclass(frozen=True)
class Motion:
    """What a sheet takes from the scene and from keyframes."""

    scene_start: int  # the frame that shows the settings' time
    # A value for each frame, by a parameter's name or the key of a layer's slider.
    keyframes: Mapping[str, Sequence[object]] = field(default_factory=dict)
    first: int = 1  # the frame at which those begin

    @classmethod
    def read(cls, stored: Stored) -> "Motion":
        keyed = checks.table("keyframes", stored.get("keyframes", {}))
        values = {name: _checked(name, each) for name, each in keyed.items()}
        start, first = stored.get("scene_start", 1), stored.get("frames", [1])[0]
        return cls(int(start), values, int(first))

    def frames(
        self, inputs: ShaderInputs, settings: Settings, numbers: range, fps: float
    ) -> list[ShaderInputs]:
        by_name = {_name(c): c for c in controls.of(settings) if c.takes_keyframes}
        known = checks.known_keys("parameter", self.keyframes, by_name)
        keyed = {by_name[name]: cast(Sequence[object], each) for name, each in known.items()}
        return [
            timeline.at(inputs, settings, keyed, max(number - self.first, 0), number).later_by(
                (number - self.scene_start) / fps
            )
            for number in numbers
        ]


def animated(
    picture: Picture,
    settings: Settings,
    material: Material | None,
    options: ExportOptions,
    motion: Motion | None = None,
) -> Picture:
    """The picture itself, unless the options ask for frames. `motion` stands in for the scene."""
    if not options.frames:
        return picture
    (first, last), fps = options.frames, options.fps or units.frames_per_second()
    if not motion:
        keyed = timeline.keyframes(settings, material, options.frames)
        named = {_name(control): values for control, values in keyed.items()}
        motion = Motion(current.scene().frame_start, named, first)
    numbers = range(first, last + 1)
    sheet = pictures.as_sheet(
        picture, motion.frames(picture.content.inputs, settings, numbers, fps)
    )
    shown = {
        name: [each[min(max(number - motion.first, 0), len(each) - 1)] for number in numbers]
        for name, each in motion.keyframes.items()
    }
    facts = {
        "frames": options.frames,
        "fps": fps,
        "scene_start": motion.scene_start,
        **({"keyframes": shown} if shown else {}),
    }
    return dataclasses.replace(sheet, facts=picture.facts | sheet.facts | facts)


def _name(control: Control) -> str:
    return control.name if control.layer is None else control.key


def _checked(name: str, values: object) -> list[object]:
    if not isinstance(values, list) or not values:
        raise checks.refusal(f"The keyframes of {name}", "a list of values", values)
    return values
