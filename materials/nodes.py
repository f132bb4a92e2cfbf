"""Builds the material's node tree, and keeps it in step without undoing the user's changes."""

import dataclasses
import functools
from collections.abc import Mapping
from contextlib import ExitStack
from typing import cast

import bpy
from bpy.types import Image, Material, NodeSocket, NodeTree

from ..blender.node_graph import fed_by, input_of, output_of, set_value, source_of, value_of
from ..core import channels
from ..core.channels import CHANNELS
from ..store import record
from . import (
    checkpoint,
    close_up_nodes,
    color_space,
    finishes,
    group_node,
    images,
    lookups,
    roles,
    uv_nodes,
)
from .encoding import Encoded
from .group_node import GroupSource
from .uv_nodes import UvSource

_SHOWN = tuple(name for name, c in channels.MAPS.items() if c.socket or name == "height")
_IMAGES = (*_SHOWN, *lookups.NAMES)

Source = UvSource | GroupSource
# By the socket's name, after the node's role and a slash unless that is the Principled node.
Values = dict[str, list[float]]


def new_material(name: str) -> Material:
    material = bpy.data.materials.new(name)
    if material.node_tree is None:
        material.use_nodes = True
    tree = roles.tree_of(material)
    tree.nodes.clear()
    shader = roles.add(tree, bpy.types.ShaderNodeBsdfPrincipled, "shader", (0, 300))
    output = roles.add(tree, bpy.types.ShaderNodeOutputMaterial, "output", (320, 300))
    tree.links.new(output_of(shader, "BSDF"), input_of(output, "Surface"))
    return material


def shown_images(material: Material) -> dict[str, Image]:
    """By map or lookup. The user may have put their own in place of Grainstone's."""
    found = {name: roles.image_node(roles.tree_of(material), name) for name in _IMAGES}
    return {name: node.image for name, node in found.items() if node and node.image}


def baked_images(material: Material) -> dict[str, Image]:
    """Those of the shown images that its own bakes made."""
    block = record.block_of(material)
    return {
        name: image
        for name, image in shown_images(material).items()
        if images.is_ours(image, block)
    }


def painted(material: Material) -> dict[str, Image]:
    """Those of them that have been changed by hand."""
    return {
        name: image
        for name, image in baked_images(material).items()
        if name in _SHOWN and images.is_edited(image)
    }


def show_images(
    material: Material, packed: Mapping[str, Image], source: Source, values: Values, undo: ExitStack
) -> None:
    """The nodes that it takes out are only marked, until `roles.sweep`."""
    tree, baked = roles.tree_of(material), baked_images(material)
    undo.callback(checkpoint.take(material))
    own = {name: image for name, image in shown_images(material).items() if name not in baked}
    shown = {name: image for name in _IMAGES if (image := own.get(name) or packed.get(name))}
    plain = uv_nodes.outputs(tree, _SHOWN)
    old = plain | group_node.outputs(tree)
    fed = {name: fed_by(socket) for name, socket in old.items()}
    has_tangent = finishes.needs_tangent(values)
    if isinstance(source, GroupSource):
        if _has_grain_node(tree):
            roles.remove(tree, roles.GROUP)
        uv_nodes.remove(tree, _SHOWN)
        new = group_node.show(material, source, shown, has_tangent) if shown or has_tangent else {}
    else:
        uv_nodes.show_tangent(tree, source, has_tangent)
        new = uv_nodes.show(tree, source, shown, _SHOWN)
        new |= _show_grain(material, source, shown, new)
    if not new:
        roles.remove(tree, roles.GROUP)
    for name, output in new.items():
        for socket in fed[name] if name in fed else _usual_sockets(material, name):
            if source_of(socket) in (None, plain.get(name)):
                tree.links.new(output, socket)
    if "height" in old and "height" not in new:
        roles.remove(tree, "displacement")
        material.displacement_method = "BUMP"


