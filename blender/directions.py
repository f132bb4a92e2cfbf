"""The direction that faces are given by hand, for their grain or their courses."""

from collections.abc import Collection
from typing import Any

import bmesh
import numpy as np
from bpy.types import Object

from ..core.errors import GrainstoneError
from ..geometry import arrays
from . import current, mesh_arrays
from .mesh_arrays import DIRECTION, mesh_of


def give(objects: Collection[Object], direction: tuple[float, ...] | None) -> None:
    """`direction` is in the world. In Edit Mode it goes to the selected faces."""
    if direction is not None and not any(direction):
        raise GrainstoneError("The direction has no length. Pass None for the automatic one.")
    if other := next((obj for obj in objects if obj.type != "MESH"), None):
        raise GrainstoneError(f"'{other.name}' has no faces of its own. Convert it to a mesh.")
    current.view_layer().update()
    for obj in objects:
        to_object = np.array(obj.matrix_world.inverted_safe().to_3x3())
        own = arrays.unit(to_object @ (direction or (0.0, 0.0, 0.0)))
        (_give_to_selected if mesh_of(obj).is_editmode else _give_to_all)(mesh_of(obj), own)


def _give_to_selected(mesh: Any, direction: np.ndarray) -> None:
    edited = bmesh.from_edit_mesh(mesh)
    layers = edited.faces.layers.float_vector
    layer = layers.get(DIRECTION) or layers.new(DIRECTION)
    for face in (face for face in edited.faces if face.select):
        face[layer] = direction.tolist()
    bmesh.update_edit_mesh(mesh, loop_triangles=False, destructive=False)


def _give_to_all(mesh: Any, direction: np.ndarray) -> None:
    if held := mesh.attributes.get(DIRECTION):
        mesh.attributes.remove(held)
    if direction.any():
        vectors = np.tile(direction.astype(np.float32), (len(mesh.polygons), 1))
        mesh_arrays.add_vectors(mesh, DIRECTION, "FACE", vectors)
    mesh.update_tag()
