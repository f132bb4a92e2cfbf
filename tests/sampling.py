"""Which cases of the dearest tests CI runs. It leaves out those marked `exhaustive`."""

import pytest

import grainstone as gs


def presets_of(names):
    """It runs each recipe's default."""
    return [
        pytest.param(name, preset, marks=[pytest.mark.exhaustive] if number else [])
        for name in names
        for number, preset in enumerate(gs.recipes()[name].presets)
    ]


def every_other(cases):
    return [
        pytest.param(case, marks=[pytest.mark.exhaustive] * (number % 2))
        for number, case in enumerate(cases)
    ]
