"""Remembers a material's nodes, so that a failure can put them back."""

from collections.abc import Callable, Iterator
from typing import Any

import bpy
from bpy.types import bpy_struct

from . import roles

_MATERIAL = ("diffuse_color", "roughness", "metallic", "displacement_method")
_NODE = ("node_tree", "image", "extension", "uv_map")


def take(material: Any) -> Callable[[], None]:
    """No node may be deleted in the meantime."""
    tree, groups = material.node_tree, set(bpy.data.node_groups)
    nodes, active = {node: roles.of(node) for node in tree.nodes}, tree.nodes.active
    ours = [node for inner in roles.nested(tree) for node in inner.nodes if roles.of(node)]
    fields = [*_fields(material, _MATERIAL), *(f for node in ours for f in _fields(node, _NODE))]
    # By number, as a group node gets new sockets with a new group.
    values = [
        (node, index, value)
        for node in filter(roles.of, nodes)
        for index, socket in enumerate(node.inputs)
        for _, _, value in _fields(socket, ("default_value",))
    ]
    links = [
        (link.from_node, _number(link.from_socket), link.to_node, _number(link.to_socket))
        for link in tree.links
        if nodes[link.from_node] or nodes[link.to_node]
    ]

    def restore() -> None:
        for node in set(tree.nodes) - nodes.keys():
            tree.nodes.remove(node)
        for node, role in nodes.items():
            if role:
                roles.mark(node, role)
        for owner, name, value in fields:
            setattr(owner, name, value)
        for node, index, value in values:
            node.inputs[index].default_value = value
        for link in [k for k in tree.links if nodes[k.from_node] or nodes[k.to_node]]:
            tree.links.remove(link)
        for source, output, target, index in links:
            tree.links.new(source.outputs[output], target.inputs[index])
        tree.nodes.active = active
        bpy.data.batch_remove(set(bpy.data.node_groups) - groups)

    return restore


def _fields(owner: bpy_struct, names: tuple[str, ...]) -> Iterator[tuple[object, str, object]]:
    for name in names:
        if known := owner.bl_rna.properties.get(name):
            value = getattr(owner, name)
            yield owner, name, value[:] if getattr(known, "is_array", False) else value


def _number(socket: Any) -> int:
    return list(socket.node.outputs if socket.is_output else socket.node.inputs).index(socket)
