"""The frames of a sprite sheet, and what its JSON file keeps to draw them again."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from bpy.types import Material

from ..bake import timeline
from ..blender import current, units
from ..core import checks
from ..recipe.assembly import ShaderInputs
from ..recipe.model import Recipe
from ..recipe.parameters import Value
from ..settings.material import Settings
from ..store.migrations import Stored
from . import pictures
from .options import ExportOptions
from .pictures import Picture


@dataclass(frozen=True)
class Motion:
    """What a sheet takes from the scene and from keyframes."""

    scene_start: int  # the frame that shows the settings' time
    keyframes: Mapping[str, Sequence[Value]] = field(default_factory=dict)  # a value a frame
    first: int = 1  # the frame at which those begin

    @classmethod
    def read(cls, stored: Stored, recipe: Recipe) -> "Motion":
        keyed = checks.known_keys("parameter", stored.get("keyframes", {}), recipe.parameters)
        values = {name: _checked(recipe, name, each) for name, each in keyed.items()}
        start, first = stored.get("scene_start", 1), stored.get("frames", [1])[0]
        return cls(int(start), values, int(first))

    def at(self, frame: int, inputs: ShaderInputs, fps: float) -> ShaderInputs:
        index = max(frame - self.first, 0)
        keyed = {name: each[min(index, len(each) - 1)] for name, each in self.keyframes.items()}
        later = inputs.later_by((frame - self.scene_start) / fps)
        return dataclasses.replace(later, values={**inputs.values, **keyed})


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
    inputs, fps = picture.content.inputs, options.fps or units.frames_per_second()
    if motion:
        first, last = options.frames
        frames = [motion.at(number, inputs, fps) for number in range(first, last + 1)]
    else:
        frames = timeline.frames(inputs, settings, material, options.frames, fps)
    keyed = {
        name: [frame.values[name] for frame in frames]
        for name, value in inputs.values.items()
        if any(frame.values[name] != value for frame in frames)
    }
    sheet = pictures.as_sheet(picture, frames)
    facts = {
        "frames": options.frames,
        "fps": fps,
        "scene_start": motion.scene_start if motion else current.scene().frame_start,
        **({"keyframes": keyed} if keyed else {}),
    }
    return dataclasses.replace(sheet, facts=picture.facts | sheet.facts | facts)


def _checked(recipe: Recipe, name: str, values: object) -> list[Value]:
    if not isinstance(values, list) or not values:
        raise checks.refusal(f"The keyframes of {name}", "a list of values", values)
    return [recipe.parameters[name].checked(value) for value in values]
