"""Built-in recipes improve, and saved work keeps the text that it was made with."""

import contextlib
import json
import shutil

import bpy
import numpy as np
import pytest
import sampling
from PIL import Image
from scenes import ROOT, add, packed_pixels

import grainstone as gs
from grainstone import cli
from grainstone.core import caches
from grainstone.materials import trust
from grainstone.recipe import catalogue, model
from grainstone.store import editions, presets

FIXTURES = ROOT / "tests/fixtures"
IMPROVED = ("marble", "wood", "granite")
ADDED = '[parameters.sparkle]\ntype = "float"\ndefault = 0.25\n\n[parameters.'
OWN = """/* recipe
format = 1
uses.stone.recipe = "marble"
*/
Surface surface(vec3 p) { return stone_surface(p); }"""


def improved(text):
    """Every surface turns pure green, and there is a new parameter."""
    text = text.replace("[parameters.", ADDED, 1).replace("Surface surface(", "Surface plain(")
    return text + (
        "Surface surface(vec3 p) { Surface s = plain(p); s.color *= vec3(0, 1, 0); return s; }"
    )


@pytest.fixture
def next_release(empty_file, tmp_path, monkeypatch):
    """Calling it changes three recipes, as a release would, and leaves nothing in memory."""

    def install(change=improved):
        shaders = shutil.copytree(ROOT / "shaders", tmp_path / "shaders")
        store = shutil.copytree(ROOT / "store", tmp_path / "store")
        monkeypatch.setattr(catalogue, "SHADERS", shaders)
        monkeypatch.setattr(editions, "LIST", store / "editions.json")
        for path in (p for p in shaders.glob("recipes/*/*.glsl") if p.stem in IMPROVED):
            text = path.read_text("utf-8")
            editions.old_text_path(path.stem, model.digest_of(text)).write_text(text, "utf-8")
            path.write_text(change(text), "utf-8")
        caches.reset()

    monkeypatch.setattr(presets, "_folder", lambda recipe: tmp_path / "presets" / recipe.id)
    yield install
    monkeypatch.undo()
    caches.reset()


def is_green(material):
    return packed_pixels(material)[..., 0].max() == 0


def picture(path):
    return np.array(Image.open(path), int)


def run(*words):
    assert cli.main(list(map(str, words))) == 0


def test_every_built_in_text_is_listed_as_released():
    """If this fails, run the task `editions`."""
    released = json.loads(editions.LIST.read_bytes())["released"]
    assert [
        n for n, recipe in gs.recipes().items() if recipe.digest not in released.get(n, ())
    ] == []


def test_the_texts_that_were_stored_by_id_are_kept_and_no_others():
    listed = json.loads(editions.LIST.read_bytes())["stored_by_id"]
    assert {release: len(digests) for release, digests in listed.items()} == {
        "0.1.0": 20,
        "0.2.0": 34,
    }
    needed = set()
    for release, digests in listed.items():
        texts = editions.texts_of(release)
        assert {name: model.digest_of(text) for name, text in texts.items()} == digests
        changed = (name for name in texts if texts[name] != gs.recipes()[name].source)
        needed |= {editions.old_text_path(name, digests[name]) for name in changed}
    assert set(ROOT.glob("store/old_recipes/*")) == needed


@pytest.mark.slow
@pytest.mark.usefixtures("untimed")
@pytest.mark.parametrize(
    "path", sampling.every_other(sorted(ROOT.glob("store/old_recipes/*"))), ids=lambda p: p.stem
)
def test_an_old_text_still_draws(path):
    maps = gs.render(gs.load_recipe(path), resolution=32)
    assert max(maps[name].std() for name in ("color", "emission")) > 1e-3


