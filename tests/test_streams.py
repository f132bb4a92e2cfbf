"""Commands and scripts in a Windows console, in a pipe with a code page, and with no streams."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from scenes import run_python

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows' console")

NAME = "大理石 Łódź"
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
# It leaves what happened in a file, as there may be nowhere to print.
WORK = """
import sys, traceback
from pathlib import Path
try:
    had_console = bool(sys.stdout and sys.stdout.isatty())
    import grainstone as gs
    from grainstone import cli
    Path("broken.glsl").write_text("vec3 color(vec3 p) {\\n  return q;\\n}")
    try:
        gs.render(gs.load_recipe("broken.glsl"), resolution=2)
    except gs.GrainstoneError as error:
        named = "broken.glsl:2:" in str(error)
    commands = ["apply in.obj stripes -o out.glb --resolution 32", "show snad", "render"]
    codes = [cli.main(words.split()) for words in commands]
    print("still works")
    outcome = f"console {had_console}, line {named}, codes {codes}"
except BaseException:
    outcome = traceback.format_exc()
Path("outcome.txt").write_text(outcome, "utf-8")
"""


def outcome_of_work(folder, *command, **options):
    (folder / "in.obj").write_text(TRIANGLE)
    (folder / "work.py").write_text(WORK)
    subprocess.run([*command, "work.py"], cwd=folder, timeout=300, **options)
    return (folder / "outcome.txt").read_text("utf-8")


@on_windows
@pytest.mark.smoke
def test_in_a_console(tmp_path):
    outcome = outcome_of_work(tmp_path, sys.executable, creationflags=subprocess.CREATE_NEW_CONSOLE)
    assert outcome == "console True, line True, codes [0, 1, 2]"
    assert (tmp_path / "out.glb").read_bytes().startswith(b"glTF")


@pytest.mark.smoke
def test_with_no_streams(tmp_path):
    if sys.platform == "win32":
        command = [Path(sys.executable).with_name("pythonw.exe")]
        options = {"creationflags": subprocess.DETACHED_PROCESS}
    else:
        command, options = ["sh", "-c", '"$@" >&- 2>&-', "sh", sys.executable], {}
    outcome = outcome_of_work(tmp_path, *command, **options)
    # Under pythonw, Blender's log has given up on its stream before Grainstone is imported.
    assert outcome == f"console False, line {sys.platform != 'win32'}, codes [0, 1, 2]"
    assert (tmp_path / "out.glb").read_bytes().startswith(b"glTF")


@pytest.mark.smoke
def test_a_pipe_gets_any_name_as_utf_8(tmp_path):
    def call(*words):
        return subprocess.run(
            [sys.executable, "-m", "grainstone", *words],
            cwd=tmp_path,
            env=os.environ | {"PYTHONIOENCODING": "cp1252"},
            capture_output=True,
            encoding="utf-8",
        )

    (tmp_path / f"{NAME}.obj").write_text(TRIANGLE)
    done = call("apply", f"{NAME}.obj", "stripes", "-o", f"{NAME}.blend", "--resolution=32")
    assert (done.returncode, done.stdout) == (0, f"{tmp_path / NAME}.blend\n"), done.stderr
    assert NAME in call("show", NAME).stderr


@pytest.mark.smoke
def test_a_script_in_a_pipe_exports_a_model_of_any_name(tmp_path):
    script = f"""
        import bpy, grainstone as gs
        material = gs.apply(bpy.data.objects["Cube"], "stripes", resolution=32)
        gs.export(material, {NAME!r}, model="fbx")
        """
    run_python(script, tmp_path, PYTHONIOENCODING="cp1252")
    assert len(list((tmp_path / NAME).glob("*.fbx"))) == 1
