"""Cuts a floor and two walls from one block of marble, then saves the scene and a picture of it."""

import argparse
import math
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

import grainstone as gs

SIDE = 3.0  # metres
BRASS = (0.5, 0.36, 0.17, 1.0)
# Where the camera stands, and what it looks at. The room's corner is at the origin.
VIEWS = {
    "room": ((2.55, 2.1, 1.2), (0.3, 0.35, 0.33)),
    "close": ((0.55, 1.15, 0.42), (0.0, 1.5, 0.03)),
}


def add_plane(name: str, location: tuple[float, ...], rotation: tuple[float, ...]) -> Any:
    bpy.ops.mesh.primitive_plane_add(size=SIDE, location=location, rotation=rotation)
    plane: Any = bpy.context.object
    plane.name = name
    return plane


def add_aimed(name: str, data: Any, location: tuple[float, ...], target: tuple[float, ...]) -> Any:
    obj = bpy.data.objects.new(name, data)
    obj.location = location
    obj.rotation_euler = (Vector(target) - Vector(location)).to_track_quat("-Z", "Y").to_euler()
    collection: Any = bpy.context.collection
    collection.objects.link(obj)
    return obj


def build_room() -> list[Any]:
    half, quarter_turn = SIDE / 2, math.pi / 2
    return [
        add_plane("Floor", (half, half, 0), (0, 0, 0)),
        add_plane("Left Wall", (half, 0, half), (-quarter_turn, 0, 0)),
        add_plane("Right Wall", (0, half, half), (0, quarter_turn, 0)),
    ]


def add_brass_ball() -> None:
    """Something for the polish to reflect, and to give the room its scale."""
    bpy.ops.mesh.primitive_uv_sphere_add(segments=64, radius=0.14, location=(1.05, 0.42, 0.14))
    bpy.ops.object.shade_smooth()
    ball: Any = bpy.context.object
    ball.name = "Ball"
    brass: Any = bpy.data.materials.new("Brass")
    ball.active_material = brass
    brass.diffuse_color, brass.metallic, brass.roughness = BRASS, 1.0, 0.2
    if brass.node_tree:
        inputs = brass.node_tree.nodes["Principled BSDF"].inputs
        for name, value in {"Base Color": BRASS, "Metallic": 1.0, "Roughness": 0.2}.items():
            inputs[name].default_value = value


def light_and_frame(view: str) -> None:
    scene: Any = bpy.context.scene
    sun: Any = bpy.data.lights.new("Daylight", "SUN")
    sun.energy, sun.angle, sun.color = 2.3, math.radians(18), (1.0, 0.97, 0.92)
    add_aimed("Daylight", sun, (0.5, 1.9, 3.6), (0.0, 0.0, 0.0))
    scene.world = bpy.data.worlds.new("Sky")
    scene.world.color = (0.33, 0.35, 0.39)
    if scene.world.node_tree:
        scene.world.node_tree.nodes["Background"].inputs["Color"].default_value[:3] = (
            scene.world.color
        )
    lens = bpy.data.cameras.new("Camera")
    lens.lens = 35
    scene.camera = add_aimed("Camera", lens, *VIEWS[view])
    scene.render.engine = "CYCLES"
    scene.cycles.samples = 16
    scene.cycles.filter_width = 1.1
    scene.render.resolution_x, scene.render.resolution_y = 1280, 720
    scene.view_settings.view_transform = "Khronos PBR Neutral"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder to write into")
    parser.add_argument("--preset", default="carrara", choices=gs.recipes()["marble"].presets)
    parser.add_argument("--seed", type=int, default=3)
    parser.add_argument("--view", default="room", choices=VIEWS)
    options = parser.parse_args()
    folder = options.out.resolve()
    folder.mkdir(parents=True, exist_ok=True)

    bpy.ops.wm.read_factory_settings(use_empty=True)
    material = gs.apply(build_room(), "marble", preset=options.preset, seed=options.seed)
    print(gs.describe(material).result)

    add_brass_ball()
    light_and_frame(options.view)
    scene: Any = bpy.context.scene
    scene.render.filepath = "//marble_corner.png"
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "marble_corner.blend"))
    bpy.ops.render.render(write_still=True)
    print(f"Wrote marble_corner.blend and marble_corner.png in {folder}")


if __name__ == "__main__":
    try:
        main()
    except gs.GrainstoneError as error:
        raise SystemExit(str(error)) from None
