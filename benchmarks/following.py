"""What following costs an edit among 1,000 objects, and how long planning holds up the window."""

import functools
import statistics
import time
from collections.abc import Callable

import bpy
import numpy as np

import grainstone as gs
from grainstone.api import operations
from grainstone.blender import current, slots
from grainstone.core.tasks import Task
from grainstone.session import handlers

from .scale import blocks, ring
from .timing import seconds

_EDITS = 60


def while_editing(edit: Callable[[int], None], is_watched: bool) -> float:
    """The median of an edit, Blender's own update and, if it is watched, a turn of the timer."""

    def once(step: int) -> None:
        edit(step)
        current.view_layer().update()
        if is_watched:
            handlers.tick()

    if is_watched:
        gs.register()
        while not handlers.tick():
            pass
    found = statistics.median(seconds(functools.partial(once, n)) for n in range(_EDITS))
    if is_watched:
        gs.unregister()
    return found


def edits() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    objects = blocks(1001)
    plain, cut = objects[0], objects[1]
    gs.apply(objects[1:], "marble", resolution=2048)["grainstone_paused"] = True

    def reshape(step: int) -> None:
        assert isinstance(cut.data, bpy.types.Mesh)
        cut.data.vertices[0].co.z += 1e-4

    cases: dict[str, Callable[[int], None]] = {
        "moving another object": lambda step: setattr(plain, "location", (0, 0, step)),
        "moving one of them": lambda step: setattr(cut, "location", (0, 0, step)),
        "reshaping one of them": reshape,
    }
    print(f"{'':28}{'disabled':>10}{'enabled':>10}")
    for name, edit in cases.items():
        alone, watched = (1000 * while_editing(edit, each) for each in (False, True))
        print(f"{name:28}{alone:7.1f} ms{watched:7.1f} ms", flush=True)


def pauses(triangles: int) -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    gs.apply(ring(200, True), "marble", resolution=128)  # compiles
    settings = operations.settings_for("marble", {"resolution": 1024})
    task = Task(operations.apply(slots.chosen(ring(triangles, False)), settings, interactive=True))
    times = [time.perf_counter()]
    while not task.advance(0):
        times.append(time.perf_counter())
    found = np.diff([*times, time.perf_counter()])
    print(f"{triangles:>9,} triangles: {sum(found):5.1f} s, longest pause {max(found):.2f} s")


if __name__ == "__main__":
    edits()
    for count in (200_000, 2_000_000):
        pauses(count)
