"""The watcher, the handlers and the trust check, with the test standing in for Blender's timer."""

import json

import bpy
import numpy as np
import pytest
from scenes import add, image_node, packed_pixels

import grainstone as gs
from grainstone.core import caches
from grainstone.engine import programs
from grainstone.session import handlers, status, watcher

GREY = """/* recipe
format = 1
parameters.level = { type = "float", default = 0.25, min = 0.0, max = 1.0 }
*/
vec3 color(vec3 p) { return vec3(level, step(0.0, p.x), 0.0); }"""


@pytest.fixture(autouse=True)
def registered(empty_file, monkeypatch):
    monkeypatch.setattr(watcher, "_REST", 0.0)
    monkeypatch.setattr(watcher, "_TURN", 0.0)
    gs.register()
    yield
    gs.unregister()


@pytest.fixture
def material():
    """It follows the Text block grey.glsl."""
    add("plane", size=0.05)
    bpy.data.texts.new("grey.glsl").write(GREY)
    bpy.ops.grainstone.use_text(text="grey.glsl")
    settle()
    return bpy.context.object.active_material


def settle():
    assert any(handlers.tick() > 0 for _ in range(200))


def red(material):
    return round(float(packed_pixels(material)[5, 5, 0]), 2)


def reopened(folder):
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "work.blend"))
    bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
    return bpy.context.view_layer.objects.active.active_material


def test_a_slider_is_baked_in_turns_once_it_rests(material, monkeypatch):
    material["gs_level"] = 0.75
    with monkeypatch.context() as patch:
        patch.setattr(watcher, "_REST", 1e9)
        settle()
    assert (red(material), status.of(material).is_waiting) == (0.25, True)
    assert (handlers.tick(), status.work.is_in_background, red(material)) == (0, True, 0.25)
    settle()
    assert (red(material), status.work.task) == (0.75, None)


def test_a_slider_that_moves_on_during_the_bake_wins(material):
    material["gs_level"] = 0.75
    handlers.tick(), handlers.tick()
    material["gs_level"] = 1.0
    settle()
    assert red(material) == 1.0


def test_cancel_puts_the_slider_back(material):
    material["gs_level"] = 0.75
    handlers.tick()
    bpy.ops.grainstone.cancel()
    settle()
    assert (material["gs_level"], red(material)) == (0.25, 0.25)


def test_a_mistake_in_the_glsl_is_shown_and_keeps_the_images_until_it_is_mended(material):
    text = bpy.data.texts["grey.glsl"]
    text.from_string(GREY.replace("vec3(level", "vec3(levle"))
    settle()
    assert ("grey.glsl:5: " in status.of(material).error, red(material)) == (True, 0.25)
    text.from_string(GREY.replace("vec3(level", "vec3(1.0 - level"))
    settle()
    assert (status.of(material).error, red(material)) == ("", 0.75)


def test_sliders_wait_while_the_images_have_paint(material):
    image_node(material).image.pixels[:4] = (1, 0, 1, 1)
    material["gs_level"] = 0.75
    settle()
    assert status.of(material).is_painted
    assert image_node(material).image.pixels[:4] == (1, 0, 1, 1)


def test_saving_finishes_the_bake_first(material, tmp_path):
    material["gs_level"] = 0.75
    assert red(reopened(tmp_path)) == 0.75


def test_undo_drops_the_bake_and_brings_back_the_pixels_of_its_step(material):
    bpy.ops.ed.undo_push(message="Apply")
    material["gs_level"] = 0.75
    bpy.ops.ed.undo_push(message="Slider")
    settle()
    material["gs_level"] = 1.0
    bpy.ops.ed.undo_push(message="Slider")
    handlers.tick()
    bpy.ops.ed.undo()
    assert status.work.task is None
    settle()
    assert red(bpy.context.view_layer.objects.active.active_material) == 0.75


def test_opening_a_file_drops_the_work_of_the_last(material):
    material["gs_level"] = 0.75
    handlers.tick()
    bpy.ops.wm.read_homefile(use_empty=True)
    assert (status.work.task, status.is_watching()) == (None, False)


def test_disabling_removes_every_handler_and_empties_the_caches(material):
    def ours():
        lists = (getattr(bpy.app.handlers, name) for name in dir(bpy.app.handlers))
        return [
            f
            for each in lists
            if isinstance(each, list)
            for f in each
            if "grainstone" in f.__module__
        ]

    assert ours() and programs.shade.cache_info().currsize
    gs.unregister()
    assert (ours(), programs.shade.cache_info().currsize) == ([], 0)


def test_glsl_that_came_with_a_file_waits_for_run_glsl(material, tmp_path):
    material = reopened(tmp_path)
    caches.reset()
    material["gs_level"] = 0.75
    bpy.ops.grainstone.edit_glsl()
    settle()
    assert (red(material), programs.shade.cache_info().misses) == (0.25, 0)
    bpy.ops.grainstone.update()
    material["gs_level"] = 1.0
    settle()
    assert red(material) == 1.0


def forge_text(material):
    stored = json.loads(material["grainstone"])
    stored["recipe_texts"]["marble"] += "\n// Forged."
    material["grainstone"] = json.dumps(stored)


def follow_a_text(material):
    material["grainstone_text"] = bpy.data.texts.new("stranger.glsl")
    material["grainstone_text"].write(GREY)


@pytest.mark.parametrize("recipe", ["marble", "slabs"])
@pytest.mark.parametrize("change", [None, forge_text, follow_a_text])
def test_only_released_text_runs_unasked(recipe, change, tmp_path):
    material = gs.apply(add("plane"), recipe, resolution=16)
    before = packed_pixels(material)
    if change:
        change(material)
    material = reopened(tmp_path)
    settle()
    material["grainstone_seed"] = 7
    settle()
    assert np.array_equal(packed_pixels(material), before) == bool(change)


def test_trust_does_not_pass_to_other_glsl_that_claims_the_same_block(material):
    stranger = material.copy()
    del stranger["grainstone_text"]
    stranger["grainstone"] = stranger["grainstone"].replace("vec3(level", "vec3(1.0 - level")
    bpy.context.object.active_material = stranger
    settle()
    stranger["gs_level"] = 0.0
    settle()
    assert red(stranger) == 0.25
