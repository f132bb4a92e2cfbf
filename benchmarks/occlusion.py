"""A mesh's occlusion against Cycles' bake of it, at equal error.

Grainstone's time is that of a whole export of a plain recipe, with its mesh work and its files.
Cycles' is that of the bake alone, with as many samples as it needs to err no more.
"""

import argparse
import tempfile
from typing import Any

import bpy
import numpy as np
from mathutils.bvhtree import BVHTree
from PIL import Image

import grainstone as gs
from grainstone.blender import photos
from grainstone.core import caches
from grainstone.core.caches import Until
from grainstone.engine.measures import OCCLUSION_REACH
from grainstone.recipe import catalogue

from .against_cycles import suzanne
from .timing import machine, seconds

PLAIN = catalogue.parse("vec3 color(vec3 p) { return vec3(0.5); }", "plain.glsl")
PROBES, RAYS = 1000, 1024


def shelves() -> bpy.types.Object:
    """Boxes, as in furniture and buildings."""
    for index in range(5):
        bpy.ops.mesh.primitive_cube_add(location=(0, 0, 0.4 * index), scale=(0.6, 0.2, 0.012))
    for x in (-0.612, 0.612):
        bpy.ops.mesh.primitive_cube_add(location=(x, 0, 0.8), scale=(0.012, 0.2, 0.812))
    bpy.ops.mesh.primitive_cube_add(location=(0, 0.206, 0.8), scale=(0.624, 0.006, 0.812))
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.join()
    bpy.ops.object.transform_apply()
    assert bpy.context.object
    return bpy.context.object


def baked(obj: Any, kind: str, side: int, samples: int = 1) -> tuple[np.ndarray, float]:
    """Cycles' pixels, with no alpha where no face lies, and its seconds."""
    image: Any = bpy.data.images.new(kind, side, side, alpha=True, float_buffer=True, is_data=True)
    image.generated_color = (0, 0, 0, 0)
    nodes = obj.active_material.node_tree.nodes
    nodes.active = node = nodes.new("ShaderNodeTexImage")
    node.image, node.select = image, True
    scene: Any = bpy.context.scene
    scene.cycles.samples = samples
    bake: Any = bpy.ops.object.bake
    spent = seconds(lambda: bake(type=kind, normal_space="OBJECT", margin=0, use_clear=False))
    pixels = photos.held(image)
    nodes.remove(node)
    bpy.data.images.remove(image)
    return pixels, spent


def truth(obj: Any, points: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """By Blender's own ray casting, which neither side uses."""
    tree: Any = BVHTree.FromObject(obj, bpy.context.evaluated_depsgraph_get())
    turns = np.arange(RAYS) + 0.5
    flat = np.sqrt(turns / RAYS) * np.exp(2.39996323j * turns)
    spiral = np.column_stack([flat.real, flat.imag, np.sqrt(1 - turns / RAYS)])
    found = []
    for point, normal in zip(points, normals, strict=True):
        side = np.cross(normal, (0.6, 0.64, 0.48))
        side /= np.linalg.norm(side)
        start, ways = (
            (point + 1e-4 * normal).tolist(),
            spiral @ [side, np.cross(normal, side), normal],
        )
        misses = (tree.ray_cast(start, way, OCCLUSION_REACH)[0] is None for way in ways.tolist())
        found.append(sum(misses) / RAYS)
    return np.array(found)


def compare(obj: Any, side: int) -> str:
    material = gs.apply(obj, PLAIN, mapping="solid", resolution=side)
    with tempfile.TemporaryDirectory() as folder:

        def export() -> Any:
            return gs.export(material, folder, "separate", overwrite=True)["occlusion"]

        with Image.open(export()) as file:  # this first one also compiles
            ours = np.array(file)[::-1] / 255
        caches.reset(Until.FILE_CLOSES)
        our_seconds = seconds(export)
    points, normals = (baked(obj, kind, side)[0] for kind in ("POSITION", "NORMAL"))
    covered = np.argwhere(points[..., 3] > 0.5)
    at = tuple(covered[np.random.default_rng(0).choice(len(covered), PROBES)].T)
    true = truth(obj, points[at][:, :3], 2 * normals[at][:, :3] - 1)
    our_error = np.abs(ours[at] - true).mean()
    for samples in (2**power for power in range(2, 10)):
        theirs, their_seconds = baked(obj, "AO", side, samples)
        if (their_error := np.abs(theirs[at][:, 0] - true).mean()) <= our_error:
            break
        before = samples, their_error, their_seconds
    else:
        raise SystemExit("Cycles never came as near.")
    lines = [f"Grainstone {our_seconds:.2f} s, mean error {our_error:.4f}"]
    for count, error, spent in (*[before] * (samples > 4), (samples, their_error, their_seconds)):
        lines.append(
            f"Cycles, {count} samples: {spent:.1f} s, {error:.4f}, {spent / our_seconds:.1f} x"
        )
    return "\n  ".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--side", type=int, default=1024)
    side = parser.parse_args().side
    for make in (suzanne, shelves):
        bpy.ops.wm.read_factory_settings(use_empty=True)
        scene: Any = bpy.context.scene
        scene.render.engine, scene.world = "CYCLES", bpy.data.worlds.new("World")
        scene.world.light_settings.distance = OCCLUSION_REACH
        scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
        print(f"{make.__name__}: {compare(make(), side)}", flush=True)
    print(machine())


if __name__ == "__main__":
    main()
