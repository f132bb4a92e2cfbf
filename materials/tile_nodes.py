"""The nodes that read a seamless tile from one or more views, and hide its repeats."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from bpy.types import NodeTree

from ..blender.node_graph import Graph, Operand, Wire
from ..core.channels import CHANNELS
from ..core.labels import name_of, title
from . import close_up_nodes, group_node, lookups, roles

_KINDS = {
    name: "Color" if channel.is_color else "Vector" if channel.shape else "Float"
    for name, channel in CHANNELS.items()
} | {roles.TANGENT: "Vector"}
_Y = (0.0, 1.0, 0.0)
_HEXAGON = (1.0, math.sqrt(3), 1.0)


@dataclass(frozen=True)
class View:
    """One look at the tile."""

    place: Wire  # in the units of Tile Size
    right: Operand  # how the place changes along the surface, as does the next
    up: Operand
    weight: Wire | None = None  # None where it is the only view


def inputs(images: Collection[str]) -> dict[str, str]:
    """Those that the group needs for `read`."""
    means = {label: _KINDS[name] for name, label in group_node.MEANS.items()}
    looks_up = any(name in images for name in lookups.TABLES)
    more = {"Texels": looks_up, "Repeats": lookups.PIECES in images}
    more[close_up_nodes.COUNT] = lookups.GRAIN in images
    return {"Tile Size": "Vector", **means, **{k: "Vector" for k, has in more.items() if has}}


def read(
    graph: Graph, name: str, images: Collection[str], views: list[View], repeats: str, place: Wire
) -> dict[str, Wire]:
    """Each map by its title. `place` is one that runs on where the views' own may jump."""
    size = graph.inputs["Tile Size"]
    if repeats == "scatter":
        views = list(_scattered(graph, name, views, place, size))
    elif lookups.PIECES in images:
        reader = lookups.Reader(graph, name, lookups.PIECES)
        views = [_shuffled(graph, reader, view, turns=repeats == "turn") for view in views]
    results = _blended(graph, _tile_group(f"{name} Tile", images), views, size)
    if repeats == "tint":
        _tint(graph, results, place / size.xyz()[0])
    return results


def finish(graph: Graph, results: dict[str, Wire]) -> NodeTree:
    return graph.finish({label: (_KINDS[name_of(label)], wire) for label, wire in results.items()})


def _shuffled(graph: Graph, reader: lookups.Reader, view: View, turns: bool) -> View:
    """Each piece shows one that lies some whole repeats away, so every joint stays where it is."""
    size, repeats = graph.inputs["Tile Size"], graph.inputs["Repeats"]
    place = view.place / size
    middle, name = lookups.middle_at(graph, reader, place)
    chance = graph.add("ShaderNodeTexWhiteNoise", name + 0.5)
    moved = middle.then("FRACTION") + (chance["Color"] * repeats).then("FLOOR") / repeats
    other, _ = lookups.middle_at(graph, reader, moved)
    way = 1.0 - 2.0 * chance["Color"].xyz()[2].then("GREATER_THAN", 0.5 if turns else 2.0)
    return View(
        (other + (place - middle) * way) * size, way * view.right, way * view.up, view.weight
    )


def _scattered(
    graph: Graph, name: str, views: list[View], place: Wire, size: Wire
) -> Iterator[View]:
    """Hex tiling: three honeycombs overlap, and each cell shifts the tile by a random way."""
    cell, honeycomb = size.xyz()[0] * 1.1, _honeycomb_group(f"{name} Honeycomb")
    noise = {"Vector": place / cell, "Scale": 5.0, "Detail": 2.0}
    wander = (graph.add("ShaderNodeTexNoise", noise)["Color"] - 0.5) * (0.3, 0.3, 0.0)
    for axis, view in enumerate(views):
        in_cells = view.place / cell + wander
        for comb in range(3):
            start, salt = (0.0, comb / math.sqrt(3), 0.0), (0.25, 0.25, 3.0 * axis + comb + 1.0)
            inputs = (in_cells, start, salt, size, view.place, view.weight or 1.0)
            shifted, weight = graph.add("ShaderNodeGroup", *inputs, node_tree=honeycomb).values()
            yield View(shifted, view.right, view.up, weight)


