"""Joins neighbouring charts, where the gap between them would cost more than the stretch does."""

import itertools

import numpy as np

from . import arrays

LEAST_FACING = 0.4

_STEPS = 15  # normals are rounded to this many, from 0 to 1
_WORTH = 0.5  # square metres of stretch that one of gap is worth
_MOST_ROUNDS = 16
_BARRED = 1e20
_LATTICE = np.array([way for way in itertools.product(range(-2, 3), repeat=3) if 2 in np.abs(way)])
_VIEWS = arrays.unit(_LATTICE.astype(np.float32))


def merged(
    normals: np.ndarray, chart_of: np.ndarray, links: np.ndarray, gaps: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each chart's new number, and the direction to see each from with the least stretch.

    `normals` are as long as their faces' areas. `links` are pairs of neighbouring charts, and
    `gaps` the area that parting each pair takes.
    """
    costs = _stretches(normals, chart_of)
    areas = np.bincount(chart_of, arrays.length(normals))
    host_of, pairs = np.arange(len(areas)), links
    for _ in range(_MOST_ROUNDS):
        is_apart = pairs[0] != pairs[1]
        pairs, gaps = _borders(pairs[:, is_apart], gaps[is_apart], areas)
        guests, hosts = _moves(pairs, gaps, costs)
        if not len(guests):
            break
        np.add.at(costs, hosts, costs[guests])
        np.add.at(areas, hosts, areas[guests])
        moved = np.arange(len(areas))
        moved[guests] = hosts
        host_of, pairs = moved[host_of], moved[pairs]
    kept = np.unique(host_of)
    return arrays.numbered(host_of), _VIEWS[costs[kept].argmin(axis=1)]


def _stretches(normals: np.ndarray, chart_of: np.ndarray) -> np.ndarray:
    """For each chart and view, the area that would make up for its slanting faces."""
    rounded = np.rint(arrays.unit(normals) * _STEPS + _STEPS).astype(np.int64)
    alike = arrays.numbered(chart_of << 15 | (rounded * [1, 32, 1024]).sum(axis=1))
    sums = arrays.sum_by(alike, normals, alike.max() + 1)
    owners = np.zeros(len(sums), int)
    owners[alike] = chart_of

    def costs(some: np.ndarray) -> np.ndarray:
        areas, facings = arrays.length(some)[:, None], arrays.unit(some) @ _VIEWS.T
        slants = 1 / np.maximum(facings, LEAST_FACING) - 1
        return np.where((facings < LEAST_FACING) & (areas > 0), np.float32(_BARRED), areas * slants)

    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    return np.add.reduceat(arrays.in_pieces(costs, sums.astype(np.float32)), firsts)


def _borders(
    pairs: np.ndarray, gaps: np.ndarray, areas: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each pair once, the smaller chart first, with the gaps along its whole border."""
    low, high = np.sort(pairs, axis=0)
    keys, border = np.unique(low << 32 | high, return_inverse=True)
    low, high = keys >> 32, keys & 0xFFFFFFFF
    return np.where(areas[low] <= areas[high], [low, high], [high, low]), np.bincount(border, gaps)


def _moves(pairs: np.ndarray, gaps: np.ndarray, costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Guests and their hosts. A host stays where it is, and all its guests agree on one view."""
    least = costs.min(axis=1)
    views = arrays.in_pieces(lambda a, b: (costs[a] + costs[b]).argmin(axis=1), *pairs)
    guests, hosts = pairs
    gains = (
        _WORTH * gaps + least[guests] + least[hosts] - costs[guests, views] - costs[hosts, views]
    )
    order = np.argsort(-gains, kind="stable")[: np.count_nonzero(gains > 0)]
    best = order[np.sort(np.unique(guests[order], return_index=True)[1])]
    best = best[~np.isin(hosts[best], guests[best])]
    _, firsts, host = np.unique(hosts[best], return_index=True, return_inverse=True)
    is_worth = costs[guests[best], views[best[firsts]][host]] - least[guests[best]]
    is_worth = is_worth <= _WORTH * gaps[best]
    is_worth[firsts] = True
    return guests[best[is_worth]], hosts[best[is_worth]]
