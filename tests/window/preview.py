"""Compares a draft in Material Preview with its bake. Blender runs this in a window."""

import sys
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import robot
from robot import find, gs, move, on_screen, pause, until

FACES = ((0, -1, 0), (1, 0, 0), (0, 0, 1))


def colors():
    places = map(on_screen, FACES)
    return np.array(
        [robot.screen()[y - 20 : y + 20, x - 40 : x + 40].mean((0, 1)) for x, y in places]
    )


def a_cube_is_lit_by_a_turned_studio():
    yield from robot.install()
    robot.smooth_edges(False)
    gs().apply(bpy.data.objects["Cube"], "wood", resolution=1024)
    bpy.context.scene.eevee.taa_samples = 2
    shading = robot.area().spaces.active.shading
    shading.type, shading.studiolight_rotate_z = "MATERIAL", 1.0
    yield from pause(5)
    yield from until(lambda: (colors()[:, 0] > colors()[:, 2] + 15).all(), 400)
    yield from pause(5)


def the_bake_looks_like_its_draft():
    material = bpy.data.objects["Cube"].active_material
    place = yield from find("grainstone_seed", 0.6)
    robot.window().event_simulate("LEFTMOUSE", "PRESS", x=place[0], y=place[1])
    for step in range(1, 4):
        yield from move((place[0] + 15 * step, place[1]))
    yield from pause(0.2)
    robot.window().event_simulate("LEFTMOUSE", "RELEASE", x=place[0] + 45, y=place[1])
    before = material["grainstone"]
    yield from until(lambda: robot.is_busy() and robot.status().work.task.done > 0.3)
    robot.keep_screen("draft")
    draft = colors()
    yield from until(lambda: material["grainstone"] != before)
    yield from pause(10)
    robot.keep_screen("baked")
    print("Draft less bake, in 255ths:", np.round(draft - colors()).tolist())
    assert np.abs(draft - colors()).max() < 18


robot.run([a_cube_is_lit_by_a_turned_studio, the_bake_looks_like_its_draft])
