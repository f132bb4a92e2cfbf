"""Lays each course of a wall piece by piece, with its corner bricks and cut pieces."""

import bisect
import itertools
import zlib
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from .bond import SHORTEST_CUT, Bond, Fit
from .sheets import Kind
from .walls import End, Span, Wall

REACH = 400.0  # metres of the pattern that pieces are taken from
_ROWS = 4096  # and repeats of its courses


class Piece(NamedTuple):
    """From `u` to the next one's, the wall shows this part of the pattern."""

    u: float
    x: float
    slope: float  # of x along u
    row: int


@dataclass
class Corners:
    """What the walls laid so far ask of the others."""

    wishes: dict[int, int] = field(default_factory=dict)  # the parity of each corner's next wall
    # By corner and course: another corner that the same brick reaches.
    twins: dict[tuple[int, int], int] = field(default_factory=dict)


class Mason:
    """Lays one wall."""

    def __init__(
        self, bond: Bond, wall: Wall, fit: Fit, corners: Corners, shares_corners: bool
    ) -> None:
        self._bond, self._wall, self._fit, self._corners = bond, wall, fit, corners
        self._shares_corners = shares_corners
        self._styles = {end.corner: p for end, p in zip(wall.ends, fit.styles, strict=True)}
        repeats = max(round(wall.girth / bond.repeat), 1) if wall.girth else REACH // bond.repeat
        plane = (
            np.floor(np.r_[wall.normal, wall.depth, wall.low[0]] * 20 + 0.37).astype(int).tolist()
        )
        own = _chance(plane, REACH // bond.repeat) * bond.repeat
        # For each course of a repeat: the u of its joints, and the x and length of its pieces.
        self._fields: list[tuple[list[float], list[float], list[float]]] = []
        for row in range(len(bond.joints)):
            xs = bond.between(row, *np.interp((wall.low[0], wall.high[0]), fit.us, fit.xs))
            starts = (xs + 1e-6) % (repeats * bond.repeat) - 1e-6 + own
            found = (np.interp(xs, fit.xs, fit.us), starts, np.diff(xs))
            self._fields.append((found[0].tolist(), found[1].tolist(), found[2].tolist()))

    def course(self, row: int) -> list[Piece]:
        """The pattern carries on across an opening, of which a sill's course shows a part."""
        self._row = row
        self._joints, self._xs, self._lengths = self._fields[
            (row + self._fit.turn) % len(self._fields)
        ]
        pieces, done = [], self._wall.low[0] - self._bond.length
        for span in () if self._wall.girth else self._wall.courses.get(row, ()):
            # A pixel on the very edge must still find the corner brick.
            lap = min(0.6 * self._margin, (span.low - done) / 2)
            pieces += self._uncut(done + lap, span.low - lap)
            first, *others = self._span(span)
            pieces += [first._replace(u=first.u - lap, x=first.x - lap * first.slope), *others]
            done = span.high
        return pieces + self._uncut(
            done + 0.6 * self._margin, self._wall.high[0] + self._bond.length
        )

    @property
    def _margin(self) -> float:
        """Keeps a piece's own end, with its joint and its chips, off the wall's corner."""
        return min(2.5 * self._bond.joint + 0.002, 0.12 * self._bond.length)

    def _span(self, span: Span) -> list[Piece]:
        bond, (low, high) = self._bond, (span.low, span.high)
        if self._wall.kind is Kind.DIRECTED and 0.7 < (high - low) / bond.length < 1.3:
            length, row, x = bond.stretcher  # a soldier
            row += len(bond.joints) * (self._row % _ROWS)
            return [
                Piece(low, x + self._xs[0] // bond.repeat * bond.repeat, length / (high - low), row)
            ]
        if not self._shares_corners or not (span.start or span.stop):
            return self._uncut(low, high)
        if bond.is_pier(high - low) and span.start and span.stop:
            return self._short(span)
        first = low + self._end_piece(span.start, low, 1)
        last = high - self._end_piece(span.stop, high, -1)
        if abs(last - first) < 1e-6:
            last = first
        elif last - first < SHORTEST_CUT * bond.length:
            return self._short(span)
        pieces = [self._quoin(span.start, low, first, True)] if span.start else []
        pieces += self._whole(first, last, bool(span.start), bool(span.stop))
        return pieces + ([self._quoin(span.stop, last, high, False)] if span.stop else [])

    def _end_piece(self, end: End | None, u: float, way: int) -> float:
        """The length of the piece that goes round that end."""
        if end is None:
            return 0.0
        index = bisect.bisect(self._joints, u + way * 0.05 * self._bond.length)
        ahead = (
            self._joints[index : index + 6]
            if way > 0
            else self._joints[max(index - 6, 0) : index][::-1]
        )
        away = [way * (joint - u) for joint in ahead]
        return self._bond.closed(away, self._wanted(end))[0] if self._bond.is_masonry else away[0]

    def _wanted(self, end: End) -> float:
        return self._bond.quoin(self._row, self._styles[end.corner])

    def _short(self, span: Span) -> list[Piece]:
        """Too short for both its corner bricks, as a reveal is. The end that is bonded wins."""
        low, high, start, stop = span.low, span.high, span.start, span.stop
        if not (start and stop and self._bond.is_masonry):
            return self._uncut(low, high)
        is_start = start.corner in self._corners.wishes or stop.corner not in self._corners.wishes
        leading, length = start if is_start else stop, self._bond.length
        if high - low - self._wanted(leading) < 0.33 * length:
            x, row = self._corner_brick(leading)
            if (other := (stop if is_start else start).corner) not in self._corners.wishes:
                self._corners.twins[other, self._row] = leading.corner
            return [
                Piece(
                    low, x + self._margin, min((length - 2 * self._margin) / (high - low), 1), row
                )
            ]
        joint = low + self._wanted(start) if is_start else high - self._wanted(stop)
        return [self._quoin(start, low, joint, True), self._quoin(stop, joint, high, False)]

    def _quoin(self, end: End, low: float, high: float, starts_wall: bool) -> Piece:
        """Both faces of a brick show its middle by the corner, for which they are drawn out."""
        length, (x, row) = self._bond.length, self._corner_brick(end)
        shown = min((high - low) / (1.2 if self._bond.is_masonry else 1.0), length - self._margin)
        return Piece(low, x + (length - shown) * starts_wall, shown / (high - low), row)

    def _corner_brick(self, end: End) -> tuple[float, int]:
        bond, (_, row, x) = self._bond, self._bond.stretcher
        corner = self._corners.twins.get((end.corner, self._row), end.corner)
        x += bond.repeat * _chance([corner, self._row], REACH // bond.repeat)
        return x, row + len(bond.joints) * _chance([self._row, corner], _ROWS)

    def _uncut(self, low: float, high: float) -> list[Piece]:
        return self._whole(low, high, False, False)

    def _whole(self, low: float, high: float, joins_low: bool, joins_high: bool) -> list[Piece]:
        """The field between two places, at which it either has a joint or is just cropped."""
        joints, row, pieces = self._joints, self._row + self._fit.turn, []
        inner = joints[bisect.bisect(joints, low + 1e-6) : bisect.bisect(joints, high - 1e-6)]
        for start, stop in itertools.pairwise([low, *inner, high] if high > low else []):
            index = min(max(bisect.bisect(joints, (start + stop) / 2) - 1, 0), len(joints) - 2)
            x, length = self._xs[index], self._lengths[index]
            begins = start if joins_low or start > low else joints[index]
            ends = stop if joins_high or stop < high else joints[index + 1]
            if ends - begins > 0.7 * length:
                slope = length / (ends - begins)
                pieces.append(Piece(start, x + (start - begins) * slope, slope, row))
            else:  # a cut piece keeps both its ends, and loses its middle
                middle = max((begins + ends) / 2, start)
                pieces.append(Piece(start, x + start - begins, 1.0, row))
                if middle < stop:
                    pieces.append(Piece(middle, x + length - (ends - middle), 1.0, row))
        return pieces


def _chance(numbers: list[int], count: float) -> int:
    return zlib.crc32(repr(numbers).encode()) * 2654435761 // 2**20 % int(count)