def _honeycomb_group(name: str) -> NodeTree:
    """A cell's weight is zero at its border, so the jump there never disturbs EEVEE's mip maps."""
    vectors = dict.fromkeys(("In Cells", "Start", "Salt", "Tile Size", "Place"), "Vector")
    graph = Graph(name, "ShaderNodeTree", vectors | {"Weight": "Float"})
    in_cells, start, salt, size, place = (graph.inputs[label] for label in vectors)
    at = (in_cells + start) / _HEXAGON
    even, odd = (at + (0.5, 0.5, 0.0)).then("FLOOR"), at.then("FLOOR") + (0.5, 0.5, 0.0)
    first, second = (((at - m) * _HEXAGON).then("LENGTH") for m in (even, odd))
    middle = graph.mix(even, odd, first.then("GREATER_THAN", second))
    away = ((at - middle) * _HEXAGON).then("ABSOLUTE")
    reach = away.dot((2.0, 0.0, 0.0)).then("MAXIMUM", away.dot((1.0, math.sqrt(3), 0.0)))
    shift = graph.add("ShaderNodeTexWhiteNoise", middle + salt)["Color"] * size
    weight = graph.inputs["Weight"] * (1.0 - reach).then("MAXIMUM", 0.0) ** 7.0
    return graph.finish({"Place": ("Vector", place + shift), "Weight": ("Float", weight)})


def _blended(graph: Graph, tile: NodeTree, views: list[View], size: Wire) -> dict[str, Wire]:
    """Dividing by the weights' root sum of squares keeps the contrast that a plain mean loses."""
    sums: dict[str, Wire] = {}
    for view in views:
        inputs = (view.place / size, view.right, view.up, view.weight or 1.0)
        more = {k: graph.inputs[k] for k in ("Texels", close_up_nodes.COUNT) if k in graph.inputs}
        for name, wire in graph.add("ShaderNodeGroup", *inputs, more, node_tree=tile).items():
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


def _tile_group(name: str, images: Collection[str]) -> NodeTree:
    """Every map at one place, times a weight. The normal comes as a tilt along the surface.

    Where the place jumps, EEVEE would take the smallest mip level. So the nearest texel is read
    there, a random part of a texel away, which over a pixel's samples is linear filtering.
    """
    inputs = {"Place": "Vector", "Right": "Vector", "Up": "Vector", "Weight": "Float"}
    jumps, has_grain = any(each in images for each in lookups.TABLES), lookups.GRAIN in images
    more = {"Texels": jumps, close_up_nodes.COUNT: has_grain}
    graph = Graph(name, "ShaderNodeTree", inputs | {k: "Vector" for k, has in more.items() if has})
    place, right, up, weight = (graph.inputs[label] for label in inputs)
    if jumps:
        chance = graph.add("ShaderNodeTexWhiteNoise", place)["Color"]
        nearby = place + (chance - 0.5) / graph.inputs["Texels"]
    outputs = {title(roles.TANGENT): ("Vector", right * weight)} if roles.TANGENT in images else {}
    if has_grain:
        across, upward, gain = close_up_nodes.read(graph, images, place)
    for role in (each for each in images if each in CHANNELS):
        is_nearest = jumps and role != "height"  # whose slopes the noise would spoil
        texel = graph.one(
            "ShaderNodeTexImage",
            nearby if is_nearest else place,
            label=title(role),
            interpolation="Closest" if is_nearest else "Linear",
        )
        roles.mark(texel.node, role)
        if role == "normal":
            x, y, z = (texel * 2.0 - (256 / 255, 256 / 255, 1.0)).xyz()
            texel = (right * x + up * y) / z.then("MAXIMUM", 0.05)
            texel = texel + right * across + up * upward if has_grain else texel
        elif role == "color" and has_grain:
            texel = (texel * gain).then("MINIMUM", 1.0)
        elif not CHANNELS[role].shape:
            texel = texel.dot(_Y)
        outputs[title(role)] = ("Vector" if CHANNELS[role].shape else "Float", texel * weight)
    return graph.finish(outputs)
