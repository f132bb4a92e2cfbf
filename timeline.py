"""What a material looks like at each frame, with its keyframed parameters."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

import bpy

from . import units
from .engine import repeats
from .engine.canvas import Wanted
from .engine.slices import Band
from .errors import GrainstoneError
from .materials import controls, sliders
from .recipe.assembly import Look
from .settings import Settings


def looks(
    look: Look, settings: Settings, material: Any, frames: tuple[int, int], fps: float
) -> list[Look]:
    """`look` is the one for the scene's first frame."""
    numbers = range(frames[0], frames[1] + 1)
    found = [dataclasses.replace(look, time=look.time + units.seconds_at(n, fps)) for n in numbers]
    keyed = sliders.animated(material) if material else set()
    moving = [c for c in controls.of(settings) if c.is_parameter and c.key in keyed]
    if not moving:
        return found
    for index, evaluated in enumerate(_evaluated(material, numbers)):
        values = {c.name: c.meant(evaluated[c.key]) for c in moving if c.key in evaluated}
        found[index] = each = dataclasses.replace(found[index], values={**look.values, **values})
        if look.period and repeats.nearest_tile(each, look.period) != look.period:
            raise GrainstoneError(
                f"At frame {numbers[index]} the pieces no longer fit the tile. To keyframe their "
                "size, use the solid mapping."
            )
    return found


def bands(
    draw: Callable[[Look, Wanted], Iterator[Band]], frames: Sequence[Look], wanted: Wanted
) -> Iterator[Band]:
    """One frame after another, with its number from 1 in place of the tile's."""
    for index, look in enumerate(frames):
        for band in draw(look, wanted):
            yield Band(band.row, band.texels, (index + band.done) / len(frames), index + 1)


def is_one_loop(settings: Settings) -> bool:
    if not (settings.frames and settings.loop):
        return False
    seconds = (settings.frames[1] + 1 - settings.frames[0]) / units.frames_per_second()
    return abs(seconds / settings.loop - max(round(seconds / settings.loop), 1)) < 1e-4


def _evaluated(material: Any, numbers: range) -> Iterator[Any]:
    """In a scratch scene, so that the user's own stays at its frame."""
    with ExitStack() as cleanup:
        scene: Any = bpy.data.scenes.new("Grainstone")
        mesh = bpy.data.meshes.new("Grainstone")
        wearer = bpy.data.objects.new("Grainstone", mesh)
        cleanup.callback(bpy.data.batch_remove, [scene, wearer, mesh])
        mesh.materials.append(material)
        scene.collection.objects.link(wearer)
        for number in numbers:
            scene.frame_set(number)
            yield material.evaluated_get(scene.view_layers[0].depsgraph)
