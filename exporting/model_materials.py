"""The plain materials that Blender's exporters understand, showing the exported files."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

import bpy
import numpy as np
from bpy.types import (
    Material,
    Mesh,
    Node,
    NodeSocket,
    NodeTree,
    Object,
    ShaderNodeGroup,
    ShaderNodeTexImage,
)

from ..blender import mesh_arrays, uv_maps
from ..blender.evaluated_copies import ScratchScene
from ..blender.node_graph import Graph, set_group, set_value
from ..core.channels import CHANNELS, Channel, Kind
from ..formats.encoder import Summary
from ..formats.packing import Plane
from ..geometry.triangles import UvPatch
from ..materials import images, nodes, roles
from ..store import record
from . import gltf_finishes, model_objects, sockets
from .writer import Output


@dataclass(frozen=True)
class Exported:
    material: Material
    output: Output  # the files that the model is to show
    summary: Summary

    def uvs_on(self, obj: Object, mesh: Mesh) -> UvPatch | None:
        """For the object's mesh as it renders. None if no face of it has the material."""
        patch, baked = self.output.picture.content.uvs.get(obj), record.read(self.material)
        placement = sockets.Sockets(self.material, baked).tile_placement()
        layer = mesh.uv_layers.get(baked.result.uv_map or uv_maps.rendering(mesh))
        if patch is None or placement is None or layer is None:
            return patch
        uvs = mesh_arrays.read_uvs(layer)[patch.corners] @ placement[:2, :2].T + placement[:2, 3]
        return UvPatch(patch.corners, uvs.astype(np.float32))


Made = Sequence[tuple[Exported, dict[int, Material]]]  # the plain ones by UDIM tile


def made(every: Sequence[Exported], scratch: ScratchScene, for_gltf: bool) -> Made:
    found = [
        (each, {tile: _material(each, tile, scratch) for tile in each.output.picture.content.tiles})
        for each in every
    ]
    for material in (material for _, tiles in found for material in tiles.values() if for_gltf):
        gltf_finishes.restate(material, scratch)
    return found


def _material(exported: Exported, tile: int, scratch: ScratchScene) -> Material:
    output, summary = exported.output, exported.summary
    material = nodes.new_material(f"{exported.material.name} {tile}")
    scratch.made.append(material)
    material.use_backface_culling = exported.material.use_backface_culling
    model_objects.copy_properties(exported.material, material)
    tree = roles.tree_of(material)
    shader = roles.find(tree, "shader")
    assert shader
    if original := roles.find(roles.tree_of(exported.material), "shader"):
        _copy_values(original, shader)
    for name, channel in CHANNELS.items():
        if channel.strength_socket:
            set_value(shader.inputs[channel.strength_socket], summary.peak(name))
    own = {file.suffix for file in output.target.own_files}
    for suffix, packing in output.packings.items():
        # No exporter knows smoothness, so a Unity mask is left for the user to connect.
        is_plain = all(plane.channel and plane == Plane(plane.channel) for plane in packing.planes)
        channels = [CHANNELS[name] for name in packing.channels]
        shown = [c for c in channels if c.name not in summary.unset and c.kind is not Kind.LENGTH]
        if not shown or not (is_plain or packing.channels == ["normal"]) or suffix in own:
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


def _copy_values(original: Node, shader: Node) -> None:
    """Such as IOR and Coat. Not a color or alpha, by which an engine would multiply its map."""
    mapped = {
        c.socket for c in CHANNELS.values() if (c.is_color or c.is_optional) and not c.is_finish
    }
    for source, socket in zip(original.inputs, shader.inputs, strict=True):
        if source.name not in mapped and (value := sockets.value_at(source)):
            set_value(socket, value[0] if len(value) == 1 else value)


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
