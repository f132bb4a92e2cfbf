"""Keyframed parameters, image sequences and sprite sheets."""

import json
import shutil

import bpy
import numpy as np
import pytest
import scenes
from PIL import Image
from scenes import ROOT, add

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

CLOCK = """/* recipe
format = 1
animated = true
[parameters.level]
type = "float"
default = 0.0
*/
Surface surface(vec2 p) {
  Surface s;
  s.color = vec3(gs_phase(1.0), level, 0.25);
  s.emission = vec3(1.0 + 24.0 * gs_time);
  return s;
}"""


@pytest.fixture
def keyed(empty_file, recipe_from, request):
    """Its level is a tenth of the frame number, and its time a 24th of a second a frame."""
    material = gs.apply(
        add("plane"), recipe_from(CLOCK), resolution=8, mapping=getattr(request, "param", "uv")
    )
    bpy.context.preferences.edit.keyframe_new_interpolation_type = "LINEAR"
    for frame in range(1, 9):
        material["gs_level"] = frame / 10
        material.keyframe_insert('["gs_level"]', frame=frame)
    yield material
    bpy.context.preferences.edit.keyframe_new_interpolation_type = "BEZIER"


@pytest.mark.parametrize(
    "keyed", [pytest.param("solid", marks=pytest.mark.smoke), "triplanar"], indirect=True
)
def test_a_sequence_plays_in_another_folder_without_grainstone(keyed, tmp_path):
    (tmp_path / "here").mkdir()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "here/scene.blend"))
    gs.update(keyed, frames=(3, 6), loop=4 / 24, hide_repeats=False)
    assert bpy.context.scene.frame_current == 1
    scenes.glow_with(keyed, "Base Color")
    bpy.ops.wm.save_mainfile()
    shutil.move(tmp_path / "here", tmp_path / "there")
    script = """
        import sys
        sys.modules["grainstone"] = None
        import bpy, scenes
        bpy.ops.wm.open_mainfile(filepath="there/scene.blend")
        for frame in (3, 4, 6, 7):
            bpy.context.scene.frame_set(frame)
            print("seen:", scenes.render(scenes.view_from_above(), 1, (4, 4))[2, 2].tolist())
        """
    printed = scenes.run_python(script, tmp_path, PYTHONPATH=ROOT / "tests").splitlines()
    seen = np.array([json.loads(line[5:]) for line in printed if line.startswith("seen:")])
    expected = [[0.5, 0.3, 0.25], [0.75, 0.4, 0.25], [0.25, 0.6, 0.25], [0.5, 0.3, 0.25]]
    assert seen == pytest.approx(np.array(expected), abs=0.006)


def test_frames_share_one_emission_strength_and_old_frames_are_never_written_over(keyed, tmp_path):
    with pytest.raises(gs.GrainstoneError, match="Save that file first"):
        gs.update(keyed, frames=(1, 4))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"))
    gs.update(keyed, frames=(1, 4))
    strength = scenes.node_of(keyed, "BSDF_PRINCIPLED").inputs["Emission Strength"].default_value
    glows = [
        Image.open(path).getpixel((0, 0))[0] for path in sorted(tmp_path.glob("*/*/emission_*"))
    ]
    assert (strength, glows) == (4, [137, 188, 225, 255])
    first = {path: path.read_bytes() for path in tmp_path.rglob("*.png")}
    gs.update(keyed, time=0.5)
    assert len(list((tmp_path / "grainstone").iterdir())) == 2
    assert all(path.read_bytes() == data for path, data in first.items())
    gs.update(keyed, frames=None)
    assert [image.name for image in bpy.data.images if image.source == "SEQUENCE"] == []


def test_a_sprite_sheet_runs_in_rows_from_the_top_left(keyed, tmp_path):
    files = gs.export(keyed, tmp_path, frames=(1, 5), resolution=(4, 600))
    sheet = np.array(Image.open(files["color"]))
    assert sheet.shape == (1200, 12, 3)
    levels = np.array([[0.1, 0.2, 0.3], [0.4, 0.5, 0.5]])
    assert (
        np.abs(sheet[..., 1] - np.kron(255 * scenes.to_srgb(levels), np.ones((600, 4)))).max() < 0.6
    )
    assert json.loads(files["settings"].read_bytes())["sheet"] == {"columns": 3, "rows": 2}


def test_keyframed_pieces_that_outgrow_their_tile_are_refused(tmp_path):
    material = gs.apply(add("plane"), "bricks", resolution=8)
    for frame, length in ((1, 0.24), (3, 0.31)):
        material["gs_brick_length"] = length
        material.keyframe_insert('["gs_brick_length"]', frame=frame)
    with pytest.raises(gs.GrainstoneError, match=r"At frame . the pieces no longer fit"):
        gs.export(material, tmp_path, frames=(1, 3))
