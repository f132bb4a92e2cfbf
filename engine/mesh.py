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
from ..recipe.inputs import ShaderInputs
from . import context, courses, programs, sites, windows
from .calls import bind_textures, bound, vertex_buffer
from .canvas import Canvas, DrawOptions
from .sites import Scenery, Site
from .slices import Slices
from .tile import announced, strips
from .windows import Windowed

_PREVIEW = 64
_PREVIEWED = 200_000  # triangles of each mesh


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
    site: Site | None = None


class Meshes:
    """Layouts in one set of images. They are sent to the GPU once, however often they are drawn."""

    def __init__(
        self,
        layouts: Sequence[Layout],
        resolution: tuple[int, int],
        tiles: Sequence[int],
        fills_gaps: bool = True,
        table: Table | None = None,
        scenery: Scenery | None = None,
    ) -> None:
        self._fills_gaps, self._table, self._scenery = fills_gaps, table, scenery
        self._waiting, self._resolution, self._tiles = list(layouts), resolution, tiles
        self._meshes: list[_UploadedMesh] = []

    def draw(self, inputs: ShaderInputs, options: DrawOptions) -> Iterator[Band]:
        """One UDIM tile after another."""
        resolution, tiles = self._resolution, self._tiles
        slices = Slices(resolution, options, inputs)
        corners = [np.multiply(divmod(tile - FIRST_TILE, 10)[::-1], resolution) for tile in tiles]
        yield from announced(inputs, options)
        with context.drawing():
            table = courses.texture(self._table if self._waiting else None)
            while self._waiting:
                self._meshes.append(_UploadedMesh(self._waiting[0], table))
                del self._waiting[0]
            extent = np.max(corners, axis=0) + resolution
            fill = self._mean_texel(inputs, extent, options) if self._fills_gaps else {}
            canvas, count = Canvas(inputs, slices.size, options), strips(inputs, slices.size)

        def draw_slice(corner: np.ndarray, x: int, y: int) -> None:
            self._shade(canvas, (corner[0] + x, corner[1] + y, *slices.size), fill, count)

        for index, tile in enumerate(tiles):
            for band in slices.bands(canvas, functools.partial(draw_slice, corners[index])):
                yield Band(band.row, band.texels, (index + band.done) / len(tiles), tile)

    def _shade(
        self,
        canvas: Canvas,
        window: Sequence[int],
        fill: Texels,
        strips: int,
        most: int | None = None,
    ) -> None:
        # Places are drawn first and shaded afterwards. Shading the triangles themselves would run
        # the recipe several times wherever they are small.
        seen = [
            (mesh, found) for mesh in self._meshes if (found := mesh.triangles.within(window, most))
        ]
        canvas.clear(fill)
        with bound(canvas.places.own_target()):
            for mesh, indices in seen:
                mesh.draw(window, indices)
        if self._scenery:
            with bound(canvas.sites.cleared_target()):
                for mesh, indices in seen:
                    mesh.draw_site(window, indices)
        canvas.shade(only_covered=True, strips=strips, scenery=self._scenery)

    def _mean_texel(self, inputs: ShaderInputs, extent: np.ndarray, options: DrawOptions) -> Texels:
        """What goes between the islands. Black there would darken the distant mip levels."""
        options = DrawOptions(options.encoded, normal=False, height=True)
        canvas = Canvas(inputs, (_PREVIEW, _PREVIEW), options)
        fill = {"height": np.array(-1e30)}
        self._shade(canvas, (0, 0, *extent), fill, strips(inputs, canvas.size), _PREVIEWED)
        preview = canvas.read((slice(None), slice(None)))
        if not (covered := preview["height"] > -1e29).any():
            return {"alpha": np.array(255 if options.encoded else 1)}
        return {name: maps[covered].mean(axis=0, dtype=float) for name, maps in preview.items()}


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
        self._site = layout.site.buffer(layout.corners) if layout.site else None
        self._to_block: Any = Matrix(layout.to_block.tolist())
        self.triangles = Windowed(layout.corners, layout.triangles)

    def draw(self, window: Sequence[int], indices: gpu.types.GPUIndexBuf) -> None:
        """Draws the part in the window (x, y, width, height) over the whole bound target."""
        shader = programs.mesh()
        shader.bind()
        bind_textures(shader, {"gs_courses": self._table})
        shader.uniform_float("gs_to_block", self._to_block)
        shader.uniform_float("gs_window", list(map(float, window)))
        gpu.types.GPUBatch(type="TRIS", buf=self._buffer, elem=indices).draw(shader)

    def draw_site(self, window: Sequence[int], indices: gpu.types.GPUIndexBuf) -> None:
        assert self._site
        batch = gpu.types.GPUBatch(type="TRIS", buf=self._site, elem=indices)
        sites.draw(batch, windows.to_clip(window))
