"""Finding a preset: the browser, its search, the Asset Browser, and copying a look."""

import bpy
import numpy as np
import pytest
import scenes
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scenes import add

import grainstone as gs
from grainstone.core import tasks
from grainstone.session import assets, browser
from grainstone.store import presets, shelves


@pytest.fixture(autouse=True)
def panel(empty_file, tmp_path, monkeypatch):
    monkeypatch.setattr(presets, "_folder", lambda recipe: tmp_path / "presets" / recipe.id)
    monkeypatch.setattr(assets, "_folder", lambda: tmp_path / "assets")
    monkeypatch.setattr(browser, "_chosen", dict(browser._chosen, category="All"))
    browser.refresh()
    gs.register()
    yield bpy.context.window_manager.grainstone
    gs.unregister()


def test_the_tags_name_only_what_exists():
    table, recipes = dict(shelves.table()), gs.recipes()
    assert set(table.pop("categories")) == {recipe.category for recipe in recipes.values()}
    assert set(table.pop("first")) <= recipes.keys()
    for name, tagged in table.items():
        assert tagged.keys() <= {"all", *shelves.entries(recipes[name])}


def test_headings_lead_their_recipes_and_narrow_the_browser(panel):
    labels = [item[1] for item in browser.items("recipe", "")]
    assert labels[:2] == ["WALLS", "Bricks"]
    assert labels[labels.index("STONE") :][1:3] == ["Marble", "Granite"]
    assert sum(not label.isupper() for label in labels) == len(gs.recipes())
    panel.recipe = "#Metal"
    assert (panel.category, panel.recipe) == ("Metal", "metal")


@pytest.mark.parametrize(
    ("search", "found"),
    [
        ("metro", {"tiles/metro", "tiles/green_metro", "tiles/subway"}),
        ("Subway  TILES", {"tiles/metro", "tiles/green_metro", "tiles/subway"}),
        ("stucco", {"plaster/stucco", "plaster/floated", "plaster/roughcast", "plaster/weathered"}),
        ("inox", {"metal/brushed_steel", "metal/turned_steel"}),
        ("bouclé", {"carpet/boucle", "fabric/boucle"}),
        ("gray porcelain", {"tiles/grey_porcelain"}),
        ("hessi", {"fabric/burlap"}),
    ],
)
def test_search_knows_trade_words(search, found, panel):
    panel.search, listed = search, set()
    for panel.recipe, *_ in browser.items("recipe", search):
        listed |= {f"{panel.recipe}/{item[0]}" for item in browser.items("preset", search)}
    assert listed == found


def test_search_says_why_nothing_matches_and_prints_nothing(panel, capfd):
    panel.search = "travertime"
    assert browser.why_empty(panel.search) == 'Nothing matches "travertime". Try "travertine".'
    assert (panel.recipe, panel.preset) == ("none", "none")
    panel.category = "Sky"
    assert "in Sky. Choose All" in browser.why_empty("inox")
    assert "enum" not in "".join(capfd.readouterr())


@given(st.text(max_size=30))
def test_any_search_gives_a_list_with_its_choice_in_it(search):
    for kind in ("recipe", "preset"):
        numbers = [item[4] for item in browser.items(kind, search)]
        assert numbers.count(browser.chosen_number(kind, search)) == 1


def appended(folder, recipe, name):
    (path,) = folder.glob(f"{recipe}-*.blend")
    with bpy.data.libraries.load(str(path), assets_only=True) as (_, taken):
        taken.materials = [name]
    return taken.materials[0]


@pytest.mark.smoke
def test_every_preset_is_an_asset_and_becomes_a_live_material(tmp_path):
    folder = tmp_path / "assets"
    own = gs.apply(add("plane"), "stripes", preset="hazard", mapping="solid", resolution=16)
    gs.save_preset(own, "Мой")
    before = scenes.snapshot()
    tasks.run(assets.sync(True))
    library = bpy.context.preferences.filepaths.asset_libraries["Grainstone"]
    assert (library.path.rstrip("/\\"), scenes.snapshot()) == (str(folder), before)
    count = 0
    for path in folder.glob("*.blend"):
        with bpy.data.libraries.load(str(path), assets_only=True) as (held, _):
            count += len(held.materials)
    assert count == len(list(scenes.ROOT.glob("thumbnails/*.jpg"))) + 1
    lines = (folder / "blender_assets.cats.txt").read_text("utf-8").splitlines()[1:]
    catalogs = dict(line.split(":")[:2] for line in lines)

    steel = appended(folder, "metal", "Brushed Steel Metal")
    assert catalogs[steel.asset_data.catalog_id] == "Grainstone/Metal/Metal"
    assert "inox" in steel.asset_data.tags
    thumbnail = np.array(Image.open(scenes.ROOT / "thumbnails/metal-brushed_steel.jpg"))[::-1] / 255
    preview = np.reshape(steel.preview.image_pixels_float[:], (160, 160, 4))
    assert np.abs(preview[..., :3] - thumbnail).mean() < 0.01

    cube, users = add("cube", size=0.1), appended(folder, "stripes", "Мой Stripes")
    assert catalogs[users.asset_data.catalog_id] == "Grainstone/My Presets"
    for material in (None, users):
        cube.data.materials.append(material)
    cube.data.polygons[0].material_index = 1
    (live,) = gs.update_all()
    assert [slot.material for slot in cube.material_slots] == [None, live]
    assert (live.name, gs.describe(live).settings.params) == (
        "Мой Stripes",
        gs.describe(own).settings.params,
    )

    stamps = {path: path.stat().st_mtime_ns for path in folder.glob("*.blend")}
    bpy.ops.grainstone.remove_preset(recipe="stripes", preset="Мой")
    tasks.run(assets.sync(True))
    changed = [p.name for p in folder.glob("*.blend") if stamps.get(p) != p.stat().st_mtime_ns]
    assert [name.split("-")[0] for name in changed] == ["stripes"]
    tasks.run(assets.sync(False))
    assert "Grainstone" not in bpy.context.preferences.filepaths.asset_libraries


def test_a_look_is_copied_and_the_placement_stays():
    layers = [{"recipe": "stripes", "mask": "patches"}]
    look = {"preset": "hazard", "seed": 5, "scale": 2.0, "color": "#406080", "layers": layers}
    place = {"mapping": "solid", "resolution": 32, "location": (0.3, 0, 0)}
    source = gs.apply(add("plane"), "stripes", mapping="solid", resolution=16, **look)
    with pytest.raises(RuntimeError, match="Copy a material's settings first"):
        bpy.ops.grainstone.paste_settings()
    bpy.ops.grainstone.copy_settings()
    wanted = scenes.packed_pixels(gs.apply(add("plane"), "stripes", **look, **place))
    scripted, pasted = (gs.apply(add("plane"), "shapes", **place) for _ in range(2))
    bpy.ops.grainstone.paste_settings()
    for material in (gs.copy_settings(source, scripted), pasted):
        assert np.array_equal(scenes.packed_pixels(material), wanted)
