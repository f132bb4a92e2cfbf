"""The distinct surfaces among the objects, each with its place in the block."""

import hashlib
import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from bpy.types import ID, Material, Mesh, Object

from ..blender import animation, mesh_arrays, scratch, slots, uv_maps
from ..blender.evaluated_copies import EvaluatedCopy, with_marked_instances
from ..blender.mesh_arrays import read_uvs
from ..blender.scratch import ScratchScene
from ..blender.slots import Targets
from ..core import tasks
from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..geometry import arrays
from ..geometry.triangles import Triangles
from ..store import places, record
from ..store.places import Place
from ..store.record import Record
from . import duplicates

MAX_TRIANGLES = 20_000_000


@dataclass(frozen=True)
class Part:
    objects: list[Object]  # duplicates, which share the first one's texels
    place: Place
    copy: EvaluatedCopy
    has_instances: bool  # that Geometry Nodes make of faces in the material's slots
    borrows_mesh: bool = False  # from another part, whose UVs that holds

    @property
    def name(self) -> str:
        return self.objects[0].name

    @property
    def mesh(self) -> Mesh | None:
        """A curve has none of its own."""
        data = self.objects[0].data
        return data if isinstance(data, Mesh) else None

    @property
    def own_uv_map(self) -> str | None:
        return uv_maps.users_own(self.mesh) if self.mesh else None

    def first_place_for_uvs(self) -> str | None:
        """The modifier that they must follow: "" for none, and None if the mesh can hold them."""
        after = self.copy.last_rebuilder()
        return "" if after is None and self.borrows_mesh else after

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
        where = " in the material's slot" if len(self.objects[0].material_slots) > 1 else ""
        raise GrainstoneError(
            f"'{self.name}' has no faces with any area{where}. Give it some, or leave it out."
        )


@dataclass(frozen=True)
class Gathering:
    """How the objects are to be taken."""

    before: Record | None
    material: Material | None  # if it exists already
    keep_places: bool
    unique: bool  # duplicates get meshes and texels of their own
    area_apart: float = 0.0  # up to which the duplicates of a mesh get UVs of their own


def gather(targets: Targets, how: Gathering, scene: ScratchScene) -> Steps[list[Part]]:
    """It leaves out an object that has no face with the material, unless it was just picked."""
    # Linked duplicates share their texels, unless their modifiers give them different shapes.
    groups: dict[object, list[Object]] = {}
    apart = set() if how.unique else duplicates.kept_apart(targets, how.area_apart)
    for obj in targets:
        is_apart = how.unique or obj in apart or len(obj.modifiers) > 0
        groups.setdefault(obj if is_apart else obj.data, []).append(obj)
    copies = []
    for objects in groups.values():
        copies.append(copy := EvaluatedCopy(objects[0], scene))
        for obj in objects:
            slots.put(scene.marker, copy.object, targets[obj], ExitStack())
        given = {how.before.block} if how.before else set()  # perhaps by a modifier, with no slot
        copy.keep_atlases_of(record.blocks_used_by(copy.object) | given)
        yield 0.0
    _check_size(copies)
    parts, taken, instancers = [], set(), with_marked_instances(scene)
    for objects, copy in zip(groups.values(), copies, strict=True):
        yield 0.0
        is_picked = any(targets[obj].is_new for obj in objects)
        has_instances = (
            bool(targets[objects[0]].slots) and copy.has_nodes() and copy.object in instancers
        )
        if not (is_picked or has_instances or copy.has_faces()):
            continue
        stored = (
            places.read(objects[0], how.before.block) if how.before and how.keep_places else None
        )
        # A duplicate has its original's place, and needs its own to become unique.
        if (how.unique or objects[0] in apart) and stored and stored.to_world.tobytes() in taken:
            stored = None
        parts.append(Part(objects, _place(objects, copy, stored), copy, has_instances))
        taken.add(parts[-1].place.to_world.tobytes())
    if not parts:
        name = how.material.name if how.material else ""
        raise GrainstoneError(f"No mesh uses '{name}' on any face. Assign it to one first.")
    if how.unique:
        return parts
    lenders: dict[object, Part] = {}
    return _merge_duplicates([p for p in parts if p.objects[0] not in apart], how.before) + [
        replace(part, borrows_mesh=lenders.setdefault(part.mesh, part) is not part)
        for part in parts
        if part.objects[0] in apart
    ]


