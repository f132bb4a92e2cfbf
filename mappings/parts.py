"""The distinct surfaces among the objects, each with its place in the block."""

import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import bpy
import numpy as np

from ..errors import GrainstoneError
from ..materials import places, record, slots
from ..materials.places import Place
from ..materials.slots import Targets
from ..meshes import stand_ins, triangles
from ..meshes.stand_ins import StandIn
from ..meshes.triangles import Triangles
from ..meshes.uv_maps import mesh_of

MAX_TRIANGLES = 20_000_000


@dataclass(frozen=True)
class Part:
    objects: list[bpy.types.Object]  # duplicates, which share the first one's texels
    place: Place
    stand_in: StandIn

    @property
    def name(self) -> str:
        return self.objects[0].name

    @property
    def mesh(self) -> bpy.types.Mesh:
        return mesh_of(self.objects[0])

    def base(self, uv_name: str = "") -> Triangles:
        return self._with_faces(self.stand_in.base(uv_name, self.place.to_world))

    def rendered(self, uv_name: str = "") -> Triangles:
        return self._with_faces(self.stand_in.rendered(uv_name, self.place.to_world))

    def _with_faces(self, mesh: Triangles) -> Triangles:
        if not np.isfinite(mesh.areas).all():
            raise GrainstoneError(f"'{self.name}' has vertices at NaN or infinity. Delete them.")
        if mesh.areas.any():
            return mesh
        if self.stand_in.base("", self.place.to_world).areas.any():
            for modifier in self.stand_in.one_by_one():
                if not self.stand_in.rendered("", self.place.to_world).areas.any():
                    raise GrainstoneError(
                        f"After the modifier '{modifier}', no face of '{self.name}' has the "
                        "material. Apply that modifier, or turn it off."
                    )
        where = " in the material's slot" if len(self.mesh.materials) > 1 else ""
        raise GrainstoneError(
            f"'{self.name}' has no faces with any area{where}. Give it some, or leave it out."
        )


@dataclass(frozen=True)
class Cut:
    """How the objects are to be taken."""

    block: str
    material: bpy.types.Material | None  # if it exists already
    keep_places: bool
    unique: bool  # duplicates get texels of their own


@contextmanager
def gather(targets: Targets, cut: Cut) -> Iterator[list[Part]]:
    # Linked duplicates share their texels, unless their modifiers give them different shapes.
    groups: dict[object, list[bpy.types.Object]] = {}
    for obj in targets:
        is_apart = cut.unique or len(obj.modifiers) > 0
        groups.setdefault(obj if is_apart else mesh_of(obj), []).append(obj)
    with stand_ins.scratch(cut.material) as scratch:
        copies = [StandIn(objects[0], scratch) for objects in groups.values()]
        for objects, copy in zip(groups.values(), copies, strict=True):
            for obj in objects:
                slots.put(scratch.marker, copy.object, targets[obj], ExitStack())
            copy.keep_atlases_of(record.blocks_worn_by(copy.object))
        _check_size(copies)
        parts, taken = [], set()
        for objects, copy in zip(groups.values(), copies, strict=True):
            stored = places.read(objects[0], cut.block) if cut.keep_places else None
            # A duplicate has its original's place, and needs its own to become unique.
            if cut.unique and stored and stored.to_world.tobytes() in taken:
                stored = None
            parts.append(Part(objects, _place(objects[0], copy, stored), copy))
            taken.add(parts[-1].place.to_world.tobytes())
        yield parts if cut.unique else _merge_duplicates(parts, cut.block)


def _check_size(copies: list[StandIn]) -> None:
    meshes = [copy.mesh() for copy in copies]
    if (count := sum(len(m.loops) - 2 * len(m.polygons) for m in meshes)) > MAX_TRIANGLES:
        raise GrainstoneError(
            f"The objects render with {count:,} triangles, and the limit is {MAX_TRIANGLES:,}. "
            "Use the triplanar mapping, or apply the material to fewer at once."
        )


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
    """Joins the parts of one mesh, and a copy made since the bake with its original."""

    def by_mesh(part: Part) -> object:
        if part.mesh.users == 1:
            return id(part)
        # Without a modifier of Grainstone's, the mesh's one atlas must serve them all.
        return part.mesh, part.stand_in.last_rebuilder() and _faces(part)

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
    mesh = part.stand_in.mesh()
    digest = hashlib.sha1(repr(part.stand_in.rendered_slots()).encode())
    digest.update(triangles.vertex_positions(mesh).data)
    digest.update(triangles.corner_vertices(mesh).data)
    digest.update(triangles.column(mesh.polygons, "material_index", np.int32).data)
    return digest.digest()
