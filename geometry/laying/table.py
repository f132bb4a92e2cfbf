"""The table that takes a place on an unfolded wall to a place in the pattern."""

from dataclasses import dataclass

import numpy as np

from .. import arrays
from . import bond as bonds
from . import walls as wall_finder
from .bond import Bond
from .courses import Corners, Mason, Piece
from .sheets import Kind
from .walls import Wall

MOST_CELLS = 2**21
_MOST_ACROSS = 16000  # what a texture holds
_PADDING = 3  # cells beside each wall, which has a spare course above and below as well


@dataclass(frozen=True, eq=False)
class Table:
    """A row for each course, in cells so narrow that one piece at most starts in each.

    A cell holds the x, slope and course of the piece at its left edge, and then the share of its
    width at which the next cell's piece takes over.
    """

    cells: np.ndarray
    cell: tuple[float, float]  # its width and height
    start: float  # the v of its first row. What lies below is no wall, and needs no table
    bottom: float  # the pattern's y at which course 0 starts


def cell_of(bond: Bond) -> tuple[float, float]:
    return min(bond.length / 10, 0.04), bond.height


def laid(
    bond: Bond, walls: list[Wall], start: float, shares_corners: bool
) -> tuple[Table, np.ndarray] | None:
    """With the shift that puts each wall's u and v on it. None if the walls are too large."""
    cell = np.array(cell_of(bond))
    low = np.array([wall.low for wall in walls]) - cell * (_PADDING, 0)
    low[:, 1] = (np.floor(low[:, 1] / bond.height + 1e-3) - 1) * bond.height
    sizes = np.ceil((np.array([wall.high for wall in walls]) - low) / cell).astype(int)
    sizes += (_PADDING, 1)
    corners = _shelved(sizes)
    columns, rows = (corners + sizes).max(axis=0)
    if columns * rows > MOST_CELLS or max(columns, rows) > _MOST_ACROSS:
        return None
    cells = np.zeros((rows, columns, 4), np.float32)
    numbers = {id(wall): number for number, wall in enumerate(walls)}
    asked = Corners()
    for wall in wall_finder.in_order(walls, is_urgent=bond.is_pier):
        fit, number = bonds.fitted(bond, wall, asked.wishes), numbers[id(wall)]
        mason = Mason(bond, wall, fit, asked, shares_corners)
        (left, bottom), (width, height) = corners[number], sizes[number]
        edges, first = (
            low[number, 0] + cell[0] * np.arange(width),
            round(low[number, 1] / bond.height),
        )
        for row in range(height):
            cells[bottom + row, left : left + width] = _row(
                mason.course(first + row), edges, cell[0]
            )
        for end, style in zip(wall.ends, fit.styles, strict=True):
            if wall.kind is not Kind.DIRECTED:
                asked.wishes.setdefault(end.corner, 1 - style % 2)
    return Table(cells, cell_of(bond), start, bond.bottom), corners * cell + (0, start) - low


def _row(pieces: list[Piece], edges: np.ndarray, width: float) -> np.ndarray:
    us, xs, slopes, rows = np.array(pieces).T
    own = np.maximum(np.searchsorted(us, edges, "right") - 1, 0)
    splits = (np.r_[us[1:], np.inf][own] - edges) / width
    found = [xs[own] + slopes[own] * (edges - us[own]), slopes[own], rows[own], splits.clip(0, 1)]
    return np.stack(found, axis=1)


def _shelved(sizes: np.ndarray) -> np.ndarray:
    """The lower left corner of each rectangle, on shelves from the tallest down."""
    width = max(sizes[:, 0].max(), np.sqrt(arrays.dot(*sizes.T)))
    corners, x, y, top = np.zeros_like(sizes), 0, 0, 0
    for number in np.argsort(-sizes[:, 1], kind="stable"):
        if x + sizes[number, 0] > width:
            x, y = 0, top
        corners[number] = x, y
        x, top = x + sizes[number, 0], max(top, y + sizes[number, 1])
    return corners
