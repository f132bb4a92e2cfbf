"""The triplanar node group: projects a tile onto any surface, with no UVs."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bpy.types import NodeTree

from ..blender.node_graph import Graph, Operand, Wire
from ..core.channels import CHANNELS
from . import group_node, roles

_KINDS = {
    name: "Color" if channel.is_color else "Vector" if channel.shape else "Float"
    for name, channel in CHANNELS.items()
}
INPUTS = {
    "Location": "Vector",
    "Rotation": "Vector",
    "Tile Size": "Vector",
    "Sharpness": "Float",
    **{label: _KINDS[name] for name, label in group_node.MEANS.items()},
}

_X, _Y, _Z = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
_SECTOR = math.radians(10)  # a wall between two sectors is stretched by under half a percent
_LEVEL = math.cos(math.radians(16))
_HEXAGON = (1.0, math.sqrt(3), 1.0)


@dataclass(frozen=True)
class Style:
    """All that decides which nodes the group has, apart from its maps. Groups store its repr."""

    upright: bool  # one projection square to each wall, in place of three blended ones
    repeats: str  # as in a recipe's header
    in_object: bool


@dataclass(frozen=True)
class _View:
    """One look at the tile. Vectors are in the pattern's space."""

    place: Wire  # in the scene's units
    right: Operand
    up: Operand
    weight: Wire | None  # None where it is the only view


def build(style: Style, name: str, maps: Collection[str]) -> NodeTree:
    """Its image nodes are in one inner group, each with its map's name as its role."""
    tile = _tile_group(f"{name} Tile", maps)
    graph = Graph(f"{name} Triplanar", "ShaderNodeTree", INPUTS)
    space = _Space(graph, style.in_object)
    geometry = graph.add("ShaderNodeNewGeometry")
    place = space.point(geometry["Position"])
    # Blender turns normals to face the ray, so neither side of a wall is mirrored. Holes must
    # not move with the ray, or they would not match their shadows.
    side = 1.0 - 2.0 * geometry["Backfacing"] if "alpha" in maps else 1.0
    normal = space.vector(geometry["Normal"] * side)
    if style.upright:
        views = [
            _upright(graph, space, place, space.vector(geometry["True Normal"] * side), normal)
        ]
    else:
        views = list(_along_axes(graph, place, normal))
    size = graph.inputs["Tile Size"]
    if style.repeats == "scatter":
        views = list(_scattered(graph, views, place, size))

    results = _blended(graph, tile, views, size)
    if style.repeats == "tint":
        _tint(graph, results, place / size.xyz()[0])
    if "Normal" in results:
        tilt, outward = space.to_world(results["Normal"]), geometry["Normal"] * side
        results["Normal"] = (outward + tilt - outward * tilt.dot(outward)).then("NORMALIZE") * side
    return graph.finish({m.title(): (_KINDS[m], results[m.title()]) for m in maps})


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


def _along_axes(graph: Graph, place: Wire, normal: Wire) -> Iterator[_View]:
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
        yield _View(flat, right, up, (share / largest) ** power)


def _upright(graph: Graph, space: _Space, place: Wire, facing: Wire, normal: Wire) -> _View:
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
    return _View(
        graph.mix(wall, floor, is_floor),
        graph.mix(right, floor_right, is_floor),
        graph.mix(up, _Y, is_floor),
        None,
    )


