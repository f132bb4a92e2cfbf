"""The driver's trial in another process, with a stand-in for Blender's program."""

import sys
from types import SimpleNamespace

import pytest

import grainstone as gs
from grainstone.engine import startup, trial

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="runs a shell script as a program")


@pytest.fixture
def blender(tmp_path, monkeypatch):
    """Makes a shell script the program, whose preferences select Vulkan."""
    program = tmp_path / "blender"
    preferences = SimpleNamespace(system=SimpleNamespace(gpu_backend="VULKAN"))
    app, context = (
        SimpleNamespace(binary_path=str(program)),
        SimpleNamespace(preferences=preferences),
    )
    monkeypatch.setattr(trial, "bpy", SimpleNamespace(app=app, context=context))

    def install(script):
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)

    return install


@pytest.mark.parametrize(
    ("typed", "tried"),
    [
        ("-b", "--gpu-backend vulkan"),
        ("-b --gpu-backend opengl", "--gpu-backend opengl"),
        ("--gpu-device 1 -b", "--gpu-backend vulkan --gpu-device 1"),
        ("-b -P mine.py -- --gpu-backend opengl", "--gpu-backend vulkan"),
    ],
)
def test_it_tries_the_back_end_that_blender_will_use(typed, tried, blender, tmp_path, monkeypatch):
    blender(f'echo "$@" > "$0.txt"; echo "{startup.READY}"')
    monkeypatch.setattr(sys, "argv", ["blender", *typed.split()])
    trial.check_driver()
    assert f" {tried} --python " in (tmp_path / "blender.txt").read_text()


def test_a_driver_that_hangs_is_refused(blender, monkeypatch):
    blender("exec sleep 600")
    monkeypatch.setattr(trial, "TIMEOUT", 1)
    with pytest.raises(gs.GrainstoneError, match="did not start within 1 seconds"):
        trial.check_driver()


def test_a_crash_is_refused_with_blenders_last_words(blender):
    blender(r"printf 'first\n\377 no context\n' >&2; exit 134")
    with pytest.raises(gs.GrainstoneError, match=r"no usable graphics driver.*said: . no context$"):
        trial.check_driver()


def test_a_program_that_cannot_start_is_refused(blender):
    with pytest.raises(gs.GrainstoneError, match=r"Cannot start .*blender"):
        trial.check_driver()
