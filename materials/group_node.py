"""Keeps a material's group node in step, without changing a group that others share."""

import zlib
from collections.abc import Callable, Collection, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import bpy
from bpy.types import Image, Material, NodeSocket, NodeTree

from ..blender.node_graph import set_group, set_value, source_of, value_of
from ..blender.properties import change
from ..core.channels import CHANNELS
from ..core.labels import name_of
from . import roles

# The inputs that get a map's mean, if the group has them.
MEANS = {name: f"Mean {name.title()}" for name, c in CHANNELS.items() if c.keeps_contrast}

_MADE_FOR = "grainstone_style"
_AS_BUILT = "grainstone_size"  # its digest when it was built. Older releases left only its size


@dataclass(frozen=True)
class GroupSource:
    """A group with an output for each map, and an image node with that map as its role."""

    label: str
    style: str  # all that decides which nodes it has, apart from its maps
    build: Callable[[str, Collection[str]], NodeTree]  # from the material's name and those maps
    inputs: Mapping[str, list[float]]


def show(
    material: Material,
    source: GroupSource,
    images: Mapping[str, Image],
    has_tangent: bool,
    place: tuple[float, float] = (-420, 300),
) -> dict[str, NodeSocket]:
    """Returns the socket that gives each map."""
    tree = roles.tree_of(material)
    node = roles.find_as(bpy.types.ShaderNodeGroup, tree, roles.GROUP)
    node = node or roles.add(tree, bpy.types.ShaderNodeGroup, roles.GROUP, place, source.label)
    node.width = 260
    given = [*images, roles.TANGENT] if has_tangent else list(images)
    old, purpose = node.node_tree, f"({source.style}, {given})"
    if old and old.get(_MADE_FOR) == purpose:
        group: NodeTree = old if old.users == 1 else _copied(old)
    else:
        group = source.build(material.name, given)
        group[_MADE_FOR] = purpose
        for inner in roles.nested(group):
            inner[_AS_BUILT] = _digest(inner)
    if group != old:
        values = {s.name: value_of(s) for s in node.inputs}
        sources = {s.name: output for s in node.inputs if (output := source_of(s))}
        # Blender would hand each link to the new socket of the same number, whatever its name.
        roles.unlink(tree, node)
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
    return {name_of(socket.name): socket for socket in node.outputs} if node else {}


def group_of(tree: NodeTree) -> NodeTree | None:
    node = roles.find_as(bpy.types.ShaderNodeGroup, tree, roles.GROUP)
    return node.node_tree if node else None


def retire(tree: NodeTree, old: NodeTree | None, undo: ExitStack) -> list[NodeTree]:
    """Lets a new group take the name of the old one. Returns the groups to delete."""
    group, unneeded = group_of(tree), []
    if group == old:
        return []
    for node in filter(roles.is_removed, tree.nodes):
        if isinstance(node, bpy.types.ShaderNodeGroup):
            change(node, "node_tree", None, undo)
    if old and not old.users:
        if any(inner[_AS_BUILT] != _digest(inner) for inner in _ours(old)):
            # The user has worked in it, so it is put aside and not lost.
            change(old, "use_fake_user", True, undo)
            change(old, "name", f"{old.name} (edited)", undo)
        else:
            calls = [getattr(node, "node_tree", None) for node in old.nodes]
            unneeded = [inner for inner in _ours(old) if inner.users == calls.count(inner)]
    for inner in unneeded:
        change(inner, "name", "Grainstone", undo)
    for inner in _ours(group):
        change(inner, "name", inner.name.rstrip("0123456789").removesuffix("."), undo)
    return unneeded


def _digest(group: NodeTree) -> str:
    """Of all that the user could change in it, but its images."""
    common = {*bpy.types.ShaderNode.bl_rna.properties.keys()} - {"mute"}
    facts: list[object] = []
    # Asking a socket for its links would search them all.
    sources: dict[Any, Any] = {link.to_socket: link.from_socket for link in group.links}
    for node in group.nodes:
        known = (p for p in node.bl_rna.properties if p.identifier not in common)
        facts += [getattr(node, p.identifier) for p in known if p.type in ("BOOLEAN", "ENUM")]
        for socket in node.inputs:
            source = sources.get(socket)
            has_value = socket.type in ("VALUE", "VECTOR", "RGBA")
            facts.append(source.path_from_id() if source else has_value and value_of(socket))
    return f"{zlib.crc32(repr(facts).encode()):08x}"


def _ours(group: NodeTree | None) -> list[NodeTree]:
    return [inner for inner in roles.nested(group) if inner.get(_AS_BUILT)]


def _copied(group: NodeTree) -> NodeTree:
    copies = {inner: inner.copy() for inner in _ours(group)}
    for node in copies[group].nodes:
        if isinstance(node, bpy.types.ShaderNodeGroup) and node.node_tree in copies:
            set_group(node, copies[node.node_tree])
    return copies[group]
