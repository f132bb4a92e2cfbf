"""Users' files and scripts hold these names. tests/write_missing.py adds new ones."""

import pytest
import released_names

import grainstone as gs

RELEASED = released_names.released()
every_recipe = pytest.mark.parametrize("name", [name for name in RELEASED if "." not in name])


def released_parameters(name):
    """Its own, and those of the recipes that it uses."""
    owners = {"": name} | {f"{key}_": used for key, used in RELEASED[name]["uses"].items()}
    return {
        prefix + entry.removeprefix(f"{owner}."): facts
        for prefix, owner in owners.items()
        for entry, facts in RELEASED.items()
        if entry.startswith(f"{owner}.")
    }


@every_recipe
def test_a_released_recipe_keeps_its_presets_and_the_recipes_it_uses(name):
    recipe = gs.recipes()[name]
    assert set(RELEASED[name]["presets"]) <= set(recipe.presets)
    uses = {key: use.recipe.id for key, use in recipe.uses.items()}
    assert RELEASED[name]["uses"].items() <= uses.items()


@every_recipe
def test_a_released_parameter_takes_every_value_that_it_took(name):
    parameters = gs.recipes()[name].parameters
    for key, facts in released_parameters(name).items():
        assert key in parameters
        parameter = parameters[key]
        assert parameter.type == facts["type"], key
        if "min" in facts:
            assert parameter.min <= facts["min"] <= facts["max"] <= parameter.max, key
        if "choices" in facts:
            # A slider stores a choice by its number, so new ones go at the end.
            assert list(parameter.choices[: len(facts["choices"])]) == facts["choices"], key
