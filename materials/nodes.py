"""Builds the material's node tree, and keeps it in step without undoing the user's changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import bpy
from mathutils import Color

from . import images
from .encoding import Encoded

# From top to bottom, in the order of the Principled node's inputs.
_SOCKETS = {
    "color": "Base Color",
    "metallic": "Metallic",
    "roughness": "Roughness",
    "alpha": "Alpha",
    "normal": "Normal",
    "emission": "Emission Color",
}
_ROW_HEIGHT = 290


@dataclass(frozen=True)
class TilePlacement:
    """The inputs of a Mapping node that takes UVs to a repeating tile."""

    location: tuple[float, float, float]
    rotation: tuple[float, float, float]
    scale: tuple[float, float, float]


def new_material(name: str) -> bpy.types.Material:
    material = bpy.data.materials.new(name)
    if material.node_tree is None:
        material.use_nodes = True
    tree = _tree(material)
    tree.nodes.clear()
    shader = _add(tree, "ShaderNodeBsdfPrincipled", "shader", (0, 300))
    output = _add(tree, "ShaderNodeOutputMaterial", "output", (320, 300))
    tree.links.new(shader.outputs["BSDF"], output.inputs["Surface"])
    return material


def holds_users_image(material: bpy.types.Material, name: str) -> bool:
    node = _find(_tree(material), name)
    return bool(node and node.image and not images.is_ours(node.image))


def show_images(
    material: bpy.types.Material,
    packed: Mapping[str, bpy.types.Image],
    uv_map: str,
    tile: TilePlacement | None,
) -> None:
    tree = _tree(material)
    coordinates = _coordinates(tree, uv_map, tile)
    for name in _SOCKETS:
        node, image = _find(tree, name), packed.get(name)
        if holds_users_image(material, name):
            continue
        if node and node.image:
            images.replace(material, node.image, image)
        if image is None:
            _remove(tree, name)
            _remove(tree, f"{name} map")
            continue
        node = node or _add_texture(tree, name, coordinates, _free_height(tree))
        node.image = image
        # A bake must not repeat, or the image's far edge would bleed in along a border.
        node.extension = "REPEAT" if tile else "EXTEND"
    if normal_map := _find(tree, "normal map"):
        normal_map.uv_map = uv_map


def socket_values(encoded: Encoded) -> dict[str, list[float]]:
    values = {_SOCKETS[name]: value for name, value in encoded.values.items() if name != "normal"}
    return values | {"Emission Strength": [encoded.emission_strength]}


def set_values(
    material: bpy.types.Material,
    values: Mapping[str, list[float]],
    before: Mapping[str, list[float]],
) -> None:
    """Sets only the sockets whose value differs from `before`, so one set by hand is kept."""
    shader = _find(_tree(material), "shader")
    for socket, value in values.items():
        if shader and value != before.get(socket):
            shader.inputs[socket].default_value = _rgba(value) if len(value) == 3 else value[0]
    # What the viewport shows in Solid mode.
    material.diffuse_color = _rgba(values["Base Color"])
    material.roughness = values["Roughness"][0]
    material.metallic = values["Metallic"][0]


def _rgba(linear: list[float]) -> Any:
    return (*Color(linear).from_rec709_linear_to_scene_linear()[:], 1.0)


def _coordinates(tree: Any, uv_map: str, tile: TilePlacement | None) -> Any:
    """The socket that the textures take their coordinates from."""
    source = _find(tree, "uv") or _add(tree, "ShaderNodeUVMap", "uv", (-1060, 60))
    source.uv_map = uv_map
    uvs = source.outputs["UV"]
    mapping = _find(tree, "tile")
    if tile is None:
        if mapping:
            _move_links(tree, mapping.outputs["Vector"], uvs)
            tree.nodes.remove(mapping)
        return uvs
    if not mapping:
        mapping = _add(tree, "ShaderNodeMapping", "tile", (-860, 160), "True Size")
        _move_links(tree, uvs, mapping.outputs["Vector"])
        tree.links.new(uvs, mapping.inputs["Vector"])
    mapping.inputs["Location"].default_value = tile.location
    mapping.inputs["Rotation"].default_value = tile.rotation
    mapping.inputs["Scale"].default_value = tile.scale
    return mapping.outputs["Vector"]


def _add_texture(tree: Any, name: str, coordinates: Any, height: float) -> Any:
    node = _add(tree, "ShaderNodeTexImage", name, (-600, height), name.title())
    tree.links.new(coordinates, node.inputs["Vector"])
    result = node.outputs["Color"]
    if name == "color":
        tree.nodes.active = node
    if name == "normal":
        _remove(tree, "normal map")
        normal_map = _add(tree, "ShaderNodeNormalMap", "normal map", (-260, height))
        tree.links.new(result, normal_map.inputs["Color"])
        result = normal_map.outputs["Normal"]
    shader = _find(tree, "shader")
    if shader and not shader.inputs[_SOCKETS[name]].is_linked:
        tree.links.new(result, shader.inputs[_SOCKETS[name]])
    return node


def _free_height(tree: Any) -> float:
    """Where the next texture goes: below those that are there."""
    textures = (node for name in _SOCKETS if (node := _find(tree, name)))
    return min((node.location.y - _ROW_HEIGHT for node in textures), default=440)


def _move_links(tree: Any, old: Any, new: Any) -> None:
    for socket in [link.to_socket for link in old.links]:
        tree.links.new(new, socket)


def _tree(material: bpy.types.Material) -> Any:
    return material.node_tree


def _add(tree: Any, kind: str, role: str, place: tuple[float, float], label: str = "") -> Any:
    node = tree.nodes.new(kind)
    node["grainstone_role"] = role
    node.label, node.location, node.select = label, place, False
    return node


def _find(tree: Any, role: str) -> Any:
    """The first node with the role. A copy that the user made of it comes later."""
    return next((node for node in tree.nodes if node.get("grainstone_role") == role), None)


def _remove(tree: Any, role: str) -> None:
    if node := _find(tree, role):
        tree.nodes.remove(node)
