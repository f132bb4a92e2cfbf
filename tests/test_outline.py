"""The overlap of UVs, against the area that two rectangles are known to share."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grainstone.geometry import arrays, outline

spans = st.lists(st.integers(0, 16), min_size=2, max_size=2, unique=True)


@settings(max_examples=200)
@given(xs=st.tuples(spans, spans), ys=st.tuples(spans, spans), angle=st.floats(0, 6))
def test_overlap_of_two_rectangles_at_any_angle_mirrored_or_not(xs, ys, angle):
    quads = [
        [(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])]
        for x, y in zip(xs, ys, strict=True)
    ]
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    points = np.reshape(quads, (8, 2)) @ turn
    corners = np.array([(0, 1, 2), (0, 2, 3), (4, 5, 6), (4, 6, 7)])
    a, b, c = points[corners.T]
    edges = outline.trace(corners, arrays.numbered_points(points), arrays.cross_2d(b - a, c - a))
    found = outline.overlaps(
        points[edges.starts], points[edges.ends], edges.copies, np.zeros_like(edges.copies), 1
    )
    shared = [max(min(map(max, pair)) - max(map(min, pair)), 0) for pair in (xs, ys)]
    assert found[0] == pytest.approx(np.prod(shared), rel=0.01, abs=1e-6)


@given(st.lists(st.booleans(), min_size=36, max_size=36))
def test_the_outline_of_any_cells_of_a_grid_is_where_one_lacks_a_neighbour(chosen):
    cells = np.pad(np.reshape(chosen, (6, 6)), 1)
    firsts = np.flatnonzero(cells)[:, None]
    points = (firsts + np.array([0, 1, 9, 0, 9, 8])).ravel()
    corners = np.arange(len(points)).reshape(-1, 3)
    edges = outline.trace(corners, points, np.ones(len(corners)))
    assert len(edges.starts) == np.diff(cells, axis=0).sum() + np.diff(cells, axis=1).sum()


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(-2, 2)), min_size=1, max_size=30))
def test_refined_numbers_are_equal_just_where_number_and_key_are(pairs):
    numbers, keys = np.transpose(pairs)
    found = arrays.refined(numbers, keys * 2**61).tolist()
    assert len(set(found)) == len(set(pairs)) == len(set(zip(found, pairs, strict=True)))
