"""Cuts each part of a mesh from its own place in a log, with its grain along X."""

from dataclasses import dataclass

import numpy as np

from . import arrays, members
from .triangles import Triangles

# For the object's axes, those of a part's largest face, and its principal ones.
_AXES_FIRST, _FACES_FIRST = (1.0, 1.02, 1.04), (1.0, 1.0005, 1.04)
_UPRIGHT, _OWN_AXIS = 1.4, 1.13  # how much longer another side must be to take the grain


@dataclass(frozen=True)
class Cuts:
    part_of: np.ndarray  # by corner
    turns: np.ndarray  # by part, as is the next
    offsets: np.ndarray

    def at(self, points: np.ndarray, corners: np.ndarray) -> np.ndarray:
        return arrays.mapped(self.turns, self.part_of[corners], points, self.offsets)


def cut(mesh: Triangles, scaled: np.ndarray, seed: int) -> Cuts:
    """Each member as a joiner would have it. `scaled` takes the mesh to metres, and no further."""
    triangles, part_of = (
        arrays.transformed(mesh.positions, scaled)[mesh.corners],
        _loose_parts(mesh),
    )
    turn = mesh.to_world[:3, :3] @ np.linalg.inv(scaled)
    frames = _boxes(triangles, mesh.areas, part_of, _FACES_FIRST)[0]
    rises = np.abs(frames @ arrays.unit(turn[2]))
    local = np.einsum("nij,nkj->nki", frames[part_of], triangles)
    axes = members.axes(mesh, local, part_of, rises.argmax(axis=1))
    given = np.zeros((len(axes), 3)) if mesh.directions is None else mesh.directions
    given = arrays.unit(arrays.transformed(given, scaled)).round(4)
    axes[given.any(axis=1)] = -1
    if (axes >= 0).any() or given.any():
        kinds = arrays.numbered_rows(np.column_stack([axes, 1e4 * given]))
        member_of = _loose_parts(mesh, kinds)
    else:
        member_of = part_of
    one = arrays.one_of_each(member_of)
    frames, rises = frames[part_of[one]], rises[part_of[one]]

    owners, corners = np.repeat(member_of, 3), triangles.reshape(-1, 3)
    low, high = arrays.bounds_by(owners, arrays.mapped(frames, owners, corners), len(one))
    # A door's grain stands, and a square top's follows its object, until it is clearly oblong.
    leanings = np.where(rises > 0.9, _UPRIGHT, np.where(np.abs(frames[..., 0]) > 0.8, _OWN_AXIS, 1))
    lengths = np.where(axes[one] >= 0, axes[one], ((high - low) * leanings).argmax(axis=1))
    rows = np.arange(len(one))
    along = np.where(
        arrays.length(given[one])[:, None] > 0, arrays.unit(given[one]), frames[rows, lengths]
    )
    is_across = np.abs(arrays.dot(frames, along[:, None])) < 0.8
    thin = frames[
        rows, np.where(is_across, (high - low) * (1.002, 1.001, 1), np.inf).argmin(axis=1)
    ]
    wide = arrays.unit(np.cross(thin, along))
    turns = np.stack([along, wide, np.cross(along, wide)], axis=1)
    low, high = arrays.bounds_by(owners, arrays.mapped(turns, owners, corners), len(one))
    return _in_log(mesh, member_of, turns, (low + high) / 2, (high - low)[:, 2], seed)


def cut_loose_parts(mesh: Triangles, scaled: np.ndarray, seed: int) -> Cuts:
    """Mapping edition 1: each loose part along its longest side."""
    triangles, part_of = (
        arrays.transformed(mesh.positions, scaled)[mesh.corners],
        _loose_parts(mesh),
    )
    frames, sizes, middles = _boxes(triangles, mesh.areas, part_of, _AXES_FIRST)
    longest_first = np.argsort(-sizes * (1.002, 1.001, 1), axis=1)
    turns = np.take_along_axis(frames, longest_first[..., None], axis=1)
    middles = np.take_along_axis(middles, longest_first, axis=1)
    return _in_log(mesh, part_of, turns, middles, sizes.min(axis=1), seed)


def _loose_parts(mesh: Triangles, kinds: np.ndarray | None = None) -> np.ndarray:
    """Triangles of different kinds are never joined."""
    ends = mesh.vertices[mesh.corners]
    if kinds is not None:
        ends = arrays.numbered(kinds[:, None] * (int(ends.max()) + 1) + ends)
    joined = arrays.components(ends.max() + 1, ends[:, :2].ravel(), ends[:, 1:].ravel())
    return arrays.numbered(joined[ends[:, 0]])


def _boxes(
    triangles: np.ndarray, areas: np.ndarray, part_of: np.ndarray, handicaps: tuple[float, ...]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The axes, size and middle of a tight box round each part."""
    count = part_of.max() + 1
    # Principal axes suit a rough shape, but mean nothing on a square one, which its faces settle.
    frames = np.stack(
        [
            np.broadcast_to(np.eye(3), (count, 3, 3)),
            _along_largest_face(triangles, areas, part_of),
            _principal_axes(triangles, areas, part_of),
        ]
    )
    owners, corners = np.repeat(part_of, 3), triangles.reshape(-1, 3)
    boxes = np.array(
        [arrays.bounds_by(owners, arrays.mapped(frame, owners, corners), count) for frame in frames]
    )
    sizes = boxes[:, 1] - boxes[:, 0]
    skins = arrays.dot(sizes, np.roll(sizes, 1, axis=2)) * np.array(handicaps)[:, None]
    best = np.argmin(skins, axis=0), np.arange(count)
    return frames[best], sizes[best], boxes.mean(axis=1)[best]


def _in_log(
    mesh: Triangles,
    part_of: np.ndarray,
    turns: np.ndarray,
    middles: np.ndarray,
    thickness: np.ndarray,
    seed: int,
) -> Cuts:
    """Boards lie beside the pith, broad side on, which gives them cathedrals."""
    places = np.random.default_rng(seed).uniform((-4, -0.08, 0), (4, 0.08, 0.1), (len(turns), 3))
    places[:, 2] += np.minimum(thickness / 2, 0.1)
    by_corner = np.zeros(len(mesh.positions), np.int64)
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
