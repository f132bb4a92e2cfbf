"""The built-in effects and stacks."""

import numpy as np
import pytest
import scenes
from layered import COAT, box

import grainstone as gs
from grainstone.api import operations
from grainstone.store import shelves

pytestmark = pytest.mark.usefixtures("empty_file", "untimed")


@pytest.mark.parametrize("effect", gs.effects())
def test_an_effect_covers_some_of_a_lone_box_and_leaves_most(effect):
    layer = {"effect": effect, "recipe": COAT, "params": {"tone": (1, 1, 1)}}
    material = gs.apply(box((0, 0, 0), (1, 1, 1)), COAT, layers=[layer], resolution=256)
    pixels = scenes.packed_pixels(material)
    assert (pixels > 0.3).mean() > 0.01
    assert (pixels > 0.9).mean() < 0.5


def test_effects_and_stacks_are_plain_data_that_is_accepted():
    asked = {"worn_edges", "grime", "dust", "rain_streaks", "moss", "snow", "rust", "chipped_paint"}
    assert asked <= gs.effects().keys()
    for name, layer in gs.effects().items():
        by_name, by_keys = (
            operations.settings_for(COAT, {"layers": [each]}).layers[0] for each in (name, layer)
        )
        assert (by_name.masks, by_name.params) == (by_keys.masks, by_keys.params)
    assert len(gs.stacks()) >= 12
    for name, keywords in gs.stacks().items():
        settings = operations.settings_for(keywords["recipe"], {"preset": name})
        assert len(settings.layers) >= 2
        assert name not in settings.recipe.presets
        assert shelves.entries(settings.recipe)[name].thumbnail.is_file()


@pytest.mark.exhaustive
@pytest.mark.parametrize("stack", gs.stacks())
def test_a_stack_differs_from_its_bare_recipe(stack):
    material = gs.apply(box((0, 0, 0), (1, 1, 1)), **gs.stacks()[stack], resolution=128)
    weathered = scenes.packed_pixels(material)
    bare = gs.update(material, layers=[], mapping="solid")
    assert np.abs(weathered - scenes.packed_pixels(bare)).mean() > 0.005
