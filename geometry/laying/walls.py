"""Finds the walls among the sheets, where each course of them ends, and which ends meet."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from .. import arrays
from .sheets import Kind, Sheets

_TOUCH = 0.02  # metres within which ends meet, and faces are one wall
_IN_PLANE = 0.004
_MOST_CROSSED = 1500  # the largest walls, of which every pair is tried


@dataclass
class End:
    """An upright edge of a wall, at which some of its courses start or stop."""

    u: float
    place: np.ndarray  # in plan
    starts: int = 0  # how many courses
    stops: int = 0
    corner: int = 0  # shared by the ends that meet


@dataclass(frozen=True)
class Span:
    """A stretch of one course. An end is None where it is cut on a slant, as by a gable."""

    low: float
    high: float
    start: End | None
    stop: End | None


@dataclass
class Wall:
    sheets: np.ndarray
    kind: Kind
    normal: np.ndarray
    depth: float  # of its plane
    area: float
    girth: float
    low: np.ndarray  # u and v, as is the next
    high: np.ndarray
    courses: dict[int, list[Span]] = field(default_factory=dict)
    ends: list[End] = field(default_factory=list)  # in the order of u


def find(points: np.ndarray, sheets: Sheets, height: float) -> list[Wall]:
    """With courses of that height, of which the first starts at v = 0."""
    walls = _merged(points, sheets)
    wall_of = np.full(len(sheets.kinds), -1)
    for number, wall in enumerate(walls):
        wall_of[wall.sheets] = number
    is_wall = wall_of[sheets.of_triangle] >= 0
    corners = np.concatenate([sheets.uvs, points[..., :2]], axis=2)[is_wall]
    stretches: list[dict[int, list[list[list[float]]]]] = [{} for _ in walls]
    for number, row, *ends in _sections(corners, wall_of[sheets.of_triangle[is_wall]], height):
        stretches[number].setdefault(row, []).append(ends)
    for ours, theirs, at in _crossings(walls):
        _split(stretches[ours], stretches[theirs], walls[ours].normal, *at)
    for wall, found in zip(walls, stretches, strict=True):
        _add_spans(wall, found)
    _name_corners(walls)
    return walls


def in_order(
    walls: list[Wall],
    first: Wall | None = None,
    is_urgent: Callable[[float], bool] = lambda width: False,
) -> Iterator[Wall]:
    """Each touches one before it if any does. The largest go first, after the urgent."""
    meeting: dict[int, list[int]] = {}
    for number, wall in enumerate(walls):
        for end in wall.ends:
            meeting.setdefault(end.corner, []).append(number)
    queue = [(int(wall is not first), -round(wall.area, 4), n) for n, wall in enumerate(walls)]
    heapq.heapify(queue)
    done = set()
    while queue:
        if (number := heapq.heappop(queue)[2]) not in done:
            done.add(number)
            yield walls[number]
            for other in (n for end in walls[number].ends for n in meeting.pop(end.corner, [])):
                rank = -int(is_urgent(walls[other].high[0] - walls[other].low[0]))
                heapq.heappush(queue, (rank, -round(walls[other].area, 4), other))


def _merged(points: np.ndarray, sheets: Sheets) -> list[Wall]:
    """Flat sheets that touch in one plane are one wall, whichever objects they belong to."""
    low, high = sheets.bounds()
    count, owners = len(low), sheets.of_triangle
    depths = arrays.bounds_by(
        owners, arrays.dot(points[:, 0], sheets.normals[owners])[:, None], count
    )[1][:, 0]
    flat = np.flatnonzero(sheets.kinds == Kind.WALL)
    planes = arrays.clusters(np.column_stack([sheets.normals[flat], depths[flat]]), _IN_PLANE / 2)
    groups = [[n] for n in np.flatnonzero(np.isin(sheets.kinds, (Kind.CURVED_WALL, Kind.DIRECTED)))]
    last_plane, reach = -1, 0.0
    for index in np.lexsort((low[flat, 0], planes)):
        number = flat[index]
        if planes[index] != last_plane or low[number, 0] > reach + _TOUCH:
            groups.append([])
            last_plane, reach = planes[index], -np.inf
        groups[-1].append(number)
        reach = max(reach, high[number, 0])
    return [
        Wall(
            np.array(group),
            Kind(sheets.kinds[group[0]]),
            sheets.normals[group[0]],
            depths[group[0]],
            sheets.areas[group].sum(),
            sheets.girths[group[0]],
            low[group].min(axis=0),
            high[group].max(axis=0),
        )
        for group in groups
    ]


def _sections(
    corners: np.ndarray, wall_of: np.ndarray, height: float
) -> Iterator[tuple[int, int, list[float], list[float]]]:
    """Each stretch of wall along a course's middle. An end is its u, lean and place in plan."""
    corners = np.take_along_axis(corners, np.argsort(corners[..., 1])[..., None], axis=1)
    # Just off the middle, which a modeller's edge may well follow.
    first, last = np.ceil(corners[:, ::2, 1] / height - 0.5013).astype(np.int64).T
    which = np.repeat(np.arange(len(corners)), last - first)
    if not len(which):
        return
    rows = first[which] + arrays.ramps(last - first)
    level, (bottom, middle, top) = (rows + 0.5013) * height, corners[which].swapaxes(0, 1)

    def cut(start: np.ndarray, end: np.ndarray) -> np.ndarray:
        slopes = (end - start) / np.maximum(end[:, 1:2] - start[:, 1:2], 1e-12)
        at = start + slopes * (level - start[:, 1])[:, None]
        at[:, 1] = slopes[:, 0]
        return at

    is_lower = (level < middle[:, 1])[:, None]
    one, other = (
        cut(bottom, top),
        cut(np.where(is_lower, bottom, middle), np.where(is_lower, middle, top)),
    )
    in_order = (one[:, 0] < other[:, 0])[:, None]
    lefts, rights = np.where(in_order, one, other), np.where(in_order, other, one)
    # Every course gets a range of its own, so that one running maximum merges them all.
    course = arrays.numbered(wall_of[which] * (np.ptp(rows) + 1) + rows - rows.min())
    apart = course * (np.ptp(corners[..., 0]) + 1)
    by_left, by_right = np.argsort(lefts[:, 0] + apart), np.argsort(rights[:, 0] + apart)
    is_gap = (lefts[:, 0] + apart)[by_left[1:]] > (rights[:, 0] + apart)[by_right[:-1]] + _IN_PLANE
    opens, closes = by_left[np.r_[True, is_gap]], by_right[np.r_[is_gap, True]]
    found = (wall_of[which[opens]], rows[opens], lefts[opens], rights[closes])
    yield from zip(*(each.tolist() for each in found), strict=True)