def _scattered(graph: Graph, views: list[_View], place: Wire, size: Wire) -> Iterator[_View]:
    """Hex tiling: three honeycombs overlap, and each cell shifts the tile by a random way.

    A cell's weight is zero at its border, so the jump there never disturbs EEVEE's mip levels.
    """
    cell = size.xyz()[0] * 1.1
    noise = {"Vector": place / cell, "Scale": 5.0, "Detail": 2.0}
    wander = (graph.add("ShaderNodeTexNoise", noise)["Color"] - 0.5) * (0.3, 0.3, 0.0)
    for axis, view in enumerate(views):
        in_cells = view.place / cell + wander
        for comb in range(3):
            at = (in_cells + (0.0, comb / math.sqrt(3), 0.0)) / _HEXAGON
            even = (at + (0.5, 0.5, 0.0)).then("FLOOR")
            odd = at.then("FLOOR") + (0.5, 0.5, 0.0)
            first, second = (((at - m) * _HEXAGON).then("LENGTH") for m in (even, odd))
            middle = graph.mix(even, odd, first.then("GREATER_THAN", second))
            away = ((at - middle) * _HEXAGON).then("ABSOLUTE")
            reach = away.dot((2.0, 0.0, 0.0)).then("MAXIMUM", away.dot((1.0, math.sqrt(3), 0.0)))
            salted = middle + (0.25, 0.25, 3.0 * axis + comb + 1.0)
            shift = graph.add("ShaderNodeTexWhiteNoise", salted)["Color"] * size
            weight = (view.weight or 1.0) * (1.0 - reach).then("MAXIMUM", 0.0) ** 7.0
            yield _View(view.place + shift, view.right, view.up, weight)


def _blended(graph: Graph, tile: NodeTree, views: list[_View], size: Wire) -> dict[str, Wire]:
    """Dividing by the weights' root sum of squares keeps the contrast that a plain mean loses."""
    sums: dict[str, Wire] = {}
    for view in views:
        inputs = (view.place / size, view.right, view.up, view.weight or 1.0)
        for name, wire in graph.add("ShaderNodeGroup", *inputs, node_tree=tile).items():
            sums[name] = sums[name] + wire if name in sums else wire
    if len(views) == 1:
        return sums
    first, *others = (view.weight for view in views if view.weight)
    total = sum(others, first)
    spread = sum((weight * weight for weight in others), first**2.0).then("SQRT")
    results = {name: wire / total for name, wire in sums.items()}
    for name in results.keys() & map(str.title, group_node.MEANS):
        mean = graph.inputs[group_node.MEANS[name.lower()]]
        kept = mean + (results[name] - mean) * (total / spread)
        results[name] = kept.then("MAXIMUM", 0.0).then("MINIMUM", 1.0)
    return results


def _tint(graph: Graph, results: dict[str, Wire], in_tiles: Wire) -> None:
    """Clouds larger than the tile. They move nothing, so joints stay whole."""
    noise = {"Vector": in_tiles, "Scale": 0.63, "Detail": 3.0, "Roughness": 0.6}
    light, warmth, gloss = (graph.add("ShaderNodeTexNoise", noise)["Color"] - 0.5).xyz()
    if "Color" in results:
        tinted = results["Color"] * (1.0 + light * 0.6 + warmth * (0.07, 0.0, -0.1))
        results["Color"] = tinted.then("MINIMUM", 1.0)
    if "Roughness" in results:
        results["Roughness"] = results["Roughness"] * (1.0 + gloss * 0.35)


def _tile_group(name: str, maps: Collection[str]) -> NodeTree:
    """Every map at one place, times a weight. The normal comes as a tilt along the surface."""
    inputs = {"Place": "Vector", "Right": "Vector", "Up": "Vector", "Weight": "Float"}
    graph = Graph(name, "ShaderNodeTree", inputs)
    place, right, up, weight = (graph.inputs[label] for label in inputs)
    outputs = {}
    for role in maps:
        texel = graph.one("ShaderNodeTexImage", place, label=role.title())
        roles.mark(texel.node, role)
        if role == "normal":
            x, y, z = (texel * 2.0 - (256 / 255, 256 / 255, 1.0)).xyz()
            texel = (right * x + up * y) / z.then("MAXIMUM", 0.05)
        elif not CHANNELS[role].shape:
            texel = texel.dot(_Y)
        outputs[role.title()] = ("Vector" if CHANNELS[role].shape else "Float", texel * weight)
    return graph.finish(outputs)
