"""Margins round the UV islands, as more triangles.

A margin carries its face on past the border, so a filtered lookup at the border finds the right
value from both sides. Copies of the border's texels would show as a strip along every seam.
"""

from dataclasses import dataclass

import numpy as np

from . import arrays
from .triangles import Triangles

WIDTH = 16  # texels

_FAN = 3  # triangles that turn the margin round a corner of the outline
_MOST_STRETCH = 3  # a margin's texels against the mesh's usual ones


@dataclass(frozen=True)
class Margins:
    """Each array but the last has a row for each new corner."""

    sources: np.ndarray  # the corner of the mesh that it grows from
    texels: np.ndarray
    depths: np.ndarray  # near 0 at the island, 1 at the rim
    positions: np.ndarray
    triangles: np.ndarray


@dataclass(frozen=True)
class Joined:
    """A mesh with its margins. Each array but the last has a row for each corner."""

    resolution: tuple[int, int]
    sources: np.ndarray
    corners: np.ndarray  # x and y in texels, and the margin's depth
    positions: np.ndarray
    triangles: np.ndarray

    @property
    def uvs(self) -> np.ndarray:
        return self.corners[:, :2] / np.array(self.resolution, np.float32)

    def pulled_in(self, points: np.ndarray, own: int, inset: float) -> np.ndarray:
        """The points of its corners, with each margin laid just inside its edge.

        The first `own` corners are the mesh's.
        """
        rims = points[own:].reshape(-1, _FAN + 4, 3)
        along, outward = (arrays.unit(rims[:, n] - rims[:, 0]) for n in (1, 2))
        outward = arrays.unit(outward - along * arrays.dot(along, outward)[:, None])
        towards_middle = np.array([1, -1, 1, *[-1] * (_FAN + 1)])[:, None] * along[:, None]
        pulled = points[self.sources]
        pulled[own:] += inset * (towards_middle - outward[:, None]).reshape(-1, 3)
        return pulled


def joined(mesh: Triangles, resolution: tuple[int, int], alike: np.ndarray | None = None) -> Joined:
    """Corners that have one number in `alike` become one."""
    kept = np.arange(len(mesh.uvs)) if alike is None else arrays.one_of_each(alike)
    triangles = mesh.corners if alike is None else alike.astype(np.int32).take(mesh.corners)
    margin, own = grow(mesh, resolution), len(kept)
    corners = np.zeros((own + len(margin.sources), 3), np.float32)
    corners[:own, :2] = mesh.uvs.take(kept, axis=0) * np.array(resolution, "f4")
    corners[own:, :2] = margin.texels
    corners[own:, 2] = margin.depths
    return Joined(
        resolution=resolution,
        sources=np.concatenate([kept, margin.sources]),
        corners=corners,
        positions=np.concatenate([mesh.positions.take(kept, axis=0), margin.positions]),
        triangles=np.concatenate([triangles, margin.triangles + own], dtype=np.int32),
    )


def grow(mesh: Triangles, resolution: tuple[int, int]) -> Margins:
    edges = mesh.uv_outline
    size = np.array(resolution, np.float64)
    run = (mesh.uvs[edges.ends] - mesh.uvs[edges.starts]) * size
    outward = np.arctan2(-run[:, 0], run[:, 1])

    # Where several edges leave one point, the fan goes half way round and so covers them all.
    start_points, end_points = mesh.uv_points[edges.starts], mesh.uv_points[edges.ends]
    leaving = np.zeros(len(mesh.uvs))
    leaving[start_points] = outward
    turn = (leaving[end_points] - outward + np.pi) % (2 * np.pi) - np.pi
    simple = np.bincount(start_points, minlength=len(mesh.uvs))[end_points] == 1
    turn = np.where(simple, np.maximum(turn, 0), np.pi)

    # For each edge: its two ends, the rim opposite its start, then the fan about its end.
    sources = np.stack([edges.starts, edges.ends, edges.starts, *[edges.ends] * (_FAN + 1)], 1)
    angles = outward[:, None] + turn[:, None] * np.array([0, 0, 0, *range(_FAN + 1)]) / _FAN
    reach = np.ones(sources.shape)
    reach[:, :2] = 0
    reach[:, 4:-1] /= np.cos(turn / _FAN)[:, None]  # so that no chord cuts into the margin
    offsets = WIDTH * reach[..., None] * np.stack([np.cos(angles), np.sin(angles)], axis=2)

    pattern = np.array([(0, 2, 3), (0, 3, 1), *[(1, 3 + i, 4 + i) for i in range(_FAN)]])
    triangles = pattern + sources.shape[1] * np.arange(len(run))[:, None, None]
    needed = (np.arange(len(pattern)) < 2) | (turn[:, None] > 1e-4)
    positions = mesh.positions[sources] + _carried_on(mesh, offsets, size)
    return Margins(
        sources=sources.ravel(),
        texels=(mesh.uvs[sources] * size + offsets).reshape(-1, 2),
        depths=0.01 + 0.49 * arrays.length(offsets).ravel() / WIDTH,
        positions=positions.reshape(-1, 3),
        triangles=triangles[needed],
    )


def _carried_on(mesh: Triangles, offsets: np.ndarray, size: np.ndarray) -> np.ndarray:
    """Offsets in texels from each outline edge, as steps in object space."""
    steps = (offsets / size) @ mesh.uv_axes[mesh.uv_outline.triangles]
    # A triangle squeezed to a sliver in UV space would fling its margin far across the block.
    texels = np.maximum(*(mesh.metres_per_uv / size).T)
    usual_texel = np.average(texels, weights=np.abs(mesh.uv_areas))
    allowed = _MOST_STRETCH * usual_texel * arrays.length(offsets)
    metres = arrays.length(steps @ mesh.to_world[:3, :3].T)
    return steps * np.minimum(allowed / np.maximum(metres, 1e-30), 1)[..., None]
