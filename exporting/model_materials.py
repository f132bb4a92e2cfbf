"""The plain materials that Blender's exporters understand, showing the exported files."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import bpy
from bpy.types import Material, Node, NodeSocket, NodeTree, ShaderNodeGroup, ShaderNodeTexImage

from ..blender.evaluated_copies import ScratchScene
from ..blender.node_graph import Graph, set_group, set_value
from ..core.channels import CHANNELS, Channel, Kind
from ..formats.encoder import Summary
from ..materials import images, nodes, roles
from .writer import Output


@dataclass(frozen=True)
class Exported:
    material: Material
    output: Output  # the files that the model is to show
    summary: Summary


def by_tile(exported: Exported, scratch: ScratchScene) -> dict[int, Material]:
    return {
        tile: _material(exported, tile, scratch) for tile in exported.output.picture.content.tiles
    }


def _material(exported: Exported, tile: int, scratch: ScratchScene) -> Material:
    output, summary = exported.output, exported.summary
    material = nodes.new_material(f"{exported.material.name} {tile}")
    scratch.made.append(material)
    tree = roles.tree_of(material)
    shader = roles.find(tree, "shader")
    assert shader
    for name, channel in CHANNELS.items():
        if channel.strength_socket:
            set_value(shader.inputs[channel.strength_socket], summary.peak(name))
    for suffix, packing in output.packings.items():
        # No exporter knows smoothness, so a Unity mask is left for the user to connect.
        is_plain = all(plane.channel and not plane.inverted for plane in packing.planes)
        channels = [CHANNELS[name] for name in packing.channels]
        shown = [c for c in channels if c.name not in summary.unset and c.kind is not Kind.LENGTH]
        if not shown or not (is_plain or packing.channels == ["normal"]):
            continue
        image = bpy.data.images.load(str(output.path(suffix, tile)))
        scratch.made.append(image)
        images.color_settings(image).is_data = not channels[0].is_color
        texture = cast(ShaderNodeTexImage, tree.nodes.new("ShaderNodeTexImage"))
        texture.image = image
        texture.extension = "REPEAT" if output.picture.content.repeats else "EXTEND"
        for channel, source in zip(channels, _outputs(tree, texture, channels), strict=False):
            if channel in shown:
                socket = (
                    shader.inputs[channel.socket] if channel.socket else _occlusion(tree, scratch)
                )
                tree.links.new(source, socket)
    return material


def _outputs(tree: NodeTree, texture: Node, channels: Sequence[Channel]) -> list[NodeSocket]:
    """The socket that gives each channel of the image."""
    if channels[0].kind is Kind.DIRECTION:
        kind = "ShaderNodeNormalMap"
    elif len(channels) > 1 and not channels[0].shape:
        kind = "ShaderNodeSeparateColor"
    else:
        return list(texture.outputs)
    node = tree.nodes.new(kind)
    tree.links.new(texture.outputs["Color"], node.inputs["Color"])
    return list(node.outputs)


def _occlusion(tree: NodeTree, scratch: ScratchScene) -> NodeSocket:
    """The glTF exporter looks for a group whose name starts like this."""
    group = Graph("glTF Material Output", "ShaderNodeTree", {"Occlusion": "Float"}).tree
    scratch.made.append(group)
    node = cast(ShaderNodeGroup, tree.nodes.new("ShaderNodeGroup"))
    set_group(node, group)
    return node.inputs["Occlusion"]
