"""Exported files, read back with pypng, OpenEXR and Blender's importers."""

import json
import os
import sys

import bpy
import numpy as np
import OpenEXR
import png
import pytest
import scenes
from glb_files import errors_in
from scenes import add

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

KNOWN = """Surface surface(vec2 p) {
  Surface s;
  s.color = vec3(0.5, 0.0, 1.0);
  s.roughness = 0.5;
  s.metallic = 0.2;
  s.height = 0.3 * p.y - 0.1 * p.x;
  s.emission = vec3(4.0, 2.0, 0.0);
  s.alpha = 0.6;
  return s;
}"""
FLAT = {"resolution": (6, 40), "size": 1.0, "seamless": False}
# The packed image's channels in 255ths, and whether green points up.
ENGINES = {
    "gltf": ("Custom_occlusionRoughnessMetallic.png", [255, 128, 51], True),
    "godot": ("Custom_orm.png", [255, 128, 51], True),
    "unreal": ("T_Custom_ORM.png", [255, 128, 51], False),
    "unity_urp": ("Custom_MetallicMap.png", [51, 255, 255, 127], True),
    "unity_hdrp": ("Custom_MaskMap.png", [51, 255, 255, 127], True),
    "separate": ("Custom_roughness.png", [128], True),
}


@pytest.fixture(scope="module")
def known(recipe_from):
    return recipe_from(KNOWN)


def read(path):
    """From the top row down: a PNG's whole numbers, or an EXR's floats."""
    if path.suffix == ".exr":
        with OpenEXR.File(str(path)) as file:
            return np.atleast_3d(next(iter(file.channels().values())).pixels).astype(float)
    width, height, rows, facts = png.Reader(bytes=path.read_bytes()).read()
    return np.array(list(rows), int).reshape(height, width, facts["planes"])


def contents(folder):
    return {
        path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")
    }


@pytest.mark.smoke
@pytest.mark.parametrize("from_maps", [False, True])
@pytest.mark.parametrize("target", ENGINES)
def test_each_target_has_its_packing_and_its_green(target, from_maps, known, tmp_path):
    bpy.context.scene.view_settings.exposure = 3
    name, packed, is_up = ENGINES[target]
    if from_maps:
        files = gs.export(gs.render(known, **FLAT), tmp_path, target)
    else:
        files = gs.export(known, tmp_path, target, **FLAT)
    assert files["roughness"] == tmp_path / name
    assert np.abs(read(files["roughness"])[20, 3] - packed).max() <= (len(packed) == 4)
    assert read(files["color"])[20, 3].tolist() == [188, 0, 255, 153][: 3 + (target != "separate")]
    assert read(files["emission"])[20, 3].tolist() == [255, 188, 0]
    heights, normal = read(files["height"])[..., 0], read(files["normal"])[20, 3] / 127.5 - 1
    assert (heights[0, 0], heights[-1, -1]) == (65535, 0)  # it rises to the top left
    expected = np.array([0.1, -0.3 if is_up else 0.3, 1])
    assert normal == pytest.approx(expected / np.linalg.norm(expected), abs=0.005)
    facts = json.loads(files["settings"].read_bytes())
    assert (facts["size"], facts["emission_strength"]) == ([1, 1], 4)
    assert facts["height_range"] == pytest.approx(
        [0.3 / 80 - 1.1 / 12, 23.7 / 80 - 0.1 / 12], abs=1e-6
    )


def test_16_bits_and_exr(known, tmp_path):
    deep = gs.export(known, tmp_path / "deep", "separate", file_format="png16", **FLAT)
    assert read(deep["color"])[0, 0].tolist() == [48192, 0, 65535]
    assert read(deep["roughness"])[0, 0, 0] == 32768
    exr = gs.export(known, tmp_path / "exr", file_format="EXR", **FLAT)
    assert read(exr["color"])[0, 0] == pytest.approx([0.3, 0, 0.6, 0.6], abs=1e-3)
    assert read(exr["emission"])[39, 5].tolist() == [4, 2, 0]
    assert np.array_equal(read(exr["height"])[::-1, :, 0], gs.render(known, **FLAT)["height"])


