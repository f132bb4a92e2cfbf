"""The operators, and the values that the panel hands them."""

from types import SimpleNamespace

import bpy
import pytest
from scenes import add

import grainstone as gs
from grainstone.panels import state


@pytest.fixture(autouse=True)
def registered(empty_file):
    gs.register()
    yield
    gs.unregister()


def panel_keywords():
    operator = SimpleNamespace()
    state.fill_operator(operator, bpy.context.window_manager.grainstone)
    return vars(operator)


@pytest.mark.smoke
def test_apply_puts_one_material_on_the_selected_meshes():
    left_out, first, second = (add("plane", size=0.2) for _ in range(3))
    bpy.ops.object.light_add()
    first.select_set(True)
    second.select_set(True)
    assert bpy.ops.grainstone.apply(recipe="marble") == {"FINISHED"}
    assert first.active_material == second.active_material == bpy.data.materials["Marble"]
    assert left_out.active_material is None


def test_apply_says_why_it_cannot_run():
    with pytest.raises(RuntimeError, match="Select one or more mesh objects"):
        bpy.ops.grainstone.apply()
    add("plane")
    with pytest.raises(RuntimeError, match="Did you mean 'marble'"):
        bpy.ops.grainstone.apply(recipe="marbel")


def test_the_panels_values_reach_the_material_and_come_back():
    plane, panel = add("plane"), bpy.context.window_manager.grainstone
    panel.recipe_marble.preset = "calacatta"
    panel.recipe_marble.p_vein_angle = 0.5
    panel.recipe_marble.p_vein_width = 1  # past the limit, where the slider stops
    panel.seed, panel.resolution = 7, "512"
    panel.rotation, panel.scale = (0, 0.5, 0), 2
    chosen = panel_keywords()
    bpy.ops.grainstone.apply(**chosen)
    settings = gs.describe(plane.active_material).settings
    moved = {"vein_angle": pytest.approx(28.6479), "vein_width": 0.2}
    assert settings.params == gs.recipes()["marble"].values("calacatta") | moved
    assert (settings.preset, settings.seed, settings.resolution) == ("calacatta", 7, (512, 512))
    assert (settings.rotation, settings.scale) == ((0, 0.5, 0), 2)

    panel.rotation, panel.scale = (0, 0, 0), 1
    panel.recipe_marble.preset, panel.seed, panel.resolution = "classic", 0, "0"
    bpy.ops.grainstone.load_settings()
    assert panel_keywords() == chosen


@pytest.mark.parametrize("name", gs.recipes())
def test_the_panel_holds_every_preset_unchanged(name):
    panel = bpy.context.window_manager.grainstone
    panel.recipe = name
    for preset in gs.recipes()[name].presets:
        state.group_of(panel).preset = preset
        assert (
            panel_keywords().items() >= {"recipe": name, "preset": preset, "params": "{}"}.items()
        )


def test_update_changes_only_what_it_is_given():
    material = gs.apply(add("plane"), "marble", preset="calacatta", resolution=32, scale=2)
    bpy.ops.grainstone.update(seed=4)
    settings = gs.describe(material).settings
    assert (settings.seed, settings.preset, settings.resolution) == (4, "calacatta", (32, 32))
    assert bpy.data.materials.keys() == ["Calacatta Marble"]
