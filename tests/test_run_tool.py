"""How tools/run.py finds a Python and a Blender on systems other than this one."""

import os
import sys
from pathlib import Path

import pytest

from tools import run


@pytest.mark.parametrize(
    ("machine", "versions"), [("x86_64", {"4.2", "4.5"}), ("arm64", {"4.2", "4.5", "5.2", "5.3"})]
)
def test_an_intel_mac_gets_no_blender_5(machine, versions, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(run.platform, "machine", lambda: machine)
    assert set(run.blender_versions()) == versions


@pytest.mark.skipif(os.name == "nt", reason="runs a shell script as a program")
def test_windows_launcher_is_asked_and_a_broken_python_is_passed_over(tmp_path, monkeypatch):
    scripts = {"python3.99": "exit 9", "py": '[ "$1" = -3.99 ] && printf /Zoë/python.exe'}
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n", "utf-8")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert run.find_python("3.99") == Path("/Zoë/python.exe")
    assert run.find_python("3.98") is None


def test_the_running_python_comes_first():
    assert run.find_python("{}.{}".format(*sys.version_info)) == Path(sys.executable)
