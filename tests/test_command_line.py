"""The command line, and batches."""

import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import bpy
import numpy as np
import pytest
import scenes
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import grainstone as gs
from grainstone import cli
from grainstone.batch import job_file

GREY = """/* recipe
format = 1
[parameters.level]
type = "float"
default = 0.5
min = 0.0
max = 1.0
[parameters.count]
type = "int"
default = 1
*/
vec3 color(vec3 p) {
  return vec3(level, float(count) / 255.0, 0.5 + gs_fbm(p, gs_grain(0.3), 2, 0));
}
"""
JOB = """format = 1
resolution = 16
target = "separate"

[sets.grey]
recipe = "grey.glsl"
seeds = [0, 7]
grid = { level = { min = 0.2, max = 0.6, steps = 2 } }
random = { count = { min = 10, max = 200 } }
samples = 2

[sets.sand]
presets = "all"
size = 0.5
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capfd, empty_file):
    """Returns the JSON that a command prints, which must end with the code."""
    monkeypatch.chdir(tmp_path)
    Path("grey.glsl").write_text(GREY)
    Path("job.toml").write_text(JOB)

    def command(words, code=0):
        capfd.readouterr()
        assert cli.main([*words.split(), "--json"]) == code, capfd.readouterr()
        # Here Python's own stream is pytest's, and keeps what Blender's add-ons print.
        return json.loads(re.search(r"(?ms)^[{\[].*", capfd.readouterr().out)[0])

    return command


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


@pytest.mark.smoke
def test_the_installed_command_has_help_exit_codes_and_no_tracebacks(tmp_path):
    def call(*words):
        command = Path(sys.executable).with_name("grainstone")
        return subprocess.run([command, *words], capture_output=True, text=True, cwd=tmp_path)

    done = [call("batch", "--help"), call("render", "sand", "-p", "wind=x"), call("render")]
    assert [each.returncode for each in done] == [0, 1, 2]
    assert "--shard I/N" in done[0].stdout
    assert "grainstone: Unknown parameter 'wind'" in done[1].stderr
    assert not any("Traceback" in each.stderr for each in done)


def test_list_and_show(run):
    assert {entry["id"] for entry in run("list")} == gs.recipes().keys()
    assert run("show MARBLE")["parameters"]["vein_width"]["max"] == 0.2
    assert run("show grey.glsl")["dimensions"] == 3


def test_render_and_render_again_from_its_json(run):
    files = run(
        "render grey.glsl -o out --resolution 8x4 -p level=.2 -p COUNT=9 "
        "--frames 1 4 --target unreal"
    )
    assert np.array(Image.open(files["color"]))[7, 15, :2].tolist() == [51, 9]
    run(f"render {files['settings']} -o again")
    assert contents("again") == contents("out")
    assert "exists" in run(f"render {files['settings']} -o again", 1)["error"]
    assert "level must be a number, not '0,2'" in run("render grey.glsl -p level=0,2", 1)["error"]


def save_models():
    scenes.add("cube", size=0.5).name = "Crate"
    scenes.add("plane", size=0.5, location=(2, 0, 0)).name = "Floor"
    bpy.ops.wm.save_as_mainfile(filepath=str(Path("in.blend").absolute()))
    bpy.ops.export_scene.gltf(
        filepath=str(Path("in.gltf").absolute()), export_format="GLTF_SEPARATE"
    )
    bpy.ops.export_scene.fbx(filepath="in.fbx")
    bpy.ops.wm.obj_export(filepath="in.obj")


@pytest.mark.parametrize("ending", ["blend", "gltf", "obj", "fbx"])
def test_apply_reads_each_kind_of_model(ending, run, painted_position):
    save_models()
    Path("waves.glsl").write_text(painted_position.source)
    assert run(f"apply in.{ending} waves.glsl -o out.blend --texel 0.004 --object Cr*")[
        "objects"
    ] == ["Crate"]
    bpy.ops.wm.open_mainfile(filepath=str(Path("out.blend").absolute()))
    crate = bpy.data.objects["Crate"]
    assert scenes.position_error(crate, crate.active_material) < 2.5


def test_apply_writes_a_glb_with_every_mesh_and_refuses_what_it_cannot_read(run):
    save_models()
    run("apply in.blend bricks -o out.glb --texel 0.01 --object Crate")
    assert "Did you mean 'Crate'" in run("apply in.obj sand -o x.glb --object Create", 1)["error"]
    for ending in ("blend", "glb", "fbx"):
        Path(f"bad.{ending}").write_text("nonsense")
        assert f"bad.{ending}" in run(f"apply bad.{ending} sand -o x/x.glb", 1)["error"]
    assert not Path("x").exists()
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath="out.glb")
    assert (bpy.data.objects.keys(), len(bpy.data.images)) == (["Crate", "Floor"], 3)


@pytest.mark.skipif(
    bpy.app.version < (4, 3), reason="its wheel crashes at exit after any glTF export"
)
def test_nothing_but_the_json_is_printed(run):
    save_models()
    words = "-m grainstone apply in.gltf sand -o out.glb --resolution 64 --json"
    done = subprocess.run([sys.executable, *words.split()], capture_output=True, check=True)
    assert json.loads(done.stdout)["objects"] == ["Crate", "Floor"]


def test_a_batch_makes_what_its_manifest_lists(run):
    assert run("batch job.toml")["made"] == 8 + len(gs.recipes()["sand"].presets)
    results = json.loads(Path("job_maps/manifest.json").read_bytes())["results"]
    listed = {Path(name) for result in results for name in result["files"].values()}
    assert listed | {Path("manifest.json")} == contents("job_maps").keys()
    for result in results[:8]:
        values = result["params"]
        pixel = Image.open(Path("job_maps", result["files"]["color"])).getpixel((0, 0))
        assert pixel[:2] == (round(255 * values["level"]), values["count"])
    assert len({result["params"]["count"] for result in results[:8]}) > 5


def test_a_job_that_grows_keeps_its_files_and_a_change_redoes_only_what_it_outdates(run):
    run("batch job.toml")
    before = contents("job_maps")
    del before[Path("manifest.json")]
    grown = JOB.replace("[0, 7]", "[3, 0, 7]").replace("steps = 2", "steps = 3")
    Path("job.toml").write_text(grown.replace("samples = 2", "samples = 3"))
    assert run("batch job.toml")["made"] == 27 - 8
    assert before.items() <= contents("job_maps").items()
    next(Path("job_maps/sand").glob("*/maps_normal.png")).unlink()
    assert run("batch job.toml")["made"] == 1
    Path("grey.glsl").write_text(GREY.replace("0.3", "0.2"))
    assert run("batch job.toml --check")["to_make"] == 27
    Path("job.toml").write_text(JOB.replace("separate", "godot"))
    run("batch job.toml")
    assert list(Path("job_maps/sand").glob("*/maps_color.png")) == []


def test_shards_and_a_killed_run_equal_one_run_byte_for_byte(run):
    save_models()
    Path("job.toml").write_text(
        JOB + '[sets.on_meshes]\nrecipe = "grey.glsl"\n'
        'meshes = ["in.gltf"]\nresolution = 128\nseeds = [1, 2]'
    )
    run("batch job.toml -o whole")
    for shard in (3, 1, 2):
        run(f"batch job.toml -o shards --shard {shard}/3")
    assert contents("shards") == contents("whole")
    with subprocess.Popen(
        [sys.executable, "-m", "grainstone", "batch", "job.toml", "-o", "killed"]
    ) as process:
        while process.poll() is None and len(list(Path("killed/grey").glob("*"))) < 3:
            time.sleep(0.002)
        process.send_signal(signal.SIGKILL)
    assert run("batch job.toml -o killed")["up_to_date"] >= 2
    assert contents("killed") == contents("whole")


MISTAKES = [
    ("format = 1", "format = 2", "format 2.*newer"),
    ("resolution", "resolutoin", "Did you mean 'resolution'"),
    ("= 16", "= 99999", r"\[sets.grey\]: resolution must be between"),
    ('"separate"', '"unity"', "Did you mean 'unity_urp'"),
    ("grey.glsl", "gray.glsl", "recipe: Cannot read .*gray.glsl"),
    ("= 16", "=\xa016", "line 2.*no-break spaces"),
    ("[0, 7]", "7", "seeds: It must be a list like"),
    ("[0, 7]", "{ count = 900000 }", "3,600,00. variations, and the limit"),
    ("max = 0.6", "max = 6", r"grid.level: level must be between 0 and 1"),
    ("count =", "cuont =", "random: Unknown parameter 'cuont'"),
    ("count =", "level =", "level is in two of"),
    ('"all"', '["dnue"]', r"\[sets.sand\]: presets: Unknown preset"),
    ("size = 0.5", 'meshes = ["no.glb"]', "meshes: There is no file"),
    ("size = 0.5", "rotation = [0, 0, 1]", "rotation has no effect without meshes"),
    ("size = 0.5", "size = 0,5", "not valid TOML.*line 14"),
    ("size = 0.5", '[sets.GREY]\nrecipe = "sand"', "Two sets"),
    ('presets = "all"', 'recipe = "broken.glsl"', r"\[sets.sand\]: recipe: .*broken.glsl:1"),
]


@pytest.mark.parametrize(("right", "wrong", "message"), MISTAKES)
def test_the_whole_job_is_checked_first_and_the_key_is_named(right, wrong, message, run):
    Path("broken.glsl").write_text("vec3 color(vec3 p) { return q; }")
    Path("job.toml").write_text(JOB.replace(right, wrong), "utf-8")
    assert re.search(message, run("batch job.toml", 1)["error"])
    assert not Path("job_maps").exists()


def test_a_job_reads_the_same_however_it_was_typed(run):
    run("batch job.toml")
    typed = JOB.replace("seeds", "Seeds").replace("level", "LEVEL").replace('"all"', '"All" # все')
    typed = typed.replace('"grey.glsl"', "'.\\grey.glsl'").replace("separate", "Separate")
    Path("job.toml").write_bytes(typed.replace("\n", " \r\n").encode("utf-8-sig"))
    assert run("batch job.toml")["made"] == 0


VALUES = [
    "nan",
    "[]",
    "{}",
    '""',
    "-1",
    "true",
    "1e99",
    "[[1]]",
    "1979-05-27",
    "[{}]",
    '"\\u0000"',
    "{ min = 1 }",
    '["a", 1]',
]
KEYS = [
    "output",
    "sets",
    "presets",
    "seeds",
    "meshes",
    "samples",
    "size",
    "origin",
    "loop",
    "target",
    "recipe",
    "params",
    "grid",
    "random",
]
KEYS += [
    f"{table}.{name}"
    for table in ("params", "grid", "random")
    for name in ("marble", "layout", "joint_width")
]


@settings(max_examples=500)
@given(
    st.dictionaries(st.sampled_from(KEYS), st.sampled_from(VALUES), min_size=1, max_size=2),
    st.booleans(),
)
def test_no_value_in_a_job_raises_anything_else(lines, on_top):
    typed = "".join(f"{key} = {value}\n" for key, value in lines.items())
    text = f"format = 1\n{typed * on_top}[sets.slabs]\n{typed * (not on_top)}"
    try:
        job = job_file.parse(text, Path("job.toml"))
    except gs.GrainstoneError as error:
        assert str(error)
    else:
        assert len(list(job.sets[0].variations())) == job.sets[0].count > 0
