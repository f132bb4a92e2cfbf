"""The zip in a real Blender window, worked with simulated events by window/visit.py."""

import json
import re

import pytest

from tools import visit, window

pytestmark = [
    pytest.mark.window,
    pytest.mark.skipif(not window.is_ready(), reason="run the task `window` first"),
]


def test_an_artists_visit(tmp_path, monkeypatch):
    monkeypatch.delenv("GALLIVM_PERF")  # a window draws far more than it compiles
    outcomes, printed = visit.play(tmp_path)
    assert {step: outcome for step, outcome in outcomes.items() if outcome != "passed"} == {}
    assert list(outcomes)[-1:] == ["every_panel_draws"], printed
    assert re.findall(r".*(?:Traceback|Error|rna_ui|RuntimeWarning|unfreed).*", printed) == []
    assert printed.endswith("Exit code 0")

    # The visit left the extension enabled.
    command = ["--command", "grainstone"]
    made = window.blender(
        tmp_path,
        *command,
        "render",
        "sand",
        "--resolution=32",
        "--json",
        f"--out={tmp_path}",
        window=False,
    )
    assert json.loads(made.stdout)["color"] == str(tmp_path / "Sand_baseColor.png")
    refused = window.blender(tmp_path, *command, "show", "snad", window=False)
    assert (made.returncode, refused.returncode) == (0, 1)
    assert "Did you mean 'sand'" in refused.stderr

    # A farm's render, after a script has edited the file.
    edit = (
        "import bpy, bl_ext.user_default.grainstone as gs; cube = bpy.data.objects['Cube']; "
        "cube.scale.z = 0.5; scene = bpy.context.scene; scene.render.resolution_percentage = 1; "
        "scene.cycles.samples, scene.cycles.use_denoising = 1, False; "
        "bpy.app.handlers.render_pre.append("
        "lambda *_: print('outdated:', gs.is_outdated(cube.active_material)))"
    )
    job = [tmp_path / "saved.blend", "--python-expr", edit, "-E", "CYCLES", "-o", tmp_path / "farm"]
    rendered = window.blender(tmp_path, "-b", *job, "-f", "1", window=False)
    assert (rendered.returncode, "outdated: False" in rendered.stdout) == (0, True), rendered.stderr
