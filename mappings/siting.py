"""Where a material's meshes stand in the scene, for the layers and recipes that ask.

They are taken as they now stand, but shifted back by as much as they have been moved together since
they were cut. So a layer's pattern stays on an object that is carried about.
"""

import dataclasses
import hashlib
from collections.abc import Sequence

import numpy as np
from bpy.types import Mesh, Object

from ..blender import corner_data, mesh_arrays, surroundings
from ..blender.surroundings import Shape
from ..core import caches
from ..core.caches import Until
from ..core.errors import GrainstoneError
from ..engine.measures import Measures, Probed, Stage
from ..engine.sites import MOST_NUMBERS, Scenery, Site
from ..geometry import arrays, box_tree, tangents, udim
from ..geometry.margins import Joined
from ..geometry.triangles import Triangles
from ..recipe.inputs import Column
from ..settings.material import Settings
from ..store.record import Result
from .parts import Part
from .sceneries import Known

_MOST_EXACT = 1_000_000  # triangles. Rays meet a simpler form of a mesh that has more
_NEAR = 256.0  # metres, beyond which float32 needs a nearer origin

_measured = caches.Recent[Measures](3, Until.FILE_CLOSES)


def standing(obj: Object, cut_at: np.ndarray) -> np.ndarray:
    """Its matrix to metres. One that is animated counts where it was cut."""
    now = mesh_arrays.to_metres(obj) if surroundings.stays(obj) else cut_at
    if not 0 < abs(np.linalg.det(now)) < np.inf:
        return np.column_stack([cut_at[:, :3], np.nan_to_num(now[:, 3])])
    return now


class Siting:
    """It reads the parts, and so is of use only while their scratch scene lasts."""

    def __init__(
        self, parts: Sequence[Part], meshes: Sequence[Triangles], as_they_stand: bool
    ) -> None:
        self._parts, self._meshes = parts, meshes
        # Duplicates share their texels, and the first by name speaks for all.
        self._objects = [min(part.objects, key=lambda obj: obj.name) for part in parts]
        cut = np.array([part.place.to_world for part in parts])
        self._to_world = np.array(list(map(standing, self._objects, cut))) if as_they_stand else cut
        moved = np.median(self._to_world[:, :3, 3] - cut[:, :3, 3], axis=0)
        self.origin = moved + _NEAR * np.trunc(np.median(cut[:, :3, 3], axis=0) / _NEAR)
        self.to_spots = [self._from_origin(matrix) for matrix in self._to_world]

    @property
    def ground(self) -> float:
        pairs = zip(self._meshes, self.to_spots, strict=True)
        return min(
            float((m.positions[m.used_corners] @ to[2, :3]).min() + to[2, 3]) for m, to in pairs
        )

    def sites(self, grown: Sequence[Joined], columns: Sequence[Column]) -> list[Site]:
        if sum(column.width for column in columns) > MOST_NUMBERS:
            raise GrainstoneError(
                f"The masks read more than {MOST_NUMBERS} numbers of each corner: 1 for each "
                "attribute, 2 for each UV map, and 4 more for a kept normal map. Use fewer."
            )
        read = [
            read_columns(part.copy.object, part.copy.mesh(), mesh, columns)
            for part, mesh in zip(self._parts, self._meshes, strict=True)
        ]
        for index, column in enumerate(columns):
            if all(each[index] is None for each in read):
                raise self._missing(column)
        return [
            site(mesh, to_spots, columns, data, each)
            for mesh, to_spots, data, each in zip(
                self._meshes, self.to_spots, read, grown, strict=True
            )
        ]

    def known(self, grown: Sequence[Joined], result: Result, settings: Settings) -> Known:
        reach, is_alone = settings.ray_reach, not settings.surroundings
        measures = self.measures(grown, result, reach, is_alone) if reach else None
        pairs = zip(self._parts, self.to_spots, strict=True)
        to_spots = {obj.session_uid: matrix for part, matrix in pairs for obj in part.objects}
        scenery = Scenery(self.origin, self.ground, measures.maps if measures else None)
        return Known(scenery, to_spots, measures)

    def measures(
        self, grown: Sequence[Joined], result: Result, reach: float, alone: bool
    ) -> Measures:
        """What was measured before of the very same triangles is not measured again."""
        obstacles, slack = self._obstacles(reach, alone)
        probed = [
            _probed(mesh, each, to_spots, max(0.1 * result.texel, 3 * slack))
            for mesh, each, to_spots in zip(self._meshes, grown, self.to_spots, strict=True)
        ]
        across = udim.extent(result.tiles)
        stage = Stage(probed, obstacles, slack, reach, result.resolution, across, result.texel)
        digest = hashlib.sha1(repr((slack, reach, result.resolution, across)).encode())
        for array in (
            obstacles,
            *(a for p in probed for a in (p.corners, p.site.spots, p.site.normals)),
        ):
            digest.update(np.ascontiguousarray(array).data)
        return _measured.put(digest.digest(), _measured.get(digest.digest()) or Measures(stage))

    def _obstacles(self, reach: float, alone: bool) -> tuple[np.ndarray, float]:
        shapes = (Shape.of(part.copy.mesh()) for part in self._parts)
        own = np.concatenate(list(map(Shape.triangles, shapes, self.to_spots)))
        own = own[np.isfinite(own).all(axis=(1, 2))]
        slack = 2e-5 + 1e-6 * float(np.abs(own[..., :3]).max())
        if len(own) > _MOST_EXACT:
            cell = np.sqrt(4 * sum(mesh.areas.sum() for mesh in self._meshes) / _MOST_EXACT)
            own, slack = box_tree.simplified(own, cell), slack + 0.5 * cell
        if alone:
            return own, slack
        boxes = np.array(list(map(surroundings.bounds, self._objects, self._to_world)))
        others = surroundings.near(boxes, reach, but=set(self._objects))
        every = np.concatenate([own, *(s.triangles(self._from_origin(to)) for s, to in others)])
        return every[np.isfinite(every).all(axis=(1, 2))], slack

    def _from_origin(self, to_world: np.ndarray) -> np.ndarray:
        shifted = to_world.copy()
        shifted[:3, 3] -= self.origin
        return shifted

    def _missing(self, column: Column) -> GrainstoneError:
        called = f" called '{column.name}'" * bool(column.name)
        if column.kind != "attribute":
            return GrainstoneError(f"No object has a UV map{called} for the image. Unwrap them.")
        copies = (part.copy for part in self._parts)
        names = {n for copy in copies for n in corner_data.weight_names(copy.object, copy.mesh())}
        others = f" They have: {', '.join(sorted(names)[:20])}." if names else " Paint one first."
        return GrainstoneError(f"No object has a color attribute or vertex group{called}.{others}")


