"""Keeps a material's group node in step, without changing a group that others share."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

import bpy
from bpy.types import Image, Material, NodeSocket, NodeTree

from ..blender.node_graph import set_group, set_value, source_of, value_of
from ..core.channels import CHANNELS
from . import roles

# The inputs that get a map's mean, if the group has them.
MEANS = {name: f"Mean {name.title()}" for name, c in CHANNELS.items() if c.keeps_contrast}

_MADE_FOR = "grainstone_style"
_SIZE = "grainstone_size"  # its count of nodes and links when it was built


@dataclass(frozen=True)
class GroupSource:
    """A group with an output for each map, and an image node with that map as its role."""

    label: str
    style: str  # all that decides which nodes it has, apart from its maps
    build: Callable[[str, Collection[str]], NodeTree]  # from the material's name and those maps
    inputs: Mapping[str, list[float]]


def show(
    material: Material, source: GroupSource, images: Mapping[str, Image]
) -> dict[str, NodeSocket]:
    """Returns the socket that gives each map."""
    tree = roles.tree_of(material)
    node = roles.find_as(bpy.types.ShaderNodeGroup, tree, roles.GROUP)
    node = node or roles.add(
        tree, bpy.types.ShaderNodeGroup, roles.GROUP, (-420, 300), source.label
    )
    node.width = 260
    old, purpose = node.node_tree, f"({source.style}, {list(images)})"
    if old and old.get(_MADE_FOR) == purpose:
        group: NodeTree = old if old.users == 1 else _copied(old)
    else:
        group = source.build(material.name, images)
        group[_MADE_FOR] = purpose
        for inner in roles.nested(group):
            inner[_SIZE] = _size(inner)
    if group != old:
        values = {s.name: value_of(s) for s in node.inputs}
        sources = {s.name: output for s in node.inputs if (output := source_of(s))}
        set_group(node, group)
        for socket in node.inputs:
            set_value(socket, values.get(socket.name, value_of(socket)))
            if socket.name in sources:
                tree.links.new(sources[socket.name], socket)
    for name, image in images.items():
        if texture := roles.image_node(tree, name):
            texture.image = image
    return outputs(tree)


def outputs(tree: NodeTree) -> dict[str, NodeSocket]:
    node = roles.find_as(bpy.types.ShaderNodeGroup, tree, roles.GROUP)
    return {socket.name.lower(): socket for socket in node.outputs} if node else {}


def group_of(tree: NodeTree) -> NodeTree | None:
    node = roles.find_as(bpy.types.ShaderNodeGroup, tree, roles.GROUP)
    return node.node_tree if node else None


def tidy(tree: NodeTree, old: NodeTree | None) -> None:
    """Lets a new group take the place and the name of the old one."""
    if (group := group_of(tree)) != old:
        _retire(old)
        for inner in _ours(group):
            inner.name = inner.name.rstrip("0123456789").removesuffix(".")


def _size(group: NodeTree) -> str:
    return f"{len(group.nodes)} {len(group.links)}"


def _ours(group: NodeTree | None) -> list[NodeTree]:
    return [inner for inner in roles.nested(group) if inner.get(_SIZE)]


def _copied(group: NodeTree) -> NodeTree:
    copies = {inner: inner.copy() for inner in _ours(group)}
    for node in copies[group].nodes:
        if isinstance(node, bpy.types.ShaderNodeGroup) and node.node_tree in copies:
            set_group(node, copies[node.node_tree])
    return copies[group]


def _retire(group: NodeTree | None) -> None:
    """A group that the user has worked in is put aside, and not lost."""
    if group is None or group.users:
        return
    ours = _ours(group)
    if any(inner[_SIZE] != _size(inner) for inner in ours):
        group.use_fake_user, group.name = True, f"{group.name} (edited)"
        return
    for inner in ours:
        if not inner.users:
            bpy.data.node_groups.remove(inner)
