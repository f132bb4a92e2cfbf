"""Layers on tiles, where each blend has a known result, and layers as data."""

import json

import bpy
import numpy as np
import pytest
import scenes
from hypothesis import given
from hypothesis import strategies as st
from layered import COAT, box, share_at, white

import grainstone as gs
from grainstone import cli
from grainstone.geometry import box_tree
from grainstone.materials import trust

GROOVES = np.arange(100) % 10 < 2  # by column, in a tile of 100 px


def tile(*layers, **keywords):
    return gs.render(COAT, layers=layers, **{"resolution": 100, "size": 1.0} | keywords)


@pytest.fixture
def registered(empty_file):
    gs.register()
    yield
    gs.unregister()


@pytest.mark.parametrize(
    ("blend", "color", "roughness", "has_its_relief"),
    [
        ("mix", 0.35, 0.6, True),
        ("film", 0.35, 0.6, False),
        ("multiply", 0.15, 0.5, False),
        ("screen", 0.4, 0.5, False),
        ("relief", 0.2, 0.4, True),
    ],
)
def test_each_blend_at_half_strength(blend, color, roughness, has_its_relief):
    over = {"tone": [0.5] * 3, "dull": 0.8, "depth": 0.002}
    maps = tile(
        white(amount=0.5, blend=blend, params=over), params={"tone": [0.2] * 3, "dull": 0.4}
    )
    assert np.allclose(maps["color"], color, atol=0.002)
    assert np.allclose(maps["roughness"], roughness, atol=0.002)
    assert np.ptp(maps["height"]) == pytest.approx(0.001 * has_its_relief, abs=2e-5)


@given(softness=st.floats(0, 1), seed=st.integers(0, 99), hollows=st.floats(-1, 1))
def test_no_amount_leaves_the_base_and_a_full_one_covers_it(softness, seed, hollows):
    keys = {"softness": softness, "hollows": hollows}
    base = {"seed": seed, "params": {"depth": 0.003}, "resolution": 32}
    bare, none = tile(**base), tile(white(amount=0, thickness=0.01, **keys), **base)
    assert all(np.allclose(bare[name], none[name], atol=1e-6) for name in bare)
    assert tile(white(**keys), **base)["color"].min() == 1


@pytest.mark.parametrize("mask", ["everywhere", "patches"])
@pytest.mark.parametrize("amount", [0.2, 0.7])
def test_the_amount_is_the_share_covered_and_the_tile_stays_seamless(mask, amount):
    layer = white(mask, reach=0.1, amount=amount, softness=0)
    maps, moved = (tile(layer, size=2.0, origin=(x, 0)) for x in (0, 0.5))
    assert maps["color"].mean() == pytest.approx(amount, abs=0.07)
    assert np.abs(np.roll(maps["color"], -25, axis=1) - moved["color"]).mean() < 0.002


@pytest.mark.smoke
@pytest.mark.parametrize(("mask", "in_grooves"), [("joints", 1), ("cavities", 1), ("peaks", 0)])
def test_the_relief_beneath_is_a_mask(mask, in_grooves):
    share = tile(white(mask, reach=0.1), params={"depth": 0.004})["color"][..., 0]
    assert share[:, GROOVES].mean() == pytest.approx(in_grooves, abs=0.05)
    assert share[:, ~GROOVES].mean() == pytest.approx(1 - in_grooves, abs=0.1)
    assert tile(white(mask))["color"].max() == 0


def test_a_tile_is_nowhere_near_the_ground():
    masks = [{"mask": "everywhere", "amount": 0.25}, {"mask": "ground", "combine": "add"}]
    assert np.allclose(tile(white(masks))["color"], 0.25, atol=0.003)


def test_a_tile_faces_up_but_for_its_steep_slopes():
    share = tile(white("up"), params={"depth": 0.3})["color"][0, :10, 0]
    assert (share[2], share[5]) == (0, 1)


@pytest.mark.parametrize("hollows", [1, -1])
def test_it_fills_the_joints_first_or_last(hollows):
    layer = white(amount=0.3, softness=0, hollows=hollows)
    share = tile(layer, params={"depth": 0.004})["color"][..., 0]
    assert hollows * (share[:, GROOVES].mean() - share[:, ~GROOVES].mean()) > 0.25


@pytest.mark.parametrize("thickness", [0.002, -0.0004])
def test_a_layer_has_its_thickness_in_metres_at_any_scale(thickness):
    assert np.allclose(tile(white(thickness=thickness), scale=2)["height"], thickness, rtol=0.03)


def test_deep_snow_buries_the_joints():
    heights = tile(white("everywhere", thickness=0.05), params={"depth": 0.004})["height"]
    assert np.ptp(heights) < 0.003


