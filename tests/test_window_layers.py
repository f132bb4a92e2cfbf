"""Layers in a real Blender window, worked with simulated events by window/weathering.py."""

import re

import pytest
from scenes import ROOT

from tools import visit, window

pytestmark = [
    pytest.mark.window,
    pytest.mark.skipif(not window.is_ready(), reason="run the task `window` first"),
]


def test_an_artist_weathers_a_block(tmp_path):
    outcomes, printed = visit.play(tmp_path, ROOT / "tests/window/weathering.py")
    assert {step: outcome for step, outcome in outcomes.items() if outcome != "passed"} == {}
    assert list(outcomes)[-1:] == ["every_control_of_a_layer_draws"], printed
    assert re.findall(r".*(?:Traceback|Error|rna_ui|RuntimeWarning|unfreed).*", printed) == []
