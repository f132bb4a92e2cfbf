"""What a material looks like at each frame, with its keyframed parameters."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack

import bpy
from bpy.types import ID, Material

from ..blender import units
from ..blender.properties import has_property
from ..core.errors import GrainstoneError
from ..core.rasters import Band
from ..engine import repeats
from ..engine.canvas import Draw, DrawOptions
from ..materials import controls, sliders
from ..materials.controls import Control
from ..recipe.inputs import ShaderInputs
from ..settings.material import Settings

Keyframes = Mapping[Control, Sequence[object]]  # a value for each frame


def frames(
    inputs: ShaderInputs,
    settings: Settings,
    material: Material | None,
    ends: tuple[int, int],
    fps: float,
) -> list[ShaderInputs]:
    """`inputs` are those for the scene's first frame."""
    keyed = keyframes(settings, material, ends)
    return [
        at(inputs, settings, keyed, index, number).later_by(units.seconds_at(number, fps))
        for index, number in enumerate(range(ends[0], ends[1] + 1))
    ]


def keyframes(settings: Settings, material: Material | None, ends: tuple[int, int]) -> Keyframes:
    keyed = sliders.animated(material) if material else set()
    moving = [c for c in controls.of(settings) if c.takes_keyframes and c.key in keyed]
    found: dict[Control, list[object]] = {}
    for evaluated in (
        _evaluated(material, range(ends[0], ends[1] + 1)) if material and moving else ()
    ):
        for control in (c for c in moving if has_property(evaluated, c.key)):
            found.setdefault(control, []).append(control.slider.meant(evaluated[control.key]))
    return found


def at(
    inputs: ShaderInputs, settings: Settings, keyed: Keyframes, index: int, frame: int
) -> ShaderInputs:
    """With the keyframes' values of that index, or their last."""
    if not keyed:
        return inputs
    moved = controls.moved(
        settings, {c: each[min(index, len(each) - 1)] for c, each in keyed.items()}
    )
    found = dataclasses.replace(inputs, values=moved.params, layers=moved.layer_inputs)
    if inputs.period and repeats.nearest_tile(found, inputs.period) != inputs.period:
        raise GrainstoneError(
            f"At frame {frame} the pieces no longer fit the tile. To keyframe their size, use the "
            "solid mapping."
        )
    return found


def bands(draw: Draw, frames: Sequence[ShaderInputs], options: DrawOptions) -> Iterator[Band]:
    """One frame after another, with its number from 1 in place of the tile's."""
    for index, inputs in enumerate(frames):
        for band in draw(inputs, options):
            yield Band(band.row, band.texels, (index + band.done) / len(frames), index + 1)


def is_one_loop(settings: Settings) -> bool:
    if not (settings.frames and settings.loop):
        return False
    seconds = (settings.frames[1] + 1 - settings.frames[0]) / units.frames_per_second()
    return abs(seconds / settings.loop - max(round(seconds / settings.loop), 1)) < 1e-4


def _evaluated(material: Material, numbers: range) -> Iterator[ID]:
    """In a scratch scene, so that the user's own stays at its frame."""
    with ExitStack() as cleanup:
        scene = bpy.data.scenes.new("Grainstone")
        mesh = bpy.data.meshes.new("Grainstone")
        user = bpy.data.objects.new("Grainstone", mesh)
        cleanup.callback(bpy.data.batch_remove, [scene, user, mesh])
        mesh.materials.append(material)
        scene.collection.objects.link(user)
        for number in numbers:
            scene.frame_set(number)
            yield material.evaluated_get(scene.view_layers[0].depsgraph)
