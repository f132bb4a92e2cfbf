"""Where the points of meshes lie in the block, and in a flat pattern that stands on their faces."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from mathutils import Euler

from ..geometry import arrays, grain
from ..geometry.laying.table import Table
from ..geometry.triangles import Triangles
from ..settings.material import Settings
from . import flat_places

# Shaders count in float32, which at this many metres from its origin still has 15 microns.
_NEAR = 200.0

Anchor = tuple[float, ...]


@dataclass(frozen=True)
class Places:
    in_block: np.ndarray
    flat: np.ndarray
    table: Table | None = None  # which the flat ones go through


class Cutting:
    """Meshes in one block. One that is far from every anchor adds its own."""

    def __init__(
        self, meshes: Sequence[Triangles], settings: Settings, anchors: Sequence[Anchor]
    ) -> None:
        self._meshes, self._settings, self.anchors = meshes, settings, list(anchors)
        self._to_blocks = [] if settings.follows_parts else list(map(self._to_block, meshes))
        lies_flat = settings.recipe.lies_flat
        self._laid = flat_places.laid(meshes, self._to_blocks, settings) if lies_flat else None

    @property
    def table(self) -> Table | None:
        return self._laid.table if self._laid else None

    def corners(self, index: int) -> Places:
        positions = self._meshes[index].positions
        return self.places(index, positions, np.arange(len(positions)))

    def places(self, index: int, positions: np.ndarray, sources: np.ndarray) -> Places:
        """Of points on the mesh with that index. Each belongs to a corner in `sources`."""
        if self._settings.follows_parts:
            places = self._in_log(index, positions, sources)
        else:
            places = arrays.transformed(positions, self._to_blocks[index])
        if not self._laid:
            return Places(places, np.zeros((len(places), 2), np.float32))
        return Places(places, self._laid.coordinates[index].at(places, sources), self.table)

    def _in_log(self, index: int, positions: np.ndarray, sources: np.ndarray) -> np.ndarray:
        mesh, settings = self._meshes[index], self._settings
        linear = mesh.to_world[:3, :3]
        scaled = np.linalg.cholesky(linear.T @ linear).T / settings.scale
        seed = zlib.crc32(mesh.to_world.tobytes())
        if settings.mapping_edition > 1:
            # Duplicates may stand in one place.
            seed += sum(
                np.array_equal(m.to_world, mesh.to_world)
                for m in self._meshes[max(index - 64, 0) : index]
            )
        cuts = (grain.cut if settings.mapping_edition > 1 else grain.cut_loose_parts)(
            mesh, scaled, seed
        )
        to_block = world_to_block(settings)
        to_block[:3, :3] *= settings.scale
        return arrays.transformed(cuts.at(arrays.transformed(positions, scaled), sources), to_block)

    def _to_block(self, mesh: Triangles) -> np.ndarray:
        """The block starts at its origin, or for a distant mesh somewhere nearby."""
        to_block = world_to_block(self._settings) @ mesh.to_world
        firsts = mesh.positions.take(mesh.corners[:, 0], axis=0)
        middle = to_block[:3] @ (*(column.mean(dtype=float) for column in firsts.T), 1)
        near = (anchor for anchor in self.anchors if math.dist(anchor, middle) < 2 * _NEAR)
        if (anchor := next(near, None)) is None:
            is_near = math.hypot(*middle) < _NEAR
            self.anchors.append(
                anchor := (0.0, 0.0, 0.0) if is_near else tuple(middle.round(-1).tolist())
            )
        to_block[:3, 3] -= anchor
        return to_block


def world_to_block(settings: Settings) -> np.ndarray:
    matrix = np.eye(4)
    matrix[:3, :3] = np.array(Euler(settings.rotation).to_matrix()).T / settings.scale
    matrix[:3, 3] = -matrix[:3, :3] @ settings.location
    return matrix
