"""The laying patterns, drawn by a recipe that paints each piece with its id and its place."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grainstone as gs

pytestmark = pytest.mark.usefixtures("no_occlusion")

PAINTER = """/* recipe
format = 1
parameters.width = {{ type = "length", default = 0.07 }}
parameters.joint = {{ type = "length", default = 0.01 }}
parameters.ratio = {{ type = "int", default = 3 }}
parameters.diagonal = {{ type = "bool", default = false }}
*/
GsLayout pattern() {{ vec2 size = vec2(0.24, width); return {layout}; }}
Surface surface(vec2 p, GsPiece blended) {{
  GsPiece piece = gs_piece_at(pattern(), p);
  Surface s;
  s.height = float(piece.id >> 10u);
  s.emission = vec3(10.0 + piece.place, 10.0 + piece.edge);
  s.roughness = gs_cover(blended, 0.0);
  s.metallic = 0.5 + 0.5 * gs_vary(blended, 0).x;
  return s;
}}"""
# Each layout, and the areas that its pieces take with their joints, for a width of 0.07 + 0.01.
LAYOUTS = {
    "gs_courses(size, joint, ratio)": [0.25 * 0.08],
    "gs_pairs(size, joint)": [0.25 * 0.08],
    "gs_english_bond(size, joint)": [0.125 * 0.08, 0.25 * 0.08],
    "gs_flemish_bond(size, joint)": [0.125 * 0.08, 0.25 * 0.08],
    "gs_boards(size, joint)": [0.25 * 0.08],
    "gs_squares(width, joint, diagonal)": [0.08**2],
    "gs_hexagons(width, joint)": [0.08**2 * math.sqrt(3) / 2],
    "gs_herringbone(width, ratio, joint, diagonal)": [3 * 0.08**2],
    "gs_basket(width, ratio, joint, diagonal)": [3 * 0.08**2],
    "gs_chevron(width, ratio, joint)": [3 * 0.08**2],
}
HERRINGBONE = "gs_herringbone(width, ratio, joint, diagonal)"

every_layout = pytest.mark.parametrize("layout", LAYOUTS)


@pytest.fixture(scope="module")
def painters(recipe_from):
    return {layout: recipe_from(PAINTER.format(layout=layout)) for layout in LAYOUTS}


def ids_of(maps):
    return np.rint(maps["height"]).astype(int)


def piece_areas(maps):
    counts = np.unique(ids_of(maps), return_counts=True)[1]
    # Blending may move an id by one at a few texels.
    return counts[counts > 60] * math.prod(maps.size) / maps["height"].size


@every_layout
@pytest.mark.parametrize("diagonal", [False, True])
def test_whole_pieces_fill_the_tile_and_one_that_crosses_its_edge_stays_one(
    layout, diagonal, painters
):
    maps = gs.render(
        painters[layout], size=(1.1, 0.9), resolution=(1009, 907), params={"diagonal": diagonal}
    )
    areas = piece_areas(maps)
    assert np.abs(areas[:, None] / LAYOUTS[layout] - 1).min(axis=1).max() < 0.03
    assert areas.sum() == pytest.approx(math.prod(maps.size), rel=0.005)


@pytest.mark.parametrize("ratio", range(2, 13))
@pytest.mark.parametrize("diagonal", [False, True])
def test_herringbone_has_no_gaps_or_overlaps(ratio, diagonal, painters):
    params = {"ratio": ratio, "diagonal": diagonal, "joint": 0, "width": 0.05}
    maps = gs.render(painters[HERRINGBONE], size=1.0, resolution=(701, 709), params=params)
    # An overlap would leave a stave short of its area. A gap would lie outside every stave.
    assert np.abs(piece_areas(maps) / (ratio * 0.05**2) - 1).max() < 0.04
    reach = np.abs(maps["emission"][..., :2] - 10).max(axis=(0, 1))
    assert reach == pytest.approx([ratio * 0.025, 0.025], abs=2e-4)
    assert maps["roughness"].min() > 0.999


@every_layout
@settings(max_examples=12)
@given(
    seed=st.integers(0, 2**31),
    rows=st.integers(1, 15),
    across=st.floats(0.1, 2),
    ratio=st.integers(1, 12),
    diagonal=st.booleans(),
    shift=st.tuples(st.integers(-200, 200), st.integers(-200, 200)),
)
def test_moving_the_origin_rolls_the_picture(
    layout, painters, seed, rows, across, ratio, diagonal, shift
):
    view = {"seed": seed, "size": (across, 0.08 * rows), "resolution": (97, 101)}
    view["params"] = {"ratio": ratio, "diagonal": diagonal}
    plain = gs.render(painters[layout], **view, origin=(1e-4, 3e-4))
    origin = np.array(shift) * plain.size / (97, 101) + (1e-4, 3e-4)
    moved = gs.render(painters[layout], **view, origin=origin)
    for name, limit in {"height": 4, "roughness": 0.01, "metallic": 0.01}.items():
        rolled = np.roll(plain[name], (-shift[1], -shift[0]), (0, 1))
        assert (np.abs(rolled - moved[name]) > limit).mean() < 0.002, name


@every_layout
@pytest.mark.parametrize("side", [16, 32])
def test_a_pixel_holds_the_mean_of_the_joints_and_the_tones_that_it_covers(layout, side, painters):
    small, large = (
        gs.render(painters[layout], size=0.7, seamless=False, resolution=n) for n in (side, 512)
    )
    for name in ("roughness", "metallic"):
        truth = large[name].reshape(side, 512 // side, side, -1).mean(axis=(1, 3))
        points = large[name][256 // side :: 512 // side, 256 // side :: 512 // side]
        assert (small[name] - truth).std() < 0.25 * (points - truth).std(), name
        assert small[name].mean() == pytest.approx(truth.mean(), abs=0.015)


def test_a_joint_of_three_tenths_of_a_pixel_is_drawn_at_30_percent(painters):
    params = {"ratio": 1, "joint": 0.003, "width": 0.097}
    view = {"size": (0.1, 0.4), "resolution": (10, 40), "origin": (0.05, -0.005), "seamless": False}
    joint = (
        1
        - gs.render(painters["gs_courses(size, joint, ratio)"], params=params, **view)["roughness"]
    )
    assert joint[::10] == pytest.approx(np.full((4, 10), 0.3), abs=1e-3)
    assert joint.sum() == pytest.approx(0.3 * 40, abs=0.01)


def test_the_ends_of_neighbouring_boards_are_an_eighth_of_a_board_apart(painters):
    maps = gs.render(painters["gs_boards(size, joint)"], size=(0.25, 32), resolution=(1, 400))
    starts = maps["emission"][:, 0, 0] / 0.25
    apart = np.abs((starts - np.roll(starts, 1) + 0.5) % 1 - 0.5)
    assert 0.124 < apart.min() < 0.15
    assert np.histogram(starts % 1, 4)[0].min() > 70


def test_a_layout_with_no_size_is_refused(painters):
    with pytest.raises(gs.GrainstoneError, match="size above zero"):
        gs.render(painters[HERRINGBONE], params={"width": 0, "joint": 0})


def test_pieces_need_a_pattern(recipe_from):
    with pytest.raises(gs.GrainstoneError, match=r"Define GsLayout pattern\(\)"):
        recipe_from("Surface surface(vec2 p, GsPiece piece) { Surface s; return s; }")
