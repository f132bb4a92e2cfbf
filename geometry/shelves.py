"""Packs boxes in rows, which is exact, and quick however many there are."""

from collections.abc import Sequence

import numpy as np

from .nesting import Packing


def pack(
    sizes: np.ndarray, texel: float, padding: int, rooms: Sequence[tuple[int, ...]]
) -> Packing | None:
    """Stands the charts in rows, tallest first. The space at a row's end is filled likewise."""
    boxes = np.maximum(np.ceil(sizes / texel - 1e-3), 1).astype(np.int64) + 2 * padding
    order = np.lexsort((-boxes[:, 0], -boxes[:, 1]))
    widths, heights = boxes[order].T
    reach = np.concatenate([[0], np.cumsum(widths)])
    origins = np.empty_like(boxes)
    spaces = list(reversed(rooms))
    narrowest, lowest, depths = widths.min(), heights[-1], -heights
    placed = 0
    while placed < len(order):
        fitting = (
            s for s in reversed(spaces) if s[2] >= widths[placed] and s[3] >= heights[placed]
        )
        if (space := next(fitting, None)) is None:
            return None
        spaces.remove(space)
        x, y, width, height = space
        end = int(np.searchsorted(reach, reach[placed] + width, "right")) - 1
        # A much lower chart starts a new row, in the space left over.
        end = min(end, int(np.searchsorted(depths, int(0.7 * depths[placed]), "right")))
        origins[order[placed:end], 0] = x + reach[placed:end] - reach[placed]
        origins[order[placed:end], 1] = y
        taken, row = reach[end] - reach[placed], heights[placed]
        left_over = [(x, y + row, width, height - row), (x + taken, y, width - taken, row)]
        spaces += [s for s in left_over if s[2] >= narrowest and s[3] >= lowest]
        placed = end
    right, top = (origins + boxes).max(axis=0)
    return Packing(texel, origins + padding, np.ones(len(boxes), complex), (int(right), int(top)))
