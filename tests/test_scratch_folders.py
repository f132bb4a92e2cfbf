"""The hidden folders of exports that are running, and of those that were killed."""

import os
import subprocess
import sys

import pytest
from scenes import ROOT

import grainstone as gs

WRITER = """
import sys
from pathlib import Path
sys.path.insert(0, sys.argv[1])
from core import files
with files.staging(Path(sys.argv[2])) as scratch:
    (scratch / "half.png").write_bytes(b"half")
    print(flush=True)
    sys.stdin.read()
"""


def export(folder):
    gs.export("sand", folder, resolution=4, overwrite=True)


def test_an_export_clears_the_folder_of_a_killed_one_but_not_of_a_running_one(tmp_path):
    command = [sys.executable, "-c", WRITER, ROOT, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as writer:
        writer.stdout.readline()
        (half,) = tmp_path.glob(".*/half.png")
        for path in (half.parent, *half.parent.iterdir()):
            os.utime(path, (0, 0))
        export(tmp_path)
        assert half.exists()
        writer.kill()
    os.utime(half)
    export(tmp_path)
    assert list(tmp_path.glob(".*")) == []


@pytest.mark.parametrize("inside", ["half.png", ".lock-0fa12a3e"])
def test_a_folder_of_another_machine_or_release_goes_once_it_is_old(inside, tmp_path):
    theirs, users = tmp_path / ".grainstone-a1b2c3d4", tmp_path / ".grainstone-notes"
    for folder in (theirs, users):
        folder.mkdir()
        (folder / inside).touch()
    export(tmp_path)
    assert theirs.exists()
    for path in tmp_path.rglob("*"):
        os.utime(path, (0, 0))
    export(tmp_path)
    assert list(tmp_path.glob(".*")) == [users]
