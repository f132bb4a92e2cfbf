"""Draws recipes on meshes pixel by pixel, into whatever target is bound, such as a viewport.

It shades with the bake's own programs, so it compiles no recipe a second time.
"""

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import bpy
import gpu
import numpy as np
from gpu.types import GPUFrameBuffer, GPUShader, GPUTexture
from mathutils import Matrix

from ..core.errors import GrainstoneError
from ..geometry.laying.table import Table
from ..recipe import assembly
from ..recipe.inputs import ShaderInputs
from . import context, courses, notice, programs, sites, tile
from .calls import bind_textures, bound, clear, read_pixels, uniform_buffer, vertex_buffer
from .canvas import Canvas, DrawOptions
from .sites import Scenery, Site
from .studio import Light

_BUDGET = 0.03  # seconds for one redraw
_COARSENESS = (1, 2, 3, 4, 5, 6, 8)  # screen pixels to a draft's pixel
_BAND, _APRON = 48, 2  # rows
_FIRST_TRY = 16  # pixels a side
_ANY_SCREEN = (2048, 1024)

_Paces = list[tuple[ShaderInputs, float]]  # seconds a pixel


class Shape:
    """Each array but the triangles has a row for each corner."""

    def __init__(
        self,
        positions: np.ndarray,
        normals: np.ndarray,
        places: np.ndarray,
        wall_coordinates: np.ndarray,
        triangles: np.ndarray,
        table: Table | None = None,
        site: Site | None = None,
    ) -> None:
        self.table = courses.texture(table)
        buffer = vertex_buffer(
            position=positions, normal=normals, place=places, wall=wall_coordinates
        )
        indices: Any = np.ascontiguousarray(triangles, np.int32)
        elements = gpu.types.GPUIndexBuf(type="TRIS", seq=indices)
        self.batch = gpu.types.GPUBatch(type="TRIS", buf=buffer, elem=elements)
        self.site = site and gpu.types.GPUBatch(
            type="TRIS", buf=site.buffer(positions), elem=elements
        )


@dataclass(frozen=True)
class Shown:
    """One material on its meshes."""

    inputs: ShaderInputs
    relief: float  # the scene's units to a metre of the recipe's height
    shapes: Sequence[tuple[Shape, Matrix]]
    scenery: Scenery | None = None  # for shapes that have sites


@dataclass(frozen=True)
class Camera:
    view: Matrix
    projection: Matrix
    size: tuple[int, int]
    light: Light | None = None  # in place of a lamp that turns with it


