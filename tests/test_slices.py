"""No border between slices or strips shows in any map."""

import numpy as np
import pytest
from scenes import add

import grainstone as gs
from grainstone.api import operations
from grainstone.bake.material_bake import Bake
from grainstone.blender import slots
from grainstone.core import tasks
from grainstone.engine import shading, tile
from grainstone.engine.canvas import DrawOptions

EVERYTHING = DrawOptions(encoded=False, height=True, occlusion=True)


def drawn(plan):
    bands = [band.texels for band in plan.draw(plan.inputs, EVERYTHING) if band.texels]
    return {name: np.concatenate([band[name] for band in bands[::-1]]) for name in bands[0]}


@pytest.mark.parametrize("mapping", ["triplanar", "solid"])
@pytest.mark.parametrize("recipe", ["rock", "bricks", "lava"])
def test_small_slices_give_what_one_does(recipe, mapping, empty_file, monkeypatch):
    keywords = {"mapping": mapping, "resolution": (201, 150), "uvs": "atlas"}
    bake = Bake(slots.chosen(add("cube", size=0.4)), operations.settings_for(recipe, keywords))
    plan = tasks.run(bake.plan())
    whole = drawn(plan)
    monkeypatch.setattr(DrawOptions, "slice", (50, 38))
    for name, texels in drawn(plan).items():
        # A triangle is interpolated anew in each slice, which rounds differently.
        limit = 0.002 * np.ptp(whole[name]) * (mapping == "solid")
        assert np.quantile(np.abs(texels - whole[name]), 0.999 if limit else 1) <= limit, name


def test_a_slow_recipe_is_drawn_in_short_strips_with_the_same_pixels(monkeypatch):
    whole = gs.render("rock", resolution=128)
    shares, real = [], shading.fill_slice
    monkeypatch.setattr(tile, "LONGEST_DRAW", 1e-9)
    monkeypatch.setattr(
        shading,
        "fill_slice",
        lambda s, low, high, **k: (shares.append(high - low), real(s, low, high, **k)),
    )
    in_strips = gs.render("rock", resolution=128)
    assert sum(share < 0.01 for share in shares) == 128 + 2 * EVERYTHING.apron
    assert all(np.array_equal(whole[name], in_strips[name]) for name in whole)
