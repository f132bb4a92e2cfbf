"""Digests of all that a material depends on besides its settings and its own faces."""

import hashlib
import zlib
from collections.abc import Collection, Iterable, Iterator

import numpy as np
from bpy.types import Object

from ..blender import (
    cameras,
    corner_data,
    current,
    image_inputs,
    mesh_arrays,
    projectors,
    surroundings,
)
from ..geometry.sight import Eye
from ..settings.material import Settings
from ..store import places
from ..store.record import Outside
from . import registry, siting


def of(settings: Settings, objects: Collection[Object], block: str) -> Outside:
    """Moving everything together changes neither."""
    images: list[object] = list(map(image_inputs.stamp, settings.images))
    if not registry.of(settings).cuts_block or not objects:
        return Outside("", _digest(images))
    scene: list[object] = list(_painted(settings, objects))
    if settings.focus:
        standing = [mesh_arrays.to_metres(obj) for obj in objects if surroundings.stays(obj)]
        middle = np.median([matrix[:3, 3] for matrix in standing or [np.eye(4)]], axis=0)
        scene += [_rounded(matrix, middle) for matrix in standing]
        scene += [_seen_by(eye, middle) for eye in cameras.eyes()]
    if settings.follows_scene:
        own = {obj: _standing(obj, block) for obj in objects}
        middle = np.median([matrix[:3, 3] for matrix in own.values()], axis=0)
        shapes = {obj.data: obj for obj in own}
        scene += [*map(mesh_arrays.shape_digest, shapes.values())]
        scene += [_rounded(matrix, middle) for matrix in own.values()]
        if settings.ray_reach and settings.surroundings:
            boxes = np.array([surroundings.bounds(*each) for each in own.items()])
            near = surroundings.near(boxes, settings.ray_reach, but=own)
            sums = {shape: zlib.crc32(shape.positions.data) for shape in dict(near)}
            scene += [(sums[shape], _rounded(matrix, middle)) for shape, matrix in near]
        thrown = (
            projectors.matrix(layer.projector) for layer in settings.layers if layer.projector
        )
        images += [_rounded(np.reshape(matrix, (4, 4)), middle) for matrix in thrown]
    return Outside(_digest(sorted(map(repr, scene))), _digest(images))


def matters_to(settings: Settings) -> bool:
    return settings.prefers_mesh or settings.focus or bool(settings.images)


def _standing(obj: Object, block: str) -> np.ndarray:
    place = places.read(obj, block)
    return siting.standing(obj, place.to_world if place else mesh_arrays.to_metres(obj))


def _painted(settings: Settings, objects: Iterable[Object]) -> Iterator[int]:
    """Once for each that differs, so that a copy of an object is no change."""
    found = set()
    for obj in objects if settings.columns else ():
        with mesh_arrays.readable(current.evaluated(obj)) as mesh:
            for column in settings.columns:
                read = corner_data.weights if column.kind == "attribute" else corner_data.uvs
                if (values := read(obj, mesh, column.name)) is not None:
                    # A Bevel modifier's values differ in the last bit from one run to the next.
                    found.add(zlib.crc32(np.rint(values * 4093 + 0.137).astype("<i4").data))
    return iter(found)


def _rounded(matrix: np.ndarray, middle: np.ndarray) -> list[int]:
    """To about a tenth of a millimetre, with no round number on a border."""
    numbers = np.column_stack([matrix[:3, :3], matrix[:3, 3] - middle])
    return np.rint(np.nan_to_num(numbers) * 1e4 + 0.137).astype(np.int64).ravel().tolist()


def _seen_by(eye: Eye, middle: np.ndarray) -> list[int]:
    turned = np.column_stack([eye.to_clip[[0, 1, 3], :3], eye.place])
    return [*_rounded(turned, middle), round(1e3 * np.log(eye.pixel))]


def _digest(facts: list[object] | list[str]) -> str:
    return hashlib.sha1(repr(facts).encode()).hexdigest()[:16] if facts else ""
