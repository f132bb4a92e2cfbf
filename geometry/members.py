"""Finds the rails and stiles of a frame that is modelled in one piece."""

import numpy as np

from . import arrays
from .triangles import Triangles

_MOST_TRIANGLES = 4000  # in a part. More is a carving, and no joinery
_SOLID = 0.85  # a face that fills this much of its rectangle is one board
_SQUARE = 0.995  # the cosine within which a face is square to the part


def axes(
    mesh: Triangles, triangles: np.ndarray, part_of: np.ndarray, uprights: np.ndarray
) -> np.ndarray:
    """For each triangle, the axis along which its member runs, or -1 if its part is one piece.

    `triangles` are along their part's own axes, of which `uprights` names the one that stands.
    """
    spanned = 0.5 * np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    areas, sides = arrays.length(spanned), arrays.nearest_axes(spanned)
    is_square = np.abs(spanned).max(axis=1) > _SQUARE * areas
    first, second = mesh.neighbours()
    is_flat = (
        is_square[first // 3] & is_square[second // 3] & (sides[first // 3] == sides[second // 3])
    )
    patch_of = arrays.components(len(areas), first[is_flat] // 3, second[is_flat] // 3)
    is_border = np.ones(3 * len(areas), bool)
    is_border[first[is_flat]] = is_border[second[is_flat]] = False

    is_open = (_fill(triangles, areas, patch_of) < _SOLID) & is_square
    is_open &= _slant(triangles, is_border, patch_of) < 0.1
    total = np.bincount(part_of, areas)
    is_frame = np.bincount(part_of, areas * is_open) > 0.2 * total
    is_frame &= np.bincount(part_of) <= _MOST_TRIANGLES
    # One face can have one grain only, so a frame that is a face or two stays whole.
    is_bent = (_fill(triangles, areas, arrays.numbered(mesh.faces)) < 0.45) & is_open
    is_frame &= np.bincount(part_of, areas * is_bent) <= 0.5 * np.bincount(part_of, areas * is_open)

    found = np.full(len(areas), -1)
    ends = np.stack([triangles, np.roll(triangles, -1, axis=1)], axis=2)
    chosen = np.flatnonzero(is_frame[part_of] & is_square)
    chosen = chosen[np.argsort(patch_of[chosen], kind="stable")]
    for own in (
        np.split(chosen, np.flatnonzero(np.diff(patch_of[chosen])) + 1) if len(chosen) else ()
    ):
        border = ends[own][is_border.reshape(-1, 3)[own]]
        chords = _chords(triangles[own].mean(axis=1), border, sides[own[0]] % 3)
        # Stiles run through at the joints, where the wood reaches far both ways.
        upright = uprights[part_of[own[0]]]
        chords[:, upright] *= np.where(chords[:, upright] > 0.35 * chords.max(axis=1), 3, 1)
        found[own] = chords.argmax(axis=1)
    by_face, by_size = np.full(mesh.faces.max() + 1, -1), np.argsort(areas)
    by_face[mesh.faces[by_size]] = found[by_size]
    found = by_face[mesh.faces]
    for _ in range(8 if len(chosen) else 0):  # bevels and mouldings go with their neighbours
        for ours, theirs in ((first // 3, second // 3), (second // 3, first // 3)):
            lacks = (found[ours] < 0) & (found[theirs] >= 0)
            by_face[mesh.faces[ours[lacks]]] = found[theirs[lacks]]
            found = by_face[mesh.faces]
    return found


def _fill(triangles: np.ndarray, areas: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """For each triangle, how much its group fills of the rectangle round it."""
    low, high = arrays.bounds_by(np.repeat(groups, 3), triangles.reshape(-1, 3), groups.max() + 1)
    rectangles = np.sort(high - low, axis=1)[:, 1:].prod(axis=1)
    return (np.bincount(groups, areas) / np.maximum(rectangles, 1e-30))[groups]


def _slant(triangles: np.ndarray, is_border: np.ndarray, patch_of: np.ndarray) -> np.ndarray:
    """For each triangle, the share of its patch's outline that is askew, as a round top's is."""
    runs = (np.roll(triangles, -1, axis=1) - triangles).reshape(-1, 3)
    lengths, owners = arrays.length(runs) * is_border, np.repeat(patch_of, 3)
    askew = np.bincount(owners, lengths * (np.abs(runs).max(axis=1) < _SQUARE * lengths))
    return (askew / np.maximum(np.bincount(owners, lengths), 1e-30))[patch_of]


def _chords(points: np.ndarray, border: np.ndarray, normal: int) -> np.ndarray:
    """How far a flat patch reaches through each point, along each axis."""
    chords = np.zeros((len(points), 3))
    for axis, other in ((normal - 1, normal - 2), (normal - 2, normal - 1)):
        start, end = (border[:, n, other] - points[:, other, None] for n in (0, 1))
        crosses = (start < 0) != (end < 0)
        share = start / np.where(crosses, start - end, 1)
        away = border[:, 0, axis] + share * np.diff(border[..., axis])[:, 0] - points[:, axis, None]
        reaches = (np.where(crosses & (way * away > 0), way * away, np.inf) for way in (1, -1))
        chords[:, axis] = sum(each.min(axis=1, initial=1e9) for each in reaches)
    return chords
