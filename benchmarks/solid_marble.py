"""Grainstone against a Cycles bake: color, roughness and normal on a subdivided Suzanne.

Both sides run in this process, at 2048 px with 16 px margins, and end with three packed images.
"""

import argparse
import statistics
import time
from collections.abc import Callable
from typing import Any

import bpy
import gpu

import grainstone as gs

RESOLUTION = 2048
MARGIN = 16


def suzanne() -> Any:
    bpy.ops.mesh.primitive_monkey_add()
    obj: Any = bpy.context.object
    obj.modifiers.new("Subdivision", "SUBSURF").levels = 3
    bpy.ops.object.modifier_apply(modifier="Subdivision")
    bpy.ops.object.shade_smooth()
    return obj


def node_marble() -> Any:
    material: Any = bpy.data.materials.new("Node Marble")
    if material.node_tree is None:
        material.use_nodes = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    shader = nodes["Principled BSDF"]
    wave = nodes.new("ShaderNodeTexWave")
    wave.inputs["Distortion"].default_value = 5
    wave.inputs["Detail"].default_value = 5
    ramp, roughness = nodes.new("ShaderNodeValToRGB"), nodes.new("ShaderNodeMapRange")
    bump = nodes.new("ShaderNodeBump")
    link(nodes.new("ShaderNodeTexCoord").outputs["Object"], wave.inputs["Vector"])
    for socket in (ramp.inputs[0], roughness.inputs["Value"], bump.inputs["Height"]):
        link(wave.outputs[1], socket)
    link(ramp.outputs["Color"], shader.inputs["Base Color"])
    link(roughness.outputs["Result"], shader.inputs["Roughness"])
    link(bump.outputs["Normal"], shader.inputs["Normal"])
    nodes.active = nodes.new("ShaderNodeTexImage")
    return material


def bake_with_cycles(obj: Any) -> None:
    scene: Any = bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    obj.active_material = material = node_marble()
    bakes: list[dict[str, Any]] = [
        {"type": "DIFFUSE", "pass_filter": {"COLOR"}},
        {"type": "ROUGHNESS"},
        {"type": "NORMAL"},
    ]
    for bake in bakes:
        kind = bake["type"]
        image = bpy.data.images.new(kind, RESOLUTION, RESOLUTION, is_data=kind != "DIFFUSE")
        material.node_tree.nodes.active.image = image
        bpy.ops.object.bake(margin=MARGIN, margin_type="EXTEND", **bake)
        image.pack()


def apply_with_grainstone(obj: Any, preset: str) -> None:
    material: Any = gs.apply(obj, "marble", preset=preset, mapping="solid", resolution=RESOLUTION)
    images = [node.image for node in material.node_tree.nodes if node.type == "TEX_IMAGE"]
    if len(images) != 3 or not all(image.packed_file for image in images):
        raise SystemExit(f"{preset} did not give three packed maps, so the times do not compare.")


def seconds(job: Callable[[], None]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    rounds = parser.parse_args().rounds
    bpy.ops.wm.read_factory_settings(use_empty=True)
    obj = suzanne()
    jobs: dict[str, Callable[[], None]] = {
        "Cycles, node marble": lambda: bake_with_cycles(obj),
        "Grainstone, carrara": lambda: apply_with_grainstone(obj, "carrara"),
        "Grainstone, classic": lambda: apply_with_grainstone(obj, "classic"),
    }
    # The jobs take turns, so that a busy spell of the machine slows them alike.
    first, *later = ([seconds(job) for job in jobs.values()] for _ in range(1 + rounds))
    medians = [statistics.median(times) for times in zip(*later, strict=True)]

    print(f"\nBlender {bpy.app.version_string}, {gpu.platform.backend_type_get()}, ", end="")
    print(f"{gpu.platform.renderer_get()}, {len(obj.data.polygons):,} faces")
    print(f"{'':22}{'first call':>12}{f'median of {rounds}':>14}{'speed':>9}")
    for name, cold, median in zip(jobs, first, medians, strict=True):
        print(f"{name:22}{cold:10.2f} s{median:12.2f} s{medians[0] / median:7.1f} x")


if __name__ == "__main__":
    main()
