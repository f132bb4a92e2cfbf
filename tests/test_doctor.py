"""`grainstone doctor` and its operator."""

import json
import sys

import bpy
import numpy as np
import pytest
import scenes

import grainstone as gs
from grainstone import cli
from grainstone.bake import known_tiles
from grainstone.engine import canvas, compiler

X, Y = np.meshgrid(*[(np.arange(8) + 0.5) / 8] * 2)


@pytest.fixture
def doctor(capfd):
    def report(code):
        capfd.readouterr()
        assert cli.main(["doctor", "--json"]) == code, capfd.readouterr()
        return json.loads(capfd.readouterr().out)

    return report


def failures(report):
    return {name for name, check in report["checks"].items() if not check["passed"]}


@pytest.mark.smoke
def test_it_passes_names_the_machine_and_leaves_the_file_alone(doctor, empty_file):
    before, report = scenes.snapshot(), doctor(0)
    assert scenes.snapshot() == before
    assert report["checks"].keys() == {"slope", "noise", "cells", "web", "mesh", "errors"}
    assert report["machine"]["blender"].startswith(bpy.app.version_string)
    assert report["machine"]["back_end"] in ("OPENGL", "VULKAN", "METAL")
    assert report["machine"]["driver"]


def test_the_stored_values_are_what_the_formulas_give():
    def assert_stored(name, key, expected):
        assert known_tiles.stored(name)[key] == pytest.approx(255 * np.ravel(expected), abs=1)

    color, normal = np.dstack([X, Y, X * Y]), np.tile((-0.3, 0.2, 1) / np.sqrt(1.13), 64)
    assert_stored("slope", "color", color)
    assert_stored("slope", "normal", normal)
    assert_stored("mesh", "color", scenes.to_srgb(color))
    assert_stored("mesh", "normal", 0.5 + 0.5 * normal)
    assert_stored("mesh", "roughness", 1 - X)
    turned = [((X + 1j * Y) * (0.8 + 0.6j) ** turns).real for turns in range(3)]
    waves = 0.5 + 0.45 * np.sin(3 * np.dstack(turned))
    assert_stored("web", "color", ((waves + 0.055) / 1.055) ** 2.4)


def test_a_driver_that_draws_upside_down_fails_every_tile(doctor, monkeypatch):
    real = canvas.read_pixels
    monkeypatch.setattr(canvas, "read_pixels", lambda *given, **named: real(*given, **named)[::-1])
    assert failures(doctor(1)) == {"slope", "noise", "cells", "web", "mesh"}


@pytest.mark.parametrize("error", [4, np.nan])
def test_one_wrong_texel_fails(error, doctor, monkeypatch):
    real = known_tiles.draw

    def draw(name):
        maps = real(name)
        if name == "slope":
            maps["normal"][3, 5, 1] += error
        return maps

    monkeypatch.setattr(known_tiles, "draw", draw)
    report = doctor(1)
    assert failures(report) == {"slope"}
    assert "normal" in report["checks"]["slope"]["detail"]


def test_a_driver_whose_complaints_cannot_be_read_is_reported(doctor, monkeypatch):
    monkeypatch.setattr(compiler, "_complaints", lambda log: [])
    assert failures(doctor(1)) == {"errors"}


def test_the_operator_prints_the_report_and_raises_on_a_failure(capfd, monkeypatch):
    gs.register()
    try:
        assert bpy.ops.grainstone.doctor() == {"FINISHED"}
        assert "Result: passed" in capfd.readouterr().out
        monkeypatch.setattr(known_tiles, "draw", lambda name: 1 / 0)
        with pytest.raises(RuntimeError, match="A check failed"):
            bpy.ops.grainstone.doctor()
        assert "Check web: FAILED, ZeroDivisionError" in capfd.readouterr().out
    finally:
        gs.unregister()


@pytest.mark.skipif(sys.platform != "linux", reason="hides Linux's drivers")
def test_without_a_driver_there_is_still_a_report(tmp_path):
    output = scenes.run_python(
        "from grainstone import cli\nprint('code', cli.main(['doctor']))",
        tmp_path,
        __EGL_VENDOR_LIBRARY_FILENAMES=tmp_path / "none.json",
        VK_ICD_FILENAMES=tmp_path / "none.json",
        DISPLAY="",
        WAYLAND_DISPLAY="",
    )
    assert f"Blender: {bpy.app.version_string}" in output
    assert "Check driver: FAILED, Blender found no usable graphics driver" in output
    assert output.endswith("Result: FAILED\ncode 1\n")
