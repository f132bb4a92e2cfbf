"""The face, edge and corner that the user means: those selected, or else the likeliest."""

from dataclasses import dataclass
from typing import Any

import bmesh
from bpy.types import Object
from mathutils import Vector

from ..core.errors import GrainstoneError
from . import current
from .mesh_arrays import mesh_of


@dataclass(frozen=True)
class Picked:
    """In the world, in the scene's units."""

    normal: Vector
    middle: Vector  # of the selected faces, or else of the largest flat side
    edge: tuple[Vector, Vector]  # the selected one, or else that face's longest
    corner: Vector  # the selected vertex, or else that face's nearest to the 3D cursor


def on(obj: Object | None) -> Picked:
    if obj is None or obj.type != "MESH":
        raise GrainstoneError("The active object is no mesh. Select a floor or a wall.")
    is_edited = mesh_of(obj).is_editmode
    mesh: Any = bmesh.from_edit_mesh(mesh_of(obj)).copy() if is_edited else bmesh.new()
    if not is_edited:
        mesh.from_mesh(mesh_of(obj))
    if not mesh.faces:
        raise GrainstoneError(f"'{obj.name}' has no faces. Select a floor or a wall.")
    mesh.transform(obj.matrix_world)
    mesh.normal_update()
    vertices, edges, faces = (
        [each for each in every if is_edited and each.select]
        for every in (mesh.verts, mesh.edges, mesh.faces)
    )
    near = faces or [f for each in edges or vertices for f in each.link_faces] or list(mesh.faces)
    # Of a slab's two sides, the top.
    face = max(near, key=lambda each: each.calc_area() * (1 + 0.01 * each.normal.z))
    faces = faces or [
        each
        for each in mesh.faces
        if each.normal.dot(face.normal) > 0.999
        and abs((each.verts[0].co - face.verts[0].co).dot(face.normal)) < 1e-3
    ]
    edge = max(edges or face.edges, key=lambda each: each.calc_length())
    ends = [each.co.copy() for each in edge.verts]
    points = [each.co.copy() for each in vertices or {v for f in faces for v in f.verts}]
    cursor, area = current.scene().cursor.location, sum(each.calc_area() for each in faces)
    middles = (each.calc_center_median_weighted() * each.calc_area() for each in faces)
    return Picked(
        face.normal.copy(),
        sum(middles, Vector()) / max(area, 1e-12),
        (ends[0], ends[1]),
        min(points, key=lambda point: (point - cursor).length),
    )