def read_columns(
    obj: Object, mesh: Mesh, faces: Triangles, columns: Sequence[Column]
) -> list[np.ndarray | None]:
    """`faces` are those of `mesh`, with the bake's UVs."""

    def read(column: Column) -> np.ndarray | None:
        if column.kind == "attribute":
            return corner_data.weights(obj, mesh, column.name)
        uvs = corner_data.uvs(obj, mesh, column.name)
        return _frames(faces, uvs) if column.kind == "frame" and uvs is not None else uvs

    return list(map(read, columns))


def site(
    mesh: Triangles,
    to_spots: np.ndarray,
    columns: Sequence[Column],
    read: Sequence[np.ndarray | None],
    grown: Joined | None = None,
) -> Site:
    """A column that the mesh lacks is zero."""
    count = len(mesh.positions)
    filled = (
        np.zeros((count, column.width), np.float32) if values is None else values
        for column, values in zip(columns, read, strict=True)
    )
    data = np.column_stack([np.zeros((count, 0), np.float32), *filled])
    sources = grown.sources if grown else slice(None)
    return Site(
        spots=arrays.transformed((grown or mesh).positions, to_spots).astype(np.float32),
        normals=_turned(mesh.normals, to_spots)[sources],
        uvs=grown.uvs if grown else mesh.uvs,
        data=data[sources],
    )


def _probed(mesh: Triangles, grown: Joined, to_spots: np.ndarray, inset: float) -> Probed:
    plain = site(mesh, to_spots, (), (), grown)
    facets = _turned(np.cross(*mesh.sides.swapaxes(0, 1)), to_spots)[
        mesh.triangle_of[grown.sources]
    ]
    spots = grown.pulled_in(plain.spots, len(mesh.positions), inset)
    data = np.column_stack([facets, np.zeros(len(spots), np.float32), plain.spots - spots])
    return Probed(
        grown.corners, grown.triangles, dataclasses.replace(plain, spots=spots, data=data)
    )


def _turned(normals: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    turned = arrays.transformed(normals, np.linalg.inv(matrix[:3, :3]).T)
    return arrays.unit(turned).astype(np.float32)


def _frames(mesh: Triangles, uvs: np.ndarray) -> np.ndarray:
    """The tangent and the bitangent of those UVs, each in terms of the mesh's own."""

    def axes(of: Triangles) -> tuple[np.ndarray, np.ndarray]:
        found = tangents.corner_tangents(of)
        return found[:, :3], np.cross(of.normals, found[:, :3]) * found[:, 3:]

    theirs, own = axes(dataclasses.replace(mesh, uvs=uvs)), axes(mesh)
    return np.column_stack([arrays.dot(first, second) for first in theirs for second in own])
