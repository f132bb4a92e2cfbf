"""Keeps a material's triplanar node in step, without changing a group that others share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import bpy

from . import projection, roles

_MADE_FOR = "grainstone_style"
_SIZE = "grainstone_size"  # its count of nodes and links when it was built


@dataclass(frozen=True)
class Projected:
    style: projection.Style
    inputs: Mapping[str, list[float]]


def show(material: Any, style: projection.Style, images: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the socket that gives each map."""
    tree = material.node_tree
    node = roles.find(tree, "projection")
    node = node or roles.add(tree, "ShaderNodeGroup", "projection", (-420, 300), "Triplanar")
    node.width = 260
    old, purpose = node.node_tree, repr((style, list(images)))
    if old and old.get(_MADE_FOR) == purpose:
        group = old if old.users == 1 else _copied(old)
    else:
        group = projection.build(material.name, style, images)
        group[_MADE_FOR] = purpose
        for inner in roles.nested(group):
            inner[_SIZE] = _size(inner)
    if group != old:
        values = {s.name: _value(s) for s in node.inputs}
        sources = {s.name: s.links[0].from_socket for s in node.inputs if s.is_linked}
        node.node_tree = group
        for socket in node.inputs:
            socket.default_value = values.get(socket.name, socket.default_value)
            if socket.name in sources:
                tree.links.new(sources[socket.name], socket)
    for name, image in images.items():
        if texture := roles.find_within(tree, name):
            texture.image = image
    return outputs(tree)


def outputs(tree: Any) -> dict[str, Any]:
    node = roles.find(tree, "projection")
    return {socket.name.lower(): socket for socket in node.outputs} if node else {}


def group_of(tree: Any) -> Any:
    node = roles.find(tree, "projection")
    return node and node.node_tree


def tidy(tree: Any, old: Any) -> None:
    """Lets a new group take the place and the name of the old one."""
    if (group := group_of(tree)) != old:
        _retire(old)
        for inner in _ours(group):
            inner.name = inner.name.rstrip("0123456789").removesuffix(".")


def _value(socket: Any) -> Any:
    return socket.default_value if socket.type == "VALUE" else socket.default_value[:]


def _size(group: Any) -> str:
    return f"{len(group.nodes)} {len(group.links)}"


def _ours(group: Any) -> list[Any]:
    return [inner for inner in roles.nested(group) if inner.get(_SIZE)]


def _copied(group: Any) -> Any:
    copies = {inner: inner.copy() for inner in _ours(group)}
    for node in copies[group].nodes:
        if getattr(node, "node_tree", None) in copies:
            node.node_tree = copies[node.node_tree]
    return copies[group]


def _retire(group: Any) -> None:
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
