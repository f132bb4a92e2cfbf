"""How much of an image the faces cover: our atlas, Blender's Smart UV Project, and xatlas.

All get 2048 px and the gap that ours leaves between islands. xatlas counts if it is installed.
"""

import argparse
import functools
import importlib
import importlib.util
import math
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from unittest import mock

import bpy
import numpy as np

from grainstone.blender import mesh_arrays
from grainstone.core import tasks
from grainstone.geometry import arrays, atlas
from grainstone.geometry.triangles import Triangles

from .against_cycles import suzanne

SIDE = 2048


def boxes(*placed: tuple[tuple[float, ...], tuple[float, ...]]) -> None:
    operators: Any = bpy.ops
    for size, location in placed:
        operators.mesh.primitive_cube_add(size=1, location=location, scale=size)
    operators.object.select_all(action="SELECT")
    operators.object.join()


def room() -> None:
    walls = [((4, 0.1, 2.6), (0, y, 1.3)) for y in (-1.5, 1.5)]
    ends = [((0.1, 3, 2.6), (x, 0, 1.3)) for x in (-2, 2)]
    boxes(((4, 3, 0.1), (0, 0, 0)), *walls, *ends)


def crate() -> None:
    slats = [((0.8, 0.02, 0.1), (0, y, z / 8)) for y in (-0.3, 0.3) for z in range(4)]
    ends = [((0.02, 0.6, 0.1), (x, 0, z / 8)) for x in (-0.4, 0.4) for z in range(4)]
    posts = [((0.05, 0.05, 0.5), (x, y, 0.2)) for x in (-0.36, 0.36) for y in (-0.26, 0.26)]
    boxes(*slats, *ends, *posts)


def scan() -> None:
    operators: Any = bpy.ops
    operators.mesh.primitive_ico_sphere_add(subdivisions=7)
    obj: Any = bpy.context.object
    for size, strength in (0.6, 0.5), (0.05, 0.03):
        modifier = obj.modifiers.new("Displace", "DISPLACE")
        texture: Any = bpy.data.textures.new("Clouds", "CLOUDS")
        modifier.texture, modifier.strength, texture.noise_scale = texture, strength, size
    operators.object.convert(target="MESH")


def read() -> Triangles:
    obj: Any = bpy.context.object
    name = obj.data.uv_layers.active.name if obj.data.uv_layers else ""
    return mesh_arrays.read(obj.data, range(99), name, np.eye(4))


def measured(mesh: Triangles, uvs: np.ndarray) -> str:
    """`uvs` are each triangle's. Stretch is Sander's L2 norm, which is 1 for none."""
    flat = (uvs[:, 1:] - uvs[:, :1]).astype(float)
    areas = np.abs(np.linalg.det(flat)) / 2
    used = areas > 1e-16
    squares = (np.linalg.solve(flat[used], mesh.sides[used]) ** 2).sum(axis=(1, 2)) / 2
    stretch = math.sqrt(
        np.average(squares, weights=mesh.areas[used]) * areas.sum() / mesh.areas.sum()
    )
    ends = arrays.numbered_points(uvs.reshape(-1, 2)).reshape(-1, 3)
    islands = arrays.components(ends.max() + 1, ends[:, :2].ravel(), ends[:, 1:].ravel()).max() + 1
    return f"{areas.sum():.0%}, {islands} islands, stretch {stretch:.2f}"


def ours(mesh: Triangles) -> np.ndarray:
    (patch,), _ = tasks.run(atlas.lay_out([mesh], (SIDE, SIDE), 1.0, atlas.ImageLimits(SIDE, 1)))
    uvs = np.zeros_like(mesh.uvs)
    uvs[patch.corners] = patch.uvs
    return uvs[mesh.corners]


def smart_project(mesh: Triangles, padding: int) -> np.ndarray:
    operators: Any = bpy.ops
    operators.object.mode_set(mode="EDIT")
    operators.mesh.select_all(action="SELECT")
    operators.uv.smart_project(margin_method="FRACTION", island_margin=padding / SIDE)
    operators.object.mode_set(mode="OBJECT")
    return read().uvs[mesh.corners]


def xatlas(mesh: Triangles, padding: int) -> np.ndarray:
    """It picks a size of its own, so the padding is scaled until it is the same share of that."""
    library = importlib.import_module("xatlas")
    positions = np.zeros((mesh.vertices.max() + 1, 3), np.float32)
    positions[mesh.vertices] = mesh.positions
    options = library.PackOptions()
    options.resolution, options.padding, options.bilinear = SIDE, padding, False
    for _ in range(2):
        (made := library.Atlas()).add_mesh(positions, mesh.vertices[mesh.corners].astype(np.uint32))
        made.generate(pack_options=options)
        options.padding = round(padding * math.sqrt(made.width * made.height) / SIDE)
    _, corners, uvs = made[0]
    return (uvs * (made.width, made.height) / math.sqrt(made.width * made.height))[corners]


def shapes(files: list[Path]) -> Iterator[tuple[str, Callable[[], object]]]:
    yield from ((make.__name__, make) for make in (room, crate, suzanne, scan))
    operators: Any = bpy.ops
    for path in files:
        yield path.stem, functools.partial(operators.wm.obj_import, filepath=str(path))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="OBJ files of one object each")
    parser.add_argument("--alone", action="store_true", help="leave out the others")
    options = parser.parse_args()
    rivals = [smart_project, *[xatlas] * bool(importlib.util.find_spec("xatlas"))]
    for name, make in shapes(options.files):
        bpy.ops.wm.read_homefile(use_empty=True)
        make()
        mesh, start = read(), time.perf_counter()
        with mock.patch.object(atlas, "_padding", wraps=atlas._padding) as asked:
            uvs = ours(mesh)
        padding = atlas._padding(*asked.call_args.args)
        print(f"{name}, {len(mesh.corners):,} triangles, {2 * padding} px apart")
        print(f"  ours: {measured(mesh, uvs)}, {time.perf_counter() - start:.2f} s", flush=True)
        for rival in () if options.alone else rivals:
            start, uvs = time.perf_counter(), rival(mesh, padding)
            print(
                f"  {rival.__name__}: {measured(mesh, uvs)}, {time.perf_counter() - start:.2f} s",
                flush=True,
            )


if __name__ == "__main__":
    main()
