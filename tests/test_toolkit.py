"""What the library promises of cascades, scatter, cracks and stains."""

import numpy as np
import pytest

import grainstone as gs

pytestmark = pytest.mark.usefixtures("no_occlusion")

# Each gives a number from 0 to 1.
TOOLS = {
    "cascade": "0.5 + 0.1 * gs_cascade(p, gs_grain(0.2), 6, 0.7, 1).x",
    "ragged": "0.3 + gs_ragged(p, gs_grain(0.1), 0.05, 0.1, 1)",
    "scatter": "gs_scatter(p, gs_grain(0.08), 8, 0.7, 0.4, 0.7, 1).cover",
    "cracks": "gs_cracks(p, gs_grain(0.25), 4, 0.012, 0.8, 1).cover",
    "fracture": "0.5 + 3.0 * gs_fracture(p, gs_grain(0.3), gs_grain(1.0), 5, 1).height",
    "runs": "gs_runs(p, DOWN 0.02, 0.3, 1)",
    "pools": "gs_pools(p, gs_grain(0.1), 0.3, 1).x",
    "hue": "gs_drift_hue(vec3(0.4), p, gs_grain(0.1), vec2(0.2), 1).b",
}


@pytest.fixture(scope="module")
def draw(recipe_from):
    def drawn(formula, place="vec2", **keywords):
        down = "#define DOWN" + " vec3(0.0, -1.0, 0.0)," * (place == "vec3")
        source = (
            f"{down}\nSurface surface({place} p) {{ Surface s; s.height = {formula}; return s; }}"
        )
        return gs.render(recipe_from(source), **{"size": 1, "resolution": 512} | keywords)["height"]

    return drawn


@pytest.mark.parametrize("place", ["vec2", "vec3"])
@pytest.mark.parametrize("tool", TOOLS)
def test_it_tiles_and_a_small_render_is_the_large_one_averaged(tool, place, draw):
    large, small = (draw(TOOLS[tool], place, resolution=n) for n in (512, 64))
    moved = draw(TOOLS[tool], place, resolution=64, origin=(0.75, -0.25))
    assert np.mean(np.abs(np.roll(small, (16, -48), (0, 1)) - moved) > 0.01) < 0.005
    truth = large.reshape(64, 8, 64, 8).mean(axis=(1, 3))
    assert small.mean() == pytest.approx(truth.mean(), rel=0.12)
    assert np.std(small - truth) < max(1.25 * np.std(large[4::8, 4::8] - truth), 0.2 * truth.std())


def test_a_cascade_has_calm_beside_busy_where_fbm_has_none(draw):
    def kurtosis(formula):
        detail = np.diff(draw(formula, size=3), 2)
        return np.mean(detail**4) / detail.var() ** 2

    assert kurtosis("gs_fbm4(p, gs_grain(0.5), 6, 2.13, 0.7, 1).x") < 3.3
    assert kurtosis("gs_cascade(p, gs_grain(0.5), 6, 0.7, 1).x") > 5
    assert draw("gs_cascade(p, gs_grain(0.05), 4, 0.6, 1).x").std() == pytest.approx(1, abs=0.07)


def test_each_split_doubles_the_plates_and_ends_on_the_cracks_before(draw):
    before, after = (
        draw(f"gs_unit(gs_cracks(p, gs_grain(0.25), {n}, 0.0, 1.0, 1).plate.id)") for n in (1, 2)
    )
    counts = [len(np.unique(each)) for each in (before, after, before + 1j * after)]
    assert 1.8 * counts[0] < counts[1] <= 2 * counts[0]
    assert counts[2] == counts[1]


def test_pools_cover_their_share_and_runs_fade_downwards(draw):
    assert draw("gs_pools(p, gs_grain(0.05), 0.3, 1).x").mean() == pytest.approx(0.3, abs=0.05)
    rises = np.diff(draw("gs_runs(p, 0.02, 0.3, 1)"), axis=0)
    assert np.mean(rises**3) < -(rises.var() ** 1.5)


def test_a_drift_of_hue_keeps_the_luminance(draw):
    drifted = "gs_drift_hue(vec3(0.4), p, gs_grain(0.1), vec2(0.2), 1)"
    assert draw(f"dot({drifted}, vec3(0.2126, 0.7152, 0.0722))") == pytest.approx(0.4, abs=1e-5)
    assert draw(f"{drifted}.b").std() > 0.03
