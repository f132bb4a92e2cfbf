"""The distinct surfaces among the objects, each with its place in the block."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import bpy
import numpy as np

from ..errors import GrainstoneError
from ..materials import places
from ..materials.places import Place
from ..materials.slots import Slots
from ..meshes.stand_ins import StandIn, stand_ins
from ..meshes.triangles import Triangles
from ..meshes.uv_maps import mesh_of


@dataclass(frozen=True)
class Part:
    objects: list[bpy.types.Object]  # duplicates, which share the first one's texels
    slots: frozenset[int]
    place: Place
    stand_in: StandIn

    @property
    def name(self) -> str:
        return self.objects[0].name

    @property
    def mesh(self) -> bpy.types.Mesh:
        return mesh_of(self.objects[0])

    def base(self, uv_name: str = "") -> Triangles:
        return self._with_faces(self.stand_in.base(self.slots, uv_name, self.place.to_world))

    def rendered(self, uv_name: str) -> Triangles:
        return self._with_faces(self.stand_in.rendered(self.slots, uv_name, self.place.to_world))

    def _with_faces(self, mesh: Triangles) -> Triangles:
        if not np.isfinite(mesh.areas).all():
            raise GrainstoneError(f"'{self.name}' has vertices at NaN or infinity. Delete them.")
        if not mesh.areas.any():
            where = " in the material's slot" if len(self.mesh.materials) > 1 else ""
            raise GrainstoneError(
                f"'{self.name}' has no faces with any area{where}. Give it some, or leave it out."
            )
        return mesh


@contextmanager
def gather(slots: Slots, block: str, keep_places: bool) -> Iterator[list[Part]]:
    by_mesh: dict[bpy.types.Mesh, list[bpy.types.Object]] = {}
    for obj in slots:
        by_mesh.setdefault(mesh_of(obj), []).append(obj)
    groups = list(by_mesh.values())
    with stand_ins([objects[0] for objects in groups]) as copies:
        parts = [
            Part(
                objects,
                frozenset().union(*(slots[obj] for obj in objects)),
                _place(objects[0], copy, places.read(objects[0], block) if keep_places else None),
                copy,
            )
            for objects, copy in zip(groups, copies, strict=True)
        ]
        yield _merge_duplicates(parts, block)


def _place(obj: bpy.types.Object, copy: StandIn, stored: Place | None) -> Place:
    shape = copy.shape()
    # Applying a transform or setting the origin moves the vertices, and the old place with them.
    if stored and stored.shape == shape:
        return stored
    to_world = copy.to_world()
    lengths = np.linalg.norm(to_world[:3, :3], axis=0)
    if not np.isfinite(to_world).all() or abs(np.linalg.det(to_world)) <= 1e-9 * lengths.prod():
        raise GrainstoneError(f"'{obj.name}' has a scale of zero. Give it a size on every axis.")
    return Place(to_world, shape)


def _merge_duplicates(parts: list[Part], block: str) -> list[Part]:
    """A copy made since the bake has its original's place, and goes on sharing its texels."""
    by_place: dict[object, list[Part]] = {}
    for part in parts:
        was_cut = places.read(part.objects[0], block) is not None
        key = (part.place.to_world.tobytes(), part.place.shape) if was_cut else id(part)
        by_place.setdefault(key, []).append(part)
    merged: list[Part] = []
    for alike in by_place.values():
        by_faces: dict[object, Part] = {}
        for part in alike:
            first = by_faces.setdefault(_faces(part) if len(alike) > 1 else None, part)
            if first is not part:
                first.objects.extend(part.objects)
        merged += by_faces.values()
    return merged


def _faces(part: Part) -> tuple[bytes, ...]:
    mesh = part.stand_in.rendered(part.slots, "", part.place.to_world)
    return mesh.corners.tobytes(), mesh.positions.tobytes()
