"""What the scene's cameras see of a material's meshes."""

from collections.abc import Sequence

import numpy as np
from mathutils import Vector
from mathutils.bvhtree import BVHTree

from ..blender import animation, cameras, mesh_arrays, surroundings
from ..core.errors import GrainstoneError
from ..geometry import arrays
from ..geometry.sight import Sight
from ..recipe import surface
from ..settings.material import Settings
from .parts import Part

_MOST_HIDING = 300_000  # triangles
_SLACK = 2e-4  # metres


def sight(parts: Sequence[Part], settings: Settings) -> Sight:
    """Only the material's own faces hide any, as another object may be glass or be taken away."""
    if not (eyes := cameras.eyes()):
        raise GrainstoneError("Follow Cameras needs a camera. Add one, or set focus to False.")
    placings = [
        list(map(mesh_arrays.to_metres, part.objects))
        if all(surroundings.stays(obj) and not animation.is_posed(obj) for obj in part.objects)
        else []
        for part in parts
    ]
    is_opaque = {"alpha", "transmission"}.isdisjoint(surface.channels_of(settings.recipe))
    hiding, room = [np.empty((0, 3))], _MOST_HIDING
    for part, matrices in zip(parts, placings, strict=True) if is_opaque else ():
        mesh = part.rendered()
        for obj, matrix in zip(part.objects, matrices, strict=False):
            if len(mesh.corners) <= room and obj.visible_camera and not obj.hide_render:
                hiding.append(arrays.transformed(mesh.positions[mesh.corners.ravel()], matrix))
                room -= len(mesh.corners)
    points = np.concatenate(hiding)
    middle = Vector(points.mean(axis=0) if len(points) else (0, 0, 0))
    triangles = np.arange(len(points)).reshape(-1, 3).tolist()
    tree = BVHTree.FromPolygons((points - middle[:]).tolist(), triangles, all_triangles=True)

    def is_free(point: Sequence[float], way: Sequence[float], length: float) -> bool:
        towards = Vector(way).normalized()
        start = Vector(point) - middle + _SLACK * towards
        return tree.ray_cast(start, towards, length)[0] is None

    return Sight(eyes, placings, is_free)
