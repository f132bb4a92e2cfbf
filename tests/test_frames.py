"""Sequences outside their frames, the folders that they leave, and sheets made again."""

import json

import bpy
import numpy as np
import pytest
import scenes
from PIL import Image
from scenes import add
from test_animation import CLOCK
from test_export import contents

import grainstone as gs
from grainstone import cli


@pytest.fixture
def clock(empty_file, recipe_from, tmp_path):
    """Its red is a 24th for each frame since the scene's first."""
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "scene.blend"))
    return gs.apply(add("plane"), recipe_from(CLOCK), resolution=8, mapping="uv", loop=1.0)


@pytest.mark.parametrize("frames", [(10, 12), (10, 11)])
def test_a_sequence_holds_its_ends(frames, clock):
    gs.update(clock, frames=frames)
    scenes.glow_with(clock, "Base Color")
    for frame in (1, 9, 10, 11, 12, 20):
        bpy.context.scene.frame_set(frame)
        seen = scenes.render(scenes.view_from_above(), 1, (4, 4))[2, 2]
        assert seen == pytest.approx([(np.clip(frame, *frames) - 1) / 24, 0, 0.25], abs=0.006)


def test_a_sequence_of_one_frame_always_shows_it(clock):
    varying = "vec3 color(vec2 p) { return vec3(0.0, 1.0, 0.01 * p.x); }"
    (text := bpy.data.texts.new("green.glsl")).write(varying)
    gs.update(clock, recipe=gs.load_recipe(text), frames=(10, 10))
    scenes.glow_with(clock, "Base Color")
    for frame in (1, 10, 11):
        bpy.context.scene.frame_set(frame)
        assert scenes.render(scenes.view_from_above(), 1, (4, 4))[2, 2, 1] > 0.99


def test_a_sheet_replays_with_its_scenes_start_and_its_keyframes(clock, tmp_path):
    bpy.context.scene.frame_start = 3
    for frame, level in ((4, 0.0), (7, 1.0)):
        clock["gs_level"] = level
        clock.keyframe_insert('["gs_level"]', frame=frame)
    files = gs.export(clock, tmp_path / "first", frames=(4, 7), fps=10)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    command = ["render", str(files["settings"]), "--out"]
    assert cli.main([*command, str(tmp_path / "again")]) == 0
    assert contents(tmp_path / "again") == contents(tmp_path / "first")
    assert cli.main([*command, str(tmp_path / "fixed"), "-p", "level=0.5"]) == 0
    assert (np.array(Image.open(tmp_path / "fixed" / files["color"].name))[..., 1] == 188).all()


@pytest.mark.parametrize(
    "damage",
    [{"keyframes": {"level": []}}, {"scene_start": "x"}, {"frames": []}, {"adjustments": {}}],
)
def test_a_damaged_sheet_is_refused(damage, clock, tmp_path):
    path = gs.export(clock, tmp_path / "first", frames=(1, 2))["settings"]
    path.write_text(json.dumps(json.loads(path.read_bytes()) | damage))
    assert cli.main(["render", str(path), "--out", str(tmp_path / "again")]) == 1


def test_old_frames_are_listed_and_go_only_when_asked(clock, tmp_path):
    made = []
    for last in (2, 3, 4):
        gs.update(clock, frames=(1, last))
        made += set((tmp_path / "grainstone").iterdir()) - set(made)
    (users := tmp_path / "grainstone/renders").mkdir()
    (users / "shot_0001.png").write_bytes(b"mine")
    listed = {folder.path: (folder.size, folder.is_in_use) for folder in gs.frame_folders()}
    assert listed == {
        path: (sum(len(file.read_bytes()) for file in path.iterdir()), path == made[2])
        for path in made
    }
    before = contents(tmp_path)
    for refused in (made[2], users, tmp_path, 7):
        with pytest.raises(gs.GrainstoneError):
            gs.remove_frame_folders([made[0], refused])
    assert contents(tmp_path) == before

    (notes := made[0] / "notes.txt").write_text("mine")
    gs.remove_frame_folders(made[0])
    assert (list(made[0].iterdir()), made[1].exists()) == ([notes], True)
    gs.register()
    try:
        bpy.ops.grainstone.remove_frames()
    finally:
        gs.unregister()
    assert set((tmp_path / "grainstone").iterdir()) == {made[0], made[2], users}
