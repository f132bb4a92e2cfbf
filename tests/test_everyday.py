"""Facts of the everyday materials that are known from outside their recipes."""

import numpy as np
import pytest
import scenes

import grainstone as gs

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("name", "preset", "socket"),
    [
        ("fabric", "velvet", "Sheen Weight"),
        ("metal", "brushed_steel", "Anisotropic"),
        ("paint", "car", "Coat Weight"),
        ("glass", "reeded", "Transmission Weight"),
        ("onyx", "honey", "Subsurface Weight"),
    ],
)
def test_a_preset_drives_the_input_that_it_is_known_by(empty_file, name, preset, socket):
    material = gs.apply(scenes.add("plane"), name, preset=preset, resolution=32, mapping="uv")
    driven = scenes.node_of(material, "BSDF_PRINCIPLED").inputs[socket]
    value = (
        scenes.packed_pixels(material, socket).mean() if driven.is_linked else driven.default_value
    )
    assert value > 0.2


def test_a_matte_wall_has_no_coat(empty_file):
    material = gs.apply(scenes.add("plane"), "paint", preset="matte_wall", resolution=32)
    coat = scenes.node_of(material, "BSDF_PRINCIPLED").inputs["Coat Weight"]
    assert (coat.is_linked, coat.default_value) == (False, 0)


# The published reflectances at normal incidence, in linear Rec.709.
@pytest.mark.parametrize(
    ("preset", "reflectance"),
    [
        ("gold", (1.0, 0.782, 0.344)),
        ("chrome", (0.549, 0.556, 0.554)),
        ("aluminium", (0.913, 0.922, 0.924)),
    ],
)
def test_a_clean_metal_mirrors_as_measured(preset, reflectance):
    maps = gs.render("metal", preset=preset, resolution=64)
    assert np.median(maps["color"], axis=(0, 1)) == pytest.approx(reflectance, abs=0.05)
    assert np.median(maps["metallic"]) > 0.97


def test_corrugated_iron_has_the_trades_three_inch_waves():
    view = {"size": (0.456, 0.002), "origin": (0.076, 0.5), "resolution": (456, 2)}
    height = gs.render("corrugated", preset="new_zinc", seamless=False, **view)["height"][0]
    waves = np.abs(np.fft.rfft(height - height.mean())) * 4 / len(height)
    assert waves.argmax() == 456 // 76
    assert waves.max() == pytest.approx(0.018, abs=0.002)


@pytest.mark.parametrize("preset", ["linen", "denim", "velvet", "knit"])
def test_threads_fade_to_their_mean_color_and_sheen(preset):
    near, far = (gs.render("fabric", preset=preset, size=0.08, resolution=n) for n in (384, 8))
    for name in ("color", "sheen"):
        assert far[name].mean((0, 1)) == pytest.approx(near[name].mean((0, 1)), rel=0.06, abs=0.003)
