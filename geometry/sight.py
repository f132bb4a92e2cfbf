"""How large a texel each chart can have before any camera would show it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..core.tasks import Steps
from . import arrays
from .triangles import Triangles

_TEXEL = 0.7  # of a pixel. Filtering blurs a larger one
_IN_MIRRORS = 2  # times as coarse, outside every picture
_HIDDEN = 8  # likewise, behind the meshes themselves
_COARSEST = 24  # against the finest, so that no face seems to have lost its UVs
_BORDER = 1.1  # of the picture
_SAMPLES, _RAYS = 40_000, 200_000  # in all
_EACH = 12  # samples that even the smallest chart gets

# Whether the way from a point is free, in a direction and for a distance.
IsFree = Callable[[Sequence[float], Sequence[float], float], bool]


@dataclass(frozen=True)
class Eye:
    """A camera at one moment, in metres."""

    kind: str  # as Blender names it
    to_clip: np.ndarray
    place: np.ndarray
    backwards: np.ndarray  # if it is orthographic
    pixel: float  # as an angle, or for that kind a length

    def look(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The texel that would do at each point if nothing hid it, and the way back from there."""
        clip, ways = points @ self.to_clip[:, :3].T + self.to_clip[:, 3], self.place - points
        is_shown = (np.abs(clip[:, :2]).max(axis=1) < _BORDER * clip[:, 3]) | (self.kind == "PANO")
        if self.kind == "ORTHO":
            reach, ways = np.ones(len(points)), np.outer(ways @ self.backwards, self.backwards)
        else:
            reach = np.where(is_shown & (self.kind == "PERSP"), clip[:, 3], arrays.length(ways))
        return _TEXEL * self.pixel * reach * np.where(is_shown, 1, _IN_MIRRORS), ways


@dataclass(frozen=True)
class Sight:
    eyes: Sequence[Eye]
    placings: Sequence[Sequence[np.ndarray]]  # of each mesh and its duplicates. Empty if any moves
    is_free: IsFree

    def shares(
        self, meshes: Sequence[Triangles], charts: Sequence[np.ndarray], finest: float
    ) -> Steps[tuple[list[np.ndarray], float]]:
        """The share of the finest texels' density that each chart needs, and that texel's size.

        `charts` has the chart of each triangle.
        """
        whole = sum(m.areas.sum() * len(p) for m, p in zip(meshes, self.placings, strict=True))
        rays = int(np.clip(_RAYS / sum(each.max() + 1 for each in charts), 8, 2000))
        texels = []
        for mesh, chart_of, placings in zip(meshes, charts, self.placings, strict=True):
            texels.append(found := np.full(chart_of.max() + 1, np.inf if placings else np.nan))
            points, owners = _samples(mesh, chart_of, _SAMPLES / max(whole, 1e-12))
            for matrix in placings:
                placed = arrays.transformed(points, matrix)
                np.minimum(
                    found, (yield from self._needed(placed, owners, rays, finest)), out=found
                )
        every = np.concatenate(texels)
        least = max(finest, float(np.nan_to_num(every).min()))
        return [np.clip(least / np.fmax(t, least), 1 / _COARSEST, 1) for t in texels], least

    def _needed(
        self, points: np.ndarray, owners: np.ndarray, rays: int, finest: float
    ) -> Steps[np.ndarray]:
        """Each chart's nearest place that a camera sees decides."""
        texels, ways = map(np.array, zip(*(eye.look(points) for eye in self.eyes), strict=True))
        ends = np.cumsum(np.bincount(owners))
        found = np.empty(len(ends))
        for chart, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
            own = texels[:, start:end]
            order = np.argsort(own, axis=None)
            order = order[:: len(order) // rays + 1]
            found[chart] = _HIDDEN * max(own.flat[order[0]], finest)
            for eye, point in zip(*np.unravel_index(order, own.shape), strict=True):
                way = ways[eye, start + point].tolist()
                if self.is_free(points[start + point].tolist(), way, math.hypot(*way)):
                    found[chart] = min(own[eye, point], found[chart])
                    break
            yield 0.0
        return found


def _samples(
    mesh: Triangles, chart_of: np.ndarray, density: float
) -> tuple[np.ndarray, np.ndarray]:
    """Points spread evenly over each chart in turn, in object space, and their charts."""
    order = np.argsort(chart_of, kind="stable")
    areas = np.bincount(chart_of, mesh.areas)
    counts = _EACH + (areas * density).astype(int)
    owners, ranks = np.repeat(np.arange(len(areas)), counts), arrays.ramps(counts)
    along = np.cumsum(areas)[owners] - areas[owners] * (ranks + 0.5) / counts[owners]
    triangles = order[np.searchsorted(np.cumsum(mesh.areas[order]), along).clip(max=len(order) - 1)]
    shares = (0.5 + ranks[:, None] * [0.7548777, 0.5698403]) % 1
    shares = np.where(shares.sum(axis=1, keepdims=True) > 1, 1 - shares, shares)
    corners = mesh.positions[mesh.corners[triangles]]
    return corners[:, 0] + np.einsum("nk,nki->ni", shares, corners[:, 1:] - corners[:, :1]), owners
