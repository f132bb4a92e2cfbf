"""Draws meshes in UV space, with the recipe evaluated at each texel's place in the block."""

import functools
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import gpu
import numpy as np
from mathutils import Matrix

from ..core.rasters import Band, Texels
from ..geometry import udim
from ..geometry.laying.table import Table
from ..recipe.inputs import ShaderInputs
from . import context, courses, footprints, programs, sites, windows
from .calls import bind_textures, bound, set_depth, vertex_buffer
from .canvas import Canvas, DrawOptions
from .footprints import Footprints
from .sites import Scenery, Site
from .slices import Slices
from .tile import announced, strips
from .windows import Windowed

_PREVIEW = 64
_MOST_COMPARED = 2_000_000  # corners
_BEHIND = 1.164  # a corner's depth, between that of passes/fill.glsl and the far plane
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
        self.extent = np.multiply(udim.extent(tiles), resolution)
        # With a scenery, one object may change the look of another.
        is_worth = (
            not scenery
            and len(layouts) > 1
            and sum(len(each.corners) for each in layouts) < _MOST_COMPARED
        )
        self.footprints = _footprints(layouts, table) if is_worth else None

    def draw(
        self, inputs: ShaderInputs, options: DrawOptions, cells: np.ndarray | None = None
    ) -> Iterator[Band]:
        """One UDIM tile after another. Given cells of footprints, the rest is left blank."""
        resolution, tiles = self._resolution, self._tiles
        slices = Slices(resolution, options, inputs)
        corners = [udim.corner(tile) * resolution for tile in tiles]
        yield from announced(inputs, options)
        with context.drawing():
            table = courses.texture(self._table if self._waiting else None)
            while self._waiting:
                self._meshes.append(_UploadedMesh(self._waiting[0], table))
                del self._waiting[0]
            fill = self._mean_texel(inputs, self.extent, options) if self._fills_gaps else {}
            canvas, count = Canvas(inputs, slices.size, options), strips(inputs, slices.size)

        def draw_slice(corner: np.ndarray, x: int, y: int) -> None:
            self._shade(
                canvas, (corner[0] + x, corner[1] + y, *slices.size), fill, count, cells=cells
            )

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
        cells: np.ndarray | None = None,
    ) -> None:
        # Places are drawn first and shaded afterwards. Shading the triangles themselves would run
        # the recipe several times wherever they are small.
        is_wanted = cells is None or footprints.texels(cells, *window).any()
        seen = [
            (mesh, found)
            for mesh in self._meshes
            if is_wanted and (found := mesh.triangles.within(window, most))
        ]
        canvas.clear(fill)
        with bound(canvas.places.own_target()):
            for mesh, indices in seen:
                mesh.draw(window, indices)
            if cells is not None and seen:
                _spare(footprints.spared(cells, window), window)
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


def _footprints(layouts: Sequence[Layout], table: Table | None) -> Footprints:
    shared = np.array(
        [zlib.crc32(table.cells.tobytes()), *table.cell, table.start, table.bottom] if table else []
    )
    found = []
    for each in layouts:
        others = (each.positions, each.normals, each.tangents, each.places, each.wall_coordinates)
        found.append(footprints.of(each.corners, each.triangles, (*others, each.to_block, shared)))
    return Footprints(dict(found))


def _spare(corners: np.ndarray, window: Sequence[int]) -> None:
    """Hides those triangles' texels from the later passes, as if no face had reached them."""
    if count := len(corners):
        texels, ones = np.column_stack([corners, np.full(count, _BEHIND)]), np.ones((count, 4))
        triangles, three = np.arange(count, dtype=np.int32).reshape(-1, 3), ones[:, :3]
        layout = Layout(texels, three, three, ones, three, ones[:, :2], triangles, np.eye(4))
        cover = _UploadedMesh(layout, courses.texture(None))
        set_depth("ALWAYS", writes=True)
        if indices := cover.triangles.within(window):
            cover.draw(window, indices)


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
