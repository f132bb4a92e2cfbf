"""Reads the values that the user has set on a material's own nodes."""

import dataclasses
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from bpy.types import Material, Node, NodeSocket
from mathutils import Euler, Matrix

from ..blender import units
from ..core.channels import CHANNELS, MAPS, Channel, Kind
from ..materials import color_space, roles
from ..store.record import Record
from .adjustments import Adjustments

_ALIKE = 1e-5
_ALIKE_COLOR = 1e-3  # Blender's versions differ a little in their working space


def value_at(socket: Any) -> list[float] | None:
    """None if it varies over the surface. A Value or Color node is as good as a typed value."""
    source: Any = _source(socket) or socket
    if source != socket and source.node.type != ("RGB" if socket.type == "RGBA" else "VALUE"):
        return None
    if socket.type not in ("VALUE", "VECTOR", "RGBA"):
        return None
    value = source.default_value
    if source.type == "VALUE":
        return [value] * (1 if socket.type == "VALUE" else 3)
    return list(value)


class Sockets:
    """A material's sockets, beside what its last bake gave them."""

    def __init__(self, material: Material, baked: Record) -> None:
        self._tree, self._baked = roles.tree_of(material), baked

    def adjustments(self) -> Adjustments:
        values: dict[str, list[float]] = {}
        gains: dict[str, float] = {}
        for name, channel in CHANNELS.items():
            if (shown := self._unlinked(channel)) and self._is_overruled(channel):
                values[name] = shown
            elif channel.strength_socket:
                gains[name] = self._gain(channel.strength_socket)
        gains["normal"] = self._normal_strength()
        gains["height"], lift = self._displacement()
        return Adjustments(values, {name: g for name, g in gains.items() if g != 1}, lift)

    def plain_values(self) -> dict[str, list[float]]:
        """Of the channels that show no image: the bake was flat, or its node has been deleted."""
        shown = {name: self._unlinked(channel) for name, channel in MAPS.items()}
        if self._baked.settings.displacement:
            del shown["normal"]
        return {name: value for name, value in shown.items() if value}

    def as_projected(self) -> Record:
        """The bake, placed as its group node now is. A block has one scale for all its axes."""
        settings = self._baked.settings
        if location := self._changed(f"{roles.GROUP}/Location"):
            metres = tuple(each / units.per_metre() for each in location)
            settings = dataclasses.replace(settings, location=metres)
        if rotation := self._changed(f"{roles.GROUP}/Rotation"):
            settings = dataclasses.replace(settings, rotation=tuple(rotation))
        if size := self._changed(key := f"{roles.GROUP}/Tile Size"):
            area = abs(math.prod(size[:2]) / math.prod(self._baked.sockets[key][:2]))
            settings = settings.with_values(
                {"scale": min(max(settings.scale * math.sqrt(area), 1e-4), 1e4)}
            )
        return dataclasses.replace(self._baked, settings=settings)

    def tile_placement(self) -> np.ndarray | None:
        """The True Size node as a 4 x 4, unless it is known to be as the bake left it."""
        node: Any = roles.find(self._tree, "tile")
        if node is None:
            return None
        keys = [f"tile/{name}" for name in ("Location", "Rotation", "Scale")]
        is_known = self._baked.sockets.keys() >= set(keys) and node.vector_type == "POINT"
        if is_known and not node.mute and not any(map(self._changed, keys)):
            return None
        location, rotation, scale = map(self._value, keys)
        if node.vector_type in ("VECTOR", "NORMAL"):
            location = [0.0, 0.0, 0.0]
        if not (location and rotation and scale):
            return None
        matrix = Matrix() if node.mute else Matrix.LocRotScale(location, Euler(rotation), scale)
        return np.array(matrix.inverted_safe() if node.vector_type == "TEXTURE" else matrix)

    def _unlinked(self, channel: Channel) -> list[float] | None:
        """What the channel's map must hold to look as its Principled input does."""
        if not channel.socket or not (value := self._value(channel.socket)):
            return None
        if channel.is_derived:
            return list(channel.default)
        if channel.kind is Kind.NUMBER:
            return value
        if not channel.strength_socket:
            return _in_rec709(value) if channel.is_color else np.clip(value, 0, 1).tolist()
        strength = self._value(channel.strength_socket) or [1.0]
        peak = max(*value[:3], 1.0)
        return [each * peak * max(strength[0], 0.0) for each in _in_rec709(np.divide(value, peak))]

    def _is_overruled(self, channel: Channel) -> bool:
        """Whether an unlinked input has had its link cut or its value changed."""
        is_cut = roles.image_node(self._tree, channel.name) is not None
        return is_cut or self._changed(channel.socket) is not None

    def _normal_strength(self) -> float:
        if self._value("normal map/Color"):
            return 0.0
        return (self._value("normal map/Strength") or [1.0])[0]

    def _displacement(self) -> tuple[float, float]:
        """The height's gain and lift."""
        if "displacement/Scale" not in self._baked.sockets:
            return 1.0, 0.0
        if self._value("displacement/Height") or self._value("output/Displacement"):
            return 0.0, 0.0
        gain, lift = self._gain("displacement/Scale"), 0.0
        if middle := self._changed(key := "displacement/Midlevel"):
            span = self._baked.sockets["displacement/Scale"][0] * gain / units.per_metre()
            lift = (self._baked.sockets[key][0] - middle[0]) * span
        return gain, lift

    def _gain(self, key: str) -> float:
        value = self._changed(key)
        return value[0] / before if value and (before := self._baked.sockets[key][0]) else 1.0

    def _changed(self, key: str) -> list[float] | None:
        value, before = self._value(key), self._baked.sockets.get(key)
        if value is None or before is None:
            return None
        if len(value) == 4:
            baked = color_space.in_working_space(before)
            is_alike = np.allclose(value[:3], baked, 0, _ALIKE_COLOR * max(*baked, _ALIKE_COLOR))
        else:
            is_alike = np.allclose(value, before, _ALIKE, 1e-9)
        return None if is_alike else value

    def _value(self, key: str) -> list[float] | None:
        """`key` is as in the record."""
        role, _, name = key.rpartition("/")
        node: Node | None = roles.find(self._tree, role or "shader")
        socket = next((each for each in node.inputs if each.name == name), None) if node else None
        return value_at(socket) if socket else None


def _source(socket: Any) -> NodeSocket | None:
    """Through any reroutes. A muted link is as good as cut."""
    links = [link for link in socket.links if link.is_valid and not link.is_muted]
    if links and links[0].from_node.type == "REROUTE":
        return _source(links[0].from_node.inputs[0])
    return links[0].from_socket if links else None


def _in_rec709(color: Sequence[float] | np.ndarray) -> list[float]:
    return list(color_space.in_rec709(color))
