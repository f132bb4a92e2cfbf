"""Builds node groups from formulas, so that their maths can be read as maths."""

from collections.abc import Mapping
from typing import Any

import bpy

_COLUMN, _ROW = 220, 190


class Wire:
    """An output socket. Arithmetic on it adds the Math or Vector Math node that does the sum."""

    def __init__(self, graph: "Graph", socket: Any) -> None:
        self.graph, self.socket = graph, socket

    def __add__(self, other: Any) -> "Wire":
        return self.graph.math("ADD", self, other)

    def __sub__(self, other: Any) -> "Wire":
        return self.graph.math("SUBTRACT", self, other)

    def __rsub__(self, other: Any) -> "Wire":
        return self.graph.math("SUBTRACT", other, self)

    def __mul__(self, other: Any) -> "Wire":
        return self.graph.math("MULTIPLY", self, other)

    def __truediv__(self, other: Any) -> "Wire":
        return self.graph.math("DIVIDE", self, other)

    def __pow__(self, other: Any) -> "Wire":
        return self.graph.math("POWER", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def dot(self, other: Any) -> "Wire":
        return self.graph.math("DOT_PRODUCT", self, other)

    def then(self, operation: str, *others: Any) -> "Wire":
        return self.graph.math(operation, self, *others)

    def xyz(self) -> list["Wire"]:
        return list(self.graph.add("ShaderNodeSeparateXYZ", self).values())


class Graph:
    """A new node group. Inputs are given by their kind of socket, such as "Float"."""

    def __init__(self, name: str, kind: Any, inputs: Mapping[str, str]) -> None:
        self.tree: Any = bpy.data.node_groups.new(name, kind)
        for label, socket in inputs.items():
            self._declare(label, "INPUT", socket)
        self._columns: dict[str, int] = {}
        self.inputs = self.add("NodeGroupInput")

    def add(self, kind: str, *inputs: Any, **properties: Any) -> dict[str, Wire]:
        """Adds a node, and returns its outputs. An input is a wire, a value, or None to skip it.

        A last input that is a dict gives the rest by name.
        """
        node = self.tree.nodes.new(kind)
        for name, value in properties.items():
            setattr(node, name, value)
        sockets = [socket for socket in node.inputs if socket.enabled]
        named = inputs[-1] if inputs and isinstance(inputs[-1], dict) else {}
        fed = list(zip(sockets, inputs[:-1] if named else inputs, strict=False))
        fed += [(socket, named[socket.name]) for socket in sockets if socket.name in named]
        self._columns[node.name] = 0
        for socket, value in fed:
            self._feed(node, socket, value)
        return {socket.name: Wire(self, socket) for socket in node.outputs if socket.enabled}

    def one(self, kind: str, *inputs: Any, **properties: Any) -> Wire:
        """Likewise, for the node's first output."""
        return next(iter(self.add(kind, *inputs, **properties).values()))

    def math(self, operation: str, *operands: Any) -> Wire:
        kind = "ShaderNodeVectorMath" if any(map(_is_vector, operands)) else "ShaderNodeMath"
        return self.one(kind, *operands, operation=operation)

    def vector(self, x: Any, y: Any, z: Any = 0.0) -> Wire:
        return self.one("ShaderNodeCombineXYZ", x, y, z)

    def mix(self, first: Any, second: Any, share: Wire) -> Wire:
        return first + (second - first) * share

    def finish(self, outputs: Mapping[str, tuple[str, Wire]]) -> Any:
        """Gives the group its outputs, each a kind of socket and a wire, and tidies it."""
        for label, (socket, _) in outputs.items():
            self._declare(label, "OUTPUT", socket)
        self.add("NodeGroupOutput", *(wire for _, wire in outputs.values()))
        filled: dict[int, int] = {}
        for node in self.tree.nodes:
            column = self._columns[node.name]
            node.location, node.select = (_COLUMN * column, -filled.get(column, 0)), False
            rows = len(node.inputs) + len(node.outputs)
            filled[column] = filled.get(column, 0) + max(_ROW, 110 + 24 * rows)
        return self.tree

    def _declare(self, label: str, side: str, socket: str) -> None:
        self.tree.interface.new_socket(label, in_out=side, socket_type=f"NodeSocket{socket}")

    def _feed(self, node: Any, socket: Any, value: Any) -> None:
        if isinstance(value, list):
            for wire in value:
                self._feed(node, socket, wire)
        elif isinstance(value, Wire):
            self.tree.links.new(value.socket, socket)
            after = self._columns[value.socket.node.name] + 1
            self._columns[node.name] = max(self._columns[node.name], after)
        elif value is not None:
            spread = socket.type == "VECTOR" and not isinstance(value, tuple)
            socket.default_value = (value,) * 3 if spread else value


def _is_vector(value: Any) -> bool:
    if isinstance(value, Wire):
        return value.socket.type in ("VECTOR", "RGBA")
    return isinstance(value, tuple)
