"""Builds the material's node tree, and keeps it in step without undoing the user's changes."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import Any

import bpy
from mathutils import Color

from . import checkpoint, images, projected, roles, textures
from .encoding import Encoded
from .projected import Projected
from .textures import OnUvs

# From top to bottom, in the order of the Principled node's inputs.
SOCKETS = {
    "color": "Base Color",
    "metallic": "Metallic",
    "roughness": "Roughness",
    "alpha": "Alpha",
    "normal": "Normal",
    "emission": "Emission Color",
}
MAPS = (*SOCKETS, "height")

Source = OnUvs | Projected
# By the socket's name, after the node's role and a slash unless that is the Principled node.
Values = dict[str, list[float]]


def new_material(name: str) -> bpy.types.Material:
    material: Any = bpy.data.materials.new(name)
    if material.node_tree is None:
        material.use_nodes = True
    tree = material.node_tree
    tree.nodes.clear()
    shader = roles.add(tree, "ShaderNodeBsdfPrincipled", "shader", (0, 300))
    output = roles.add(tree, "ShaderNodeOutputMaterial", "output", (320, 300))
    tree.links.new(shader.outputs["BSDF"], output.inputs["Surface"])
    return material


def shown_images(material: bpy.types.Material) -> dict[str, bpy.types.Image]:
    """By map. The user may have put their own in place of Grainstone's."""
    found = {name: roles.find_within(material.node_tree, name) for name in MAPS}
    return {name: node.image for name, node in found.items() if node and node.image}


def painted(material: bpy.types.Material) -> dict[str, bpy.types.Image]:
    """Grainstone's images that have been changed by hand, by map."""
    shown = shown_images(material).items()
    return {
        name: image for name, image in shown if images.is_ours(image) and images.is_edited(image)
    }


def show_images(
    material: Any, packed: Mapping[str, bpy.types.Image], source: Source, undo: ExitStack
) -> Callable[[], None]:
    """Returns the last step, which removes what was replaced and cannot be taken back."""
    tree, before = material.node_tree, shown_images(material)
    group = projected.group_of(tree)
    undo.callback(checkpoint.take(material))
    own = {name: image for name, image in before.items() if not images.is_ours(image)}
    shown = {name: image for name in MAPS if (image := own.get(name) or packed.get(name))}
    old = textures.outputs(tree, MAPS) | projected.outputs(tree)
    fed = {name: [link.to_socket for link in socket.links] for name, socket in old.items()}
    if isinstance(source, Projected):
        textures.remove(tree, MAPS)
        new = projected.show(material, source.style, shown) if shown else {}
    else:
        new = textures.show(tree, source, shown, MAPS)
    if isinstance(source, OnUvs) or not shown:
        roles.remove(tree, "projection")
    for name, output in new.items():
        for socket in fed[name] if name in fed else _usual_sockets(material, name):
            if not socket.is_linked:
                tree.links.new(output, socket)
    if "height" in old and "height" not in new:
        roles.remove(tree, "displacement")
        material.displacement_method = "BUMP"

    def tidy() -> None:
        roles.sweep(tree)
        projected.tidy(tree, group)
        for name in before.keys() - own:
            images.retire(material, before[name], packed.get(name))

    return tidy


def socket_values(encoded: Encoded, source: Source, units_per_metre: float) -> Values:
    """`units_per_metre` takes the recipe's heights to the scene."""
    values = {SOCKETS[name]: encoded.values[name] for name in SOCKETS if name != "normal"}
    values["Emission Strength"] = [encoded.emission_strength]
    if "height" in encoded.pngs:
        low, high = encoded.height_range
        values["displacement/Midlevel"] = [low / (low - high)]
        values["displacement/Scale"] = [(high - low) * units_per_metre]
    if isinstance(source, Projected):
        means = {
            f"Mean {name.title()}": encoded.values.get(name, [0.5])
            for name in ("color", "roughness", "height")
        }
        values |= {f"projection/{name}": v for name, v in {**source.inputs, **means}.items()}
    return values


def values_still_held(material: bpy.types.Material, values: Values) -> Values:
    """Leaves out those of nodes that are gone, which must be set afresh if they come back."""
    return {key: value for key, value in values.items() if _socket(material, key)}


def set_values(material: bpy.types.Material, values: Values, before: Values) -> None:
    """Sets only the sockets whose value differs from `before`, so one set by hand is kept."""
    for key, value in values.items():
        if (socket := _socket(material, key)) and value != before.get(key):
            held = _rgba(value) if socket.type == "RGBA" else value
            socket.default_value = held[0] if socket.type == "VALUE" else held
    # What the viewport shows in Solid mode.
    material.diffuse_color = _rgba(values["Base Color"])
    material.roughness = values["Roughness"][0]
    material.metallic = values["Metallic"][0]


def _socket(material: bpy.types.Material, key: str) -> Any:
    role, _, name = key.rpartition("/")
    node = roles.find(material.node_tree, role or "shader")
    return node and node.inputs.get(name)


def _usual_sockets(material: Any, name: str) -> list[Any]:
    tree = material.node_tree
    if name != "height":
        shader = roles.find(tree, "shader")
        return [shader.inputs[SOCKETS[name]]] if shader else []
    roles.remove(tree, "displacement")
    node = roles.add(tree, "ShaderNodeDisplacement", "displacement", (40, -160))
    node.space = "WORLD"
    material.displacement_method = "BOTH"
    if (output := roles.find(tree, "output")) and not output.inputs["Displacement"].is_linked:
        tree.links.new(node.outputs["Displacement"], output.inputs["Displacement"])
    return [node.inputs["Height"]]


def _rgba(linear: list[float]) -> Any:
    return (*Color(linear).from_rec709_linear_to_scene_linear()[:], 1.0)
