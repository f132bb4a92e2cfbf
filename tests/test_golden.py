"""Today's pixels against the pictures in tests/golden. tests/write_missing.py writes new ones."""

import golden_layers
import golden_library
import golden_recipes
import numpy as np
import pytest
from PIL import Image

import grainstone as gs

pytestmark = pytest.mark.usefixtures("no_occlusion")

MISSING = "It has no picture yet. Run tests/write_missing.py."


def test_every_library_function_has_one_case():
    names = [case.name for case in golden_library.CASES]
    functions = golden_library.library_functions()
    assert "gs_box-vec2-vec2" in functions
    assert not functions - set(names), "Add a call of each to tests/golden_cases.py."
    assert len(set(names)) == len(names)


def test_no_library_picture_has_lost_its_case():
    drawn = {case.path for case in golden_library.CASES}
    assert not set(golden_library.FOLDER.glob("*.png")) - drawn


@pytest.mark.parametrize("case", golden_library.CASES, ids=lambda case: case.name)
def test_a_library_function_keeps_its_results(case):
    assert case.path.exists(), MISSING
    changes = golden_library.changes(case)
    assert not changes, f"Users' recipes call {case.name}, so add a new function instead."


@pytest.mark.slow
@pytest.mark.parametrize("name", gs.recipes())
def test_a_recipe_keeps_its_look(name):
    path = golden_recipes.path_of(name)
    assert path.exists(), MISSING
    changes = golden_recipes.changes(name)
    assert not changes, f"If that is meant, delete {path.name} and run tests/write_missing.py."


def test_masks_and_blends_keep_their_look():
    errors = np.abs(golden_layers.drawn() - np.array(Image.open(golden_layers.PATH))).max(axis=2)
    strays = (errors > 2).reshape(len(errors), len(golden_layers.LAYERS), -1).mean(axis=(0, 2))
    assert strays.max() < 0.005, "Stored materials use these, so add a new mask or blend instead."
