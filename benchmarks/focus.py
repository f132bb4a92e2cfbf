"""What following the cameras saves on a marble kitchen and the demo's room, and what it shows."""

import functools
import tempfile
from pathlib import Path
from typing import Any

import bpy
import numpy as np

import grainstone as gs
from grainstone.blender import photos
from grainstone.core import streams
from grainstone.examples import room, staging
from grainstone.materials import images

from .timing import machine, seconds


def kitchen() -> None:
    """Worktops, splashbacks, an island with waterfall ends, and the floor."""
    staging.frame((0.8, 0.8, 0.8), (4.6, -4.4, 1.5), (1.4, -0.8, 0.9), 26, samples=16)
    boxes = [
        ((0, -0.62, 0.88), (4.2, 0, 0.92)),
        ((0, -3.0, 0.88), (0.62, -0.62, 0.92)),
        ((0, -0.02, 0.92), (4.2, 0, 1.6)),
        ((0, -3.0, 0.92), (0.02, -0.02, 1.6)),
        ((1.6, -2.6, 0.87), (3.6, -1.6, 0.92)),
        ((1.6, -2.6, 0), (1.65, -1.6, 0.87)),
        ((3.55, -2.6, 0), (3.6, -1.6, 0.87)),
        ((0, -3.6, -0.02), (4.2, 0, 0)),
    ]
    gs.apply(
        [staging.add_box("Slab", *box, 0.002) for box in boxes],
        "marble",
        preset="calacatta",
        focus=True,
    )


def picture() -> np.ndarray:
    scene: Any = bpy.context.scene
    with tempfile.TemporaryDirectory() as folder, streams.silenced():
        scene.render.filepath = str(Path(folder, "seen.png"))
        bpy.ops.render.render(write_still=True)
        return photos.held(bpy.data.images.load(scene.render.filepath))[..., :3]


def main() -> None:
    for name, build in ("kitchen", kitchen), ("room", functools.partial(room.build, 3)):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        build()
        ours = [each for each in bpy.data.materials if each.get("grainstone")]
        solid = [each for each in ours if gs.describe(each).result.mapping == "solid"]
        pictures = []
        for focus in False, True:
            time = sum(seconds(functools.partial(gs.recut, each, focus=focus)) for each in solid)
            size = (
                sum(len(png) for i in bpy.data.images for png in images.files_of(i).values()) / 1e6
            )
            print(f"{name}, focus={focus}: {time:.1f} s, {size:.1f} MB", flush=True)
            pictures.append(picture())
        print(f"  mean difference: {255 * np.abs(pictures[0] - pictures[1]).mean():.2f} of 255")
    print(machine())


if __name__ == "__main__":
    main()
