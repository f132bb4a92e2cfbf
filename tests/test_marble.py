"""Marble's presets as tiles."""

import numpy as np
import pytest
import scenes

import grainstone as gs

PRESETS = ["carrara", "calacatta", "verde_antico", "black_and_gold", "perlin_1985", "classic"]


def test_the_presets_and_the_default():
    assert list(gs.recipes()["marble"].presets) == PRESETS
    plain, carrara = (gs.render("marble", preset=p, resolution=32) for p in (None, "carrara"))
    np.testing.assert_array_equal(plain["color"], carrara["color"])


def test_classic_is_the_textbook_sine_where_there_is_no_turbulence():
    maps = gs.render(
        "marble",
        preset="classic",
        params={"turbulence": 0},
        size=3,
        origin=(-1.5, -1.5),
        resolution=300,
        seamless=False,
    )
    t = 0.5 + 0.5 * np.sin(8 * (np.arange(300) + 0.5 - 150) / 100)[:, None]
    expected = (1 - t) * (0.1, 0.12, 0.15) + t * np.array([0.9, 0.87, 0.82])
    assert np.abs(scenes.to_srgb(maps["color"][:, 7]) - expected).max() < 0.002


def test_carrara_is_mostly_quiet_and_its_roughness_follows_the_veins_without_copying_them():
    maps = gs.render("marble", resolution=1024)
    tone = maps["color"].mean(axis=2)
    assert 0.02 < tone.min() < 0.3
    assert tone.max() < 0.9
    assert (tone > 0.6).mean() > 0.85
    assert -0.95 < np.corrcoef(tone.ravel(), maps["roughness"].ravel())[0, 1] < -0.4


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("size", [(2, 2), (0.3, 3.7)])
def test_it_tiles(preset, size):
    keywords = {"preset": preset, "size": size, "resolution": 128, "seed": 2}
    plain = gs.render("marble", **keywords)
    moved = gs.render("marble", origin=(size[0] * 0.75, size[1] * -0.25), **keywords)
    for name, texels in plain.items():
        assert np.abs(moved[name] - np.roll(texels, (32, -96), (0, 1))).max() < 0.01, name