def _crossings(walls: list[Wall]) -> Iterator[tuple[int, int, tuple[list[float], float]]]:
    """Where one flat wall runs into another's face: the two, the cut's end, and the other's u."""
    flat = sorted(
        (n for n, w in enumerate(walls) if w.kind is Kind.WALL), key=lambda n: -walls[n].area
    )
    if not (flat := flat[:_MOST_CROSSED]):
        return
    normals = np.array([complex(*walls[n].normal[:2]) for n in flat])
    depths, low, high = np.array(
        [(walls[n].depth, walls[n].low[0], walls[n].high[0]) for n in flat]
    ).T
    turns = normals[None] * normals[:, None].conj()
    sines = np.where(np.abs(turns.imag) > 0.2, turns.imag, np.nan)
    at = (depths[None] - depths[:, None] * turns.real) / sines
    is_inside = (at > low[:, None] + 3 * _TOUCH) & (at < high[:, None] - 3 * _TOUCH)
    is_reached = (at > low[:, None] - _TOUCH) & (at < high[:, None] + _TOUCH)
    for ours, theirs in np.argwhere(is_inside & is_reached.T):
        place = normals[ours] * complex(depths[ours], at[ours, theirs])
        yield (
            flat[ours],
            flat[theirs],
            ([at[ours, theirs], 0.0, place.real, place.imag], at[theirs, ours]),
        )


def _split(
    ours: dict[int, list[list[list[float]]]],
    theirs: dict[int, list[list[list[float]]]],
    normal: np.ndarray,
    cut: list[float],
    their_u: float,
) -> None:
    """Only where the other wall stands out in front. One that ends behind the face is not seen."""

    def stands_out(end: list[float]) -> bool:
        return (end[2] - cut[2]) * normal[0] + (end[3] - cut[3]) * normal[1] > 2 * _TOUCH

    for row in ours.keys() & theirs:
        met = (s for s in theirs[row] if s[0][0] - _TOUCH < their_u < s[1][0] + _TOUCH)
        if any(stands_out(end) for stretch in met for end in stretch):
            for index, (left, right) in enumerate(ours[row]):
                if left[0] + 3 * _TOUCH < cut[0] < right[0] - 3 * _TOUCH:
                    ours[row][index : index + 1] = [[left, cut], [cut, right]]
                    break


def _add_spans(wall: Wall, stretches: dict[int, list[list[list[float]]]]) -> None:
    upright = [
        end for row in stretches.values() for each in row for end in each if abs(end[1]) < 0.1
    ]
    at: dict[float, End] = {}
    for u, _, *place in sorted(upright) if not wall.girth else ():
        if not wall.ends or u > wall.ends[-1].u + _TOUCH:
            wall.ends.append(End(u, np.array(place)))
        at[u] = wall.ends[-1]
    for row, found in stretches.items():
        for left, right in found:
            start, stop = at.get(left[0]), at.get(right[0])
            wall.courses.setdefault(row, []).append(Span(left[0], right[0], start, stop))
            if start:
                start.starts += 1
            if stop:
                stop.stops += 1


def _name_corners(walls: list[Wall]) -> None:
    """By their place, so that a corner keeps its bricks when others are built."""
    ends = [end for wall in walls for end in wall.ends]
    places = np.array([end.place for end in ends]).reshape(-1, 2)
    names: dict[int, int] = {}
    for end, cluster in zip(ends, arrays.clusters(places, 0.75 * _TOUCH).tolist(), strict=True):
        x, y = np.floor(end.place / _TOUCH + 0.37).astype(int).tolist()
        end.corner = names.setdefault(cluster, x * 1_000_003 + y)
