"""What layers cost: a stack against its bare recipe, on a small prop and on a large one."""

import bpy

import grainstone as gs
from grainstone.core import caches
from grainstone.core.caches import Until

from .against_cycles import suzanne
from .timing import machine, seconds

STACKS = ("weathered_brick_wall", "painted_steel_crate", "mossy_rock")
SIDES = (512, 2048)


def compare(name: str, side: int) -> str:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    obj, keywords = suzanne(), {**gs.stacks()[name], "mapping": "solid"}
    bpy.ops.mesh.primitive_plane_add(size=10, location=(0, 0, -0.8))
    material = gs.apply(obj, **keywords, resolution=128)  # which compiles
    caches.reset(Until.FILE_CLOSES)
    first = seconds(lambda: gs.update(material, resolution=side))
    again = seconds(lambda: gs.update(material, seed=1))
    count = len(gs.describe(material).settings.layers)
    bare = seconds(lambda: gs.update(material, layers=[]))
    return (
        f"{name}, {count} layers, {side} px: bare {bare:.2f} s, with measuring {first:.2f} s "
        f"({first / bare:.1f} x), again {again:.2f} s ({again / bare:.1f} x)"
    )


def main() -> None:
    for name in STACKS:
        for side in SIDES:
            print(compare(name, side), flush=True)
    print(machine())


if __name__ == "__main__":
    main()
