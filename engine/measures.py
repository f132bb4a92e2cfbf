"""Measures meshes by casting rays from a coarse grid of their texels: see passes/measure.glsl."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import gpu
import numpy as np
from gpu.types import GPUFrameBuffer, GPUTexture

from ..core import tasks
from ..core.tasks import Steps
from ..geometry import box_tree
from . import context, layer_programs, sites, windows
from .calls import bound, clear, read_pixels, run, set_depth, texture_of
from .mesh_maps import DEFAULTS, MeshMaps
from .sites import Site, Sites
from .windows import Windowed

OCCLUSION_REACH = 1.0  # metres
THICKNESS_REACH = 10.0
_COARSENESS, _LEAST_SIDE, _MOST_SIDE, _MOST_TEXELS = 4, 256, 8192, 2**22
_WINDOW, _SMALL_WINDOW = 254, 94  # texels a side in one draw, which a watchdog must not mind
_NODES_IN_A_ROW = 1024
_RING_DIP = 0.26  # as in the shader


@dataclass(frozen=True)
class Probed:
    """One mesh. Its margins lie just inside it.

    Its site's data are the facet's normal, a zero, and the way to where a margin would lie.
    """

    corners: np.ndarray  # as in a Layout, and so are the triangles
    triangles: np.ndarray
    site: Site


@dataclass(frozen=True)
class Stage:
    """All that decides the measures."""

    meshes: Sequence[Probed]
    obstacles: np.ndarray  # the triangles that a ray can meet, as a tree of boxes takes them
    slack: float  # by which the meshes may stand off them
    reach: float  # up to which edges, creases, ledges and roofs are looked for
    resolution: tuple[int, int]  # of the bake's tiles
    tiles_across: tuple[int, int]
    texel: float  # the largest of the bake, in metres


class Measures:
    """Each is taken once, when it is first needed."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        extent = np.multiply(stage.resolution, stage.tiles_across)
        self._coarseness = max(
            min(max(max(stage.resolution) / _LEAST_SIDE, 1), _COARSENESS),
            math.sqrt(extent.prod() / _MOST_TEXELS),
            extent.max() / _MOST_SIDE,
        )
        width, height = np.ceil(extent / self._coarseness).astype(int).tolist()
        self._step = extent / (width, height)
        self.maps = MeshMaps((width, height), stage.tiles_across)

    def take(self, names: Collection[str], interactive: bool = False) -> Steps[None]:
        needed = {*names, *(("edge", "crease") if "curvature" in names else ())} - {"curvature"}
        if not (missing := sorted(needed - self.maps.arrays.keys())):
            return
        yield 0.0
        nodes = box_tree.build(self._stage.obstacles)
        yield 0.0
        with context.drawing():
            tracer = _Tracer(self._stage, nodes, _SMALL_WINDOW if interactive else _WINDOW)
        for index, name in enumerate(missing):
            found = yield from tasks.part(self._traced(tracer, name), index, len(missing))
            self.maps.add(**self._converted(name, found))

    def _traced(self, tracer: "_Tracer", name: str) -> Steps[np.ndarray]:
        (width, height), side = self.maps.size, tracer.side
        reach = {"occlusion": OCCLUSION_REACH, "thickness": THICKNESS_REACH}
        lengths = (reach.get(name, self._stage.reach), self._stage.texel * self._coarseness)
        found = np.zeros((height, width, 4), np.float32)
        starts = [(x, y) for y in range(0, height, side) for x in range(0, width, side)]
        for index, (x, y) in enumerate(starts):
            with context.drawing():
                means = tracer.trace(name, (x - 1, y - 1), self._step, lengths)
            part = found[y : y + side, x : x + side]
            part[:] = 0 if means is None else means[1:, 1:][: len(part), : part.shape[1]]
            yield (index + 1) / len(starts)
        return found

    def _converted(self, name: str, found: np.ndarray) -> dict[str, np.ndarray]:
        first, second, _, is_covered = np.moveaxis(found, 2, 0)
        if name == "shelter":
            return {name: first, "shelter_height": second}
        if name not in ("edge", "crease"):
            return {name: np.where(is_covered > 0, first, DEFAULTS[name])}
        texel = self._stage.texel * self._coarseness
        steep, every = (0.5 * each / (1 - each) / texel for each in (first, second))
        bend = every * (2 * _RING_DIP * math.sqrt(1 - _RING_DIP**2) / math.pi)
        curvature = self.maps.arrays.get("curvature", 0.0) + (bend if name == "edge" else -bend)
        return {name: 1 / (1 + 0.1 * steep), "curvature": np.clip(curvature, -6e4, 6e4)}


class _Tracer:
    """What is on the GPU while measures are taken."""

    def __init__(self, stage: Stage, nodes: np.ndarray, side: int) -> None:
        self.side, self._size = side, (side + 2, side + 2)
        self._facts = (len(nodes), stage.slack)
        rows = np.resize(nodes, (math.ceil(len(nodes) / _NODES_IN_A_ROW) * _NODES_IN_A_ROW, 3, 4))
        self._tree = texture_of(rows.reshape(-1, 3 * _NODES_IN_A_ROW, 4), "RGBA32F")
        self._meshes = [
            (Windowed(mesh.corners, mesh.triangles), mesh.site.buffer(mesh.corners))
            for mesh in stage.meshes
        ]
        self._sites = Sites(self._size)
        self._rays, self._means = (GPUTexture(self._size, format="RGBA32F") for _ in range(2))

    def trace(
        self, name: str, start: tuple[int, int], step: np.ndarray, lengths: tuple[float, float]
    ) -> np.ndarray | None:
        """None where no mesh lies. `step` is the bake's texels to one of these."""
        window = [*(start * step), *(self._size * step)]
        seen = [(found, buffer) for mesh, buffer in self._meshes if (found := mesh.within(window))]
        if not seen:
            return None
        with bound(self._sites.cleared_target()):
            for indices, buffer in seen:
                batch = gpu.types.GPUBatch(type="TRIS", buf=buffer, elem=indices)
                sites.draw(batch, windows.to_clip(window))
        rays, means = (
            GPUFrameBuffer(depth_slot=self._sites.depth, color_slots=texture)
            for texture in (self._rays, self._means)
        )
        for target in (rays, means):
            clear(target, color=(0, 0, 0, 0))
        set_depth("GREATER")
        where = self._sites.whereabouts
        samplers = where | self._sites.data | {"gs_tree": self._tree}
        shader, facts = layer_programs.measure(name), (*start, *self._facts)
        run(shader, rays, samplers, None, gs_grid_at=facts, gs_lengths=lengths)
        samplers = where | {"gs_source": self._rays}
        run(layer_programs.measure_mean(), means, samplers, None, gs_lengths=lengths)
        with bound(means):
            return read_pixels(means, self._size, as_bytes=False)
