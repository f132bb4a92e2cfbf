"""How the time to apply, update and export grows with texels, triangles and objects."""

import argparse
import functools
import math
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any

import bpy
import numpy as np

import grainstone as gs
from grainstone.blender.node_graph import Graph

from .timing import seconds


def ring(triangles: int, unwrapped: bool) -> list[bpy.types.Object]:
    """A lumpy torus, which an atlas must cut into several charts."""
    side = round(math.sqrt(triangles / 2))
    bpy.ops.mesh.primitive_grid_add(x_subdivisions=side, y_subdivisions=side, calc_uvs=unwrapped)
    obj = bpy.context.object
    assert obj and isinstance(obj.data, bpy.types.Mesh)
    points = np.empty(3 * len(obj.data.vertices), np.float32)
    obj.data.vertices.foreach_get("co", points)
    around, through = 0.99 * np.pi * points.reshape(-1, 3).T[:2]
    tube = 0.3 + 0.02 * np.sin(9 * around) * np.sin(5 * through)
    reach = 1 + tube * np.cos(through)
    bent = np.stack(
        [reach * np.cos(around), reach * np.sin(around), tube * np.sin(through)], axis=1
    )
    obj.data.vertices.foreach_set("co", bent.ravel())
    obj.data.shade_smooth()
    return [obj]


def blocks(count: int, with_nodes: bool = False) -> list[bpy.types.Object]:
    bpy.ops.mesh.primitive_cube_add(size=0.2)
    first = bpy.context.object
    assert first and isinstance(first.data, bpy.types.Mesh)
    bevel = first.modifiers.new("Bevel", "BEVEL")
    assert isinstance(bevel, bpy.types.BevelModifier)
    bevel.width = 0.01
    if with_nodes:
        graph = Graph("Finer", "GeometryNodeTree", {"Geometry": "Geometry"})
        finer = graph.one("GeometryNodeSubdivideMesh", graph.inputs["Geometry"])
        nodes: Any = first.modifiers.new("Finer", "NODES")
        nodes.node_group = graph.finish({"Geometry": ("Geometry", finer)})
    objects = [first]
    for index in range(1, count):
        objects.append(copy := first.copy())
        copy.data, copy.location = first.data.copy(), (*divmod(index, 25), 0)
        first.users_collection[0].objects.link(copy)
    return objects


def times(make: Callable[[], list[bpy.types.Object]], resolution: int) -> list[float]:
    """Of apply, of an update, and of exporting a GLB."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    gs.apply(ring(200, True), "marble", resolution=128)  # compiles
    objects = make()
    applied = seconds(lambda: gs.apply(objects, "marble", resolution=resolution))
    material = objects[0].active_material
    assert material
    updated = seconds(lambda: gs.update(material, seed=1))
    with tempfile.TemporaryDirectory() as folder:
        return [applied, updated, seconds(lambda: gs.export(material, folder, model="glb"))]


# A tenth of the work and the whole: what to apply to, and at what size.
CASES: dict[str, list[tuple[Callable[[], list[bpy.types.Object]], int]]] = {
    "texels, 1.7 M to 17 M": [(functools.partial(ring, 2000, True), side) for side in (1295, 4096)],
    "triangles with UVs, 0.2 M to 2 M": [
        (functools.partial(ring, n, True), 512) for n in (200_000, 2_000_000)
    ],
    "triangles without, 0.2 M to 2 M": [
        (functools.partial(ring, n, False), 512) for n in (200_000, 2_000_000)
    ],
    "bevelled objects, 50 to 500": [(functools.partial(blocks, n), 1024) for n in (50, 500)],
    "with Geometry Nodes, 50 to 500": [
        (functools.partial(blocks, n, True), 1024) for n in (50, 500)
    ],
}


def in_a_new_process(name: str, index: int) -> list[float]:
    """Otherwise the small job would get the large one's memory for nothing."""
    command = [sys.executable, "-m", "benchmarks.scale", "--case", name, str(index)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return [float(word) for word in printed.split()[-3:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--case", nargs=2, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.case:
        print(*times(*CASES[options.case[0]][int(options.case[1])]))
        return
    print(f"{'A tenth, the whole, their ratio':36}{'Apply':>24}{'Update':>24}{'GLB':>24}")
    for name in CASES:
        rounds = [
            [in_a_new_process(name, index) for index in (0, 1)] for _ in range(options.rounds)
        ]
        pairs = np.median(rounds, axis=0).T
        cells = (f"{small:7.2f} s{large:7.2f} s{large / small:6.1f}" for small, large in pairs)
        print(f"{name:36}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
