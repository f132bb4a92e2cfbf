"""A batch of variations at 512 px, beside Cycles baking and saving as many maps on a plane."""

import argparse
import functools
import tempfile
from pathlib import Path

import bpy

from grainstone import cli
from grainstone.core import streams

from . import node_materials
from .timing import machine, seconds

SIDE = 512
# The batch writes six. For the three that nodes lack, Cycles gets its cheapest kind of bake.
BAKES = [*node_materials.BAKES.values(), *[node_materials.BAKES["roughness"]] * 3]


def batch(recipe: str, count: int, folder: Path) -> None:
    job = f'format = 1\nresolution = {SIDE}\ntarget = "separate"\n'
    (folder / "job.toml").write_text(f"{job}[sets.{recipe}]\nseeds = {{ count = {count} }}\n")
    with streams.silenced():
        cli.main(["batch", str(folder / "job.toml")])
    if len(list(folder.glob(f"*/{recipe}/*/*.png"))) != count * len(BAKES):
        raise SystemExit(
            f"{recipe} did not give {len(BAKES)} maps each, so the times do not compare."
        )


def with_cycles(recipe: str, count: int, folder: Path) -> None:
    plane = bpy.context.object
    assert plane
    plane.active_material = node_materials.make(recipe)
    for number, which in enumerate(BAKES * count):
        image = node_materials.bake(plane, which, SIDE)
        image.save(filepath=str(folder / f"{number}.png"))
        bpy.data.images.remove(image)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--cycles-count", type=int, default=200, help="fewer saves time")
    options = parser.parse_args()
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.mesh.primitive_plane_add()
    for recipe in ("marble", "wood", "bricks"):
        with tempfile.TemporaryDirectory() as folder:
            ours, cycles = (
                seconds(functools.partial(job, recipe, count, Path(folder))) / count
                for job, count in ((batch, options.count), (with_cycles, options.cycles_count))
            )
        print(
            f"{recipe}: {ours:.3f} s a material, Cycles {cycles:.3f} s, {cycles / ours:.1f} x",
            flush=True,
        )
    print(machine())


if __name__ == "__main__":
    main()
