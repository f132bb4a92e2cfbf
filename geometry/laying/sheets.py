"""Unfolds a surface into flat sheets at true size, with u along its courses and v across them."""

import enum
from dataclasses import dataclass

import numpy as np

from .. import arrays, wall_coordinates
from ..arrays import AXES
from . import patches, relaxing
from .patches import Faces, Hinges, Patches

_SLIGHT, _GENTLE, _CURVE, _SHADED_CURVE = np.cos(np.radians([10, 25, 35, 60]))
_PLUMB = 0.02  # of a normal's z
_FINE = 0.04  # metres. Facets so narrow are a curve or a scan's roughness, and no walls
_FEW_FACETS = 64


class Kind(enum.IntEnum):
    WALL = 0  # v is the height, so courses meet at every corner
    CURVED_WALL = 1
    DIRECTED = 2  # by hand
    SLOPE = 3
    VAULT = 4
    PROJECTED = 5  # a floor, or what no sheet could wrap


@dataclass(frozen=True)
class Sheets:
    of_triangle: np.ndarray
    uvs: np.ndarray  # three a triangle
    frames: np.ndarray  # by triangle: the directions of u and v
    kinds: np.ndarray  # by sheet, as are the rest
    normals: np.ndarray
    areas: np.ndarray
    girths: np.ndarray  # round a wall that closes on itself, and otherwise 0

    def bounds(self) -> tuple[np.ndarray, np.ndarray]:
        owners = np.repeat(self.of_triangle, 3)
        return arrays.bounds_by(owners, self.uvs.reshape(-1, 2), len(self.kinds))


def unfold(surface: Faces) -> Sheets:
    found = patches.find(surface)
    hinges = _curving(found)
    sheet_of, is_upright = _curves(found, hinges)
    frames = wall_coordinates.frames(found.normals)
    turns, shifts = _unrolled(found, hinges, frames, sheet_of, is_upright[sheet_of])
    is_torn = _is_torn(hinges, frames, turns, sheet_of) & ~is_upright
    views, is_projected, groups = _views(found, sheet_of, is_torn)

    is_curved = (np.bincount(sheet_of) > 1)[sheet_of] & ~is_torn[sheet_of]
    is_directed = arrays.length(np.cross(found.directions, found.normals)) > 0.1
    steepness = np.abs(views[:, 2])
    cases = {
        Kind.DIRECTED: is_directed,
        Kind.CURVED_WALL: is_curved & is_upright[sheet_of],
        Kind.VAULT: is_curved,
        Kind.PROJECTED: is_projected | (steepness > _SLIGHT),
        Kind.WALL: steepness < 0.15,
    }
    kinds = np.select(list(cases.values()), list(cases), Kind.SLOPE)

    axes = np.where(
        is_curved[:, None],
        turns[:, None] * _joined(frames),
        _joined(wall_coordinates.frames(views)),
    )
    across = arrays.unit(np.cross(views, found.directions))
    axes[is_directed] = (np.cross(across, views) + 1j * across)[is_directed]
    is_wall = kinds <= Kind.CURVED_WALL
    axes[is_wall] = axes[is_wall].real + 1j * AXES[2]
    shifts = np.where(is_wall, shifts.real, shifts) * is_curved

    patch_of = found.of_triangle
    flat = np.einsum("nki,ni->nk", surface.points, axes[patch_of]) + shifts[patch_of, None]
    _, one, numbers = np.unique(groups, return_index=True, return_inverse=True)
    uvs = np.stack([flat.real, flat.imag], axis=2)
    girths = np.zeros(len(one))
    if (bent := (kinds == Kind.CURVED_WALL)[patch_of]).any():
        uvs[bent, :, 0], girths = relaxing.joined_up(
            uvs[bent], found.vertices[bent], numbers[patch_of[bent]], len(one)
        )
    frames = np.stack([axes.real, axes.imag], axis=1)[patch_of]
    areas = np.bincount(numbers, found.areas)
    return Sheets(numbers[patch_of], uvs, frames, kinds[one], views[one], areas, girths)


def _joined(frames: np.ndarray) -> np.ndarray:
    """As complex vectors, so that a product turns them."""
    return frames[:, 0] + 1j * frames[:, 1]


