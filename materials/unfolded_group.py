"""The unfolded mapping's node group: reads a tile through true-size UVs and a table of courses."""

from collections.abc import Collection
from dataclasses import dataclass

from bpy.types import NodeTree

from ..blender.node_graph import Graph
from . import close_up_nodes, lookups, tile_nodes
from .tile_nodes import View


@dataclass(frozen=True)
class Style:
    """All that decides which nodes the group has, apart from its images. Groups store its repr."""

    uv_map: str
    repeats: str  # as in a recipe's header


def build(style: Style, name: str, images: Collection[str]) -> NodeTree:
    has_courses = lookups.COURSES in images
    inputs = tile_nodes.inputs(images) | (lookups.COURSE_INPUTS if has_courses else {})
    graph = Graph(f"{name} Unfolded", "ShaderNodeTree", inputs)
    wall = graph.one("ShaderNodeUVMap", uv_map=style.uv_map)
    place = wall
    if has_courses:
        place = lookups.in_pattern(graph, lookups.Reader(graph, name, lookups.COURSES), wall)
    right, up = close_up_nodes.tangents(graph, style.uv_map)
    results = tile_nodes.read(graph, name, images, [View(place, right, up)], style.repeats, wall)
    if "Normal" in results:
        outward = graph.add("ShaderNodeNewGeometry")["Normal"]
        results["Normal"] = close_up_nodes.tilted(outward, results["Normal"])
    return tile_nodes.finish(graph, results)
