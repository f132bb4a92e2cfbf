"""Builds the demo's scenes, and saves each as a .blend file and a picture."""

import argparse
from pathlib import Path

import bpy

import grainstone as gs

from . import bathroom, brick_house, living_room, marble_corner, room, street, three_mappings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder to write into")
    scenes = (
        "living_room",
        "street",
        "marble_corner",
        "room",
        "three_mappings",
        "brick_house",
        "bathroom",
    )
    parser.add_argument("--only", choices=scenes, help="build just this scene")
    parser.add_argument("--seed", type=int, default=3)
    corner = parser.add_argument_group("the marble corner")
    corner.add_argument("--preset", default="statuario", choices=gs.recipes()["marble"].presets)
    corner.add_argument("--view", default="room", choices=marble_corner.VIEWS)
    options = parser.parse_args()
    folder = options.out.resolve()
    folder.mkdir(parents=True, exist_ok=True)

    builders = {
        "living_room": lambda: living_room.build(options.seed),
        "street": lambda: street.build(options.seed),
        "marble_corner": lambda: marble_corner.build(options.preset, options.seed, options.view),
        "room": lambda: room.build(options.seed),
        "three_mappings": lambda: three_mappings.build(options.seed),
        "brick_house": lambda: brick_house.build(options.seed),
        "bathroom": lambda: bathroom.build(options.seed),
    }
    for name in [options.only] if options.only else builders:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        builders[name]()
        scene = bpy.context.scene
        assert scene
        scene.render.filepath = f"//{name}.png"
        bpy.ops.wm.save_as_mainfile(filepath=str(folder / f"{name}.blend"))
        bpy.ops.render.render(write_still=True)
        print(f"Wrote {name}.blend and {name}.png in {folder}")


if __name__ == "__main__":
    try:
        main()
    except gs.GrainstoneError as error:
        raise SystemExit(str(error)) from None
