"""Images that hold numbers for the nodes, and the nodes that read them.

They have 8 bits a channel, as EEVEE may hold a deeper image in half floats.
"""

import math
from collections.abc import Mapping

import numpy as np

from ..blender.node_graph import Graph, Wire
from ..formats import png
from ..geometry.laying.table import Table
from . import roles

PIECES, COURSES = TABLES = ("pieces", "courses")
GRAIN, FLOW = CLOSE_UP = ("grain", "flow")
NAMES = (*TABLES, *CLOSE_UP)
COURSE_INPUTS = {"Course Cell": "Vector", "Course Table": "Vector", "Course Image": "Vector"}

_STEPS = 16384  # to a tile for a piece's middle, and to a slope of 1
_STEP, _LEAST_X = 6e-5, -20.0  # metres
_FIRST_ROW = -8192


def of_pieces(middles: np.ndarray) -> bytes:
    """From each texel's piece's middle, in tiles."""
    numbers = np.rint((middles + 1) * _STEPS).astype(np.uint16)
    return _png(np.dstack([numbers >> 8, numbers & 255]))


def of_grain(texels: np.ndarray) -> bytes:
    """From three numbers between -1 and 1."""
    return _png(np.rint(128 + 127 * texels.clip(-1, 1)))


def of_flow(half_turns: np.ndarray) -> bytes:
    return _png(np.rint(255 * half_turns)[..., None])


def middle_at(graph: Graph, reader: "Reader", place: Wire) -> tuple[Wire, Wire]:
    """The middle of the piece there, in tiles, and whole numbers that tell it from all others."""
    (high_x, high_y, low_x), low_y = reader.bytes_at(place)
    high, tile = graph.vector(high_x, high_y), place.then("FLOOR")
    within = (high * 256.0 + graph.vector(low_x, low_y)) / float(_STEPS) - (1.0, 1.0, 0.0)
    return tile + within, tile * (_STEPS / 256) + high


def of_courses(table: Table) -> tuple[bytes, Mapping[str, list[float]]]:
    """The image, nearly square so that no size limit shrinks it, and the inputs that go with it."""
    xs, slopes, rows, splits = table.cells.reshape(-1, 4).T.astype(float)
    first = np.rint((xs - _LEAST_X) / _STEP).astype(np.int64) << 8 | np.rint(255 * splits).astype(
        int
    )
    second = (rows.astype(np.int64) - _FIRST_ROW) % 65536 << 16 | np.rint(
        slopes.clip(0, 3.99) * _STEPS
    ).astype(int)
    words = np.column_stack([first, second]).astype(">u4").ravel()
    width = 2 ** math.ceil(math.log2(len(words)) / 2)
    height = math.ceil(len(words) / width)
    texels = np.pad(words.view(np.uint8), (0, 4 * (width * height - len(words))))
    values = [
        [*table.cell, 1.0],
        [table.cells.shape[1], table.start, table.bottom],
        [width, height, 1.0],
    ]
    return _png(texels.reshape(height, width, 4)), dict(zip(COURSE_INPUTS, values, strict=True))


def in_pattern(graph: Graph, reader: "Reader", wall: Wire) -> Wire:
    """As passes/courses.glsl does."""
    cell, image = graph.inputs["Course Cell"], graph.inputs["Course Image"]
    columns, start, bottom = graph.inputs["Course Table"].xyz()
    at = (wall - graph.vector(0.0, start)) / cell
    (column, row, _), (across, up, _) = at.then("FLOOR").xyz(), at.then("FRACTION").xyz()

    def word(number: Wire) -> tuple[list[Wire], Wire]:
        width = image.xyz()[0]
        texel = graph.vector(number.then("MODULO", width), (number / width).then("FLOOR"))
        return reader.bytes_at((texel + (0.5, 0.5, 0.0)) / image)

    first = (row * columns + column) * 2.0
    is_next = (across * 255.0).then("GREATER_THAN", word(first)[1])
    own = first + is_next * 2.0
    x = graph.vector(*word(own)[0]).dot((65536.0, 256.0, 1.0)) * _STEP + _LEAST_X
    (row_high, row_low, slope_high), slope_low = word(own + 1.0)
    slope, course = (slope_high * 256.0 + slope_low) / float(_STEPS), row_high * 256.0 + row_low
    within = graph.vector(slope * (across - is_next), course + float(_FIRST_ROW) + up) * cell
    return graph.mix(wall, graph.vector(x, bottom) + within, row.then("GREATER_THAN", -0.5))


class Reader:
    """One image node in a group of its own, so that the image is set in one place."""

    def __init__(self, graph: Graph, name: str, role: str) -> None:
        inner = Graph(f"{name} {role.title()}", "ShaderNodeTree", {"Place": "Vector"})
        texel = inner.add("ShaderNodeTexImage", inner.inputs["Place"], interpolation="Closest")
        roles.mark(texel["Color"].node, role)
        color, alpha = ((each * 255.0 + 0.5).then("FLOOR") for each in texel.values())
        self._graph = graph
        self._group = inner.finish({"First Three": ("Vector", color), "Fourth": ("Float", alpha)})

    def bytes_at(self, place: Wire) -> tuple[list[Wire], Wire]:
        three, fourth = self._graph.add("ShaderNodeGroup", place, node_tree=self._group).values()
        return three.xyz(), fourth


def _png(texels: np.ndarray) -> bytes:
    return png.whole(texels.astype(np.uint8))