def _show_grain(
    material: Material,
    source: UvSource,
    shown: Mapping[str, Image],
    outputs: Mapping[str, NodeSocket],
) -> dict[str, NodeSocket]:
    """Returns the sockets that then give the color and the normal."""
    tree, maps = roles.tree_of(material), tuple(n for n in ("color", "normal") if n in outputs)
    is_wanted = lookups.GRAIN in shown and maps
    if not (is_wanted and _has_grain_node(tree)):
        roles.remove(tree, roles.GROUP)
    if not is_wanted:
        return {}
    style = close_up_nodes.Style(source.uv_map, maps)
    group = GroupSource(
        "Close-up Grain", repr(style), functools.partial(close_up_nodes.build, style), {}
    )
    own = {name: shown[name] for name in lookups.CLOSE_UP if name in shown}
    new = group_node.show(material, group, own, has_tangent=False, place=(-300, 900))
    node = roles.find(tree, roles.GROUP)
    assert node
    for label, output in (
        ("Place", uv_nodes.place_in(tree, source)),
        *((n.title(), outputs[n]) for n in maps),
    ):
        if not node.inputs[label].is_linked:
            tree.links.new(output, node.inputs[label])
    return new


def _has_grain_node(tree: NodeTree) -> bool:
    return bool((node := roles.find(tree, roles.GROUP)) and "Place" in node.inputs)


def socket_values(
    encoded: Encoded[bytes] | Encoded[str], source: Source, units_per_metre: float
) -> Values:
    """`units_per_metre` takes the recipe's heights to the scene."""
    values = finishes.values(encoded, units_per_metre)
    for name, channel in CHANNELS.items():
        if channel.socket and not channel.is_derived and not channel.is_finish:
            values[channel.socket] = encoded.values.get(name, list(channel.default))
        if channel.strength_socket:
            values[channel.strength_socket] = [encoded.ranges.get(name, (0.0, 0.0))[1]]
    if "height" in encoded.pngs:
        low, high = encoded.ranges["height"]
        values["displacement/Midlevel"] = [low / (low - high)]
        values["displacement/Scale"] = [(high - low) * units_per_metre]
    if isinstance(source, GroupSource):
        means = {
            label: encoded.values[n] for n, label in group_node.MEANS.items() if n in encoded.values
        }
        values |= {f"{roles.GROUP}/{label}": v for label, v in {**source.inputs, **means}.items()}
    return values | placement_values(source)


def placement_values(source: Source) -> Values:
    if not isinstance(source, UvSource) or not source.tile:
        return {}
    return {
        f"tile/{name.title()}": list(value)
        for name, value in dataclasses.asdict(source.tile).items()
    }


def values_still_held(material: Material, values: Values) -> Values:
    """Leaves out those of nodes that are gone, which must be set afresh if they come back."""
    return {key: value for key, value in values.items() if _socket(material, key)}


def set_values(material: Material, values: Values, before: Values) -> None:
    """Sets only the sockets whose value differs from `before`, so one set by hand is kept."""
    for key, value in (finishes.defaults(before) | values).items():
        if (socket := _socket(material, key)) and value != before.get(key):
            held = _rgba(value) if socket.type == "RGBA" else value
            if key.startswith("tile/") and key in before:
                held = _with_users_change(
                    key, value, before[key], cast(list[float], value_of(socket))
                )
            set_value(socket, held[0] if socket.type == "VALUE" else held)
    # What the viewport shows in Solid mode.
    material.diffuse_color = _rgba(values["Base Color"])  # type: ignore[assignment]
    material.roughness = values["Roughness"][0]
    material.metallic = values["Metallic"][0]


def _with_users_change(
    key: str, new: list[float], old: list[float], held: list[float]
) -> list[float]:
    """The user's shift, turn or stretch of the tile goes on top of its new true size."""
    if key == "tile/Scale":
        return [n * h / o for n, o, h in zip(new, old, held, strict=True)]
    return [n + h - o for n, o, h in zip(new, old, held, strict=True)]


def _socket(material: Material, key: str) -> NodeSocket | None:
    role, _, name = key.rpartition("/")
    node = roles.find(roles.tree_of(material), role or "shader")
    return node.inputs.get(name) if node else None


def _usual_sockets(material: Material, name: str) -> list[NodeSocket]:
    tree = roles.tree_of(material)
    if name != "height":
        shader = roles.find(tree, "shader")
        socket = "Tangent" if name == roles.TANGENT else CHANNELS[name].socket
        return [shader.inputs[socket]] if shader else []
    roles.remove(tree, "displacement")
    node = roles.add(tree, bpy.types.ShaderNodeDisplacement, "displacement", (40, -160))
    node.space = "WORLD"
    material.displacement_method = "BOTH"
    if (output := roles.find(tree, "output")) and not input_of(output, "Displacement").is_linked:
        tree.links.new(output_of(node, "Displacement"), input_of(output, "Displacement"))
    return [input_of(node, "Height")]


def _rgba(linear: list[float]) -> list[float]:
    return [*color_space.in_working_space(linear), 1.0]