@contextmanager
def of_bake(how: Gathering, with_modifiers: bool) -> Iterator[list[Part]]:
    """Those that have the material now."""
    assert how.material and how.before
    with scratch.opened(how.material, how.before.frame) as scene:
        scene.with_modifiers = with_modifiers
        yield tasks.run(gather(slots.holding(how.material), how, scene))


def _check_size(copies: list[EvaluatedCopy]) -> None:
    meshes = [copy.mesh() for copy in copies]
    if (count := sum(len(m.loops) - 2 * len(m.polygons) for m in meshes)) > MAX_TRIANGLES:
        raise GrainstoneError(
            f"The objects render with {count:,} triangles, and the limit is {MAX_TRIANGLES:,}. "
            "Use the triplanar mapping, or apply the material to fewer at once."
        )


def _place(objects: list[Object], copy: EvaluatedCopy, stored: Place | None) -> Place:
    shape = copy.shape()
    # Applying a transform or setting the origin moves the vertices, and the old place with them.
    if stored and stored.shape == shape:
        sizes = map(animation.resting_size, objects)
        if any(size is None or stored.has_size(size) for size in sizes):
            return stored
    to_world = _with_thickness(copy.to_world(), copy)
    lengths = np.linalg.norm(to_world[:3, :3], axis=0)
    if np.isfinite(to_world).all() and abs(np.linalg.det(to_world)) > 1e-9 * lengths.prod():
        return Place(to_world, shape)
    if stored:
        return Place(stored.to_world, shape)
    raise GrainstoneError(f"'{objects[0].name}' has a scale of zero. Give it a size on every axis.")


def _with_thickness(to_world: np.ndarray, copy: EvaluatedCopy) -> np.ndarray:
    """A scale of zero changes nothing along an axis on which the mesh is flat."""
    for axis in np.flatnonzero(~to_world[:3, :3].any(axis=0))[:1]:
        positions = mesh_arrays.vertex_positions(copy.mesh())
        if len(positions) and np.ptp(positions[:, axis]) <= 1e-6 * np.ptp(positions):
            normal = np.cross(to_world[:3, (axis + 1) % 3], to_world[:3, (axis + 2) % 3])
            to_world[:3, axis] = arrays.unit(normal) * math.sqrt(arrays.length(normal))
            to_world[:3, 3] -= to_world[:3, axis] * positions[0, axis]
    return to_world


def _merge_duplicates(parts: list[Part], before: Record | None) -> list[Part]:
    """Joins the parts of one mesh, and a copy made since the bake with its original."""

    def by_mesh(part: Part) -> object:
        if (data := cast(ID, part.objects[0].data)).users == 1:
            return id(part)
        # Without a modifier of Grainstone's, the mesh's one atlas must serve them all.
        return data, part.copy.last_rebuilder() is not None and _faces(part)

    def by_place(part: Part) -> object:
        was_cut = before and places.read(part.objects[0], before.block)
        return (part.place.to_world.tobytes(), part.place.shape) if was_cut else id(part)

    uv_name = before.result.uv_map if before else None
    alike: dict[object, list[Part]] = {}
    for part in _joined({id(part): by_mesh(part) for part in parts}, parts):
        alike.setdefault(by_place(part), []).append(part)
    return [
        part
        for same in alike.values()
        for part in _joined(
            {id(part): len(same) > 1 and _faces(part, uv_name) for part in same}, same
        )
    ]


def _joined(keys: dict[int, object], parts: list[Part]) -> list[Part]:
    firsts: dict[object, Part] = {}
    for part in parts:
        first = firsts.setdefault(keys[id(part)], part)
        if first is not part:
            first.objects.extend(part.objects)
    return list(firsts.values())


def _faces(part: Part, uv_name: str | None = None) -> bytes:
    """A digest of the faces as they render, and of their UVs in that map."""
    mesh = part.copy.mesh()
    digest = hashlib.sha1(repr(part.copy.rendered_slots()).encode())
    digest.update(mesh_arrays.vertex_positions(mesh).data)
    digest.update(mesh_arrays.corner_vertices(mesh).data)
    digest.update(mesh_arrays.column(mesh.polygons, "material_index", np.int32).data)
    if uv_name is not None and (layer := mesh.uv_layers.get(uv_name or uv_maps.rendering(mesh))):
        digest.update(read_uvs(layer).data)
    return digest.digest()
