"""Grainstone's nodes carry a role, by which they are found again among the user's."""

from collections.abc import Iterator
from typing import TypeVar, cast

from bpy.types import Material, Node, NodeTree, ShaderNodeTexImage

GROUP = "projection"  # the role of the group node that holds the images, if there is one
TANGENT = "tangent"  # of the node or output that says where anisotropy's angle starts
MASK = "mask"  # of a node that is there only for its image to be painted

_Node = TypeVar("_Node", bound=Node)

_KEY = "grainstone_role"
_REMOVED = "removed"


def tree_of(material: Material) -> NodeTree:
    assert material.node_tree
    return material.node_tree


def add(
    tree: NodeTree, kind: type[_Node], role: str, place: tuple[float, float], label: str = ""
) -> _Node:
    node = cast(_Node, tree.nodes.new(kind.__name__))
    mark(node, role)
    node.label, node.location, node.select = label, place, False
    return node


def mark(node: Node, role: str) -> None:
    node[_KEY] = role


def of(node: Node) -> str | None:
    return node.get(_KEY)


def find_as(kind: type[_Node], tree: NodeTree, role: str) -> _Node | None:
    return node if isinstance(node := find(tree, role), kind) else None


def find(tree: NodeTree, role: str) -> Node | None:
    """The first node with the role. A copy that the user made of it comes later."""
    return next((node for node in tree.nodes if node.get(_KEY) == role), None)


def image_node(tree: NodeTree, role: str) -> ShaderNodeTexImage | None:
    """Likewise for a map's node, looking into the group node too."""
    trees = [tree, *nested(getattr(find(tree, GROUP), "node_tree", None))]
    found = (find(inner, role) for inner in trees)
    return next((node for node in found if isinstance(node, ShaderNodeTexImage)), None)


def remove(tree: NodeTree, role: str) -> None:
    """Only unlinks the node, which a failure can take back. `sweep` ends it."""
    if node := find(tree, role):
        mark(node, _REMOVED)
        unlink(tree, node)


def unlink(tree: NodeTree, node: Node) -> None:
    for link in [link for socket in (*node.inputs, *node.outputs) for link in socket.links]:
        tree.links.remove(link)


def is_removed(node: Node) -> bool:
    return of(node) == _REMOVED


def sweep(tree: NodeTree) -> None:
    while node := find(tree, _REMOVED):
        tree.nodes.remove(node)


def nested(tree: NodeTree | None) -> Iterator[NodeTree]:
    """The tree, then each group inside it once."""
    found = [tree] if tree else []
    for outer in found:
        yield outer
        inner = (getattr(node, "node_tree", None) for node in outer.nodes)
        found += [group for group in dict.fromkeys(inner) if group and group not in found]
