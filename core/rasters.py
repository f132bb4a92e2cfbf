"""Maps on their way from the engine to an image: whole rows at a time."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import numpy as np

MAX_SIDE = 16384  # pixels
FIRST_TILE = 1001

# By channel. A map of one number has two axes.
Texels = dict[str, "np.ndarray"]


def power_of_two(side: int) -> int:
    """It rounds down only where that loses less than a fifth of the detail."""
    return min(2 ** math.ceil(math.log2(0.8 * side)), MAX_SIDE) if side > 1 else 1


@dataclass(frozen=True)
class Band:
    """Whole rows of every map, from `row` upwards. One with no texels only tells the progress."""

    row: int
    texels: Texels
    done: float  # the share of the work
    tile: int = FIRST_TILE  # its UDIM number, or its frame's

    @property
    def rows(self) -> slice:
        return slice(self.row, self.row + len(next(iter(self.texels.values()), ())))