def test_later_layers_lie_on_top_and_a_hidden_one_is_left_out():
    red, blue = (white(params={"tone": tone}) for tone in ((1, 0, 0), (0, 0, 1)))
    assert tile(red, blue)["color"][0, 0].tolist() == [0, 0, 1]
    assert tile(red, blue | {"hidden": True})["color"][0, 0].tolist() == [1, 0, 0]


def test_a_layer_brings_its_channels_and_its_alpha_says_where_it_lies(recipe_from):
    glaze = recipe_from("""Surface surface(vec2 p) {
      Surface s; s.coat = 0.8; s.ior = 1.3; s.emission = vec3(gs_time); s.alpha = step(0.5, p.x);
      return s;
    }""")
    maps = tile({"recipe": glaze}, time=3)
    assert maps["coat"][0, [10, 90]] == pytest.approx([0, 0.8])
    assert maps["emission"][0, [10, 90], 0] == pytest.approx([0, 3])
    assert (maps["alpha"].min(), maps["ior"][0, 90]) == pytest.approx((1, 1.3))


def test_slices_do_not_show(monkeypatch):
    keywords = {"params": {"depth": 0.004}, "resolution": 130}
    layer = white(["patches", "joints"], softness=0.1, thickness=0.002)
    whole = tile(layer, **keywords)
    monkeypatch.setattr("grainstone.engine.canvas.DrawOptions.slice", (44, 34))
    assert all(np.allclose(tile(layer, **keywords)[n], whole[n], atol=1e-5) for n in whole)


@pytest.mark.parametrize(
    ("layers", "message"),
    [
        (7, "layers must be a list"),
        ([7], "layers, number 1: It must be a table"),
        ([{"mask": "up"}], "neither a recipe nor an effect"),
        (["grime", "mosss"], "number 2: Unknown effect 'mosss'. Did you mean 'moss'"),
        ([white("edgs")], "Did you mean 'edges'"),
        ([white(amout=1)], "Did you mean 'amount'"),
        ([white(amount=2)], "amount must be between 0 and 1"),
        ([white(reach=float("nan"))], "reach must be between"),
        ([white(["patches"] * 5)], "mask has 5 entries, and the limit is 4"),
        ([white()] * 17, "layers has 17 entries, and the limit is 16"),
        ([white("ground")], "'ground' needs a mesh"),
        ([white("image", image="nowhere.png")], "'nowhere.png' is neither packed"),
        ([{"recipe": "rock", "preset": "mossy_rock"}], "layers of its own"),
    ],
)
def test_refusals(layers, message):
    with pytest.raises(gs.GrainstoneError, match=message):
        gs.render(COAT, layers=layers, resolution=4)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return vec3(sqrt(p.x - 9.0));", "NaN"),
        ("while (p.x > -9.0) { p.y += 1.0; } return p;", ":1: This loop does not end"),
    ],
)
def test_a_fault_in_a_layer_names_its_file(recipe_from, body, message):
    broken = recipe_from(f"vec3 color(vec3 p) {{ {body} }}", "top.glsl")
    with pytest.raises(gs.GrainstoneError, match=f"top.glsl.*{message}"):
        tile({"recipe": broken}, resolution=4)


@pytest.mark.smoke
def test_layers_are_saved_exported_and_not_run_unasked(empty_file, tmp_path):
    material = gs.apply(box((0, 0, 0), (1, 1, 1)), COAT, resolution=64, layers=[white("edges")])
    settings, before, name = (
        gs.describe(material).settings,
        scenes.packed_pixels(material),
        material.name,
    )
    keywords = gs.load_settings(gs.export(material, tmp_path)["settings"])
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    material = bpy.data.materials[name]
    assert (gs.describe(material).settings, gs.is_outdated(material)) == (settings, False)
    assert np.array_equal(scenes.packed_pixels(gs.update(material)), before)
    assert np.array_equal(scenes.packed_pixels(gs.apply(bpy.data.objects[0], **keywords)), before)

    stored = json.loads(material["grainstone"])
    stored["settings"]["layers"][0]["recipe"]["source"] += "// from a stranger"
    material["grainstone"] = json.dumps(stored)
    assert not trust.allows(material, gs.describe(material).settings)


def test_a_layer_keeps_its_edition_until_it_is_upgraded(empty_file):
    plane = scenes.add("plane")
    material = gs.apply(plane, COAT, resolution=8, layers=[{"recipe": "stripes", "hidden": True}])
    stored, old = json.loads(material["grainstone"]), next(scenes.ROOT.glob("store/*/sand-*.glsl"))
    texts = {"sand": old.read_text("utf-8")}
    stored["settings"]["layers"][0] |= {"recipe": "sand", "params": {}, "recipe_texts": texts}
    material["grainstone"] = json.dumps(stored)
    assert gs.describe(gs.update(material)).settings.layers[0].recipe.source == texts["sand"]
    assert gs.describe(gs.upgrade(material)).settings.layers[0].recipe == gs.recipes()["sand"]


