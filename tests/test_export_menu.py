"""File > Export > glTF, with no trip through Grainstone's own export."""

import bpy
import numpy as np
import pytest
import scenes
from glb_files import Glb
from scenes import add
from test_export import grid_colors, imported, seen_from_above
from test_export_models import keyed, opened, points, rig_for

import grainstone as gs
from grainstone.materials import trust


@pytest.fixture(autouse=True)
def registered(empty_file):
    gs.register()
    yield
    gs.unregister()


@pytest.fixture
def export(tmp_path):
    def state(options):
        found = scenes.snapshot()
        # Blender 5.3's exporter miscounts a mesh's users then, with or without Grainstone.
        if options.get("export_apply") and bpy.app.version >= (5, 3):
            found["blocks"]["meshes"] = [each[::2] for each in found["blocks"]["meshes"]]
        return found, bpy.context.preferences.addons.keys()

    def exported(**options):
        gs.update_all()
        before = state(options)
        bpy.ops.export_scene.gltf(filepath=str(tmp_path / "scene.glb"), **options)
        assert state(options) == before
        return Glb(tmp_path / "scene.glb")

    return exported


@pytest.fixture(scope="module")
def tile(recipe_from):
    return recipe_from("vec3 color(vec2 p) { return vec3(0.5 + 0.4 * sin(3.14159265 * p), 0.2); }")


@pytest.mark.parametrize(
    "mapping", ["solid", pytest.param("triplanar", marks=pytest.mark.smoke), "unfolded", "uv"]
)
@pytest.mark.parametrize("modifiers", ["none", "left out", "applied"])
def test_every_mapping_gives_the_picture_that_blender_shows(mapping, modifiers, tile, export):
    plane = add("plane", (1.5, 1, 1), calc_uvs=mapping == "solid")
    if modifiers != "none":
        plane.modifiers.new("Array", "ARRAY")
    material = gs.apply(plane, tile, mapping=mapping, hide_repeats=False, texel=0.02)
    names = plane.name, plane.data.name, material.name
    glb = export(export_apply=modifiers == "applied")
    assert tuple(glb.json[kind][0]["name"] for kind in ("nodes", "meshes", "materials")) == names
    assert len(glb.json["scenes"]) == len(glb.json["materials"]) == 1
    assert len(glb.values(glb.primitives[0]["indices"])) == (12 if modifiers == "applied" else 6)
    before = seen_from_above(1.9)
    imported(glb.path)
    assert before.std() > 0.1 and np.abs(seen_from_above(1.9) - before).max() < 0.02


def test_udim_tiles_and_a_text_arrive(painted_position, export):
    planes = [add("plane", size=1, location=(x, 0, 0)) for x in (-0.5, 0.5)]
    scenes.change_uvs(planes[1], lambda u, v: (u + 1, v))
    gs.apply(planes, painted_position, resolution=64)
    bpy.ops.object.text_add(location=(5, 0, 0))
    gs.apply(bpy.context.object, painted_position, resolution=128)
    glb = export()
    assert len(glb.json["materials"]) == 3
    assert all("TEXCOORD_0" in each["attributes"] for each in glb.primitives)
    imported(glb.path)
    assert np.abs(scenes.to_srgb(seen_from_above(0.9)) - grid_colors(0.9)).max() < 0.02


@pytest.mark.parametrize("scale", [(3, 0.5, 1), (-1, 1, 1)])
@pytest.mark.parametrize("displacement", [False, True])
def test_relief_is_right_on_a_stretched_or_mirrored_object(scale, displacement, ramp, export):
    gs.apply(add("plane", scale), ramp, resolution=64, displacement=displacement)
    glb = export()
    assert np.ptp(glb.nodes["Plane"].get("scale", 1)) < 1e-5
    imported(glb.path)
    wanted = np.array([*-scenes.RISE[:2], 1]) / np.linalg.norm([*scenes.RISE[:2], 1])
    assert np.abs(2 * seen_from_above(0.8, "Normal") - 1 - wanted).max() < 0.02


@pytest.mark.parametrize("applies", [False, True])
def test_a_character_keeps_its_skin_shape_keys_and_animation(applies, tile, export):
    body = add("cube", (1, 0.5, 1))
    body["mass"] = 3
    keyed(rig_for(body).pose.bones["Top"], "rotation_quaternion", (0.8, 0.6, 0, 0))
    body.shape_key_add(name="Basis")
    body.shape_key_add(name="Dent").data[1].co.z += 0.5
    body.data.shape_keys.key_blocks["Dent"].value = 0.5
    gs.apply(body, tile, mapping="triplanar", space="object", hide_repeats=False, resolution=64)
    wanted = points(5)
    opened(glb := export(export_apply=applies, export_extras=True))
    assert glb.nodes["Cube"]["extras"] == {"mass": 3} and "skin" in glb.nodes["Cube"]
    assert np.linalg.norm(points(5)[:, None] - wanted, axis=2).min(axis=1).max() < 1e-3


def test_a_moving_object_keeps_its_scale_and_only_the_selected_goes(tile, export):
    door, other = add("cube", (1, 0.1, 2)), add("cube", location=(5, 0, 0))
    gs.apply([door, other], tile, mapping="triplanar", hide_repeats=False, resolution=64)
    keyed(door, "location", (0, 2, 0))
    other.select_set(False)
    door.select_set(True)
    opened(export(use_selection=True))
    assert np.ptp(points(5), axis=0) == pytest.approx((2, 0.2, 4), abs=1e-4)
    assert points(5).mean(axis=0) == pytest.approx((0, 2, 0), abs=1e-4)


def test_glsl_that_came_with_the_file_is_not_run(tile, export, monkeypatch, capfd):
    gs.apply(add("plane"), tile, mapping="triplanar", hide_repeats=False, resolution=64)
    monkeypatch.setattr("grainstone.api.operations.update_all", lambda: (each for each in ()))
    trust._digests.clear()
    assert "TANGENT" not in export().primitives[0]["attributes"]
    assert "will look wrong in the file. Its GLSL came with the file" in "".join(capfd.readouterr())
