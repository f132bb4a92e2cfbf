"""The overall color, roughness and relief."""

import bpy
import numpy as np
import pytest
import scenes
from hypothesis import given, settings
from hypothesis import strategies as st

import grainstone as gs

pytestmark = pytest.mark.usefixtures("no_occlusion")


def draw(name, **keywords):
    return gs.render(name, resolution=384, size=gs.recipes()[name].tile_size, **keywords)


def mean_bytes(color):
    return 255 * scenes.to_srgb(color.mean(axis=(0, 1)))


@settings(max_examples=8)
@given(st.binary(min_size=3, max_size=3))
def test_the_mean_becomes_any_color(wanted):
    color = draw("bricks", color=wanted.hex())["color"]
    assert mean_bytes(color) == pytest.approx(list(wanted), abs=5)


@pytest.mark.parametrize("name", ["bricks", "marble", "planks", "grass"])
def test_the_variation_is_kept(name):
    plain, dark = (draw(name, color=color)["color"] for color in (None, "#303030"))
    assert mean_bytes(dark) == pytest.approx([48] * 3, abs=3)
    before, after = (np.log(each[..., 1]).ravel() for each in (plain, dark))
    assert np.corrcoef(before, after)[0, 1] > 0.9
    assert after.std() > 0.7 * before.std()


def test_grey_mortar_stays_grey_between_recolored_bricks(recipe_from):
    wall = recipe_from(
        "vec3 color(vec2 p) { return fract(p.x) < 0.125 ? vec3(0.5) : vec3(0.7, 0.35, 0.25); }"
    )
    row = gs.render(wall, color="#607090", resolution=16, size=1)["color"][0]
    assert np.ptp(row[0]) < 0.25 * row[0].mean()
    assert row[8, 2] > 2 * row[8, 0]


@pytest.mark.parametrize("wanted", [0, 0.15, 0.9, 1])
def test_the_mean_roughness(wanted):
    plain, changed = (draw("planks", roughness=r) for r in (None, wanted))
    assert changed["roughness"].mean() == pytest.approx(wanted, abs=0.015)
    assert np.array_equal(plain["color"], changed["color"])
    if 0 < wanted < 1:
        assert np.corrcoef(plain["roughness"].ravel(), changed["roughness"].ravel())[0, 1] > 0.9


def test_relief_scales_the_height_and_the_slopes(ramp):
    maps = gs.render(ramp, relief=2, resolution=4, size=4, seamless=False)
    assert np.diff(maps["height"], axis=1) == pytest.approx(0.6)
    assert maps["normal"][1, 1, :2] / maps["normal"][1, 1, 2] == pytest.approx((-0.6, 0.4), 1e-3)


def test_a_material_has_a_color_slider_only_while_it_has_an_overall_color(empty_file):
    gs.register()
    material = gs.apply(scenes.add("plane"), "sand", mapping="uv", resolution=64)
    before = scenes.packed_pixels(material)
    assert "grainstone_color" not in material
    bpy.ops.grainstone.overall(setting="color")
    assert np.abs(scenes.packed_pixels(material) - before).mean() < 0.01
    material["grainstone_color"] = [0.1, 0.2, 0.3]
    gs.update(material)
    seen = scenes.packed_pixels(material).mean(axis=(0, 1))
    assert seen == pytest.approx(scenes.to_srgb(np.array([0.1, 0.2, 0.3])), abs=0.02)
    bpy.ops.grainstone.overall(setting="color")
    assert "grainstone_color" not in material
    assert np.array_equal(scenes.packed_pixels(material), before)
    gs.unregister()


def test_a_color_that_is_none_is_refused_by_name():
    with pytest.raises(gs.GrainstoneError, match="color must be an sRGB color"):
        gs.render("sand", color="reddish")
