"""The operators, the sliders on a material, presets and bare images."""

import json
import math
from contextlib import ExitStack

import bpy
import numpy as np
import pytest
import scenes
from scenes import add, packed_pixels

import grainstone as gs
from grainstone.api import operations
from grainstone.materials import sliders
from grainstone.store import presets


@pytest.fixture(autouse=True)
def registered(empty_file, tmp_path, monkeypatch):
    monkeypatch.setattr(presets, "_folder", lambda recipe: tmp_path / recipe.id)
    gs.register()
    yield
    gs.unregister()


def marble(**keywords):
    return gs.apply(add("plane"), "marble", **{"resolution": 32} | keywords)


@pytest.mark.smoke
def test_apply_puts_one_material_on_the_selected_meshes():
    left_out, first, second = (add("plane", size=0.2) for _ in range(3))
    bpy.ops.object.light_add()
    first.select_set(True)
    second.select_set(True)
    assert bpy.ops.grainstone.apply(recipe="marble") == {"FINISHED"}
    assert first.active_material == second.active_material == bpy.data.materials["Marble"]
    assert left_out.active_material is None


def test_an_operator_says_why_it_cannot_run():
    with pytest.raises(RuntimeError, match="Select one or more mesh objects"):
        bpy.ops.grainstone.apply()
    add("plane")
    with pytest.raises(RuntimeError, match="Did you mean 'marble'"):
        bpy.ops.grainstone.apply(recipe="marbel")
    with pytest.raises(RuntimeError, match="not made by Grainstone"):
        bpy.ops.grainstone.recut()
    marble()
    with pytest.raises(RuntimeError, match="Save the file first"):
        bpy.ops.grainstone.bake_frames()


def test_update_changes_only_what_it_is_given():
    material = marble(preset="calacatta", scale=2)
    bpy.ops.grainstone.update(seed=4)
    settings = gs.describe(material).settings
    assert (settings.seed, settings.preset, settings.resolution) == (4, "calacatta", (32, 32))
    assert bpy.data.materials.keys() == ["Calacatta Marble"]


@pytest.mark.smoke
def test_sliders_are_in_the_scenes_units_and_reach_the_bake():
    bpy.context.scene.unit_settings.scale_length = 0.01
    material = marble(preset="calacatta", resolution=(48, 32), seed=2**32 - 1)
    assert material["gs_vein_width"] == pytest.approx(3.2)
    assert material.id_properties_ui("gs_vein_width").as_dict()["soft_max"] == pytest.approx(6)
    material["gs_vein_width"], material["gs_vein_angle"], material["gs_style"] = 1.0, math.pi / 6, 2
    material["grainstone_location"] = (100.0, 0.0, 0.0)
    settings = gs.describe(gs.update(material)).settings
    moved = {"vein_width": 0.01, "vein_angle": 30, "style": "classic"}
    assert settings.params == gs.recipes()["marble"].values("calacatta") | moved
    assert settings.location == pytest.approx((1, 0, 0))
    assert (settings.resolution, settings.seed) == ((48, 32), 2**32 - 1)


@pytest.mark.parametrize("name", gs.recipes())
def test_the_sliders_hold_every_preset_unchanged(name):
    material, plain = bpy.data.materials.new("Any"), operations.settings_for(name, {})
    for preset in gs.recipes()[name].presets:
        wanted = operations.settings_for(name, {"preset": preset})
        sliders.write(material, wanted, ExitStack())
        for key, value in sliders.read(material, plain).params.items():
            expected = wanted.params[key]
            assert value == expected or np.allclose(value, expected, 1e-4, 1e-5)


def test_another_recipe_takes_the_old_sliders_away_and_leaves_the_users_properties():
    material = marble()
    material["gs_mine"] = 7
    gs.update(material, recipe="granite")
    assert "gs_vein_width" not in material
    assert material["gs_mine"] == 7


