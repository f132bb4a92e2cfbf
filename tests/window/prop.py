"""Follows docs/first-prop.md. Blender runs this in a window, for the manual's pictures."""

import sys
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import robot
from robot import FOLDER, MIDDLE, click, find, pause, press, settled, until


def shape_the_prop():
    yield from robot.install()
    robot.smooth_edges(False)
    box = bpy.data.objects["Cube"]
    box.name, box.scale = "Locker", (0.4, 0.25, 0.2)
    with robot.inside():
        bpy.ops.object.transform_apply()
    box.modifiers.new("Bevel", "BEVEL").width = 0.01
    seen = robot.area().spaces.active.region_3d
    seen.view_distance, seen.view_location = 1.5, (0.12, 0.08, 0)


def weather_it():
    bpy.context.window_manager.grainstone.resolution = "1024"
    yield from robot.search("painted steel")
    yield from click((yield from find("grainstone.apply", 0.3)))
    yield from settled(300)
    assert bpy.context.object.active_material.name == "Painted Steel Crate"
    yield from pause(10)
    yield from robot.photograph("prop_stack")


def export_it():
    bpy.context.preferences.view.filebrowser_display_type = "SCREEN"
    (FOLDER / "locker").mkdir()
    with robot.inside("UI"):
        bpy.ops.grainstone.export(
            "INVOKE_DEFAULT", directory=str(FOLDER / "locker") + "/", target="godot", model="glb"
        )
    yield from until(lambda: robot.window().screen.areas[0].type == "FILE_BROWSER")
    yield from pause(2)
    np.save(FOLDER / "prop_export.npy", robot.screen()[::-1][60:350, -240:].astype(np.uint8))
    yield from robot.move(MIDDLE)
    yield from press("RET", MIDDLE)
    yield from until((FOLDER / "locker/Painted_Steel_Crate.glb").exists)
    print(*sorted(path.name for path in (FOLDER / "locker").iterdir()))


def or_by_the_file_menu():
    yield from pause(1)
    with robot.inside():
        bpy.ops.export_scene.gltf(filepath=str(FOLDER / "locker.glb"))
    assert b"normalTexture" in (FOLDER / "locker.glb").read_bytes()


robot.run([shape_the_prop, weather_it, export_it, or_by_the_file_menu])
