"""Finds where flattened charts lie over themselves, as a spiral ramp's turns do, or all but."""

from dataclasses import dataclass

import numpy as np

from . import arrays, outline

_NEAR = 4.5  # texels. Three grids of such cells catch every gap that filtering reaches across
_FAR = 3 * _NEAR  # more than the steepest face spans in such a cell
_MOST_CUT_OUT = 0.2  # of a chart's faces


@dataclass(frozen=True)
class Folds:
    is_folded: np.ndarray  # by chart, as is the next
    doubled: np.ndarray  # the area that it covers twice
    places: np.ndarray  # where it happens, in texels
    owners: np.ndarray  # the chart of each of those
    texel: float


def find(
    starts: np.ndarray,
    ends: np.ndarray,
    copies: np.ndarray,
    owners: np.ndarray,
    count: int,
    texel: float,
) -> Folds:
    """From the edges of their rims, with the depth as a third number."""
    lefts, widths, groups, twice = outline.doubled_spans(starts, ends, copies, owners, count)
    doubled = np.bincount(groups, twice, count)
    areas = np.bincount(owners, copies * arrays.cross_2d(starts, ends) / 2, count)
    is_folded = doubled > 1e-7 * np.abs(areas) + 1e-14
    spans, span = arrays.along(lefts / texel, widths[:, None] * [1 / texel, 0], _NEAR)
    places, whose = [spans], [groups[span]]
    # Only a chart with depth can bring two distant places close together.
    runs = (ends - starts) / texel
    slants = arrays.length(runs) > 1.001 * arrays.length(runs[:, :2])
    is_deep = (np.bincount(owners, slants, count) > 0)[owners]
    samples, edge = arrays.along(starts[is_deep] / texel, runs[is_deep], _NEAR / 3)
    groups = owners[is_deep][edge]
    for shift in (0, 1 / 3, 2 / 3) if is_deep.any() else ():
        cells = arrays.numbered(_cells(groups, samples / _NEAR + shift))
        low, high = arrays.bounds_by(cells, samples[:, 2:], cells.max() + 1)
        is_near = ((high - low)[:, 0] > _FAR)[cells]
        is_folded[groups[is_near]] = True
        places.append(samples[is_near, :2])
        whose.append(groups[is_near])
    return Folds(is_folded, doubled, np.concatenate(places), np.concatenate(whose), texel)


def parting(found: Folds, centres: np.ndarray, chart_of: np.ndarray, locally: bool) -> np.ndarray:
    """Which faces to part from the others: those round a small fold, or else the nearer half."""
    order = np.lexsort((centres[:, 2], chart_of))
    sizes = np.bincount(chart_of)
    is_nearer = np.empty(len(order), bool)
    is_nearer[order] = arrays.ramps(sizes) < np.repeat(sizes // 2, sizes)
    if not locally:
        return is_nearer
    steps = np.add.outer([-1 << 20, 0, 1 << 20], [-1, 0, 1]).ravel()
    around = np.unique(_cells(found.owners, found.places / (2 * _NEAR)))[:, None] + steps
    is_round = np.isin(_cells(chart_of, centres / (2 * _NEAR * found.texel)), around)
    counts = np.bincount(chart_of, is_round)
    return np.where(
        ((counts > 0) & (counts < _MOST_CUT_OUT * sizes))[chart_of], is_round, is_nearer
    )


def _cells(owners: np.ndarray, places: np.ndarray) -> np.ndarray:
    x, y = np.floor(places[:, :2]).astype(np.int64).T
    return (owners << 40) + (x << 20) + y