class _Picture:
    """Lit colors. Alpha tells which pixels have been drawn."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self.color = GPUTexture(size, format="RGBA16F")
        self._depth = GPUTexture(size, format="DEPTH_COMPONENT32F")
        self.clear()

    def target(self) -> GPUFrameBuffer:
        return GPUFrameBuffer(depth_slot=self._depth, color_slots=self.color)

    def wait(self) -> None:
        with bound(target := self.target()):
            read_pixels(target, (1, 1), as_bytes=False)

    def clear(self) -> None:
        gpu.state.depth_mask_set(True)
        clear(self.target(), color=(0, 0, 0, 0), depth=1.0)


class View:
    """A draft as coarse as the machine needs, then sharp bands for as long as nothing changes."""

    def __init__(self) -> None:
        self._level = _COARSENESS.index(4)
        self._showing: object = None
        with context.drawing():
            self._draft = self._sharp = _Picture((1, 1))
        self._canvases: dict[object, Canvas] = {}
        self._broken: list[ShaderInputs] = []
        self._sharp_rows = 0
        self._has_announced = False
        self._paces: _Paces = []

    def draw(
        self, materials: Sequence[Shown], camera: Camera, refine: bool, opacity: float = 1.0
    ) -> bool:
        """Returns whether another call would show more."""
        height, is_new = camera.size[1], self._showing != (materials, camera)
        with context.drawing():
            if is_new and (text := self._notice(materials)):
                notice.draw(text, camera.size)
                return True
            if is_new:
                self._prepare(materials, camera)
            if is_new or (refine and self._sharp_rows < height):
                # What Blender has yet to draw must not count against the recipe.
                _Picture((1, 1)).wait()
            start = time.perf_counter()
            if is_new:
                self._showing = materials, camera
                self._draw_draft(materials, camera)
                self._adapt(time.perf_counter() - start)
            elif refine:
                if self._sharp_rows == 0:
                    self._sharp = self._cleared(self._sharp, camera.size)
                while self._sharp_rows < height and time.perf_counter() - start < _BUDGET:
                    self._paint(self._sharp, materials, camera, self._sharp_rows, _BAND)
                    self._sharp_rows += _BAND
            self._show(materials, camera, opacity)
        return refine and self._sharp_rows < height

    def still(self, materials: Sequence[Shown], camera: Camera) -> np.ndarray:
        """A small picture, as linear RGBA."""
        with context.drawing():
            self._prepare(materials, camera)
            self._paint(picture := _Picture(camera.size), materials, camera, 0, camera.size[1])
            with bound(target := picture.target()):
                return read_pixels(target, camera.size, as_bytes=False)

    def _notice(self, materials: Sequence[Shown]) -> str:
        """Compiling freezes the window, so the redraw before it says why."""
        if self._has_announced or not _has_window():
            self._has_announced = False
            return ""
        waiting = [material.inputs for material in materials if material.inputs not in self._broken]
        try:
            text = max(map(programs.compile_notice, waiting), default="")
        except GrainstoneError:
            text = ""
        self._has_announced = bool(text)
        return text

    def _prepare(self, materials: Sequence[Shown], camera: Camera) -> None:
        """Compiles and times each recipe, which must not count against its draft."""
        known, self._paces = self._paces, []
        for material in (material for material in materials if material.inputs not in self._broken):
            inputs = material.inputs
            try:
                pace = _pace_of(inputs, known)
                self._paces.append(
                    (inputs, tile.pace(inputs, _ANY_SCREEN) if pace is None else pace)
                )
            except GrainstoneError:
                self._give_up(inputs)
                continue
            if any(assembly.assemble(each).counts_turns for each in inputs.each_recipe):
                # A loop may be endless only at the places that are now in view.
                self._paint(_Picture((_FIRST_TRY, _FIRST_TRY)), [material], camera, 0, _FIRST_TRY)

    def _give_up(self, inputs: ShaderInputs) -> None:
        self._broken = [*self._broken[-8:], inputs]
        self._paces = [pace for pace in self._paces if pace[0] != inputs]

    def _draw_draft(self, materials: Sequence[Shown], camera: Camera) -> None:
        width, height = (math.ceil(side / _COARSENESS[self._level]) for side in camera.size)
        if self._draft.size != (width, height):
            self._canvases.clear()
        self._draft = self._cleared(self._draft, (width, height))
        self._paint(self._draft, materials, camera, 0, height)
        is_sharp = self._draft.size == camera.size
        self._sharp_rows = height if is_sharp else 0
        self._sharp = self._draft if is_sharp else _Picture((1, 1))

    def _adapt(self, seconds: float) -> None:
        finer = (_COARSENESS[self._level] / _COARSENESS[max(self._level - 1, 0)]) ** 2
        step = 1 if seconds > _BUDGET else -1 if seconds * finer < 0.9 * _BUDGET else 0
        self._level = min(max(self._level + step, 0), len(_COARSENESS) - 1)

    @staticmethod
    def _cleared(picture: _Picture, size: tuple[int, int]) -> _Picture:
        if picture.size != size:
            return _Picture(size)
        picture.clear()
        return picture

    def _paint(
        self, picture: _Picture, materials: Sequence[Shown], camera: Camera, row: int, rows: int
    ) -> None:
        width, height = picture.size
        size, first = (width, rows + 2 * _APRON), row - _APRON
        crop = Matrix.Translation((0, (height - 2 * first) / size[1] - 1, 0))
        crop[1][1] = height / size[1]
        # The shade pass runs where the depth is short of the far plane.
        nearer = Matrix.Diagonal((1, 1, 0.5, 1))
        for material in materials:
            if not (canvas := self._canvas(material.inputs, size)):
                continue
            canvas.clear({})
            with bound(canvas.places.own_target()):
                _draw_shapes(programs.view_places(), material, camera, crop @ nearer)
            if material.scenery:
                to_clip = crop @ nearer @ camera.projection @ camera.view
                with bound(canvas.sites.cleared_target()):
                    for shape, to_world in material.shapes:
                        assert shape.site
                        sites.draw(shape.site, to_clip @ to_world)
            try:
                strips = tile.strips_at(_pace_of(material.inputs, self._paces) or 0.0, size)
                canvas.shade(only_covered=True, strips=strips, scenery=material.scenery)
                canvas.check_loops()
            except GrainstoneError:
                self._give_up(material.inputs)
                continue
            gpu.state.depth_mask_set(True)
            gpu.state.depth_test_set("LESS")
            with bound(picture.target()):
                gpu.state.scissor_set(0, row, width, min(rows, height - row))
                gpu.state.scissor_test_set(True)
                shader = programs.view_light(material.inputs.channels, bool(camera.light))
                studio = {"gs_studio": camera.light.studio.texture} if camera.light else {}
                _draw_shapes(
                    shader,
                    material,
                    camera,
                    nearer,
                    (first, material.relief),
                    canvas.drawn.samplers("gs_drawn") | studio,
                )
                gpu.state.scissor_test_set(False)
        picture.wait()  # so that the time is true

    def _canvas(self, inputs: ShaderInputs, size: tuple[int, int]) -> Canvas | None:
        """None where a choice does not compile, which is too slow to find out at every redraw."""
        key = (Canvas.kind_for(inputs), size)
        if _pace_of(inputs, self._paces) is None:
            return None
        try:
            if key not in self._canvases:
                self._canvases[key] = Canvas(inputs, size, DrawOptions(normal=False))
            self._canvases[key].show(inputs)
        except GrainstoneError:
            self._give_up(inputs)
            return None
        return self._canvases[key]

    def _show(self, materials: Sequence[Shown], camera: Camera, opacity: float) -> None:
        """As the meshes themselves, so that the target's own depth hides what it should."""
        gpu.state.depth_mask_set(False)
        gpu.state.depth_test_set("LESS_EQUAL")
        gpu.state.blend_set("ALPHA" if opacity < 1 else "NONE")
        # A hair nearer than the surface that is already there.
        nearer = Matrix.Translation((0, 0, -2e-6))
        if camera.projection[3][3] == 0:
            camera = Camera(Matrix.Scale(0.999, 4) @ camera.view, camera.projection, camera.size)
        pictures = {"gs_draft": self._draft.color, "gs_sharp": self._sharp.color}
        for material in materials:
            _draw_shapes(
                programs.view_show(),
                material,
                camera,
                nearer,
                (self._sharp_rows, opacity),
                pictures,
            )


