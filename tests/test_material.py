"""What apply leaves in the file."""

import itertools
import json

import bpy
import numpy as np
import pytest
import scenes
from scenes import add, image_node, node_of

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")


def save_and_reopen(folder):
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "saved.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(folder / "saved.blend"))


@pytest.mark.smoke
def test_marble_is_a_principled_material_with_three_packed_images():
    material = gs.apply(add("plane", size=0.3), "marble", preset="carrara")
    assert material.name == "Carrara Marble"
    spaces = {"Base Color": "sRGB", "Roughness": "Non-Color", "Normal": "Non-Color"}
    shader = node_of(material, "BSDF_PRINCIPLED")
    assert {socket.name for socket in shader.inputs if socket.is_linked} == set(spaces)
    for socket, space in spaces.items():
        image = image_node(material, socket).image
        assert (image.colorspace_settings.name, image.filepath, image.size[:]) == (
            space,
            "",
            (320, 320),
        )
        loaded = np.array(image.pixels[:]).reshape(320, 320, 4)[..., :3]
        assert np.abs(loaded - scenes.packed_pixels(material, socket)).max() < 1e-6
    assert node_of(material, "NORMAL_MAP").uv_map == node_of(material, "UVMAP").uv_map == "UVMap"
    assert json.loads(material["grainstone"])["format"] == 5


@pytest.mark.parametrize("mapping", ["solid", "triplanar", "uv"])
def test_nodes_flow_left_to_right_and_do_not_overlap(mapping):
    tree = gs.apply(add("plane", size=0.3), "marble", mapping=mapping, resolution=512).node_tree
    for link in tree.links:
        assert link.from_node.location.x + link.from_node.width < link.to_node.location.x
    for a, b in itertools.combinations(tree.nodes, 2):
        left, right = sorted((a, b), key=lambda node: node.location.x)
        beside = left.location.x + left.width < right.location.x
        assert beside or abs(a.location.y - b.location.y) >= 280


def test_a_map_that_does_not_vary_becomes_a_socket_value(recipe_from):
    recipe = recipe_from("""
        Surface surface(vec3 p) {
          Surface s;
          s.color = vec3(0.8, 0.2, 0.05);
          s.roughness = 0.3;
          s.metallic = 1.0;
          s.emission = vec3(0.0, 3.0, 6.0);
          return s;
        }""")
    inputs = node_of(gs.apply(add("cube"), recipe, resolution=64), "BSDF_PRINCIPLED").inputs
    assert not bpy.data.images
    assert inputs["Base Color"].default_value[:] == pytest.approx((0.8, 0.2, 0.05, 1), abs=0.004)
    values = [inputs[name].default_value for name in ("Roughness", "Metallic", "Alpha")]
    assert values == pytest.approx([0.3, 1, 1])
    glow = (
        np.array(inputs["Emission Color"].default_value) * inputs["Emission Strength"].default_value
    )
    assert glow[:3] == pytest.approx((0, 3, 6), abs=0.03)


def test_every_map_reaches_its_socket_even_if_it_varies_only_in_the_last_slice(recipe_from):
    recipe = recipe_from("""
        Surface surface(vec3 p) {
          Surface s;
          float low = step(p.y, -0.9);
          s.metallic = low;
          s.alpha = 1.0 - 0.6 * low;
          s.emission = vec3(8.0, 4.0, 0.0) * low;
          return s;
        }""")
    material = gs.apply(add("plane"), recipe, resolution=(8, 2400))
    low = np.arange(2400) < 120
    assert scenes.packed_pixels(material, "Metallic")[:, 3, 0] == pytest.approx(1.0 * low)
    assert scenes.packed_pixels(material, "Alpha")[:, 3, 0] == pytest.approx(1 - 0.6 * low)
    assert scenes.packed_pixels(material, "Emission Color")[0, 3] * 255 == pytest.approx(
        [255, 188, 0]
    )
    assert node_of(material, "BSDF_PRINCIPLED").inputs["Emission Strength"].default_value == 8


def test_a_displaced_material_survives_saving(tmp_path):
    cube = add("cube")
    cube.active_material = bpy.data.materials.new("Precious")
    gs.apply(cube, "marble", resolution=32)
    for _ in range(2):
        save_and_reopen(tmp_path)
    assert bpy.data.materials.keys() == ["Marble", "Precious"]


def test_the_workspace_is_left_as_it_was_and_no_scratch_data_stays():
    objects = [add("cube"), add("cone"), add("plane")]
    objects[0].shape_key_add()
    before = scenes.snapshot()
    gs.apply(objects[:2], "marble", resolution=64)
    after = scenes.snapshot()
    assert scenes.workspace().items() <= before.items()
    for kind in ("objects", "meshes", "scenes", "cameras", "shape_keys"):
        assert [b[:2] for b in after["blocks"][kind]] == [b[:2] for b in before["blocks"][kind]]
    assert all(image.users == 1 for image in bpy.data.images)


def test_it_renders_the_same_in_a_blender_without_grainstone(tmp_path):
    objects = [add("plane"), add("cube", size=0.8, rotation=(0.5, 0.6, 0))]
    bpy.ops.object.light_add(type="SUN", rotation=(0.4, 0, 0))
    material = gs.apply(objects, "marble", resolution=256)
    first = scenes.render(scenes.view_from_above(), 2, (64, 64))
    gs.update(material, seed=3, preset="verde_antico")
    updated = scenes.render(scenes.view_from_above(), 2, (64, 64))
    assert np.abs(updated - first).mean() > 0.05
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "saved.blend"))
    scenes.run_python(
        """
        import sys
        sys.modules["grainstone"] = None
        import bpy, numpy, scenes
        bpy.ops.wm.open_mainfile(filepath="saved.blend")
        numpy.save("seen.npy", scenes.render(scenes.view_from_above(), 2, (64, 64)))
        """,
        tmp_path,
        PYTHONPATH=scenes.ROOT / "tests",
    )
    assert np.abs(np.load(tmp_path / "seen.npy") - updated).max() < 1e-5


def test_a_users_recipe_is_stored_in_the_file(tmp_path, painted_position):
    path = tmp_path / "Мрамор 大理石.glsl"
    path.write_text(painted_position.source + " // прожилки", "utf-8")
    gs.apply(add("cube", size=1), gs.load_recipe(path), resolution=32)
    path.unlink()
    save_and_reopen(tmp_path)
    material = gs.update(bpy.data.materials["Мрамор 大理石"], resolution=512)
    assert scenes.position_error(bpy.data.objects["Cube"], material) < 2.5
