"""The nearest that Blender's own nodes come to three recipes, and Cycles baking them."""

from typing import Any

import bpy

from grainstone import streams

MARGIN = 16
BAKES: dict[str, dict[str, Any]] = {
    "color": {"type": "DIFFUSE", "pass_filter": {"COLOR"}},
    "roughness": {"type": "ROUGHNESS"},
    "normal": {"type": "NORMAL"},
}


def make(kind: str) -> Any:
    """One pattern drives a color ramp, the roughness and a bump."""
    material: Any = bpy.data.materials.new(kind)
    if material.node_tree is None:
        material.use_nodes = True
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    shader, place = nodes["Principled BSDF"], nodes.new("ShaderNodeTexCoord").outputs["Object"]
    pattern = nodes.new("ShaderNodeTexBrick" if kind == "bricks" else "ShaderNodeTexWave")
    link(place, pattern.inputs["Vector"])
    if kind == "bricks":
        speckle = nodes.new("ShaderNodeTexNoise")
        speckle.inputs["Detail"].default_value = 5
        link(place, speckle.inputs["Vector"])
        link(speckle.outputs[0], pattern.inputs["Color1"])
    else:
        pattern.wave_type = "RINGS" if kind == "wood" else "BANDS"
        pattern.inputs["Distortion"].default_value = pattern.inputs["Detail"].default_value = 5
    ramp, roughness = nodes.new("ShaderNodeValToRGB"), nodes.new("ShaderNodeMapRange")
    bump = nodes.new("ShaderNodeBump")
    for socket in (ramp.inputs[0], roughness.inputs["Value"], bump.inputs["Height"]):
        link(pattern.outputs[0 if kind == "bricks" else 1], socket)
    link(ramp.outputs["Color"], shader.inputs["Base Color"])
    link(roughness.outputs["Result"], shader.inputs["Roughness"])
    link(bump.outputs["Normal"], shader.inputs["Normal"])
    nodes.active = nodes.new("ShaderNodeTexImage")
    return material


def bake(obj: Any, which: dict[str, Any], side: int) -> Any:
    """At one sample, into a new image."""
    scene: Any = bpy.context.scene
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    image = bpy.data.images.new("Bake", side, side, is_data=which["type"] != "DIFFUSE")
    obj.active_material.node_tree.nodes.active.image = image
    with streams.silenced():
        bpy.ops.object.bake(margin=MARGIN, margin_type="EXTEND", **which)
    return image
