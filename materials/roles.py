"""Grainstone's nodes carry a role, by which they are found again among the user's."""

from collections.abc import Iterator
from typing import Any

_KEY = "grainstone_role"
_REMOVED = "removed"


def add(tree: Any, kind: str, role: str, place: tuple[float, float], label: str = "") -> Any:
    node = tree.nodes.new(kind)
    mark(node, role)
    node.label, node.location, node.select = label, place, False
    return node


def mark(node: Any, role: str) -> None:
    node[_KEY] = role


def of(node: Any) -> str | None:
    return node.get(_KEY)


def find(tree: Any, role: str) -> Any:
    """The first node with the role. A copy that the user made of it comes later."""
    return next((node for node in tree.nodes if node.get(_KEY) == role), None)


def find_within(tree: Any, role: str) -> Any:
    """Likewise, looking into the projection's groups too."""
    projection = find(tree, "projection")
    trees = [tree, *nested(projection.node_tree)] if projection else [tree]
    return next(filter(None, (find(inner, role) for inner in trees)), None)


def remove(tree: Any, role: str) -> None:
    """Only unlinks the node, which a failure can take back. `sweep` ends it."""
    if node := find(tree, role):
        mark(node, _REMOVED)
        for link in [link for socket in (*node.inputs, *node.outputs) for link in socket.links]:
            tree.links.remove(link)


def sweep(tree: Any) -> None:
    while node := find(tree, _REMOVED):
        tree.nodes.remove(node)


def nested(tree: Any) -> Iterator[Any]:
    """The tree, then each group inside it once."""
    found = [tree] if tree else []
    for outer in found:
        yield outer
        inner = (getattr(node, "node_tree", None) for node in outer.nodes)
        found += [group for group in dict.fromkeys(inner) if group and group not in found]