def _pace_of(inputs: ShaderInputs, paces: _Paces) -> float | None:
    return next((pace for each, pace in paces if each == inputs), None)


def _has_window() -> bool:
    return not bpy.app.background


def _draw_shapes(
    shader: GPUShader,
    material: Shown,
    camera: Camera,
    after: Matrix,
    numbers: tuple[float, float] = (0, 0),
    textures: dict[str, GPUTexture] | None = None,
) -> None:
    """The projection and the numbers share a buffer, as push constants hold only two matrices."""
    turn, strength = (camera.light.turn, camera.light.strength) if camera.light else (0.0, 0.0)
    to_sky = Matrix.Rotation(turn, 4, "Z") @ camera.view.inverted_safe()
    matrices = (np.array(matrix).T.ravel() for matrix in (after @ camera.projection, to_sky))
    fixed = np.concatenate([*matrices, [*numbers, strength, 0]])
    buffer = uniform_buffer(fixed.astype(np.float32).tobytes())
    for shape, to_world in material.shapes:
        shader.bind()
        shader.uniform_block("gs_view", buffer)
        bind_textures(shader, textures or {"gs_courses": shape.table})
        to_view: Any = camera.view @ to_world
        shader.uniform_float("gs_to_view", to_view)
        shape.batch.draw(shader)
