"""Draws meshes in UV space, with the recipe evaluated at each texel's place in the block."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import gpu
import numpy as np
from mathutils import Matrix

from ..core.rasters import FIRST_TILE, Band, Texels
from ..geometry.laying.table import Table
from ..recipe.assembly import ShaderInputs
from . import context, courses, programs
from .calls import bind_textures, bound, vertex_buffer
from .canvas import Canvas, DrawOptions
from .slices import Slices
from .tile import announced, strips

_PREVIEW = 64


@dataclass(frozen=True)
class Layout:
    """One object's triangles and their margins. Each array has a row for each corner."""

    corners: np.ndarray  # x and y in texels, and 0 on the surface up to 1 at a margin's rim
    positions: np.ndarray  # in object space, as are the next two
    normals: np.ndarray
    tangents: np.ndarray  # with the bitangent's sign
    places: np.ndarray  # in the block
    wall_coordinates: np.ndarray  # the place in a flat pattern
    triangles: np.ndarray  # three corner numbers a row
    to_block: np.ndarray  # only how it turns and stretches matters


class Meshes:
    """Layouts in one set of images. They are sent to the GPU once, however often they are drawn."""

    def __init__(
        self,
        layouts: Sequence[Layout],
        resolution: tuple[int, int],
        tiles: Sequence[int],
        fills_gaps: bool = True,
        table: Table | None = None,
    ) -> None:
        self._fills_gaps, self._table = fills_gaps, table
        self._waiting, self._resolution, self._tiles = list(layouts), resolution, tiles
        self._meshes: list[_UploadedMesh] = []

    def draw(self, inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        """One UDIM tile after another."""
        resolution, tiles = self._resolution, self._tiles
        slices = Slices(resolution, options)
        corners = [np.multiply(divmod(tile - FIRST_TILE, 10)[::-1], resolution) for tile in tiles]
        yield from announced(inputs, options)
        with context.drawing():
            table = courses.texture(self._table if self._waiting else None)
            while self._waiting:
                self._meshes.append(_UploadedMesh(self._waiting[0], table))
                del self._waiting[0]
            extent = np.max(corners, axis=0) + resolution
            fill = _mean_texel(inputs, self._meshes, extent, options) if self._fills_gaps else {}
            canvas, count = Canvas(inputs, slices.size, options), strips(inputs, slices.size)

        def draw_slice(corner: np.ndarray, x: int, y: int) -> None:
            _place(canvas, self._meshes, (corner[0] + x, corner[1] + y, *slices.size), fill)
            canvas.shade(only_covered=True, strips=count)

        for index, tile in enumerate(tiles):
            for band in slices.bands(canvas, functools.partial(draw_slice, corners[index])):
                yield Band(band.row, band.texels, (index + band.done) / len(tiles), tile)


class _UploadedMesh:
    def __init__(self, layout: Layout, table: gpu.types.GPUTexture) -> None:
        self._table = table
        self._buffer = vertex_buffer(
            texel=layout.corners,
            position=layout.positions,
            normal=layout.normals,
            tangent=layout.tangents,
            place=layout.places,
            wall=layout.wall_coordinates,
        )
        self._to_block: Any = Matrix(layout.to_block.tolist())
        self._triangles = layout.triangles
        corners = layout.corners[:, :2].T[:, layout.triangles.T]
        self._low, self._high = corners.min(axis=1), corners.max(axis=1)

    def draw(self, window: Sequence[int]) -> None:
        """Draws the part in the window (x, y, width, height) over the whole bound target."""
        x, y, width, height = window
        low, high = self._low, self._high
        seen = (high[0] >= x) & (low[0] <= x + width) & (high[1] >= y) & (low[1] <= y + height)
        if seen.any():
            shader = programs.mesh()
            shader.bind()
            bind_textures(shader, {"gs_courses": self._table})
            shader.uniform_float("gs_to_block", self._to_block)
            shader.uniform_float("gs_window", list(map(float, window)))
            indices = gpu.types.GPUIndexBuf(type="TRIS", seq=self._triangles[seen])
            gpu.types.GPUBatch(type="TRIS", buf=self._buffer, elem=indices).draw(shader)


def _place(
    canvas: Canvas, meshes: Sequence[_UploadedMesh], window: Sequence[int], fill: Texels
) -> None:
    # Places are drawn first and shaded afterwards. Shading the triangles themselves would run
    # the recipe several times wherever they are small.
    gpu.state.depth_mask_set(True)
    gpu.state.depth_test_set("LESS")
    canvas.clear(fill)
    with bound(canvas.place_target()):
        for mesh in meshes:
            mesh.draw(window)


def _mean_texel(
    inputs: ShaderInputs, meshes: Sequence[_UploadedMesh], extent: np.ndarray, options: DrawOptions
) -> Texels:
    """What goes between the islands. Black there would darken the distant mip levels."""
    options = DrawOptions(options.encoded, normal=False, height=True)
    canvas = Canvas(inputs, (_PREVIEW, _PREVIEW), options)
    _place(canvas, meshes, (0, 0, *extent), {"height": np.array(-1e30)})
    canvas.shade(only_covered=True, strips=strips(inputs, canvas.size))
    preview = canvas.read((slice(None), slice(None)))
    if not (covered := preview["height"] > -1e29).any():
        return {"alpha": np.array(255 if options.encoded else 1)}
    return {name: maps[covered].mean(axis=0, dtype=float) for name, maps in preview.items()}
