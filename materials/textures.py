"""Keeps in step the nodes that read a material's images through a UV map."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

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
class OnUvs:
    uv_map: str
    repeats: bool
    tile: TilePlacement | None = None


def show(
    tree: Any, source: OnUvs, images: Mapping[str, Any], maps: tuple[str, ...]
) -> dict[str, Any]:
    """Returns the socket that gives each map. Those of `maps` that have no image are removed."""
    coordinates = _coordinates(tree, source)
    for name in maps:
        if name not in images:
            roles.remove(tree, name)
            continue
        node = roles.find(tree, name)
        if node is None:
            below = (other.location.y for m in maps if (other := roles.find(tree, m)))
            place = (-600, min(below, default=440 + _ROW_HEIGHT) - _ROW_HEIGHT)
            node = roles.add(tree, "ShaderNodeTexImage", name, place, name.title())
            tree.links.new(coordinates, node.inputs["Vector"])
            if name == "color":
                tree.nodes.active = node
            if name == "normal":
                _add_normal_map(tree, node)
        node.image = images[name]
        # A bake must not repeat, or the image's far edge would bleed in along a border.
        node.extension = "REPEAT" if source.repeats else "EXTEND"
    if "normal" not in images:
        roles.remove(tree, "normal map")
    elif normal_map := roles.find(tree, "normal map"):
        normal_map.uv_map = source.uv_map
    return outputs(tree, maps)


def outputs(tree: Any, maps: tuple[str, ...]) -> dict[str, Any]:
    found = {name: roles.find(tree, name) for name in maps}
    found["normal"] = found["normal"] and roles.find(tree, "normal map")
    return {name: node.outputs[0] for name, node in found.items() if node}


def remove(tree: Any, maps: tuple[str, ...]) -> None:
    for role in (*maps, "normal map"):
        roles.remove(tree, role)
    for role in ("tile", "uv"):
        # The user's own textures may hang on them.
        if (node := roles.find(tree, role)) and not node.outputs[0].is_linked:
            roles.remove(tree, role)


def _add_normal_map(tree: Any, texture: Any) -> None:
    roles.remove(tree, "normal map")
    node = roles.add(tree, "ShaderNodeNormalMap", "normal map", (-260, texture.location.y))
    tree.links.new(texture.outputs["Color"], node.inputs["Color"])


def _coordinates(tree: Any, source: OnUvs) -> Any:
    """The socket that the textures take their coordinates from."""
    node = roles.find(tree, "uv") or roles.add(tree, "ShaderNodeUVMap", "uv", (-1060, 60))
    node.uv_map = source.uv_map
    uvs = node.outputs["UV"]
    mapping = roles.find(tree, "tile")
    if source.tile is None:
        if mapping:
            _move_links(tree, mapping.outputs["Vector"], uvs)
            roles.remove(tree, "tile")
        return uvs
    if not mapping:
        mapping = roles.add(tree, "ShaderNodeMapping", "tile", (-860, 160), "True Size")
        _move_links(tree, uvs, mapping.outputs["Vector"])
        tree.links.new(uvs, mapping.inputs["Vector"])
    mapping.inputs["Location"].default_value = source.tile.location
    mapping.inputs["Rotation"].default_value = source.tile.rotation
    mapping.inputs["Scale"].default_value = source.tile.scale
    return mapping.outputs["Vector"]


def _move_links(tree: Any, old: Any, new: Any) -> None:
    for socket in [link.to_socket for link in old.links]:
        tree.links.new(new, socket)