@pytest.mark.parametrize("mapping", [None, "triplanar", "uv"])
def test_the_json_file_makes_the_same_maps_again(mapping, tmp_path):
    keywords = {"preset": "red", "seed": 4, "resolution": 64, "scale": 1.5}
    source = gs.apply(add("plane"), "bricks", mapping=mapping, **keywords) if mapping else "bricks"
    first = gs.export(
        source, tmp_path / "first", file_format="png16", **({} if mapping else keywords)
    )
    again = gs.render(**gs.load_settings(first["settings"]))
    second = gs.export(again, tmp_path / "second", file_format="png16")
    assert all(
        np.array_equal(read(first[n]), read(second[n])) for n in ("color", "normal", "height")
    )
    assert json.loads(first["settings"].read_bytes())["size"] == list(again.size)


def test_a_solid_material_gives_its_own_pixels_and_its_json_gives_them_again(tmp_path):
    monkey = add("monkey", calc_uvs=False)
    material = gs.apply(monkey, "rock", resolution=256, seed=3)
    first = gs.export(material, tmp_path / "first")
    for name, socket in (("color", "Base Color"), ("normal", "Normal")):
        assert (
            np.abs(read(first[name])[::-1] - 255 * scenes.packed_pixels(material, socket)).mean()
            < 0.02
        )
    assert read(first["occlusion"])[..., 0].std() > 1
    assert read(gs.export(material, tmp_path / "large", resolution=300)["color"]).shape == (
        300,
        300,
        3,
    )
    second = gs.export(gs.apply(monkey, **gs.load_settings(first["settings"])), tmp_path / "second")
    assert first["color"].read_bytes() == second["color"].read_bytes()


def test_painted_pixels_are_exported(tmp_path):
    material = gs.apply(add("plane"), "marble", resolution=8)
    scenes.image_node(material).image.pixels[:4] = (1, 0, 0, 1)
    assert read(gs.export(material, tmp_path)["color"])[-1, 0].tolist() == [255, 0, 0]
    with pytest.raises(gs.GrainstoneError, match="changed by hand"):
        gs.export(material, tmp_path, resolution=16, overwrite=True)


def test_maps_fit_the_edited_mesh_and_have_its_paint(tmp_path):
    cube = add("cube", calc_uvs=False)
    material = gs.apply(cube, "marble", resolution=128)
    scenes.image_node(material).image.pixels = (1, 0, 0, 1) * 128**2
    cube.modifiers.new("Array", "ARRAY")
    rows = png.Reader(filename=gs.export(material, tmp_path)["color"]).asRGB8()[2]
    pixels = np.reshape(list(rows), (128, 128, 3))[::-1]
    evaluated = cube.evaluated_get(bpy.context.evaluated_depsgraph_get())
    middles = scenes.uvs_of(evaluated, "Grainstone").reshape(12, 4, 2).mean(axis=1)
    x, y = (128 * middles).astype(int).T
    assert len(set(zip(x, y, strict=True))) == 12
    assert (pixels[y, x] == (255, 0, 0)).all()


@pytest.mark.parametrize("name", ["../../up", "/root", "..", "a\\b:c\0", "NUL", "石" * 90, ""])
def test_no_name_leads_out_of_the_folder(name, known, tmp_path):
    files = gs.export(known, tmp_path / "a/b", name=name, **FLAT)
    assert {path.parent for path in tmp_path.rglob("*.*")} == {tmp_path / "a/b"}
    assert files["settings"].stem.upper() not in ("NUL", "")


