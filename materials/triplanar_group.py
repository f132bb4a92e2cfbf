"""The triplanar node group: projects a tile onto any surface, with no UVs."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bpy.types import NodeTree

from ..blender.node_graph import Graph, Wire
from ..geometry import diagonals
from . import close_up_nodes, tile_nodes
from .tile_nodes import View

_X, _Y, _Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
_SECTOR = math.radians(10)  # a wall between two sectors is stretched by under half a percent
_LEVEL = math.cos(math.radians(16))


@dataclass(frozen=True)
class Style:
    """All that decides which nodes the group has, apart from its maps. Groups store its repr."""

    upright: bool  # one projection square to each wall, in place of three blended ones
    repeats: str  # as in a recipe's header
    in_object: bool


@dataclass(frozen=True)
class DiagonalStyle(Style):
    """For a block: one slanted projection, which floors and walls all share."""


def build(style: Style, name: str, images: Collection[str]) -> NodeTree:
    """Its image nodes are in inner groups, each with its image's name as its role."""
    own = {"Location": "Vector", "Rotation": "Vector", "Tile Size": "Vector", "Sharpness": "Float"}
    graph = Graph(f"{name} Triplanar", "ShaderNodeTree", own | tile_nodes.inputs(images))
    space = _Space(graph, style.in_object)
    geometry = graph.add("ShaderNodeNewGeometry")
    place = space.point(geometry["Position"])
    # Blender turns normals to face the ray, so neither side of a wall is mirrored. Holes must
    # not move with the ray, or they would not match their shadows.
    side = 1.0 - 2.0 * geometry["Backfacing"] if "alpha" in images else 1.0
    normal = space.vector(geometry["Normal"] * side)
    if style.upright:
        views = [
            _upright(graph, space, place, space.vector(geometry["True Normal"] * side), normal)
        ]
    else:
        along = _along_diagonals if isinstance(style, DiagonalStyle) else _along_axes
        views = list(along(graph, place, normal))
    results = tile_nodes.read(graph, name, images, views, style.repeats, place)
    if "Normal" in results:
        tilt = space.to_world(results["Normal"])
        results["Normal"] = close_up_nodes.tilted(geometry["Normal"] * side, tilt) * side
    if "Tangent" in results:
        results["Tangent"] = space.to_world(results["Tangent"])
    return tile_nodes.finish(graph, results)


class _Space:
    """The pattern's space. It turns with an object but never scales or mirrors with it."""

    def __init__(self, graph: Graph, in_object: bool) -> None:
        self._graph = graph
        self.origin = graph.add("ShaderNodeObjectInfo")["Location"]
        self._axes: list[Wire] = []
        if in_object:
            y = self.object_axis(_Y)
            x = y.then("CROSS_PRODUCT", self.object_axis(_Z)).then("NORMALIZE")
            self._axes = [x, y, x.then("CROSS_PRODUCT", y)]

    def object_axis(self, axis: tuple[float, float, float]) -> Wire:
        """In the world."""
        way = {"convert_from": "OBJECT", "convert_to": "WORLD"}
        return self._graph.one("ShaderNodeVectorTransform", axis, **way).then("NORMALIZE")

    def point(self, world: Wire) -> Wire:
        local = self._local(world - self.origin) if self._axes else world
        return self._turned(local - self._graph.inputs["Location"], invert=True)

    def vector(self, world: Wire) -> Wire:
        return self._turned(self._local(world) if self._axes else world, invert=True)

    def to_world(self, vector: Wire) -> Wire:
        turned = self._turned(vector, invert=False)
        if not self._axes:
            return turned
        x, y, z = (axis * part for axis, part in zip(self._axes, turned.xyz(), strict=True))
        return x + y + z

    def _local(self, world: Wire) -> Wire:
        return self._graph.vector(*(world.dot(axis) for axis in self._axes))

    def _turned(self, vector: Wire, invert: bool) -> Wire:
        angles = {"Rotation": self._graph.inputs["Rotation"]}
        return self._graph.one(
            "ShaderNodeVectorRotate", vector, angles, rotation_type="EULER_XYZ", invert=invert
        )


