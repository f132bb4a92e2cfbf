"""Keeps in step the nodes that read a material's images through a UV map."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import bpy
import numpy as np
from bpy.types import Image, Node, NodeSocket, NodeTree, ShaderNodeTexImage

from ..blender.node_graph import fed_by, input_of, output_of
from ..core.labels import title
from . import roles

_ROW_HEIGHT = 290


@dataclass(frozen=True)
class TilePlacement:
    """The inputs of a Mapping node that takes UVs to a repeating tile."""

    location: tuple[float, float, float]
    rotation: tuple[float, float, float]
    scale: tuple[float, float, float]

    def applied(self, uvs: np.ndarray) -> np.ndarray:
        cos, sin = math.cos(self.rotation[2]), math.sin(self.rotation[2])
        turned = (uvs * self.scale[:2]) @ np.array([[cos, sin], [-sin, cos]])
        return (turned + self.location[:2]).astype(np.float32)


@dataclass(frozen=True)
class UvSource:
    uv_map: str
    repeats: bool
    tile: TilePlacement | None = None


def show(
    tree: NodeTree, source: UvSource, images: Mapping[str, Image], maps: tuple[str, ...]
) -> dict[str, NodeSocket]:
    """Returns the socket that gives each map. Those of `maps` that have no image are removed."""
    coordinates = place_in(tree, source)
    for name in maps:
        if name not in images:
            roles.remove(tree, name)
            continue
        node = roles.find_as(ShaderNodeTexImage, tree, name)
        if node is None:
            below = (other.location.y for m in maps if (other := roles.find(tree, m)))
            place = (-600, min(below, default=440 + _ROW_HEIGHT) - _ROW_HEIGHT)
            node = roles.add(tree, bpy.types.ShaderNodeTexImage, name, place, title(name))
            tree.links.new(coordinates, input_of(node, "Vector"))
            # Texture Paint goes by the active node, and must not leave a mask for the color.
            if name == "color" and not (
                tree.nodes.active and roles.of(tree.nodes.active) == roles.MASK
            ):
                tree.nodes.active = node
            if name == "normal":
                _add_normal_map(tree, node)
        node.image = images[name]
        # A bake must not repeat, or the image's far edge would bleed in along a border.
        node.extension = "REPEAT" if source.repeats else "EXTEND"
    if "normal" not in images:
        roles.remove(tree, "normal map")
    elif normal_map := roles.find_as(bpy.types.ShaderNodeNormalMap, tree, "normal map"):
        normal_map.uv_map = source.uv_map
    return outputs(tree, maps)


def show_tangent(tree: NodeTree, source: UvSource, is_needed: bool) -> None:
    if not is_needed:
        roles.remove(tree, roles.TANGENT)
        return
    node = roles.find_as(bpy.types.ShaderNodeTangent, tree, roles.TANGENT)
    node = node or roles.add(tree, bpy.types.ShaderNodeTangent, roles.TANGENT, (-260, 560))
    node.direction_type, node.uv_map = "UV_MAP", source.uv_map


def outputs(tree: NodeTree, maps: tuple[str, ...]) -> dict[str, NodeSocket]:
    found = {name: roles.find(tree, name) for name in (*maps, roles.TANGENT)}
    found["normal"] = found["normal"] and roles.find(tree, "normal map")
    return {name: node.outputs[0] for name, node in found.items() if node}


def remove(tree: NodeTree, maps: tuple[str, ...]) -> None:
    for role in (*maps, "normal map", roles.TANGENT):
        roles.remove(tree, role)
    for role in ("tile", "uv"):
        # The user's own textures may hang on them.
        if (node := roles.find(tree, role)) and not node.outputs[0].is_linked:
            roles.remove(tree, role)


def _add_normal_map(tree: NodeTree, texture: Node) -> None:
    roles.remove(tree, "normal map")
    node = roles.add(tree, bpy.types.ShaderNodeNormalMap, "normal map", (-260, texture.location.y))
    tree.links.new(output_of(texture, "Color"), input_of(node, "Color"))


def place_in(tree: NodeTree, source: UvSource) -> NodeSocket:
    """The socket that the textures take their coordinates from."""
    node = roles.find_as(bpy.types.ShaderNodeUVMap, tree, "uv")
    node = node or roles.add(tree, bpy.types.ShaderNodeUVMap, "uv", (-1060, 60))
    node.uv_map = source.uv_map
    uvs = output_of(node, "UV")
    mapping = roles.find(tree, "tile")
    if source.tile is None:
        if mapping:
            _move_links(tree, output_of(mapping, "Vector"), uvs)
            roles.remove(tree, "tile")
        return uvs
    if not mapping:
        mapping = roles.add(tree, bpy.types.ShaderNodeMapping, "tile", (-860, 160), "True Size")
        _move_links(tree, uvs, output_of(mapping, "Vector"))
        tree.links.new(uvs, input_of(mapping, "Vector"))
    return output_of(mapping, "Vector")


def _move_links(tree: NodeTree, old: NodeSocket, new: NodeSocket) -> None:
    for socket in fed_by(old):
        tree.links.new(new, socket)