def test_files_are_replaced_only_when_asked(tmp_path):
    gs.export("sand", tmp_path, resolution=8)["color"].unlink()
    before = contents(tmp_path)
    with pytest.raises(gs.GrainstoneError, match=r"exists\. Ask to overwrite"):
        gs.export("sand", tmp_path, resolution=16)
    assert contents(tmp_path) == before
    assert len(read(gs.export("sand", tmp_path, resolution=16, overwrite=True)["normal"])) == 16


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
def test_a_full_disk_or_a_file_in_the_way_is_a_clear_error_and_leaves_nothing(tmp_path):
    import resource

    gs.export("sand", tmp_path, resolution=8)
    before, limits = contents(tmp_path), resource.getrlimit(resource.RLIMIT_FSIZE)
    maps = gs.render("sand", resolution=512)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, limits[1]))
    try:
        with pytest.raises(gs.GrainstoneError, match=f"Cannot write to .*{os.strerror(27)}"):
            gs.export(maps, tmp_path, overwrite=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    with pytest.raises(gs.GrainstoneError, match=r"Cannot write to .*Sand.json"):
        gs.export(maps, tmp_path / "Sand.json/inside")
    assert contents(tmp_path) == before


def imported(path):
    assert path.suffix != ".glb" or errors_in(path.read_bytes()) == []
    bpy.ops.wm.read_factory_settings(use_empty=True)
    (bpy.ops.import_scene.gltf if path.suffix == ".glb" else bpy.ops.import_scene.fbx)(
        filepath=str(path)
    )
    return list(bpy.context.scene.objects)


def seen_from_above(width, socket="Base Color"):
    for material in bpy.data.materials:
        scenes.glow_with(material, socket)
    return scenes.render(scenes.view_from_above(), width, (32, 32))


def grid_colors(width, height=0.0):
    x, y = np.meshgrid(*[((np.arange(32) + 0.5) / 32 - 0.5) * width] * 2)
    return scenes.waves(np.stack([x, y, np.full_like(x, height)], axis=2))


@pytest.mark.smoke
@pytest.mark.parametrize("model", ["glb", "fbx"])
def test_a_model_has_its_modifiers_applied_and_the_atlas_first(model, painted_position, tmp_path):
    plane = add("plane", (0.25, 0.5, 1), location=(-0.25, 0, 0))
    plane.modifiers.new("Array", "ARRAY")
    material = gs.apply(plane, painted_position, resolution=256)
    bpy.ops.object.mode_set(mode="EDIT")
    before = scenes.snapshot()
    files = gs.export(material, tmp_path, "unreal", model=model)
    assert scenes.snapshot() == before
    (copy,) = imported(files["model"])
    assert (copy.name, copy.active_material.name) == ("Plane", "Custom")
    copy.data.uv_layers[0].active_render = True
    assert np.abs(scenes.to_srgb(seen_from_above(0.98)) - grid_colors(0.98)).max() < 0.01


def test_relief_is_right_in_a_model_of_an_unevenly_scaled_object(ramp, tmp_path):
    material = gs.apply(add("plane", (2, 0.5, 0.1), rotation=(0, 0, 0.3)), ramp, resolution=64)
    (copy,) = imported(
        gs.export(material, tmp_path, "unreal", model="glb", file_format="exr")["model"]
    )
    assert copy.scale[:] == pytest.approx((1, 1, 1))
    expected = np.array([*-scenes.RISE[:2], 1])
    assert (
        np.abs(2 * seen_from_above(0.5, "Normal") - 1 - expected / np.linalg.norm(expected)).max()
        < 0.01
    )


def test_udim_tiles_are_numbered_and_become_materials(painted_position, tmp_path, monkeypatch):
    monkeypatch.setattr("grainstone.blender.preferences.limits", lambda: (128, 4))
    material = gs.apply(
        add("circle", radius=1, fill_type="NGON", calc_uvs=False), painted_position, texel=0.011
    )
    files = gs.export(material, tmp_path, model="glb")
    assert files["color.1012"] == tmp_path / "Custom_baseColor.1012.png"
    (copy,) = imported(files["model"])
    assert len(copy.material_slots) == 4
    assert np.abs(scenes.to_srgb(seen_from_above(1.3)) - grid_colors(1.3)).max() < 0.02


def test_a_model_bakes_its_triplanar_materials_and_keeps_the_others(painted_position, tmp_path):
    cube = add("cube", size=0.5, calc_uvs=False)
    for name in ("Bricks", "Top", "Plain"):
        cube.data.materials.append(bpy.data.materials.new(name))
    cube.data.polygons[5].material_index, cube.data.polygons[4].material_index = 1, 2
    bricks = gs.apply(cube, "bricks", texel=0.01)
    cube.active_material_index = 1
    gs.apply(cube, painted_position, mapping="triplanar", texel=0.01)
    files = gs.export(bricks, tmp_path, model="glb")
    assert (files["Custom/color"].exists(), gs.describe(bricks).result.mapping) == (
        True,
        "unfolded",
    )
    imported(files["model"])
    bpy.data.materials.remove(bpy.data.materials["Plain"])
    assert np.abs(scenes.to_srgb(seen_from_above(0.48)) - grid_colors(0.48, 0.25)).max() < 0.01


def test_a_uv_material_looks_the_same_in_its_model(tmp_path):
    material = gs.apply(
        add("plane"),
        "rock",
        mapping="uv",
        resolution=256,
        rotation=(0, 0, 0.5),
        location=(0.3, 0, 0),
    )
    path = gs.export(material, tmp_path, model="glb")["model"]
    before = [seen_from_above(1.5, socket) for socket in ("Base Color", "Normal")]
    imported(path)
    assert (
        np.abs(np.array([seen_from_above(1.5, s) for s in ("Base Color", "Normal")]) - before).max()
        < 0.02
    )
