"""Which way a room's walls run."""

import numpy as np

_BINS = 180  # to a quarter turn
_CLEAR = 0.3  # the share of the level edges that must agree. On a round floor none do


def heading(edges: np.ndarray) -> float | None:
    """In radians and but for quarter turns, from the vectors along its edges."""
    level = edges[np.abs(edges[:, 2]) < 0.02 * np.hypot(edges[:, 0], edges[:, 1])]
    ways = level[:, 0] + 1j * level[:, 1]
    lengths, folded = np.abs(ways), np.exp(4j * np.angle(ways))
    bins = np.rint(np.angle(folded) / (2 * np.pi) * _BINS).astype(int) % _BINS
    votes = np.bincount(bins, lengths, _BINS)
    votes = votes + 0.9 * (np.roll(votes, 1) + np.roll(votes, -1))
    if votes.max() <= _CLEAR * lengths.sum():
        return None
    agree = (bins - votes.argmax() + 1) % _BINS <= 2
    return float(np.angle((lengths * folded)[agree].sum()) / 4)