@pytest.mark.parametrize("recipe", ["marble", "slabs", OWN], ids=["itself", "included", "own"])
def test_a_material_keeps_its_pixels_until_it_is_upgraded(recipe, next_release, recipe_from):
    chosen = recipe_from(recipe) if recipe == OWN else recipe
    preset = "continuous" if recipe == "slabs" else None  # which shows the marble as it is
    material = gs.apply(add("plane"), chosen, preset=preset, resolution=32, seed=5, mapping="uv")
    before = packed_pixels(material)
    next_release()
    assert not np.array_equal(packed_pixels(gs.update(material, seed=99)), before)
    assert np.array_equal(packed_pixels(gs.update(material, seed=5)), before)
    assert trust.allows(material, gs.describe(material).settings)
    assert np.median(packed_pixels(gs.upgrade(material))[..., 0]) == 0
    assert gs.describe(material).settings.seed == 5


def test_a_new_material_gets_the_newest_and_upgrading_it_changes_nothing(next_release):
    next_release()
    material = gs.apply(add("plane"), "marble", resolution=16)
    images = list(bpy.data.images)
    assert is_green(gs.upgrade(material))
    assert list(bpy.data.images) == images


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_from_before_texts_were_stored_gets_the_text_of_its_release(version, next_release):
    next_release()
    bpy.ops.wm.open_mainfile(filepath=str(FIXTURES / f"format_{version}.blend"))
    bpy.context.window.scene = bpy.data.objects["Wood"].users_scene[0]
    material = bpy.data.objects["Wood"].active_material
    before, settings = packed_pixels(material), gs.describe(material).settings
    assert settings.recipe.has_grain == (version == 2)
    assert trust.allows(material, settings)
    gs.update(gs.update(material, seed=99), seed=settings.seed)
    assert np.abs(packed_pixels(material) - before).mean() < 0.001
    assert is_green(gs.upgrade(material))


def test_the_sliders_of_an_older_file_still_reach_the_bake():
    bpy.ops.wm.open_mainfile(filepath=str(FIXTURES / "format_2.blend"))
    bpy.context.window.scene = bpy.data.objects["Wood"].users_scene[0]
    material = bpy.data.objects["Wood"].active_material
    material["gs_ring_width"], material["grainstone_seed"] = 0.02, 8
    settings = gs.describe(gs.update(material)).settings
    assert (settings.params["ring_width"], settings.seed) == (0.02, 8)


def test_those_sliders_are_not_misread_in_a_scene_of_another_unit():
    bpy.ops.wm.open_mainfile(filepath=str(FIXTURES / "format_2.blend"))
    bpy.context.window.scene = bpy.data.objects["Wood"].users_scene[0]
    bpy.context.scene.unit_settings.scale_length = 0.5
    material = gs.update(bpy.data.objects["Wood"].active_material)
    assert gs.describe(material).settings.params["ring_width"] == 0.01
    assert material["gs_ring_width"] == pytest.approx(0.02)


def retuned(text):
    """Calacatta also gets wider veins."""
    return improved(text).replace("vein_width = 0.032", "vein_width = 0.04")


def test_an_upgrade_keeps_what_the_user_changed_and_takes_the_rest(next_release):
    plane = add("plane")
    plain = gs.apply(plane, "marble", preset="calacatta", params={"halo": 0.123}, resolution=8)
    chosen = {"marble": "calacatta", "marble_halo": 0.123}
    slabs = gs.apply(add("plane"), "slabs", params=chosen, resolution=8)
    plain["gs_clouds"] = 0.875
    next_release(retuned)
    values = gs.describe(gs.upgrade(plain)).settings.params
    assert [values[n] for n in ("vein_width", "halo", "clouds", "sparkle")] == [
        0.04,
        0.123,
        0.875,
        0.25,
    ]
    assert (plain["gs_sparkle"], gs.describe(plain).settings.preset) == (0.25, "calacatta")
    values = gs.describe(gs.upgrade(slabs)).settings.params
    assert (values["marble_vein_width"], values["marble_halo"]) == (0.04, 0.123)


def test_editing_your_own_glsl_leaves_the_included_recipe_as_it_was(next_release):
    with registered():
        add("plane", size=0.02)
        (text := bpy.data.texts.new("own.glsl")).write(OWN)
        bpy.ops.grainstone.use_text(text=text.name)
        material = bpy.context.object.active_material
        next_release()
        text.write("\n// A note.")
        assert not is_green(gs.update(material))
        assert bpy.ops.grainstone.upgrade() == {"FINISHED"}
        text.write("\n// Another.")
        assert is_green(gs.update(material))
        assert gs.describe(material).settings.recipe.source.endswith("Another.")


