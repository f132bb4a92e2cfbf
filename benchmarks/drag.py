"""Blender runs this in a window. It times a slider's moves, and the bake that follows."""

import importlib
import itertools
import statistics
import sys
import time
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from unittest import mock

import bpy

sys.path.insert(0, str(Path(__file__).parent))
robot = importlib.import_module("robot")

PACKAGE = "bl_ext.user_default.grainstone"
SLIDERS = {"marble": "gs_clouds", "wood": "gs_ring_width", "bricks": "gs_joint"}


def redraws(material: bpy.types.Material, key: str, factor: float) -> Generator[None, None, float]:
    """The median milliseconds from a change until the 3D View and its sidebar are on the screen."""
    times = []
    for _ in range(24):
        start = time.perf_counter()
        material[key] *= factor
        robot.area().tag_redraw()
        yield
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[6:])


def recording(
    adapt: Callable[[object, float], None], times: list[float]
) -> Callable[[object, float], None]:
    """The view times each draft itself, to choose the next one's resolution."""

    def wrapper(view: object, seconds: float) -> None:
        times.append(1000 * seconds)
        adapt(view, seconds)

    return wrapper


def drag() -> Iterator[None]:
    yield from robot.install()
    names = (PACKAGE, f"{PACKAGE}.session.status", f"{PACKAGE}.engine.view")
    gs, status, view = map(importlib.import_module, names)
    for recipe, key in SLIDERS.items():
        material = gs.apply(bpy.data.objects["Cube"], recipe, resolution=2048)
        yield from robot.pause(1)
        plain = yield from redraws(material, key, 1)
        own: list[float] = []
        with mock.patch.object(view.View, "_adapt", recording(view.View._adapt, own)):
            draft = yield from redraws(material, key, 1.01)
        yield from robot.until(lambda: status.work.task)
        turns = [time.perf_counter()]
        while status.work.task:
            yield
            turns.append(time.perf_counter())
        longest = 1000 * max(after - before for before, after in itertools.pairwise(turns))
        print(f"{recipe}: the draft is drawn in {statistics.median(own):.0f} ms.")
        print(f"  It is on the screen in {draft:.0f} ms. With none, a redraw takes {plain:.0f} ms.")
        print(f"  Baked in {turns[-1] - turns[0]:.1f} s. The longest pause was {longest:.0f} ms.")


robot.run([drag])
