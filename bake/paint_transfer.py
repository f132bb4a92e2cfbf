"""Carries paint to a new bake, so that it stays on its faces wherever those now lie."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..blender import uv_maps
from ..core.rasters import Band
from ..core.tasks import Steps
from ..engine import mesh as mesh_engine
from ..engine.canvas import DrawOptions
from ..geometry import margins, udim
from ..geometry.triangles import Triangles
from ..mappings.parts import Part
from ..materials import encoding, images
from ..materials.paint import Files, Paint
from ..recipe import catalogue
from ..settings.material import Settings
from ..store.record import Result
from .old_uvs import OldUvs

_ROWS = 256
_SAME = 0.6 / 255  # texels that differ by less were not painted
_OLD_UVS = "Surface surface(vec3 p) { Surface s; s.emission = p; return s; }"
_LIFT = 1.0  # keeps a margin's UVs above zero, where emission is cut off


@dataclass(frozen=True)
class Transfer:
    """Each mesh has its new UVs, and as positions its old ones and its island's row in `bounds`.

    Row 0 is for faces that had no UVs. Without meshes, every face lies where it did.
    """

    result: Result
    meshes: Sequence[Triangles] = ()
    bounds: np.ndarray | None = None

    @property
    def finds_nothing(self) -> bool:
        return bool(self.meshes) and not any(mesh.positions.any() for mesh in self.meshes)

    def old_uvs(self, interactive: bool) -> Iterator[Band]:
        """As `emission`, with 0 in the third place where there is none."""
        if not self.meshes:
            return _unmoved(self.result)
        layouts = [_layout(mesh, self.result.resolution) for mesh in self.meshes]
        drawn = mesh_engine.Meshes(
            layouts, self.result.resolution, self.result.tiles, fills_gaps=False
        )
        inputs = Settings.of(catalogue.parse(_OLD_UVS, "old_uvs.glsl")).inputs
        return drawn.draw(inputs, DrawOptions(encoded=False, normal=False, interactive=interactive))


def planned(parts: Sequence[Part], olds: Sequence[OldUvs | None], result: Result) -> Transfer:
    meshes, has_moved, bounds, rows = [], False, [np.zeros((1, 2, 2))], 1
    for part, old in zip(parts, olds, strict=True):
        mesh = part.rendered(result.uv_map or uv_maps.rendering(part.copy.mesh()))
        positions = np.zeros_like(mesh.positions)
        if old and old.uvs.shape == mesh.uvs.shape:
            had_texels = dataclasses.replace(mesh, uvs=old.uvs).uv_areas
            corners = mesh.corners[np.abs(had_texels) > 0].ravel()
            positions[corners] = np.column_stack([old.uvs + _LIFT, old.island_of + rows])[corners]
            bounds.append(old.bounds)
            rows += len(old.bounds)
        has_moved |= not old or not np.array_equal(old.uvs, mesh.uvs)
        meshes.append(dataclasses.replace(mesh, positions=positions, to_world=np.eye(4)))
    return Transfer(result, meshes, np.concatenate(bounds)) if has_moved else Transfer(result)


def carried(
    paint: Paint, baked: Files, transfer: Transfer, bits: int, interactive: bool
) -> Steps[Files]:
    """The new bake with the paint over it."""
    layers = {}
    for tile, file in paint.files.items():
        layers[tile] = _Layer(file, paint.clean.get(tile))
        yield 1.0

    def bands() -> Iterator[Band]:
        beneath: dict[int, np.ndarray] = {}
        for band in (band for band in transfer.old_uvs(interactive) if band.texels):
            if band.tile not in beneath:
                beneath = {band.tile: images.decoded(baked[band.tile])}
            texels = beneath[band.tile][band.rows] / np.float32(65535)
            found = band.texels["emission"]
            uvs, is_known = found[..., :2] - _LIFT, found[..., 2] > 0.5
            if transfer.bounds is not None:
                rows = found[..., 2].round().astype(np.intp)
                bounds = transfer.bounds.take(rows, axis=0, mode="clip")
                is_known &= ((uvs >= bounds[..., 0, :]) & (uvs <= bounds[..., 1, :])).all(axis=2)
            for tile, layer in layers.items():
                layer.paint(texels, uvs - udim.corner(tile).astype(np.float32), is_known)
            yield Band(band.row, {encoding.RAW: texels}, 1.0, band.tile)

    return (yield from encoding.raw(bands(), bits))


class _Layer:
    """One old tile, and which of its texels are paint."""

    def __init__(self, file: bytes, clean: bytes | None) -> None:
        self._texels = images.decoded(file)
        self._is_paint = np.ones(self._texels.shape[:2], bool)
        if clean and (beneath := images.decoded(clean)).shape == self._texels.shape:
            change = np.maximum(self._texels, beneath) - np.minimum(self._texels, beneath)
            self._is_paint = change.max(axis=2) > _SAME * 65535
        near = np.pad(self._is_paint, 1)
        # Whether any of the four texels round each point between them is paint.
        self._is_near = near[1:, 1:] | near[:-1, 1:] | near[1:, :-1] | near[:-1, :-1]

    def paint(self, texels: np.ndarray, uvs: np.ndarray, is_known: np.ndarray) -> None:
        """Filters the paint alone onto the texels, so that no old bake comes with it."""
        height, width = self._texels.shape[:2]
        rows, columns = np.nonzero(is_known & (uvs >= 0).all(axis=2) & (uvs < 1).all(axis=2))
        at = uvs[rows, columns] * np.array((width, height)) - 0.5
        # So that a face that has not moved is not blurred by rounding.
        at = np.where(np.abs(at - at.round()) < 0.02, at.round(), at)
        low = np.floor(at).astype(np.intp)
        chosen = self._is_near[low[:, 1] + 1, low[:, 0] + 1]
        rows, columns, low, within = rows[chosen], columns[chosen], low[chosen], (at - low)[chosen]
        beneath = texels[rows, columns]
        result = beneath.copy()
        for step in ((0, 0), (1, 0), (0, 1), (1, 1)):
            x, y = np.clip(low + step, 0, (width - 1, height - 1)).T
            share = np.abs(1 - np.array(step) - within).prod(axis=1) * self._is_paint[y, x]
            result += share[:, None] * (self._texels[y, x] / 65535 - beneath)
        texels[rows, columns] = result


def _unmoved(result: Result) -> Iterator[Band]:
    width, height = result.resolution
    for tile in result.tiles:
        for row in reversed(range(0, height, _ROWS)):
            y, x = np.mgrid[row : min(row + _ROWS, height), :width] + 0.5
            uvs = np.dstack([x / width, y / height]) + udim.corner(tile) + _LIFT
            yield Band(row, {"emission": np.dstack([uvs, np.ones(x.shape)])}, 1.0, tile)


def _layout(mesh: Triangles, resolution: tuple[int, int]) -> mesh_engine.Layout:
    grown = margins.joined(mesh, resolution)
    return mesh_engine.Layout(
        corners=grown.corners,
        positions=grown.positions,
        normals=np.ones_like(grown.positions),
        tangents=np.ones((len(grown.positions), 4)),
        places=grown.positions,
        wall_coordinates=grown.positions[:, :2],
        triangles=grown.triangles,
        to_block=np.eye(4),
    )
