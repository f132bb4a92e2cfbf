"""Tells which objects have changed since a bake in a way that changes their picture."""

import dataclasses
import hashlib
import math
import platform
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass

import bpy
import numpy as np
from bpy.types import Material, Object

from ..blender import animation, current, evaluated_copies, mesh_arrays, scratch, slots, uv_maps
from ..blender.evaluated_copies import EvaluatedCopy
from ..blender.mesh_arrays import column, read_uvs
from ..blender.slots import Targets
from ..core import caches
from ..core.caches import Until, cached
from ..core.errors import GrainstoneError
from ..store import places
from ..store.record import Fingerprint, Meshes, Record
from . import outside, registry

# With the same Blender on the same kind of machine, the same mesh gives the same bits.
ARITHMETIC = f"{bpy.app.version_string} {sys.platform} {platform.machine()}"

# How far another Blender's positions, normals and UVs may stray, against their size.
_NOISE = np.array([1e-5, 1e-3, 1e-5])
_UV_JITTER = 1e-6  # a Bevel modifier's UVs differ in the last bit from one run to the next
_PIECE = 65521


@dataclass(frozen=True)
class Reading:
    """The faces of one object that have the material, at rest and as they render."""

    topology: bytes  # with the object's stored place
    values: bytes
    sums: tuple[float, ...]  # of its positions, normals and UVs, with random weights
    norms: tuple[float, ...]
    size: bytes  # empty while it is as large as when it was cut
    is_as_cut: bool  # its place is stored, and its vertices are those of that time


# Readings by object, for a caller that knows which objects may have changed.
Readings = dict[int, Reading | None]
Fingerprints = dict[Object, Fingerprint]

# By material: what its fingerprints from elsewhere were first seen to be here.
_adopted: dict[int, set[Fingerprint]] = {}
caches.kept(Until.FILE_CLOSES)(_adopted.clear)


def of(
    material: Material, targets: Targets, baked: Record, earlier: Iterable[Fingerprint] = ()
) -> Fingerprints:
    """It leaves out the objects that have no face with the material.

    An object that is as it was at the bake, or in `earlier`, gets that very fingerprint.
    """
    stored = baked.meshes.fingerprints if baked.meshes and is_exact(baked) else ()
    return _fingerprints(_readings(material, targets, baked, {}), baked, [*stored, *earlier])


def to_store(fingerprints: Fingerprints) -> Meshes:
    return Meshes(ARITHMETIC, tuple(dict.fromkeys(fingerprints.values())))


def changed(material: Material, baked: Record, known: Readings | None = None) -> list[Object]:
    """A copy of an object shares its texels, and so is no change. Nor is one object fewer."""
    if outside.matters_to(baked.settings) and _has_outside_changed(material, baked):
        return list(slots.holding(material))
    if not registry.of_bake(baked.result).uses_uvs:
        return []
    readings = _readings(material, slots.holding(material), baked, {} if known is None else known)
    stored = baked.meshes.fingerprints if baked.meshes else None
    if is_exact(baked):
        as_baked = set(stored or ())
    elif not (as_baked := _adopted.get(material.session_uid, set())):
        sums = None if stored is None else {each.loose: each.sums for each in stored}
        found = _fingerprints(readings, baked, ())
        as_baked = {each for obj, each in found.items() if _is_alike(readings[obj], each, sums)}
        _adopted[material.session_uid] = as_baked
    found = _fingerprints(readings, baked, as_baked)
    return [obj for obj, each in found.items() if each not in as_baked]


def is_exact(baked: Record) -> bool:
    return baked.meshes is not None and baked.meshes.arithmetic == ARITHMETIC


def _has_outside_changed(material: Material, baked: Record) -> bool:
    try:
        return outside.of(baked.settings, slots.holding(material), baked.block) != baked.outside
    except GrainstoneError:
        return True  # an image or a projector is gone or renamed, which an update sorts out


def _is_alike(
    reading: Reading, found: Fingerprint, sums: Mapping[str, Sequence[float]] | None
) -> bool:
    """Without sums, as from a release that stored none, its place is all there is to go by."""
    if sums is None:
        return reading.is_as_cut and not reading.size
    limits = _NOISE * reading.norms
    return found.loose in sums and bool(
        (np.abs(np.subtract(sums[found.loose], found.sums)) <= limits).all()
    )


def _fingerprints(
    readings: Mapping[Object, Reading], baked: Record, earlier: Iterable[Fingerprint]
) -> Fingerprints:
    # Linked duplicates share their texels, which are true to size as long as one of them is.
    is_shared = not baked.settings.unique
    true_to_size = {obj.data for obj, each in readings.items() if is_shared and not each.size}
    found, but_for_uvs = {}, {(each.loose, *each.sums[:2]): each for each in earlier}
    for obj, each in readings.items():
        loose = _digest([each.topology, b"" if obj.data in true_to_size else each.size])
        found[obj] = Fingerprint(_digest([loose, each.values]).hex(), loose.hex(), each.sums)
        same = but_for_uvs.get((loose.hex(), *each.sums[:2])) if obj.modifiers else None
        if same and abs(same.sums[2] - each.sums[2]) <= _UV_JITTER * each.norms[2]:
            found[obj] = same
    return found


