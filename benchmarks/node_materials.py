"""The nearest that Blender's own nodes come to three recipes, and Cycles baking them."""

from typing import Any, Literal, NotRequired, TypedDict

import bpy

from grainstone.core import streams

MARGIN = 16


class Bake(TypedDict):
    type: Literal["DIFFUSE", "ROUGHNESS", "NORMAL"]
    pass_filter: NotRequired[
        set[
            Literal[
                "NONE", "EMIT", "DIRECT", "INDIRECT", "COLOR", "DIFFUSE", "GLOSSY", "TRANSMISSION"
            ]
        ]
    ]


BAKES: dict[str, Bake] = {
    "color": {"type": "DIFFUSE", "pass_filter": {"COLOR"}},
    "roughness": {"type": "ROUGHNESS"},
    "normal": {"type": "NORMAL"},
}


def set_number(socket: bpy.types.NodeSocket, value: float) -> None:
    assert isinstance(socket, bpy.types.NodeSocketFloat)
    socket.default_value = value


def make(kind: str) -> bpy.types.Material:
    """One pattern drives a color ramp, the roughness and a bump."""
    material = bpy.data.materials.new(kind)
    if material.node_tree is None:
        material.use_nodes = True
    assert material.node_tree
    nodes, link = material.node_tree.nodes, material.node_tree.links.new
    shader, place = nodes["Principled BSDF"], nodes.new("ShaderNodeTexCoord").outputs["Object"]
    pattern = nodes.new("ShaderNodeTexBrick" if kind == "bricks" else "ShaderNodeTexWave")
    link(place, pattern.inputs["Vector"])
    if kind == "bricks":
        speckle = nodes.new("ShaderNodeTexNoise")
        set_number(speckle.inputs["Detail"], 5)
        link(place, speckle.inputs["Vector"])
        link(speckle.outputs[0], pattern.inputs["Color1"])
    else:
        assert isinstance(pattern, bpy.types.ShaderNodeTexWave) and pattern.inputs
        pattern.wave_type = "RINGS" if kind == "wood" else "BANDS"
        set_number(pattern.inputs["Distortion"], 5)
        set_number(pattern.inputs["Detail"], 5)
    ramp, roughness = nodes.new("ShaderNodeValToRGB"), nodes.new("ShaderNodeMapRange")
    bump = nodes.new("ShaderNodeBump")
    for socket in (ramp.inputs[0], roughness.inputs["Value"], bump.inputs["Height"]):
        link(pattern.outputs[0 if kind == "bricks" else 1], socket)
    link(ramp.outputs["Color"], shader.inputs["Base Color"])
    link(roughness.outputs["Result"], shader.inputs["Roughness"])
    link(bump.outputs["Normal"], shader.inputs["Normal"])
    nodes.active = nodes.new("ShaderNodeTexImage")
    return material


def bake(obj: bpy.types.Object, which: Bake, side: int) -> bpy.types.Image:
    """At one sample, into a new image."""
    scene: Any = bpy.context.scene  # the stubs lack Cycles
    scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 1, False
    image = bpy.data.images.new("Bake", side, side, is_data=which["type"] != "DIFFUSE")
    assert obj.active_material and obj.active_material.node_tree
    target = obj.active_material.node_tree.nodes.active
    assert isinstance(target, bpy.types.ShaderNodeTexImage)
    target.image = image
    with streams.silenced():
        bpy.ops.object.bake(margin=MARGIN, margin_type="EXTEND", **which)
    return image
