"""What a release stored must open in every later one. Add to these; never edit them."""

import bpy
import numpy as np
import pytest
import scenes

import grainstone as gs

SETTINGS_1 = """{"format": 1, "block": "b1", "sockets": {},
  "settings": {"recipe": {"file_name": "waves.glsl",
                          "source": "vec3 color(vec3 p) { return 0.5 + 0.45 * sin(3.0 * p); }"},
               "preset": null, "params": {}, "seed": 4, "mapping": "auto", "resolution": [256, 256],
               "texel": 0.001, "location": [0, 0, 0], "rotation": [0, 0, 0], "scale": 1.0},
  "result": {"mapping": "solid", "resolution": [256, 256], "texel": 0.0078125, "uv_map": "UVMap",
             "added_uv_map": false}}"""
PLACES_1 = """{"format": 1, "places": {"b1": {"shape": "060d002a66285ba013ce2605364bebe4aebdef59",
  "to_world": [[1, 0, 0, 5], [0, 1, 0, 6], [0, 0, 1, 7], [0, 0, 0, 1]]}}}"""


def test_format_1_keeps_its_mapping_and_its_woods_direction(empty_file):
    material = gs.apply(scenes.add("plane"), "marble", resolution=16)
    material["grainstone"] = SETTINGS_1.replace('"mapping": "solid"', '"mapping": "uv"')
    settings = gs.describe(gs.update(material, recipe="sand")).settings
    assert (settings.chosen_mapping, settings.grain) == ("uv", "block")


def test_format_1_is_updated_at_its_stored_place(empty_file):
    plane = scenes.add("plane")
    material = gs.apply(plane, "marble", resolution=16)
    material["grainstone"], plane["grainstone_places"] = SETTINGS_1, PLACES_1
    for image in bpy.data.images:
        del image["grainstone_block"]  # which that release did not store
    positions, colors = scenes.surface_samples(plane, gs.update(material))
    assert np.abs(colors - scenes.waves(positions + np.array([5, 6, 7]))).max() < 0.01
    assert gs.describe(material).settings.seed == 4


@pytest.mark.smoke
@pytest.mark.parametrize("version", [1, 2])
def test_a_saved_file_opens_and_updates_to_the_same_pixels(version):
    """Each was saved by the Grainstone of that format, in Blender 4.2."""
    bpy.ops.wm.open_mainfile(filepath=str(scenes.ROOT / f"tests/fixtures/format_{version}.blend"))
    bpy.context.window.scene = bpy.data.objects["Waves"].users_scene[0]
    assert len(bpy.data.materials) == 2 + version
    for material in bpy.data.materials:
        before, settings = color_pixels(material), gs.describe(material).settings
        assert np.abs(color_pixels(gs.update(material)) - before).mean() < 0.004, material.name
        assert gs.describe(material).settings.params == settings.params
    waves, wood = bpy.data.objects["Waves"], bpy.data.objects["Wood"]
    assert scenes.position_error(waves, waves.active_material) < 2.5
    assert gs.describe(wood.active_material).settings.params["ring_width"] == 0.01


def color_pixels(material):
    return np.array(bpy.data.images[f"{material.name} Color"].pixels[:])


def test_what_was_stored_before_layers_opens_and_takes_some():
    """Settings of format 4 and an export's JSON file of format 3, from Blender 4.2."""
    bpy.ops.wm.open_mainfile(filepath=str(scenes.ROOT / "tests/fixtures/format_4.blend"))
    (material,), ball = bpy.data.materials, bpy.data.objects["Ball"]
    before = color_pixels(material)
    assert not gs.is_outdated(material)
    assert np.abs(color_pixels(gs.update(material)) - before).max() < 0.01
    keywords = gs.load_settings(scenes.ROOT / "tests/fixtures/export_3.json")
    assert gs.describe(gs.apply(ball, **keywords)).settings == gs.describe(material).settings
    layer = {"recipe": keywords["recipe"], "hidden": True}
    assert len(gs.describe(gs.update(ball.active_material, layers=[layer])).settings.layers) == 1
