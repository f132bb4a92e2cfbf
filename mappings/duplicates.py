"""Which linked duplicates get UVs of their own, while they go on sharing their mesh."""

from collections.abc import Iterable

import numpy as np
from bpy.types import Mesh, Object

from ..blender import current, mesh_arrays, units

MOST_KEPT_APART = 100  # of one mesh


def kept_apart(objects: Iterable[Object], most_area: float) -> set[Object]:
    by_mesh: dict[Mesh, list[Object]] = {}
    for obj in objects if most_area else ():
        if isinstance(obj.data, Mesh) and obj.data.users > 1:
            by_mesh.setdefault(obj.data, []).append(obj)

    if by_mesh:
        current.view_layer().update()

    def area(obj: Object) -> float:
        own = mesh_arrays.column(mesh_arrays.mesh_of(obj).polygons, "area", np.float32).sum()
        box = np.ptp(np.array(obj.bound_box), axis=0)
        sizes = (box, box * obj.matrix_world.to_scale()[:] / units.per_metre())
        before, after = (np.abs(each * np.roll(each, 1)).sum() for each in sizes)
        return float(own * after / max(before, 1e-30))

    few = (users for users in by_mesh.values() if 1 < len(users) <= MOST_KEPT_APART)
    return {obj for users in few if sum(map(area, users)) <= most_area for obj in users}