def test_a_preset_brings_its_layers_and_a_plain_one_leaves_them(empty_file, tmp_path, monkeypatch):
    monkeypatch.setattr(bpy.utils, "user_resource", lambda *given, **named: str(tmp_path))
    plane = scenes.add("plane")
    gs.save_preset(gs.apply(plane, COAT, resolution=8, layers=[white("up", amount=0.5)]), "Half")
    material = gs.apply(plane, COAT, preset="half", resolution=8)
    assert share_at(plane, [(0, 0, 0)]) == pytest.approx(0.5, abs=0.01)
    assert len(gs.describe(gs.update(material, preset=None)).settings.layers) == 1
    assert gs.describe(gs.update(material, layers=[])).settings.layers == ()


def test_sliders_and_keyframes_stay_with_their_layer_when_it_moves(registered, tmp_path):
    plane = scenes.add("plane")
    layers = [white(params={"tone": (1, 0, 0)}), white(params={"tone": (0, 1, 0)}, amount=0.5)]
    material = gs.apply(plane, COAT, mapping="uv", resolution=4, layers=layers)
    material["grainstone_layer2_gs_tone"] = (0.0, 0.0, 1.0)
    assert bpy.ops.grainstone.edit_layer(action="down", layer=2) == {"FINISHED"}
    for frame, amount in ((1, 0.0), (2, 1.0)):
        material["grainstone_layer1_amount"] = amount
        material.keyframe_insert('["grainstone_layer1_amount"]', frame=frame)
    files = gs.export(material, tmp_path, frames=(1, 2), name="a")
    assert cli.main(["render", str(files["settings"]), "-o", str(tmp_path / "again")]) == 0
    for path in (files["color"], tmp_path / "again" / files["color"].name):
        sheet = np.array(scenes.Image.open(path))
        assert np.abs(sheet[0, [0, 4]] - [(0, 0, 188), (255, 0, 0)]).max() <= 1

    bpy.ops.grainstone.edit_layer(action="remove", layer=1)
    bpy.ops.grainstone.edit_layer(action="add_mask", layer=2)
    bpy.ops.grainstone.edit_layer(action="remove_mask", layer=2, mask=0)
    (layer,) = gs.describe(material).settings.layers
    assert ([mask.mask for mask in layer.masks], layer.id) == (["patches"], 2)
    assert "grainstone_layer1_amount" not in material


def test_the_command_line_and_jobs_take_layers(tmp_path, capsys):
    (tmp_path / "coat.glsl").write_text(COAT.source)
    coat = str(tmp_path / "coat.glsl")
    layer = [f"recipe={coat}", "params.tone=ffffff", "Amount=0.5", "softness=1"]
    assert cli.main(["render", coat, "--resolution=4", "-o", str(tmp_path), "--layer", *layer]) == 0
    assert np.array(scenes.Image.open(tmp_path / "Coat_baseColor.png"))[0, 0, 0] == 188

    def run(amount):
        keys = f'recipe = "coat.glsl", params.tone = "ffffff", softness = 1, amount = {amount}'
        job = f'format = 1\nresolution = 4\n[sets.a]\nrecipe = "coat.glsl"\nlayers = [{{{keys}}}]'
        (tmp_path / "job.toml").write_text(job)
        assert cli.main(["batch", str(tmp_path / "job.toml")]) == 0
        return np.array(scenes.Image.open(next(tmp_path.glob("job_maps/a/*/*Color.png"))))[0, 0, 0]

    assert (run(0.5), run(1)) == (188, 255)


@given(seed=st.integers(0, 999), count=st.integers(1, 300))
def test_every_box_of_the_tree_holds_its_triangles(seed, count):
    random = np.random.default_rng(seed)
    sizes = 10 ** random.uniform(-3, 1, (count, 1, 1))
    triangles = (
        random.integers(0, 4, (count, 1, 3)) + sizes * random.random((count, 3, 3))
    ).astype("f4")
    nodes = box_tree.build(np.dstack([triangles, np.full((count, 3), -1, "f4")]))
    is_leaf = nodes[:, 0, 3] < 0
    corners = nodes[:, :, :3] + nodes[:, :1, :3] * [[0], [1], [1]]
    assert np.allclose(np.sort(corners[is_leaf].ravel()), np.sort(triangles.ravel()), atol=1e-5)
    for index in np.flatnonzero(~is_leaf):
        held = slice(index, int(nodes[index, 0, 3]))
        points = corners[held][is_leaf[held]].reshape(-1, 3)
        assert np.allclose(
            [points.min(axis=0), points.max(axis=0)], nodes[index, :2, :3], atol=1e-5
        )
