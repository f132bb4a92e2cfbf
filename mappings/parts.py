"""The distinct surfaces among the objects, each with its place in the block."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import numpy as np
from bpy.types import Material, Mesh, Object

from ..blender import evaluated_copies, mesh_arrays, slots
from ..blender.evaluated_copies import EvaluatedCopy
from ..blender.mesh_arrays import mesh_of
from ..blender.slots import Targets
from ..core.errors import GrainstoneError
from ..geometry.triangles import Triangles
from ..store import places, record
from ..store.places import Place

MAX_TRIANGLES = 20_000_000


@dataclass(frozen=True)
class Part:
    objects: list[Object]  # duplicates, which share the first one's texels
    place: Place
    copy: EvaluatedCopy

    @property
    def name(self) -> str:
        return self.objects[0].name

    @property
    def mesh(self) -> Mesh:
        return mesh_of(self.objects[0])

    def base(self, uv_name: str = "") -> Triangles:
        return self._with_faces(self.copy.base(uv_name, self.place.to_world))

    def rendered(self, uv_name: str = "") -> Triangles:
        return self._with_faces(self.copy.rendered(uv_name, self.place.to_world))

    def _with_faces(self, mesh: Triangles) -> Triangles:
        if not np.isfinite(mesh.areas).all():
            raise GrainstoneError(f"'{self.name}' has vertices at NaN or infinity. Delete them.")
        if mesh.areas.any():
            return mesh
        if self.copy.base("", self.place.to_world).areas.any():
            for modifier in self.copy.one_by_one():
                if not self.copy.rendered("", self.place.to_world).areas.any():
                    raise GrainstoneError(
                        f"After the modifier '{modifier}', no face of '{self.name}' has the "
                        "material. Apply that modifier, or turn it off."
                    )
        where = " in the material's slot" if len(self.mesh.materials) > 1 else ""
        raise GrainstoneError(
            f"'{self.name}' has no faces with any area{where}. Give it some, or leave it out."
        )


@dataclass(frozen=True)
class Gathering:
    """How the objects are to be taken."""

    block: str
    material: Material | None  # if it exists already
    keep_places: bool
    unique: bool  # duplicates get texels of their own


@contextmanager
def gather(targets: Targets, how: Gathering) -> Iterator[list[Part]]:
    # Linked duplicates share their texels, unless their modifiers give them different shapes.
    groups: dict[object, list[Object]] = {}
    for obj in targets:
        is_apart = how.unique or len(obj.modifiers) > 0
        groups.setdefault(obj if is_apart else mesh_of(obj), []).append(obj)
    with evaluated_copies.scratch(how.material) as scratch:
        copies = [EvaluatedCopy(objects[0], scratch) for objects in groups.values()]
        for objects, copy in zip(groups.values(), copies, strict=True):
            for obj in objects:
                slots.put(scratch.marker, copy.object, targets[obj], ExitStack())
            copy.keep_atlases_of(record.blocks_used_by(copy.object))
        _check_size(copies)
        parts, taken = [], set()
        for objects, copy in zip(groups.values(), copies, strict=True):
            stored = places.read(objects[0], how.block) if how.keep_places else None
            # A duplicate has its original's place, and needs its own to become unique.
            if how.unique and stored and stored.to_world.tobytes() in taken:
                stored = None
            parts.append(Part(objects, _place(objects[0], copy, stored), copy))
            taken.add(parts[-1].place.to_world.tobytes())
        yield parts if how.unique else _merge_duplicates(parts, how.block)


def users_of(material: Material) -> Targets:
    if targets := slots.holding(material):
        return targets
    raise unused(material)


def unused(material: Material) -> GrainstoneError:
    return GrainstoneError(f"No mesh uses '{material.name}'. Assign it to one first.")


def _check_size(copies: list[EvaluatedCopy]) -> None:
    meshes = [copy.mesh() for copy in copies]
    if (count := sum(len(m.loops) - 2 * len(m.polygons) for m in meshes)) > MAX_TRIANGLES:
        raise GrainstoneError(
            f"The objects render with {count:,} triangles, and the limit is {MAX_TRIANGLES:,}. "
            "Use the triplanar mapping, or apply the material to fewer at once."
        )


def _place(obj: Object, copy: EvaluatedCopy, stored: Place | None) -> Place:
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
    """Joins the parts of one mesh, and a copy made since the bake with its original."""

    def by_mesh(part: Part) -> object:
        if part.mesh.users == 1:
            return id(part)
        # Without a modifier of Grainstone's, the mesh's one atlas must serve them all.
        return part.mesh, part.copy.last_rebuilder() and _faces(part)

    def by_place(part: Part) -> object:
        was_cut = places.read(part.objects[0], block) is not None
        return (part.place.to_world.tobytes(), part.place.shape) if was_cut else id(part)

    alike: dict[object, list[Part]] = {}
    for part in _joined({id(part): by_mesh(part) for part in parts}, parts):
        alike.setdefault(by_place(part), []).append(part)
    return [
        part
        for same in alike.values()
        for part in _joined({id(part): len(same) > 1 and _faces(part) for part in same}, same)
    ]


def _joined(keys: dict[int, object], parts: list[Part]) -> list[Part]:
    firsts: dict[object, Part] = {}
    for part in parts:
        first = firsts.setdefault(keys[id(part)], part)
        if first is not part:
            first.objects.extend(part.objects)
    return list(firsts.values())


def _faces(part: Part) -> bytes:
    """A digest of the faces as they render."""
    mesh = part.copy.mesh()
    digest = hashlib.sha1(repr(part.copy.rendered_slots()).encode())
    digest.update(mesh_arrays.vertex_positions(mesh).data)
    digest.update(mesh_arrays.corner_vertices(mesh).data)
    digest.update(mesh_arrays.column(mesh.polygons, "material_index", np.int32).data)
    return digest.digest()
