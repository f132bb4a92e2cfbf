"""Grainstone's nodes carry a role, by which they are found again among the user's."""

from collections.abc import Iterator
from typing import Any

_KEY = "grainstone_role"


def add(tree: Any, kind: str, role: str, place: tuple[float, float], label: str = "") -> Any:
    node = tree.nodes.new(kind)
    mark(node, role)
    node.label, node.location, node.select = label, place, False
    return node


def mark(node: Any, role: str) -> None:
    node[_KEY] = role


def find(tree: Any, role: str) -> Any:
    """The first node with the role. A copy that the user made of it comes later."""
    return next((node for node in tree.nodes if node.get(_KEY) == role), None)


def find_within(tree: Any, role: str) -> Any:
    """Likewise, looking into the projection's groups too."""
    projection = find(tree, "projection")
    trees = [tree, *nested(projection.node_tree)] if projection else [tree]
    return next(filter(None, (find(inner, role) for inner in trees)), None)


def remove(tree: Any, role: str) -> None:
    if node := find(tree, role):
        tree.nodes.remove(node)


def nested(tree: Any) -> Iterator[Any]:
    """The tree, then each group inside it once."""
    found = [tree] if tree else []
    for outer in found:
        yield outer
        inner = (getattr(node, "node_tree", None) for node in outer.nodes)
        found += [group for group in dict.fromkeys(inner) if group and group not in found]
