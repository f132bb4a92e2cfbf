"""What particular recipes must show, as far as numbers can tell."""

import numpy as np
import pytest
import scenes
from mathutils import Matrix

import grainstone as gs

pytestmark = pytest.mark.usefixtures("no_occlusion")

CLASSIC_VIEW = {"preset": "classic", "size": 3, "origin": (-1.5, -1.5), "seamless": False}


def test_the_presets_that_are_asked_for_by_name():
    named = {
        "marble": "carrara calacatta verde_antico black_and_gold perlin_1985 classic statuario "
        "arabescato nero_marquina emperador calacatta_viola crema_marfil rosso_levanto jura",
        "wood": "oak walnut pine ash maple cherry teak quartered_oak curly_maple classic",
        "noise": "perlin value simplex ridge billow turbulence",
        "terrain": "mountains islands alien",
        "clouds": "cumulus planet classic",
    }
    assert {name: " ".join(gs.recipes()[name].presets) for name in named} == named
    assert gs.recipes()["marble"].values() == gs.recipes()["marble"].values("carrara")


def test_classic_marble_is_the_textbook_sine_where_there_is_no_turbulence():
    maps = gs.render("marble", params={"turbulence": 0}, resolution=300, **CLASSIC_VIEW)
    t = 0.5 + 0.5 * np.sin(8 * (np.arange(300) + 0.5 - 150) / 100)[:, None]
    expected = (1 - t) * (0.1, 0.12, 0.15) + t * np.array([0.9, 0.87, 0.82])
    assert np.abs(scenes.to_srgb(maps["color"][:, 7]) - expected).max() < 0.002


def test_classic_wood_has_six_rings_a_unit_where_there_is_no_wander():
    maps = gs.render("wood", params={"wander": 0}, resolution=1500, **CLASSIC_VIEW)
    ring = 6 * np.hypot(*(np.mgrid[:1500, :1500] + 0.5 - 750) / 500) % 1
    seen = scenes.to_srgb(maps["color"])
    assert np.abs(seen[abs(ring - 0.5) < 0.19] - (0.65, 0.45, 0.22)).max() < 0.002
    assert np.abs(seen[abs(ring - 0.5) > 0.31] - (0.25, 0.14, 0.06)).max() < 0.002


def test_classic_reptile_is_the_textbook_blend_of_cell_distances(recipe_from):
    textbook = recipe_from("""
        vec3 color(vec2 p) {
          GsCell c = gs_cell(p, gs_grid(0.2), 0.9, 3);
          float t = smoothstep(0.0, 0.25, c.f2 - c.f1);
          return mix(vec3(0.05, 0.17, 0.08), vec3(0.2, 0.6, 0.15), t) * (1.0 - 0.6 * c.f1);
        }""")
    ours = gs.render("reptile", **CLASSIC_VIEW)["color"]
    assert (
        np.abs(ours - gs.render(textbook, **CLASSIC_VIEW | {"preset": None})["color"]).max() < 0.002
    )


def test_classic_clouds_are_the_textbook_two_level_warp(recipe_from):
    textbook = recipe_from("""
        float fbm(vec2 p) { return 63.0 / 128.0 + 0.5 * gs_fbm(vec3(p, 0.0), gs_grain(1.0), 6, 5); }
        vec3 color(vec2 p) {
          vec2 q = vec2(fbm(p + 0.05 * gs_time), fbm(p + vec2(3.7, 1.3)));
          vec2 r = vec2(fbm(p + 2.0 * q), fbm(p + 2.0 * q + vec2(1.7, 9.2)));
          float t = smoothstep(0.3, 0.7, fbm(p + 2.0 * r));
          return mix(vec3(0.05, 0.08, 0.18), vec3(0.8, 0.85, 1.0), t);
        }""")
    view = CLASSIC_VIEW | {"resolution": 256, "time": 7}
    ours = gs.render("clouds", **view)["color"]
    assert np.abs(ours - gs.render(textbook, **view | {"preset": None})["color"]).max() < 0.002


def test_carrara_is_mostly_quiet_and_its_roughness_follows_the_veins_without_copying_them():
    maps = gs.render("marble")
    tone = maps["color"].mean(axis=2)
    assert 0.02 < tone.min() < 0.3
    assert (tone > 0.6).mean() > 0.85
    assert -0.95 < np.corrcoef(tone.ravel(), maps["roughness"].ravel())[0, 1] < -0.4


def test_a_beam_has_end_grain_on_its_end_and_long_grain_on_its_sides(empty_file):
    beam = scenes.add("cube", (0.5, 0.1, 0.1), calc_uvs=False)
    material = gs.apply(beam, "wood", preset="pine", params={"knots": 0}, grain="block")
    scenes.glow_with(material, "Base Color")
    top, side, end = (
        scenes.render(scenes.view_from_above(Matrix.Rotation(angle, 4, axis)), 0.19, (190, 190))[
            ..., 2
        ]
        for angle, axis in ((0, "X"), (np.pi / 2, "X"), (np.pi / 2, "Y"))
    )

    def across_to_along(image):
        return np.abs(np.diff(image, axis=0)).mean() / np.abs(np.diff(image, axis=1)).mean()

    assert min(across_to_along(top), across_to_along(side)) > 4
    assert 0.6 < across_to_along(end) < 1.6


def test_sand_ripples_are_steeper_on_the_lee_side():
    still = {"wind_angle": 0, "grain_size": 0.0002}
    slopes = np.diff(
        gs.render("sand", preset="dune", params=still, resolution=512)["height"], axis=1
    )
    assert -slopes[slopes < 0].mean() > 1.5 * slopes[slopes > 0].mean()


def test_flames_rise():
    first, second = (
        gs.render("fire", size=1, resolution=256, time=time, params={"sparks": 0})["emission"][
            ..., 0
        ]
        for time in (0, 0.03)
    )
    first, second = (image - image.mean(axis=1, keepdims=True) for image in (first, second))
    matches = {shift: (np.roll(first, shift, axis=0) * second).sum() for shift in range(-12, 13)}
    assert max(matches, key=matches.get) > 2


@pytest.mark.parametrize(("name", "preset"), [("fire", "campfire"), ("clouds", "planet")])
def test_there_is_both_clear_and_opaque_alpha(name, preset):
    alpha = gs.render(name, preset=preset, resolution=128)["alpha"]
    assert alpha.min() == 0
    assert alpha.max() > 0.95