def _readings(
    material: Material, targets: Targets, baked: Record, known: Readings
) -> dict[Object, Reading]:
    unread = [obj for obj in targets if obj.session_uid not in known]
    is_that_frame = baked.frame in (None, current.scene().frame_current)
    with ExitStack() as stack:
        sources: dict[Object, Object] = {}
        shaped = [obj for obj in unread if obj.modifiers or obj.type != "MESH"]
        shown = [obj for obj in shaped if is_that_frame and evaluated_copies.is_shown_as_baked(obj)]
        if shown:
            depsgraph = bpy.context.evaluated_depsgraph_get()
            sources |= {obj: obj.evaluated_get(depsgraph) for obj in shown}
        if hidden := [obj for obj in shaped if obj not in sources]:
            scene = stack.enter_context(scratch.opened(material, baked.frame))
            copies = {obj: EvaluatedCopy(obj, scene) for obj in hidden}
            sources |= {obj: copy.evaluated() for obj, copy in copies.items()}
        by_mesh: dict[object, Reading | None] = {}
        for obj in unread:
            key = obj if obj in sources else (obj.data, targets[obj].slots)
            if key not in by_mesh:
                by_mesh[key] = _of_faces(obj, sources.get(obj), material, baked)
            faces = by_mesh[key]
            known[obj.session_uid] = faces and _placed(faces, obj, baked)
    return {obj: reading for obj in targets if (reading := known[obj.session_uid])}


def _of_faces(
    obj: Object, evaluated: Object | None, material: Material, baked: Record
) -> Reading | None:
    with mesh_arrays.readable(evaluated or obj) as mesh:
        used = mesh_arrays.faces_in(mesh, mesh_arrays.slots_with(evaluated or obj, material))
        if not used.any():
            return None
        sizes = np.diff(column(mesh.polygons, "loop_start", np.int32), append=len(mesh.loops))
        corners = slice(None) if used.all() else np.repeat(used, sizes)
        positions = mesh_arrays.vertex_positions(mesh).take(
            mesh_arrays.corner_vertices(mesh)[corners], axis=0
        )
        normals = column(mesh.corner_normals, "vector", np.float32, 3)[corners]
        names = [baked.result.uv_map or uv_maps.rendering(mesh)]
        if not registry.of_bake(baked.result).keeps_places:
            names.append(uv_maps.users_own(mesh) or "")  # a tile's added UVs are made from them
        layers = [mesh.uv_layers[name] for name in names if name in mesh.uv_layers]
        uvs = np.concatenate(
            [read_uvs(layer)[corners] for layer in layers] or [np.zeros((0, 2), "f4")]
        )
        directions = mesh_arrays.directions(mesh)
    sums, norms = zip(*map(_weighed, (positions, normals, uvs)), strict=True)
    by_hand = (
        [] if directions is None or not directions[used].any() else [directions[used].astype("<f2")]
    )
    topology = _digest([sizes[used].astype("<i4"), str(len(uvs)).encode(), *by_hand])
    return Reading(topology, _digest([positions, normals, uvs]), sums, norms, b"", True)


def _placed(faces: Reading, obj: Object, baked: Record) -> Reading:
    if not (place := places.read(obj, baked.block)):
        return dataclasses.replace(faces, is_as_cut=False)
    size = animation.resting_size(obj)
    return dataclasses.replace(
        faces,
        topology=faces.topology + place.to_world.tobytes(),
        size=b""
        if size is None or place.has_size(size)
        else (size.T @ size).astype("<f2").tobytes(),
        is_as_cut=baked.meshes is not None or place.shape == mesh_arrays.shape_digest(obj),
    )


def _weighed(values: np.ndarray) -> tuple[float, float]:
    """A sum that any edit changes and rounding hardly does, and the root of the sum of squares."""
    total = squares = 0.0
    for index, start in enumerate(range(0, values.size, _PIECE)):
        piece = values.ravel()[start : start + _PIECE].astype(np.float64)
        piece[~np.isfinite(piece)] = 0
        total += np.einsum("i,i", piece, _weights()[: len(piece)]) * _weights()[-index % _PIECE]
        squares += np.einsum("i,i", piece, piece)
    return float(f"{total:.9g}"), math.sqrt(squares)


@cached()
def _weights() -> np.ndarray:
    """Of either sign, and from 0.5 to 1.5 in size. Stored sums depend on them."""
    random = np.frombuffer(hashlib.shake_128(b"grainstone").digest(_PIECE), np.int8) + 0.5
    return random / 128 + np.copysign(0.5, random)


def _digest(pieces: Iterable[bytes | np.ndarray]) -> bytes:
    digest = hashlib.sha1()
    for piece in pieces:
        digest.update(piece)
    return digest.digest()[:8]
