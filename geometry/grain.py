"""Cuts each loose part of a mesh from its own place in a log, with its longest side along X."""

from dataclasses import dataclass

import numpy as np

from . import arrays
from .triangles import Triangles


@dataclass(frozen=True)
class Cuts:
    part_of: np.ndarray  # by corner
    turns: np.ndarray  # by part, as is the next
    offsets: np.ndarray

    def at(self, points: np.ndarray, corners: np.ndarray) -> np.ndarray:
        return arrays.mapped(self.turns, self.part_of[corners], points, self.offsets)


def cut(mesh: Triangles, points: np.ndarray, seed: int) -> Cuts:
    """`points` are the corners' places in metres, along the object's own axes."""
    ends = mesh.vertices[mesh.corners]
    joined = arrays.components(ends.max() + 1, ends[:, :2].ravel(), ends[:, 1:].ravel())
    part_of = arrays.numbered(joined[ends[:, 0]])
    count, triangles = part_of.max() + 1, points[mesh.corners]

    # Principal axes suit a rough shape, but mean nothing on a square one, which its faces settle.
    frames = np.stack(
        [
            np.broadcast_to(np.eye(3), (count, 3, 3)),
            _along_largest_face(triangles, mesh.areas, part_of),
            _principal_axes(triangles, mesh.areas, part_of),
        ]
    )
    owners, corners = np.repeat(part_of, 3), triangles.reshape(-1, 3)
    boxes = np.array(
        [arrays.bounds_by(owners, arrays.mapped(frame, owners, corners), count) for frame in frames]
    )
    sizes = boxes[:, 1] - boxes[:, 0]
    skins = arrays.dot(sizes, np.roll(sizes, 1, axis=2)) * np.array([[1.0], [1.02], [1.04]])
    best = np.argmin(skins, axis=0), np.arange(count)
    longest_first = np.argsort(-sizes[best] * (1.002, 1.001, 1), axis=1)
    turns = np.take_along_axis(frames[best], longest_first[..., None], axis=1)
    middles = np.take_along_axis(boxes.mean(axis=1)[best], longest_first, axis=1)
    thickness = sizes[best].min(axis=1)

    # Boards lie beside the pith, broad side on, which gives them cathedrals.
    places = np.random.default_rng(seed).uniform((-4, -0.08, 0), (4, 0.08, 0.1), (count, 3))
    places[:, 2] += np.minimum(thickness / 2, 0.1)
    by_corner = np.zeros(len(points), np.int64)
    by_corner[mesh.corners] = part_of[:, None]
    return Cuts(by_corner, turns, places - middles)


def _along_largest_face(
    triangles: np.ndarray, areas: np.ndarray, part_of: np.ndarray
) -> np.ndarray:
    by_size = np.argsort(areas)
    largest = np.empty(part_of.max() + 1, np.int64)
    largest[part_of[by_size]] = by_size
    sides = triangles[largest] - np.roll(triangles[largest], 1, axis=1)
    # Its longest side is a quad's diagonal.
    along = arrays.unit(sides[np.arange(len(sides)), np.argsort(arrays.length(sides))[:, 1]])
    normal = arrays.unit(np.cross(sides[:, 0], sides[:, 1]))
    frames = np.stack([along, np.cross(normal, along), normal], axis=1)
    return np.where(areas[largest, None, None] > 0, frames, np.eye(3))


def _principal_axes(triangles: np.ndarray, areas: np.ndarray, part_of: np.ndarray) -> np.ndarray:
    count = part_of.max() + 1
    weights = (areas / np.maximum(np.bincount(part_of, areas), 1e-30)[part_of])[:, None]
    middles = arrays.sum_by(part_of, triangles.mean(axis=1) * weights, count)
    about = triangles - middles[part_of, None]
    # A triangle's second moment is that of its corners and their sum, over twelve.
    about = np.concatenate([about, about.sum(axis=1, keepdims=True)], axis=1)
    moments = np.einsum("nki,nkj->nij", about, about).reshape(-1, 9) * weights
    return np.linalg.eigh(arrays.sum_by(part_of, moments, count).reshape(-1, 3, 3))[1].swapaxes(
        1, 2
    )
