"""Builds node groups from formulas, so that their maths can be read as maths."""

from collections.abc import Mapping
from typing import Any, Literal, cast

import bpy
from bpy.types import Node, NodeSocket, NodeTree

_COLUMN, _ROW = 220, 190


class Wire:
    """An output socket. Arithmetic on it adds the Math or Vector Math node that does the sum."""

    def __init__(self, graph: "Graph", socket: NodeSocket) -> None:
        self.graph, self.socket = graph, socket

    @property
    def node(self) -> Node:
        assert self.socket.node
        return self.socket.node

    def __add__(self, other: "Operand") -> "Wire":
        return self.graph.math("ADD", self, other)

    def __sub__(self, other: "Operand") -> "Wire":
        return self.graph.math("SUBTRACT", self, other)

    def __rsub__(self, other: "Operand") -> "Wire":
        return self.graph.math("SUBTRACT", other, self)

    def __mul__(self, other: "Operand") -> "Wire":
        return self.graph.math("MULTIPLY", self, other)

    def __truediv__(self, other: "Operand") -> "Wire":
        return self.graph.math("DIVIDE", self, other)

    def __pow__(self, other: "Operand") -> "Wire":
        return self.graph.math("POWER", self, other)

    __radd__ = __add__
    __rmul__ = __mul__

    def dot(self, other: "Operand") -> "Wire":
        return self.graph.math("DOT_PRODUCT", self, other)

    def then(self, operation: str, *others: "Operand") -> "Wire":
        return self.graph.math(operation, self, *others)

    def xyz(self) -> list["Wire"]:
        return list(self.graph.add("ShaderNodeSeparateXYZ", self).values())


Operand = Wire | float | tuple[float, ...]


class Graph:
    """A new node group. Inputs are given by their kind of socket, such as "Float"."""

    def __init__(
        self,
        name: str,
        kind: Literal["ShaderNodeTree", "GeometryNodeTree"],
        inputs: Mapping[str, str],
    ) -> None:
        self.tree = bpy.data.node_groups.new(name, kind)
        for label, socket in inputs.items():
            self._declare(label, "INPUT", socket)
        self._columns: dict[str, int] = {}
        self.inputs = self.add("NodeGroupInput")

    def add(self, kind: str, *inputs: object, **properties: object) -> dict[str, Wire]:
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

    def one(self, kind: str, *inputs: object, **properties: object) -> Wire:
        """Likewise, for the node's first output."""
        return next(iter(self.add(kind, *inputs, **properties).values()))

    def math(self, operation: str, *operands: Operand) -> Wire:
        kind = "ShaderNodeVectorMath" if any(map(_is_vector, operands)) else "ShaderNodeMath"
        return self.one(kind, *operands, operation=operation)

    def vector(self, x: Operand, y: Operand, z: Operand = 0.0) -> Wire:
        return self.one("ShaderNodeCombineXYZ", x, y, z)

    def mix(self, first: Operand, second: Operand, share: Wire) -> Wire:
        return self.math("ADD", first, self.math("SUBTRACT", second, first) * share)

    def finish(self, outputs: Mapping[str, tuple[str, Wire]]) -> NodeTree:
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

    def _declare(self, label: str, side: Literal["INPUT", "OUTPUT"], socket: str) -> None:
        assert self.tree.interface
        kind = cast(Literal["DEFAULT"], f"NodeSocket{socket}")  # the stubs list no other
        self.tree.interface.new_socket(label, in_out=side, socket_type=kind)

    def _feed(self, node: Node, socket: NodeSocket, value: object) -> None:
        if isinstance(value, list):
            for wire in value:
                self._feed(node, socket, wire)
        elif isinstance(value, Wire):
            self.tree.links.new(value.socket, socket)
            after = self._columns[value.node.name] + 1
            self._columns[node.name] = max(self._columns[node.name], after)
        elif value is not None:
            spread = socket.type == "VECTOR" and not isinstance(value, tuple)
            set_value(socket, (value,) * 3 if spread else value)


def _is_vector(value: object) -> bool:
    if isinstance(value, Wire):
        return value.socket.type in ("VECTOR", "RGBA")
    return isinstance(value, tuple)


def value_of(socket: Any) -> object:
    """A copy, which outlasts the socket."""
    return socket.default_value if socket.type == "VALUE" else socket.default_value[:]


def set_value(socket: Any, value: object) -> None:
    """Each kind of socket declares default_value for itself."""
    socket.default_value = value


def input_of(node: Node, name: str) -> NodeSocket:
    return node.inputs[name]


def output_of(node: Node, name: str) -> NodeSocket:
    return node.outputs[name]


def fed_by(output: Any) -> list[NodeSocket]:
    return [link.to_socket for link in output.links]


def source_of(socket: Any) -> NodeSocket | None:
    return socket.links[0].from_socket if socket.is_linked else None


def set_group(node: bpy.types.ShaderNodeGroup, group: NodeTree) -> None:
    node.node_tree = cast(bpy.types.ShaderNodeTree, group)
