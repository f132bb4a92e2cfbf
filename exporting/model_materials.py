"""The plain materials that Blender's exporters understand, showing the exported files."""

from typing import Any

import bpy

from ..materials import encoding, nodes, roles
from ..meshes.stand_ins import Scratch
from .surfaces import Surface
from .writer import Extremes, Output


def by_tile(
    surface: Surface, output: Output, extremes: Extremes, scratch: Scratch
) -> dict[int, Any]:
    return {
        tile: _material(surface, output, extremes, tile, scratch) for tile in output.picture.tiles
    }


def _material(
    surface: Surface, output: Output, extremes: Extremes, tile: int, scratch: Scratch
) -> Any:
    material: Any = nodes.new_material(f"{surface.material.name} {tile}")
    scratch.made.append(material)
    tree = material.node_tree
    shader, link = roles.find(tree, "shader"), tree.links.new
    shader.inputs["Emission Strength"].default_value = extremes.emission
    for file in output.files:
        if file.maps == ["height"] or (file.maps == ["emission"] and not extremes.emission):
            continue
        image: Any = bpy.data.images.load(str(output.folder / output.name(file, tile)))
        scratch.made.append(image)
        image.colorspace_settings.is_data = file.maps[0] not in encoding.COLOR_MAPS
        texture = tree.nodes.new("ShaderNodeTexImage")
        texture.image, texture.extension = image, "REPEAT" if surface.repeats else "EXTEND"
        color = texture.outputs["Color"]
        if file.maps == ["normal"]:
            normal_map = tree.nodes.new("ShaderNodeNormalMap")
            link(color, normal_map.inputs["Color"])
            link(normal_map.outputs[0], shader.inputs["Normal"])
        elif file.maps == ["occlusion", "roughness", "metallic"]:
            channels = tree.nodes.new("ShaderNodeSeparateColor")
            link(color, channels.inputs[0])
            link(channels.outputs[0], _occlusion_socket(tree, scratch))
            link(channels.outputs[1], shader.inputs["Roughness"])
            link(channels.outputs[2], shader.inputs["Metallic"])
        elif file.maps == ["color", "alpha"]:
            link(color, shader.inputs["Base Color"])
            if not extremes.is_opaque:
                link(texture.outputs["Alpha"], shader.inputs["Alpha"])
        elif len(file.maps) == 1 and file.maps[0] in nodes.SOCKETS:
            link(color, shader.inputs[nodes.SOCKETS[file.maps[0]]])
    return material


def _occlusion_socket(tree: Any, scratch: Scratch) -> Any:
    """The glTF exporter looks for a group whose name starts like this."""
    group: Any = bpy.data.node_groups.new("glTF Material Output", "ShaderNodeTree")
    scratch.made.append(group)
    group.interface.new_socket("Occlusion", socket_type="NodeSocketFloat")
    node = tree.nodes.new("ShaderNodeGroup")
    node.node_tree = group
    return node.inputs["Occlusion"]
