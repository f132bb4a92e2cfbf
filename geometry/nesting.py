"""Nests shapes into one another's bays and holes, on a grid of cells."""

import itertools
import math
from dataclasses import dataclass

import numpy as np

from . import arrays

_CELLS = 280  # along a side of the image, roughly
_FEW = 32  # shapes, which get twice as many
_MOST_SINGLY = 250  # smaller shapes go in as boxes, all of one size at once
_PROBES = 7
_TRIED_AT_ONCE = 256


@dataclass(frozen=True)
class Shapes:
    """In metres from each one's lower left."""

    sizes: np.ndarray
    areas: np.ndarray
    starts: np.ndarray  # of the edges of their rims, as are the next two
    ends: np.ndarray
    owners: np.ndarray


@dataclass(frozen=True)
class Packing:
    texel: float
    origins: np.ndarray  # where each shape's lower left goes, in whole texels
    turns: np.ndarray  # about that point, as complex numbers
    used: tuple[int, int]


class Nester:
    """The shapes as cells at one texel size, each with its padding."""

    def __init__(self, shapes: Shapes, texel: float, padding: int, side: float) -> None:
        wanted = side / _CELLS / (2 if len(shapes.sizes) <= _FEW else 1)
        sizes = range(max(int(wanted / 1.5), 1), int(wanted * 1.3) + 2)
        self._cell = min(sizes, key=lambda cell: (-2 * padding % cell, abs(cell - wanted)))
        self._gap = math.ceil(2 * padding / self._cell)
        self._texel, self._padding = texel, padding
        spans = np.maximum(np.ceil(shapes.sizes / (texel * self._cell) - 1e-6), 1).astype(int)
        self._boxes = spans + self._gap
        order = np.argsort(-self._boxes.prod(axis=1), kind="stable")
        self._singly, self._rest = order[:_MOST_SINGLY], order[_MOST_SINGLY:]
        masks = _masks(shapes, self._singly, spans, texel * self._cell, self._gap)
        self._poses = {n: _poses(mask) for n, mask in zip(self._singly, masks, strict=True)}

    def into(self, size: tuple[int, ...], way: int = 0) -> Packing | None:
        """Each goes as low as it can. The ways differ in their order, and in how they turn them."""
        slack = self._gap * self._cell - 2 * self._padding
        floor = _Floor(*((side + slack) // self._cell for side in size))
        corners, turns = np.zeros_like(self._boxes), np.zeros(len(self._boxes), int)
        order = self._singly
        if way % 2:
            order = order[np.argsort(-self._boxes[order].max(axis=1), kind="stable")]
        lean = (0.5, 0.0, 1.0)[way // 2 % 3]
        for shape in order:
            best: tuple[float, int, _Pose] | None = None
            for pose in self._poses[shape]:
                rise = lean * pose.mask.shape[0] * floor.stride
                below = None if best is None else int(best[0] - rise)
                if (at := floor.lowest(pose, below)) is not None:
                    best = at + rise, at, pose
            if best is None:
                return None
            corners[shape], turns[shape] = divmod(best[1], floor.stride)[::-1], best[2].turn
            floor.take(best[2].mask, *corners[shape])
        kinds = arrays.numbered_rows(-self._boxes[self._rest, ::-1])
        for kind in range(kinds.max(initial=-1) + 1):
            alike = self._rest[kinds == kind]
            wide, high = self._boxes[alike[0]]
            if (found := floor.take_boxes(wide, high, len(alike))) is None:
                return None
            corners[alike] = found
        return self._packing(corners, turns, slack)

    def _packing(self, corners: np.ndarray, turns: np.ndarray, slack: int) -> Packing:
        boxes = np.where(turns[:, None] % 2, self._boxes[:, ::-1], self._boxes)
        is_far = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])[turns]
        origins = (corners + is_far * (boxes - self._gap)) * self._cell + self._padding
        right, top = (corners + boxes).max(axis=0) * self._cell - slack
        return Packing(self._texel, origins, 1j**turns, (int(right), int(top)))


class _Pose:
    """A shape at some quarter turns, as runs of cells along its rows."""

    def __init__(self, mask: np.ndarray, turn: int) -> None:
        self.mask, self.turn = mask, turn
        framed = np.zeros((len(mask), mask.shape[1] + 2), bool)
        framed[:, 1:-1] = mask
        rows, columns = np.nonzero(framed[:, 1:] != framed[:, :-1])
        self.rows, self.columns = rows[::2], columns[::2]
        self.lengths = (columns[1::2] - self.columns).astype(np.int16)
        count = len(self.lengths)
        self.probes = {n * (count - 1) // (_PROBES - 1) for n in range(_PROBES)}
        self.probes.add(int(self.lengths.argmax()))


class _Floor:
    """For each cell, how many are free from there to the right."""

    def __init__(self, width: int, height: int) -> None:
        self.stride, self._top = width + 1, 0
        self._columns = np.arange(self.stride, dtype=np.int16)
        self._room = np.tile(self._columns[::-1], (height + 1, 1))
        self._room[-1] = 0

    def lowest(self, pose: _Pose, below: int | None) -> int | None:
        """A few runs rule out most places, and the rest are tried from the bottom up."""
        high, wide = pose.mask.shape
        count = min(len(self._room) - high, self._top + 1) * self.stride
        count = count if below is None else min(count, below)
        if count <= 0 or wide >= self.stride:
            return None
        room, offsets = self._room.ravel(), pose.rows * self.stride + pose.columns
        is_free = np.ones(count, bool)
        for run in pose.probes:
            is_free &= room[offsets[run] : offsets[run] + count] >= pose.lengths[run]
        places = np.flatnonzero(is_free)
        for start in range(0, len(places), _TRIED_AT_ONCE):
            some = places[start : start + _TRIED_AT_ONCE]
            some = some[some % self.stride < self.stride - wide]
            if (fits := (room[some[:, None] + offsets] >= pose.lengths).all(axis=1)).any():
                return int(some[fits.argmax()])
        return None

    def take(self, mask: np.ndarray, x: int, y: int) -> None:
        rows = self._room[y : y + len(mask)]
        is_taken = rows == 0
        is_taken[:, x : x + mask.shape[1]] |= mask
        walls = np.where(is_taken, self._columns, self._columns[-1])
        rows[:] = np.minimum.accumulate(walls[:, ::-1], axis=1)[:, ::-1] - self._columns
        self._top = max(self._top, y + len(mask))

    def take_boxes(self, wide: int, high: int, count: int) -> np.ndarray | None:
        """The lowest free places of a lattice of such boxes."""
        up, across = (len(self._room) - 1) // high, (self.stride - 1) // wide
        room = self._room[: up * high, : across * wide : wide].reshape(up, high, across)
        rows, columns = (each[:count] for each in np.nonzero(room.min(axis=1) >= wide))
        if len(rows) < count:
            return None
        chosen = np.zeros((rows[-1] + 1, across), bool)
        chosen[rows, columns] = True
        self.take(chosen.repeat(high, axis=0).repeat(wide, axis=1), 0, 0)
        return np.column_stack([columns * wide, rows * high])


def _poses(mask: np.ndarray) -> list[_Pose]:
    """Rows run upwards, so NumPy turns the other way."""
    return [_Pose(np.rot90(mask, -turn), turn) for turn in range(2 if mask.all() else 4)]


def _masks(
    shapes: Shapes, chosen: np.ndarray, spans: np.ndarray, metres: float, gap: int
) -> list[np.ndarray]:
    """The cells that each touches, grown upwards and to the right by the gap."""
    floors = np.full(len(spans), -1)
    levels = np.concatenate([[0], np.cumsum(spans[chosen, 1] + gap)])
    floors[chosen] = levels[:-1]
    edges = np.flatnonzero(floors[shapes.owners] >= 0)
    owners = shapes.owners[edges]
    starts, ends = (
        np.clip(points[edges] / metres, 1e-4, spans[owners] - 1e-4) + floors[owners, None] * [0, 1]
        for points in (shapes.starts, shapes.ends)
    )
    runs = ends - starts
    windings = np.zeros((levels[-1], spans[chosen, 0].max() + gap), np.int16)
    first, last = np.ceil(np.sort([starts[:, 1], ends[:, 1]], axis=0) - 0.5).astype(int)
    edge = np.repeat(np.arange(len(edges)), last - first)
    rows = first[edge] + arrays.ramps(last - first)
    across = starts[edge, 0] + (rows + 0.5 - starts[edge, 1]) / runs[edge, 1] * runs[edge, 0]
    np.add.at(windings, (rows, across.astype(int)), np.sign(runs[edge, 1]).astype(np.int16))
    cells = np.cumsum(windings, axis=1, dtype=np.int16) != 0
    columns, rows = np.concatenate([starts, arrays.along(starts, runs, 1 / 6)[0]]).astype(int).T
    cells[rows, columns] = True
    for shape in chosen[~np.isin(chosen, owners)]:  # with no rim, it gets its whole box
        cells[floors[shape] : floors[shape] + spans[shape, 1], : spans[shape, 0]] = True
    for _ in range(gap):
        cells[1:] |= cells[:-1]
        cells[:, 1:] |= cells[:, :-1]
    bands = itertools.pairwise(levels)
    return [cells[a:b, :wide] for (a, b), wide in zip(bands, spans[chosen, 0] + gap, strict=True)]
