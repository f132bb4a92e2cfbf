"""render, and the engine under it."""

import gpu
import numpy as np
import pytest

import grainstone as gs


@pytest.fixture(scope="module")
def coordinates(recipe_from):
    return recipe_from("""
        Surface surface(vec2 p) {
          Surface s;
          s.emission = vec3(p + 10.0, gs_pixel);
          s.color = vec3(gs_time, gs_loop, 0.0) / 10.0;
          s.height = 0.01 * sin(40.0 * p.x) + 0.2 * p.y;
          return s;
        }""")


def test_every_map_is_there_with_the_pixels_asked_for(recipe_from):
    maps = gs.render(recipe_from("vec3 color(vec2 p) { return vec3(1.0); }"), resolution=(5, 3))
    colors = dict.fromkeys(("color", "emission", "normal"), (3, 5, 3))
    greys = dict.fromkeys(("height", "roughness", "metallic", "occlusion", "alpha"), (3, 5))
    assert {name: array.shape for name, array in maps.items()} == colors | greys
    assert all(array.dtype == np.float32 for array in maps.values())
    assert maps["normal"][1, 1].tolist() == [0, 0, 1]
    assert (maps["occlusion"].min(), maps["emission"].max(), maps.size) == (1, 0, (2, 2))
    assert "gloss" not in maps


@pytest.mark.smoke
@pytest.mark.parametrize("resolution", [(1, 1), (7, 300), (2051, 1027)])
def test_pixels_are_sampled_at_their_centres_with_row_0_at_the_bottom(resolution, coordinates):
    maps = gs.render(
        coordinates, resolution=resolution, size=(3, 0.5), origin=(-1, 4), time=2, loop=5
    )
    (columns, rows), seen = resolution, maps["emission"]
    assert np.abs(seen[..., 0] - 10 - (-1 + 3 * (np.arange(columns) + 0.5) / columns)).max() < 1e-5
    assert np.abs(seen[..., 1].T - 10 - (4 + 0.5 * (np.arange(rows) + 0.5) / rows)).max() < 1e-5
    assert seen[0, 0, 2] == pytest.approx(max(3 / columns, 0.5 / rows))
    assert maps["color"][0, 0] == pytest.approx([0.2, 0.5, 0])


def test_normals_are_the_heights_slope_in_every_slice_and_at_the_edges(coordinates):
    normal = gs.render(coordinates, resolution=(2100, 90), size=(1, 0.3))["normal"]
    x = (np.arange(2100) + 0.5) / 2100
    expected = np.stack([-0.4 * np.cos(40 * x), np.full(2100, -0.2), np.ones(2100)], axis=1)
    assert np.abs(normal - expected / np.linalg.norm(expected, axis=1, keepdims=True)).max() < 1e-3


def test_occlusion_darkens_a_groove_and_not_a_slope(recipe_from, ramp):
    groove = recipe_from(
        "Surface surface(vec2 p) { Surface s; s.height = min(abs(p.x), 0.1); return s; }"
    )
    row = gs.render(groove, resolution=101, size=1.01, origin=(-0.505, 0))["occlusion"][50]
    # At the foot of two 45 degree walls, the open share of the sky is cos(45 degrees).
    assert row[50] == pytest.approx(0.707, abs=0.02)
    assert row[:40].min() == pytest.approx(1)
    assert gs.render(ramp, resolution=64)["occlusion"].min() == pytest.approx(1, abs=1e-4)


def test_changing_numbers_compiles_nothing(monkeypatch):
    gs.render("marble", resolution=4)
    monkeypatch.setattr(gpu.shader, "create_from_info", None)
    first = gs.render("marble", resolution=16, preset="calacatta", seed=8, size=3)
    second = gs.render("marble", resolution=16, params={"vein_width": 0.05})
    assert not np.array_equal(first["color"], second["color"])


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"resolution": 16384}, "over render's limit"),
        ({"size": (1, 0)}, "size must be between"),
        ({"origin": 3}, "origin must be 2 numbers"),
        ({"seamless": "no"}, "seamless must be true or false"),
        ({"loop": 0}, "loop must be between"),
    ],
)
def test_bad_keywords(keywords, message):
    with pytest.raises(gs.GrainstoneError, match=message):
        gs.render("marble", **keywords)


@pytest.mark.parametrize("name", gs.recipes())
def test_every_recipe_draws_in_this_blender(name):
    maps = gs.render(name, resolution=32, size=gs.recipes()[name].tile_size)
    assert np.ptp(maps["color"] + maps["emission"]) > 0.01
