"""Grainstone against a Cycles bake: color, roughness and normal on a subdivided Suzanne.

Both sides run in this process, at 2048 px with 16 px margins, and end with three packed images.
"""

import argparse
import functools
import time
from collections import defaultdict
from collections.abc import Callable, Generator
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

import bpy

import grainstone as gs
from grainstone.bake.material_bake import Bake
from grainstone.core import tasks
from grainstone.engine import canvas, mesh
from grainstone.formats import encoder
from grainstone.geometry import margins

from . import node_materials
from .timing import machine, medians, seconds

RESOLUTION = 2048
WAVE = Path(__file__).with_name("wave.glsl")
PRESETS = {"wave": None, "marble": "carrara", "wood": "oak", "bricks": "red"}


def suzanne() -> bpy.types.Object:
    bpy.ops.mesh.primitive_monkey_add()
    obj = bpy.context.object
    assert obj
    subdivision = obj.modifiers.new("Subdivision", "SUBSURF")
    assert isinstance(subdivision, bpy.types.SubsurfModifier)
    subdivision.levels = 3
    bpy.ops.object.modifier_apply(modifier="Subdivision")
    bpy.ops.object.shade_smooth()
    return obj


def with_cycles(obj: bpy.types.Object, recipe: str) -> None:
    obj.active_material = node_materials.make(recipe)
    for which in node_materials.BAKES.values():
        node_materials.bake(obj, which, RESOLUTION).pack()


def with_grainstone(obj: bpy.types.Object, recipe: str) -> list[bpy.types.Image]:
    material = gs.apply(
        obj,
        gs.load_recipe(WAVE) if recipe == "wave" else recipe,
        preset=PRESETS[recipe],
        mapping="solid",
        resolution=RESOLUTION,
    )
    assert material.node_tree
    nodes = material.node_tree.nodes
    images = [n.image for n in nodes if isinstance(n, bpy.types.ShaderNodeTexImage) and n.image]
    if len(images) != 3 or not all(image.packed_file for image in images):
        raise SystemExit(f"{recipe} did not give three packed maps, so the times do not compare.")
    return images


def ended(result: object) -> tasks.Steps[object]:
    yield 1.0
    return result


def split(obj: bpy.types.Object, recipe: str) -> dict[str, float]:
    """Each draw is waited for here, so nothing overlaps and the parts add up to more."""
    spent: defaultdict[str, float] = defaultdict(float)

    def timed(part: str, function: Callable[..., object], waits: bool) -> Callable[..., object]:
        def wrapper(*arguments: object, **keywords: object) -> object:
            start = time.perf_counter()
            result = function(*arguments, **keywords)
            if isinstance(result, Generator):
                result = ended(tasks.run(result))
            if waits:
                assert isinstance(arguments[1], canvas.Canvas)
                arguments[1].wait()
            spent[part] += time.perf_counter() - start
            return result

        return wrapper

    with ExitStack() as patches:
        for part, owner, name in (
            ("mesh", Bake, "plan"),
            ("margin", margins, "grow"),
            ("draw", mesh.Meshes, "_shade"),
            ("read-back", canvas.Canvas, "read"),
            ("encode", encoder._Image, "add"),
            ("pack", Bake, "commit"),
        ):
            wrapper = timed(part, getattr(owner, name), waits=name == "_shade")
            patches.enter_context(mock.patch.object(owner, name, wrapper))
        images = with_grainstone(obj, recipe)
    spent["mesh"] -= spent["margin"]
    return spent | {"decoded later": seconds(lambda: [image.size[0] for image in images])}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--only", nargs="*", choices=PRESETS, default=list(PRESETS))
    options = parser.parse_args()
    bpy.ops.wm.read_factory_settings(use_empty=True)
    obj = suzanne()
    for recipe in options.only:
        jobs = [functools.partial(job, obj, recipe) for job in (with_cycles, with_grainstone)]
        first = seconds(jobs[1])
        cycles, ours = medians(jobs, options.rounds)
        print(f"{recipe}: Cycles {cycles:.2f} s, Grainstone {ours:.2f} s, {cycles / ours:.1f} x")
        parts = ", ".join(f"{part} {1000 * t:.0f}" for part, t in split(obj, recipe).items())
        print(f"  first call {first:.2f} s. Split in ms: {parts}", flush=True)
    assert isinstance(obj.data, bpy.types.Mesh)
    print(f"{machine()}, {len(obj.data.polygons):,} faces")


if __name__ == "__main__":
    main()