def _curving(found: Patches) -> Hinges:
    """Those that belong to a curve. A roof's hips do not, however flat it is."""
    hinges = found.hinges
    first, second, bends = hinges.first, hinges.second, found.bends(hinges)
    rise = np.abs(arrays.unit(hinges.runs)[:, 2])
    is_fine = np.maximum(found.widths[first], found.widths[second]) < _FINE
    is_shaded = is_fine | found.is_smooth[first] & found.is_smooth[second]
    least = np.select(
        [is_shaded, rise > 0.9, rise < 0.01], [_SHADED_CURVE, _CURVE, _GENTLE], _SLIGHT
    )
    is_free = arrays.length(found.directions) == 0
    hinges = hinges.only((bends > least) & is_free[first] & is_free[second])

    # An arch's jambs keep their level courses, and so part from it.
    sheet_of, is_upright = _curves(found, hinges)
    is_plumb = np.abs(found.normals[:, 2]) < _PLUMB

    def is_jamb(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
        return is_plumb[ours] & ~is_plumb[theirs] & (found.areas[ours] > 3 * found.areas[theirs])

    parts = is_jamb(hinges.first, hinges.second) | is_jamb(hinges.second, hinges.first)
    return hinges.only(~parts | is_upright[sheet_of[hinges.first]])


def _curves(found: Patches, hinges: Hinges) -> tuple[np.ndarray, np.ndarray]:
    """Each patch's sheet, and whether each sheet stands as a wall does."""
    sheet_of = arrays.components(len(found.areas), hinges.first, hinges.second)
    lean, total = np.abs(found.normals[:, 2]), np.bincount(sheet_of, found.areas)
    lying, leaning = (np.bincount(sheet_of, found.areas * each) for each in (lean > 0.75, lean))
    # A rough wall tilts up and down as much as from side to side, where a curtain's folds stand.
    means = _means(found, sheet_of)
    strays = (found.normals - means[sheet_of]) ** 2 * found.areas[:, None]
    sideways, upwards = (
        np.bincount(sheet_of, each) for each in (strays[:, :2].sum(axis=1), strays[:, 2])
    )
    is_rough = upwards > 0.4 * sideways + 1e-9
    return sheet_of, (lying <= 0.01 * total) & (leaning <= 0.3 * total) & ~is_rough


def _means(found: Patches, sheet_of: np.ndarray) -> np.ndarray:
    """Of each sheet's normals. That of a flat one has length 1."""
    sums = arrays.sum_by(sheet_of, found.normals * found.areas[:, None], sheet_of.max() + 1)
    return sums / np.maximum(np.bincount(sheet_of, found.areas), 1e-30)[:, None]


def _unrolled(
    found: Patches, hinges: Hinges, frames: np.ndarray, sheet_of: np.ndarray, is_upright: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The turn and the shift that lay each patch against its neighbour, from the largest on."""
    count, axes = len(sheet_of), _joined(frames)
    hinges = hinges.both_ways()
    hinges = hinges.only(np.argsort(hinges.first, kind="stable"))
    starts = np.searchsorted(hinges.first, np.arange(count + 1))
    turns, shifts, is_laid = (
        np.ones(count, complex),
        np.zeros(count, complex),
        np.zeros(count, bool),
    )
    by_size = np.argsort(found.areas.round(6), kind="stable")
    front = np.empty(sheet_of.max() + 1, np.int64)
    front[sheet_of[by_size]] = by_size
    while len(front):
        is_laid[front] = True
        counts = starts[front + 1] - starts[front]
        leaving = np.repeat(starts[front], counts) + arrays.ramps(counts)
        leaving = leaving[~is_laid[hinges.second[leaving]]]
        front, one = np.unique(hinges.second[leaving], return_index=True)
        step = hinges.only(leaving[one])
        ours, middles = turns[step.first, None] * axes[step.first], step.starts + step.runs / 2
        turn = arrays.dot(ours, step.runs) * arrays.dot(axes[front], step.runs).conj()
        turns[front] = np.where(is_upright[front], 1, np.exp(1j * np.angle(turn)))
        shifts[front] = shifts[step.first] + arrays.dot(
            ours - turns[front, None] * axes[front], middles
        )
    return turns, shifts


def _is_torn(
    hinges: Hinges, frames: np.ndarray, turns: np.ndarray, sheet_of: np.ndarray
) -> np.ndarray:
    """By sheet: whether it curves two ways, so that its patches do not meet when laid flat."""
    axes, ways = turns[:, None] * _joined(frames), arrays.unit(hinges.runs)
    gapes = np.abs(arrays.dot(axes[hinges.first] - axes[hinges.second], ways)) > 2e-3
    return np.bincount(sheet_of[hinges.first], gapes, sheet_of.max() + 1) > 0


def _views(
    found: Patches, sheet_of: np.ndarray, is_torn: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each patch, the direction that it is seen from, whether that is askew, and its group.

    A torn sheet is seen from one side if that will do, facet by facet if they are few, as on a
    spire, and otherwise from six sides.
    """
    means = _means(found, sheet_of)[sheet_of]
    flatness, means = arrays.length(means), arrays.unit(means)
    is_few = (np.bincount(sheet_of) <= _FEW_FACETS)[sheet_of]
    is_faceted = is_torn[sheet_of] & is_few & (flatness < _SLIGHT)
    is_projected = is_torn[sheet_of] & ~is_faceted
    is_boxed, sides = is_projected & (flatness < 0.8), arrays.nearest_axes(found.normals)
    means[means[:, 2] > _SLIGHT] = AXES[2]
    means[np.abs(means[:, 2]) < _PLUMB, 2] = 0
    views = np.select(
        [is_boxed[:, None], is_projected[:, None]], [AXES[sides], means], found.normals
    )
    groups = np.where(is_faceted, -1 - np.arange(len(views)), 6 * sheet_of + sides * is_boxed)
    return views, is_projected, groups
