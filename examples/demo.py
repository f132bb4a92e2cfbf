"""Builds the demo's scenes, and saves each as a .blend file and a picture."""

import argparse
from collections.abc import Callable
from pathlib import Path

import bpy

import grainstone as gs

from . import bathroom, brick_house, living_room, marble_corner, room, street, three_mappings

_BUILDERS: dict[str, Callable[[argparse.Namespace], object]] = {
    "living_room": lambda given: living_room.build(given.seed),
    "street": lambda given: street.build(given.seed),
    "marble_corner": lambda given: marble_corner.build(given.preset, given.seed, given.view),
    "room": lambda given: room.build(given.seed),
    "three_mappings": lambda given: three_mappings.build(given.seed),
    "brick_house": lambda given: brick_house.build(given.seed),
    "bathroom": lambda given: bathroom.build(given.seed),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("out"), help="folder to write into")
    parser.add_argument("--only", choices=_BUILDERS, help="build just this scene")
    parser.add_argument("--seed", type=int, default=3)
    corner = parser.add_argument_group("the marble corner")
    corner.add_argument("--preset", default="statuario", choices=gs.recipes()["marble"].presets)
    corner.add_argument("--view", default="room", choices=marble_corner.VIEWS)
    options = parser.parse_args()
    folder = options.out.resolve()
    folder.mkdir(parents=True, exist_ok=True)

    for name in [options.only] if options.only else _BUILDERS:
        bpy.ops.wm.read_factory_settings(use_empty=True)
        _BUILDERS[name](options)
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
