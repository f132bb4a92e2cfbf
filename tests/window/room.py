"""Follows docs/first-room.md. Blender runs this in a window, for the manual's pictures."""

import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Euler

sys.path.insert(0, str(Path(__file__).parent))
import robot
from robot import FOLDER, MIDDLE, click, find, gs, on_screen, pause, press, settled, until

BOXES = {
    "Floor": ((0, 0, -0.05), (3, 3, 0.1)),
    "Back": ((0, 1.6, 1.2), (3, 0.2, 2.4)),
    "Side": ((-1.6, 0.1, 1.2), (0.2, 3.2, 2.4)),
    "Bench": ((0, 1, 0.225), (1.6, 0.5, 0.45)),
}


def select(*names):
    for obj in bpy.data.objects:
        obj.select_set(obj.name in names)
    bpy.context.view_layer.objects.active = bpy.data.objects[names[0]]


def settings(name):
    return gs().describe(bpy.data.objects[name].active_material).settings


def apply(search, *names):
    select(*names)
    yield from robot.search(search)
    yield from click((yield from find("grainstone.apply", 0.3)))
    yield from settled(300)


def build_the_room():
    yield from robot.install()
    robot.smooth_edges(False)
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    for name, (location, scale) in BOXES.items():
        with robot.inside():
            bpy.ops.mesh.primitive_cube_add(size=1, location=location)
        bpy.context.object.name, bpy.context.object.scale = name, scale
    seen = robot.area().spaces.active.region_3d
    seen.view_distance, seen.view_location = 6, (0.3, 0.9, 0.7)
    seen.view_rotation = Euler((1.3, 0, 0.6)).to_quaternion()
    bpy.context.window_manager.grainstone.texel = 3


def lay_the_walls():
    yield from apply("london", "Back", "Side")
    assert settings("Side").preset == "london_stock"
    yield from pause(6)
    yield from robot.photograph("room_walls")


def drag_in_a_floor():
    first = yield from robot.show_assets("parquet")
    yield from robot.carry(first, on_screen((0, 0, 0)))
    yield from until(lambda: "grainstone" in (bpy.data.objects["Floor"].active_material or ()), 300)
    yield from pause(6)
    yield from robot.photograph("room_assets")
    shelf = robot.area("FILE_BROWSER")
    with bpy.context.temp_override(window=robot.window(), area=shelf):
        bpy.ops.screen.area_close()
    yield from pause(1)


def choose_the_marble():
    yield from apply("statuario", "Bench")
    seen = robot.area().spaces.active.region_3d
    seen.view_distance, seen.view_location = 2.4, (0.5, 1.3, 0.25)
    seed = yield from find("grainstone_seed", 0.6)
    yield from click((seed[0], seed[1] - 28))
    yield from pause(4)
    yield from click((yield from find("new_seed(seed=3)", 0.75)))
    yield from until(lambda: settings("Bench").seed == 3)
    yield from pause(6)
    yield from robot.photograph("room_seeds")
    seen.view_distance, seen.view_location = 4.7, (-0.3, 0.9, 0.55)


def age_the_walls():
    select("Back")
    yield from robot.move(MIDDLE)
    with robot.inside("UI"):
        bpy.ops.wm.call_menu(name="GRAINSTONE_MT_add_layer")
    yield from pause(0.5)
    yield from press("G", MIDDLE)
    yield from until(lambda: settings("Back").layers, 400)


def render():
    scene, lamp = bpy.context.scene, bpy.data.objects["Light"]
    lamp.location, lamp.data.energy, lamp.data.shadow_soft_size = (2, 0.5, 2.2), 300, 0.5
    with robot.inside():
        bpy.ops.view3d.camera_to_view()
    scene.render.engine, scene.render.resolution_percentage = "CYCLES", 60
    scene.cycles.samples, scene.cycles.use_denoising = 32, False
    scene.render.filepath = str(FOLDER / "render.png")
    bpy.ops.render.render(write_still=True)
    image = bpy.data.images.load(scene.render.filepath)
    pixels = np.reshape(image.pixels[:], (*image.size[:][::-1], 4))[::-1, :, :3]
    np.save(FOLDER / "room_render.npy", np.rint(255 * pixels).astype(np.uint8))
    yield


robot.run(
    [build_the_room, lay_the_walls, drag_in_a_floor, choose_the_marble, age_the_walls, render]
)
