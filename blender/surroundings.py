"""The things that stand near some objects, as they render. What moves leaves no mark."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

import bpy
import numpy as np
from bpy.types import Mesh, Object

from ..core import lod_names
from ..geometry import arrays, box_tree
from . import animation, current, mesh_arrays, slots, units
from .mesh_arrays import column

MOST_TRIANGLES = 2_000_000  # beyond these, the smallest things are left out
_BOXES_AT_ONCE = 64


@dataclass(frozen=True, eq=False)
class Shape:
    positions: np.ndarray
    vertices: np.ndarray  # by corner, as are the normals
    normals: np.ndarray
    corners: np.ndarray  # three for each triangle

    @classmethod
    def of(cls, mesh: Mesh) -> "Shape":
        return cls(
            mesh_arrays.vertex_positions(mesh),
            mesh_arrays.corner_vertices(mesh),
            column(mesh.corner_normals, "vector", np.float32, 3),
            mesh_arrays.triangles(mesh)[0],
        )

    def triangles(self, matrix: np.ndarray) -> np.ndarray:
        """As a tree of boxes takes them. A mirror leaves their fronts outside."""
        points = np.empty((len(self.vertices), 4), np.float32)
        points[:, :3] = arrays.transformed(self.positions, matrix).take(self.vertices, axis=0)
        turn = np.linalg.pinv(matrix[:3, :3]).astype(np.float32)
        points[:, 3] = arrays.in_pieces(lambda some: box_tree.packed(some @ turn), self.normals)
        return points.take(self.corners[:, :: 1 if np.linalg.det(matrix) > 0 else -1], axis=0)


def stays(obj: Object) -> bool:
    is_simulated = obj.rigid_body is not None and obj.rigid_body.type == "ACTIVE"
    return not (is_simulated or animation.moves(obj))


def bounds(obj: Object, to_world: np.ndarray) -> np.ndarray:
    """Its lowest and its highest corner in the world."""
    return _boxes(np.array([_own_box(current.evaluated(obj))]), to_world[None])[0]


def near(
    boxes: np.ndarray, reach: float, but: Collection[Object]
) -> list[tuple[Shape, np.ndarray]]:
    """Each thing within reach of one of the boxes, with its matrix to metres."""
    if not (things := list(_things(but))):
        return []
    readers, own_boxes, placed = zip(*things, strict=True)
    matrices = np.array(placed, np.float64)
    matrices[:, :3] /= units.per_metre()
    matrices = np.nan_to_num(matrices)
    theirs, is_near = _boxes(np.array(own_boxes), matrices), np.zeros(len(things), bool)
    for start in range(0, len(boxes), _BOXES_AT_ONCE):
        low, high = boxes[start : start + _BOXES_AT_ONCE, None].transpose(2, 0, 1, 3)
        is_near |= ((theirs[:, 0] < high + reach) & (theirs[:, 1] > low - reach)).all(2).any(0)
    sizes = np.linalg.norm(theirs[:, 1] - theirs[:, 0], axis=1)
    found, room = [], MOST_TRIANGLES
    for index in sorted(np.flatnonzero(is_near), key=lambda index: -sizes[index]):
        if 0 < len((shape := readers[index]()).corners) <= room:
            found.append((shape, matrices[index]))
            room -= len(shape.corners)
    return found


def _things(but: Collection[Object]) -> Iterator[tuple[Callable[[], Shape], np.ndarray, Any]]:
    depsgraph, shapes = bpy.context.evaluated_depsgraph_get(), {}
    standing = {
        obj: None
        for obj in current.rendered(current.view_layer().layer_collection)
        if obj.visible_shadow and stays(obj) and not animation.is_posed(obj)
        if not lod_names.read(obj.name)[1]
    }

    def shape_of(evaluated: Any) -> Shape:
        key = evaluated.data.as_pointer() if evaluated.type == "MESH" else evaluated.as_pointer()
        if key not in shapes:
            with mesh_arrays.readable(evaluated) as mesh:
                shapes[key] = Shape.of(mesh)
        return shapes[key]

    for obj in (obj for obj in standing if obj.type in slots.KINDS_WITH_UVS and obj not in but):
        evaluated = obj.evaluated_get(depsgraph)
        yield partial(shape_of, evaluated), _own_box(evaluated), evaluated.matrix_world.copy()
    known: dict[Shape, tuple[Callable[[], Shape], np.ndarray]] = {}
    instances: Any = depsgraph.object_instances
    for each in instances:
        if each.is_instance and each.object.type == "MESH" and each.parent.original in standing:
            # Its object lasts only as long as this turn of the loop.
            if (shape := shape_of(each.object)) not in known:
                known[shape] = partial(lambda held: held, shape), _own_box(each.object)
            yield *known[shape], each.matrix_world.copy()


def _own_box(obj: Any) -> np.ndarray:
    return np.array([obj.bound_box[0], obj.bound_box[6]])


def _boxes(own: np.ndarray, matrices: np.ndarray) -> np.ndarray:
    linear = matrices[:, :3, :3]
    middles = np.einsum("nij,nj->ni", linear, own.mean(axis=1)) + matrices[:, :3, 3]
    halves = np.einsum("nij,nj->ni", np.abs(linear), (own[:, 1] - own[:, 0]) / 2)
    return np.stack([middles - halves, middles + halves], axis=1)
