"""Materials through Blender's own glTF export and import."""

import json
import struct

import bpy
import numpy as np
import pytest
import scenes
from scenes import add

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

CASES = {
    "own UVs": ("rock", {"mapping": "solid"}),
    "atlas": ("rock", {"mapping": "solid", "uvs": "atlas", "rotation": (0, 0, 1)}),
    "tile": ("rock", {"mapping": "uv", "rotation": (0, 0, 0.5), "location": (0.1, 0.3, 0)}),
    "turned oblong tile": ("bricks", {"mapping": "uv", "rotation": (0, 0, 0.5)}),
}


def seen(material):
    """Color, roughness and normal, as the Principled node gets them."""
    pictures = []
    for socket in ("Base Color", "Roughness", "Normal"):
        scenes.glow_with(material, socket)
        pictures.append(scenes.render(scenes.view_from_above(), 0.9, (48, 48)))
    return np.array(pictures)


def turned_plane():
    plane = add("plane", size=1)
    scenes.change_uvs(plane, lambda u, v: (1 - v, u))
    return plane


def round_trip(path, **options):
    bpy.ops.export_scene.gltf(filepath=str(path), **options)
    before = seen(bpy.context.object.active_material)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(path))
    return before, seen(bpy.context.scene.objects[0].active_material)


@pytest.mark.parametrize("case", CASES)
def test_color_roughness_and_normal_survive(case, tmp_path):
    recipe, keywords = CASES[case]
    gs.apply(turned_plane(), recipe, resolution=256, **keywords)
    before, after = round_trip(tmp_path / "plane.glb")
    assert before.std(axis=(1, 2)).max(axis=1).min() > 0.01
    assert np.abs(before - after).max() < 0.01


def test_an_atlas_behind_a_modifier_survives_when_modifiers_are_applied(tmp_path):
    plane = add("plane", size=0.5)
    plane.modifiers.new("Array", "ARRAY")
    gs.apply(plane, "rock", resolution=256)
    before, after = round_trip(tmp_path / "plane.glb", export_apply=True)
    assert np.abs(before - after).max() < 0.01


def test_one_operator_makes_a_triplanar_material_exportable(tmp_path):
    material = gs.apply(add("plane", size=1, calc_uvs=False), "bricks", hide_repeats=False)
    gs.register()
    try:
        bpy.ops.grainstone.bake()
    finally:
        gs.unregister()
    assert gs.describe(material).result.mapping == "solid"
    before, after = round_trip(tmp_path / "plane.glb")
    assert np.abs(before - after).max() < 0.01


def test_exported_tangents_belong_to_the_normal_maps_uvs(tmp_path):
    gs.apply(turned_plane(), "rock", uvs="atlas", resolution=64)
    bpy.ops.export_scene.gltf(filepath=str(tmp_path / "plane.glb"), export_tangents=True)
    data = (tmp_path / "plane.glb").read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    tree = json.loads(data[20 : 20 + length])

    def column(name, width):
        accessor = tree["accessors"][tree["meshes"][0]["primitives"][0]["attributes"][name]]
        start = 28 + length + tree["bufferViews"][accessor["bufferView"]]["byteOffset"]
        return np.frombuffer(data, "<f4", accessor["count"] * width, start).reshape(-1, width)

    uvs = column(f"TEXCOORD_{tree['materials'][0]['normalTexture']['texCoord']}", 2)
    along_u = np.linalg.lstsq(
        uvs - uvs[0], column("POSITION", 3) - column("POSITION", 3)[0], rcond=None
    )[0][0]
    assert np.abs(column("TANGENT", 4)[:, :3] - along_u / np.linalg.norm(along_u)).max() < 1e-3
