"""Exported files that other users read, and that other programs hold."""

import stat
import sys

import pytest

import grainstone as gs
from grainstone import cli
from grainstone.core import files

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks open files")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.smoke
def test_files_are_made_in_a_folder_with_ordinary_permissions(tmp_path):
    """On Windows, Python turns the mode 700 into a list of rights that the files inherit."""
    (plain := tmp_path / "plain").mkdir()
    with files.staging(tmp_path) as scratch:
        assert scratch.stat().st_mode == plain.stat().st_mode
    assert list(tmp_path.iterdir()) == [plain]


@pytest.mark.smoke
def test_read_only_files_are_replaced_and_nothing_is_left(tmp_path):
    written = gs.export("stripes", tmp_path, resolution=8)
    before = contents(tmp_path)
    written["color"].chmod(stat.S_IREAD)
    gs.export("stripes", tmp_path, resolution=16, overwrite=True)
    assert set(tmp_path.iterdir()) == set(written.values())
    assert contents(tmp_path) != before


@on_windows
@pytest.mark.smoke
def test_an_open_file_is_named_and_the_old_export_stays(tmp_path):
    held = gs.export("stripes", tmp_path, resolution=8)["normal"]
    before = contents(tmp_path)
    message = f"{held.name} is open in another program"
    with held.open("rb"):
        with pytest.raises(gs.GrainstoneError, match=message):
            gs.export("stripes", tmp_path, resolution=16, overwrite=True)
        with pytest.raises(gs.GrainstoneError, match=message):
            files.write(held, b"")
    assert contents(tmp_path) == before


@on_windows
@pytest.mark.smoke
def test_an_open_blend_file_is_named(tmp_path, capfd, empty_file):
    (tmp_path / "in.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    words = ["apply", str(tmp_path / "in.obj"), "stripes", "--resolution=32", "--overwrite"]
    with (tmp_path / "out.blend").open("wb") as held:
        assert cli.main([*words, "--out", held.name]) == 1
    assert "out.blend is open in another program" in capfd.readouterr().err
    assert contents(tmp_path).keys() == {"in.obj", "out.blend"}
