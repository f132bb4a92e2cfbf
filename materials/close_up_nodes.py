"""The nodes that lay a small tile of grain over a bake."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from bpy.types import NodeTree

from ..blender.node_graph import Graph, Wire
from . import roles
from .lookups import FLOW, GRAIN

COUNT = "Grain Tiles"  # the input that says how many lie across the image, and up it


@dataclass(frozen=True)
class Style:
    """Of the group for images that are read through UVs. Groups store its repr."""

    uv_map: str
    maps: tuple[str, ...]


def read(graph: Graph, images: Collection[str], place: Wire) -> tuple[Wire, Wire, Wire]:
    """At a place in the bake's image: the slopes to add along x and y, and the color's gain."""

    def texel(role: str, at: Wire, interpolation: str) -> Wire:
        found = graph.one("ShaderNodeTexImage", at, label=role.title(), interpolation=interpolation)
        roles.mark(found.node, role)
        return found

    def turned(vector: Wire, back: bool) -> Wire:
        way = {"rotation_type": "Z_AXIS", "invert": back}
        return (
            graph.one("ShaderNodeVectorRotate", vector, {"Angle": angle}, **way)
            if angle
            else vector
        )

    angle = texel(FLOW, place, "Closest").dot((math.pi, 0.0, 0.0)) if FLOW in images else None
    grain = texel(GRAIN, turned(place * graph.inputs[COUNT], back=True), "Linear")
    x, y, light = turned(grain * (255 / 127) - 128 / 127, back=False).xyz()
    return x, y, light + 1.0


def tilted(outward: Wire, tilt: Wire) -> Wire:
    return (outward + tilt - outward * tilt.dot(outward)).then("NORMALIZE")


def tangents(graph: Graph, uv_map: str) -> list[Wire]:
    """Only the Normal Map node knows which way up a mirrored object's are."""
    colors = ((1.0, 0.5, 0.5, 1.0), (0.5, 1.0, 0.5, 1.0))
    return [graph.one("ShaderNodeNormalMap", {"Color": each}, uv_map=uv_map) for each in colors]


def build(style: Style, name: str, images: Collection[str]) -> NodeTree:
    kinds = {"Color": "Color", "Normal": "Vector"}
    kinds = {label: kind for label, kind in kinds.items() if label.lower() in style.maps}
    graph = Graph(
        f"{name} Close-up", "ShaderNodeTree", kinds | {"Place": "Vector", COUNT: "Vector"}
    )
    x, y, gain = read(graph, images, graph.inputs["Place"])
    results = {}
    if color := graph.inputs.get("Color"):
        results["Color"] = (color * gain).then("MINIMUM", 1.0)
    if normal := graph.inputs.get("Normal"):
        right, up = tangents(graph, style.uv_map)
        results["Normal"] = tilted(normal, right * x + up * y)
    return graph.finish({label: (kinds[label], wire) for label, wire in results.items()})