def test_the_block_starts_at_the_3d_cursor(painted_position):
    plane = add("plane")
    material = gs.apply(plane, painted_position, resolution=256)
    bpy.context.scene.cursor.location = (0.3, 0.5, 0.7)
    bpy.ops.grainstone.from_cursor()
    positions, colors = scenes.surface_samples(plane, gs.update(material))
    assert np.abs(colors - scenes.waves(positions - (0.3, 0.5, 0.7))).max() < 0.01


def test_join_and_recut(painted_position):
    late, first = add("plane", location=(0, 0, 1)), add("plane")
    material = gs.apply(first, painted_position, resolution=512)
    late.select_set(True)
    bpy.ops.grainstone.join()
    first.location.x = 5
    bpy.ops.grainstone.recut()
    assert max(scenes.position_error(obj, material) for obj in (first, late)) < 2.5


def test_a_saved_preset_works_in_another_file_and_is_found_by_the_browser():
    material = marble(params={"halo": 0.123})
    bpy.ops.grainstone.save_preset(name="Мой / мрамор")
    with pytest.raises(gs.GrainstoneError, match="exists"):
        gs.save_preset(material, "мой / мрамор")
    with pytest.raises(gs.GrainstoneError, match="one that the recipe does not have"):
        gs.save_preset(material, "Carrara")
    bpy.ops.wm.read_homefile(use_empty=True)
    assert gs.describe(marble(preset="МОЙ / МРАМОР")).settings.params["halo"] == 0.123
    browser = bpy.context.window_manager.grainstone
    browser.search = "мрамор"
    assert (browser.recipe, browser.preset) == ("marble", "Мой / мрамор")
    browser.search = ""
    bpy.ops.grainstone.remove_preset(recipe="marble", preset="Мой / мрамор")
    with pytest.raises(gs.GrainstoneError, match="Unknown preset"):
        marble(preset="Мой / мрамор")