def _along_axes(graph: Graph, place: Wire, normal: Wire) -> Iterator[View]:
    x, y, z = normal.xyz()
    shares = normal.then("ABSOLUTE").xyz()
    largest = shares[0].then("MAXIMUM", shares[1]).then("MAXIMUM", shares[2])
    power = graph.math("POWER", 64.0, graph.inputs["Sharpness"])
    frames = [
        (x.then("SIGN") * _Y, _Z),
        (y.then("SIGN") * (-1.0, 0.0, 0.0), _Z),
        (z.then("SIGN") * _X, _Y),
    ]
    for (right, up), share in zip(frames, shares, strict=True):
        flat = graph.vector(place.dot(right), place.dot(up))
        yield View(flat, right, up, (share / largest) ** power)


def _along_diagonals(graph: Graph, place: Wire, normal: Wire) -> Iterator[View]:
    """Each takes what those before it meet too flatly. What is left, the last meets steeply."""
    least = diagonals.STEEP_ENOUGH - 0.22 + 0.2 * graph.inputs["Sharpness"]
    left = graph.math("ADD", 1.0, 0.0)
    for number, (way, frame) in enumerate(zip(diagonals.WAYS, diagonals.FRAMES, strict=True), 1):
        steepness = normal.dot(tuple(way)).then("ABSOLUTE")
        ramp = (steepness, least, diagonals.STEEP_ENOUGH)
        share = graph.one("ShaderNodeMapRange", *ramp, interpolation_type="SMOOTHSTEP")
        weight = left * share if number < len(diagonals.WAYS) else left
        right, up = map(tuple, frame)
        yield View(graph.vector(place.dot(right), place.dot(up)), right, up, weight)
        left = left - weight


def _upright(graph: Graph, space: _Space, place: Wire, facing: Wire, normal: Wire) -> View:
    """Looks square at each wall, and straight down at floors.

    The direction is rounded to sectors, because EEVEE's true normal is noisy and a curved wall
    would smear. Adding the arc about the object's origin makes the sectors of a column meet.
    """

    def rounded(angle: Wire, step: float) -> Wire:
        # The odd threshold keeps everyday angles away from a tie.
        return (angle / step + 0.473).then("FLOOR") * step

    def level_direction(angle: Wire) -> Wire:
        return graph.vector(angle.then("COSINE"), angle.then("SINE"))

    own_x, own_y = (space.vector(space.object_axis(axis)) for axis in (_X, _Y))
    own = graph.mix(own_x, own_y, own_x.xyz()[2].then("ABSOLUTE").then("GREATER_THAN", 0.8)).xyz()
    own_heading = own[1].then("ARCTAN2", own[0])
    x, y, z = facing.xyz()
    heading = x.then("ARCTAN2", y * -1.0)
    quarter = own_heading + rounded(heading - own_heading, math.pi / 2)
    turn = rounded(heading - quarter, _SECTOR)
    lean = rounded(z.then("ARCSINE"), _SECTOR)
    right = level_direction(quarter + turn)
    up = lean.then("COSINE") * _Z - right.then("CROSS_PRODUCT", _Z) * lean.then("SINE")

    centre = space.point(space.origin)
    offset = place - centre
    radius = offset.dot(normal)
    across = offset.dot(right) + radius * turn * lean.then("COSINE")
    wall = graph.vector(
        across + centre.dot(level_direction(quarter)),
        offset.dot(up) + radius * lean + centre.dot(_Z),
    )
    is_floor = z.then("ABSOLUTE").then("GREATER_THAN", _LEVEL)
    floor_right = z.then("SIGN") * _X
    floor = graph.vector(place.dot(floor_right), place.dot(_Y))
    return View(
        graph.mix(wall, floor, is_floor),
        graph.mix(right, floor_right, is_floor),
        graph.mix(up, _Y, is_floor),
        None,
    )