def test_a_material_whose_built_in_text_was_only_opened_can_be_upgraded(next_release):
    with registered():
        material = gs.apply(add("plane"), "marble", resolution=16)
        bpy.ops.grainstone.edit_glsl()
        next_release()
        assert is_green(gs.update(gs.upgrade(material), seed=1))


@contextlib.contextmanager
def registered():
    gs.register()
    try:
        yield
    finally:
        gs.unregister()


@pytest.mark.parametrize("name", ["marble", "slabs", "own"])
def test_an_old_export_replays_to_its_pixels(name, next_release, tmp_path):
    next_release()
    run("render", FIXTURES / f"export_1/{name}.json", "--out", tmp_path / "first")
    run("render", tmp_path / f"first/{name}.json", "--out", tmp_path / "second")
    old, first, second = (
        picture(folder / f"{name}_baseColor.png")
        for folder in (FIXTURES / "export_1", tmp_path / "first", tmp_path / "second")
    )
    assert np.abs(first - old).mean() < 0.2
    assert np.array_equal(first, second)


def test_an_export_of_a_material_replays_to_its_pixels(next_release, tmp_path):
    material = gs.apply(add("plane"), "marble", resolution=32)
    path, before = gs.export(material, tmp_path / "maps")["settings"], packed_pixels(material)
    assert json.loads(path.read_bytes())["settings"]["recipe"] == "marble"
    next_release()
    assert np.array_equal(packed_pixels(gs.apply(add("plane"), **gs.load_settings(path))), before)


def colors_of(manifest):
    listed = json.loads(manifest.read_bytes())["results"]
    return np.array([picture(manifest.parent / entry["files"]["color"]) for entry in listed])


def test_a_batch_keeps_to_its_manifest_until_it_is_upgraded(next_release, tmp_path):
    folder = shutil.copytree(FIXTURES / "batch_1", tmp_path / "batch")
    job, (manifest,) = folder / "job.toml", folder.rglob("manifest.json")
    old = colors_of(manifest)
    next_release()
    run("batch", job, "--manifest", manifest, "--out", tmp_path / "replay")
    assert np.abs(colors_of(tmp_path / "replay/manifest.json") - old).mean() < 0.2
    for _ in range(2):  # from a manifest of format 1, and then from today's
        for path in folder.rglob("*.png"):
            path.unlink()
        run("batch", job)
        assert np.array_equal(colors_of(manifest), colors_of(tmp_path / "replay/manifest.json"))
    run("batch", job, "--upgrade")
    assert np.median(colors_of(manifest)[..., 0]) == 0


def test_a_file_that_is_no_manifest_is_not_written_over(tmp_path, capsys):
    (tmp_path / "job.toml").write_text('format = 1\noutput = "."\n[sets.sand]\nresolution = 4')
    (tmp_path / "manifest.json").write_text('{"name": "my web page"}')
    assert cli.main(["batch", str(tmp_path / "job.toml")]) == 1
    assert "not the manifest of a Grainstone batch" in capsys.readouterr().err
    assert (tmp_path / "manifest.json").read_text() == '{"name": "my web page"}'


def test_saved_presets_load_in_an_older_and_a_newer_edition(next_release, tmp_path):
    (tmp_path / "presets/marble").mkdir(parents=True)
    shutil.copy(FIXTURES / "preset_1.json", tmp_path / "presets/marble")
    old = gs.apply(add("plane"), "marble", resolution=8)
    next_release()
    new = gs.apply(add("plane"), "marble", preset="Mine", resolution=8)
    assert gs.describe(new).settings.params["halo"] == 0.123
    gs.save_preset(new, "Newer")
    assert gs.describe(gs.update(old, preset="Newer")).settings.params["halo"] == 0.123