def test_a_preset_file_is_read_however_it_was_saved_and_a_newer_one_is_refused():
    path = gs.save_preset(marble(params={"halo": 0.123}), "Mine")
    stored = json.loads(path.read_bytes())
    path.write_bytes(json.dumps(stored, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
    assert gs.describe(marble(preset="mine")).settings.params["halo"] == 0.123
    path.write_text(json.dumps(stored | {"format": stored["format"] + 1}))
    with pytest.raises(gs.GrainstoneError, match="newer Grainstone"):
        marble(preset="Mine")


SLOPE = "Surface surface(vec2 p) { Surface s; s.height = 0.1 * p.x - 0.05; return s; }"


def test_drawing_is_right_after_the_extension_is_reloaded(recipe_from):
    for number in range(40):
        gs.unregister()
        gs.register()
        heights = gs.image(recipe_from(SLOPE, f"{number}.glsl"), "height", resolution=4)
        assert heights["height_range"][:] == pytest.approx([-0.025, 0.125])


def test_a_bare_image_survives_saving(recipe_from, tmp_path):
    gs.image(recipe_from(SLOPE), "height", resolution=4, seamless=False)
    gs.image(recipe_from(SLOPE), "color", resolution=4)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "images.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "images.blend"))
    heights = bpy.data.images["Custom Height"]
    assert heights["height_range"][:] == pytest.approx([-0.025, 0.125])
    assert heights.pixels[:16][::4] == pytest.approx([0, 1 / 3, 2 / 3, 1], abs=1e-4)
    assert bpy.data.images["Custom Color"].pixels[0] == pytest.approx(188 / 255)


def test_an_image_of_a_material_has_the_layers_that_a_tile_can_show(recipe_from):
    red, green, blue = (
        recipe_from(f"vec3 color(vec3 p) {{ return vec3({each}); }}")
        for each in ("1, 0, 0", "0, 1, 0", "0, 0, 1")
    )
    layers = [{"recipe": green}, {"recipe": blue, "mask": "ground"}]
    gs.apply(add("plane"), red, resolution=16, layers=layers)
    before = set(bpy.data.images)
    bpy.ops.grainstone.make_image(side=8)
    (image,) = set(bpy.data.images) - before
    assert np.abs(np.reshape(image.pixels, (-1, 4)) - (0, 1, 0, 1)).max() < 0.02


def test_a_height_image_displaces_a_mesh_by_the_true_height():
    grid = add("grid", x_subdivisions=8, y_subdivisions=8)
    scenes.change_uvs(grid, lambda u, v: (u + 1 / 128, v + 1 / 128))
    bpy.ops.grainstone.make_image(recipe="rock", map="height", side=64, size=2, displace=True)
    grid.modifiers[0].texture.use_interpolation = False
    moved = grid.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.vertices
    heights = np.array([vertex.co.z for vertex in moved]).reshape(9, 9)[:8, :8]
    assert np.abs(heights - gs.render("rock", resolution=64)["height"][::8, ::8]).max() < 1e-4


@pytest.mark.parametrize("mapping", ["solid", "triplanar", "uv"])
def test_true_displacement_gives_the_height_in_metres(mapping, recipe_from):
    wave = SLOPE.replace("0.1 * p.x - 0.05", "0.02 + 0.05 * sin(3.14159 * p.x)")
    plane = add("plane", location=(1, 1, 0))
    material = gs.apply(
        plane,
        recipe_from(wave),
        mapping=mapping,
        resolution=256,
        scale=2,
        displacement=True,
        hide_repeats=False,
    )
    assert not scenes.node_of(material, "BSDF_PRINCIPLED").inputs["Normal"].is_linked
    node = scenes.node_of(material, "DISPLACEMENT")
    material.node_tree.links.remove(node.outputs[0].links[0])
    scenes.glow_with_output(material, node.outputs[0], signed=True)
    seen = 2 * scenes.render(scenes.view_from_above(centre=(1, 1)), 2, (16, 16))[8, :, 2] - 1
    assert seen == pytest.approx(0.04 + 0.1 * np.sin(np.pi * (np.arange(16) + 0.5) / 16), abs=2e-3)


def test_a_material_follows_a_file_and_keeps_its_glsl_where_the_file_is_gone(tmp_path):
    path = tmp_path / "узор.glsl"
    path.write_text("vec3 color(vec3 p) { return vec3(step(0.0, p.x), 0, 0); }")
    plane = add("plane", size=0.1)
    bpy.ops.grainstone.use_file(filepath=str(path))
    path.write_text("vec3 color(vec3 p) { return vec3(0, step(0.0, p.x), 0); }")
    assert packed_pixels(gs.update(plane.active_material))[0, -1].tolist() == [0, 1, 0]
    path.unlink()
    bpy.ops.grainstone.edit_glsl()
    text = bpy.data.texts["узор.glsl"]
    text.from_string(text.as_string().replace("vec3(0,", "vec3(1,"))
    text.name = "Renamed"
    assert packed_pixels(gs.update(plane.active_material))[0, -1].tolist() == [1, 1, 0]
    gs.update(plane.active_material, recipe="granite")
    assert gs.describe(gs.update(plane.active_material)).settings.recipe.id == "granite"


def test_an_edited_recipe_keeps_the_values_that_still_fit():
    plane = add("plane", size=0.05)
    bpy.ops.grainstone.use_text()
    material, text = plane.active_material, bpy.data.texts[0]
    gs.update(material, params={"contrast": 0.9, "lump_size": 0.5})
    text.from_string(text.as_string().replace("min = 0.005\nmax = 1.0", "max = 0.2"))
    values = gs.describe(gs.update(material)).settings.params
    assert (values["contrast"], values["lump_size"]) == (0.9, 0.15)


def test_the_export_operator_writes_a_material_or_a_tile(tmp_path):
    marble()
    bpy.ops.grainstone.export(directory=str(tmp_path / "out"), target="godot", model="glb")
    bpy.ops.grainstone.export(
        directory=str(tmp_path / "out"), recipe="bricks", preset="red", side=16
    )
    names = {path.name for path in (tmp_path / "out").iterdir()}
    assert names >= {"Marble.glb", "Marble_orm.png", "Red_Bricks_baseColor.png"}
