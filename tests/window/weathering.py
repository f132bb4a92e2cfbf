"""An artist weathers a block. Blender runs this in a window, for test_window_layers.py."""

import importlib
import sys
from pathlib import Path

import bpy
import numpy as np

sys.path.insert(0, str(Path(__file__).parent))
import robot
from robot import (
    FOLDER,
    MIDDLE,
    PACKAGE,
    click,
    drag,
    find,
    gs,
    move,
    on_screen,
    pause,
    press,
    settled,
    until,
)

FOOT, FACE = (0, -1, -0.95), (0, -1, 0.2)


def material():
    return bpy.data.objects["Cube"].active_material


def layers():
    return gs().describe(material()).settings.layers


def lightness(point):
    x, y = on_screen(point)
    return robot.screen()[y - 3 : y + 3, x - 3 : x + 3].mean()


def baked_anew(before):
    yield from until(lambda: material()["grainstone"] != before)
    yield from pause(0.3)


def a_white_block_stands_on_a_floor():
    yield from robot.install()
    robot.smooth_edges(False)
    (text := bpy.data.texts.new("white.glsl")).write("vec3 color(vec3 p) { return vec3(0.9); }")
    with robot.inside():
        bpy.ops.mesh.primitive_plane_add(size=4, location=(0, 0, -1))
        bpy.context.object.select_set(False)
    bpy.context.view_layer.objects.active = cube = bpy.data.objects["Cube"]
    gs().apply(cube, gs().load_recipe(text), resolution=512)
    robot.area().spaces.active.region_3d.view_distance = 7
    bpy.context.window_manager.grainstone.live_view = True
    yield from until(lambda: lightness(FOOT) > 150)


def grime_from_the_menu_gathers_at_its_foot():
    yield from move(MIDDLE)
    with robot.inside("UI"):
        bpy.ops.wm.call_menu(name="GRAINSTONE_MT_add_layer")
    yield from pause(0.5)
    robot.keep_screen("add_layer")
    yield from press("G", MIDDLE)
    yield from until(layers)
    yield from until(lambda: lightness(FOOT) < lightness(FACE) - 25)


def its_slider_shows_a_draft_before_the_bake():
    before, dark = material()["grainstone"], lightness(FOOT)
    place = yield from find("grainstone_layer1_amount", 0.5)
    yield from move(place)
    robot.window().event_simulate("LEFTMOUSE", "PRESS", x=place[0], y=place[1])
    for step in range(1, 6):
        yield from move((place[0] - 30 * step, place[1]))
    yield from until(lambda: lightness(FOOT) > dark + 15)
    robot.window().event_simulate("LEFTMOUSE", "RELEASE", x=place[0] - 150, y=place[1])
    yield from baked_anew(before)
    assert layers()[0].amount < 0.2
    yield from press("Z", MIDDLE, ctrl=True)
    yield from until(lambda: layers()[0].amount > 0.2 and lightness(FOOT) < dark + 5)
    yield from click((place[0] - 100, place[1]))
    yield from robot.photograph("layers")


def the_grime_goes_with_the_floor():
    before = material()["grainstone"]
    bpy.data.objects["Plane"].location.z = 0.15
    yield from baked_anew(before)
    yield from until(lambda: lightness(FACE) < lightness((0, -1, 0.9)) - 25)


def an_asset_is_dragged_onto_the_floor_and_undone():
    floor = bpy.data.objects["Plane"]
    with robot.inside():
        bpy.ops.ed.undo_push()
    bpy.context.window_manager.grainstone.resolution = "256"
    first = yield from robot.show_assets("hazard")
    yield from robot.carry(first, on_screen((0.3, -1.6, 0.15)))
    yield from until(lambda: "grainstone" in (floor.active_material or ()), 30)
    assert gs().describe(floor.active_material).settings.preset == "hazard"
    assert "Hazard Stripes.001" not in bpy.data.materials
    yield from settled()
    yield from press("Z", MIDDLE, ctrl=True)
    yield from settled()
    assert bpy.data.objects["Plane"].active_material is None


def a_reopened_file_is_measured_again_for_live_view():
    with robot.inside():
        bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "block.blend"))
        bpy.ops.wm.open_mainfile(filepath=str(FOLDER / "block.blend"), load_ui=False)
    before = material()["grainstone"]
    bpy.context.window_manager.grainstone.live_view = True
    yield from pause(0.5)
    yield from until(lambda: lightness(FACE) < lightness((0, -1, 0.9)) - 25)
    assert material()["grainstone"] == before


def a_stroke_on_the_mask_is_baked_and_packed():
    bpy.data.objects["Plane"].location.z = -1
    bpy.context.window_manager.grainstone.live_view = False
    gs().update(material(), layers=[{"effect": "grime", "mask": "image"}])
    with robot.inside("UI"):
        bpy.ops.grainstone.paint_mask("INVOKE_DEFAULT", layer=1)
    yield from until(lambda: bpy.context.mode == "PAINT_TEXTURE")
    # Debian's Blender comes with no brushes.
    bpy.data.brushes.new("White", mode="TEXTURE_PAINT").asset_mark()
    bpy.context.tool_settings.unified_paint_settings.color = (1, 1, 1)
    with robot.inside():
        bpy.ops.brush.asset_activate(
            asset_library_type="LOCAL", relative_asset_identifier="Brush/White"
        )
    yield from pause(0.5)
    before, image = material()["grainstone"], bpy.data.images[layers()[0].masks[0].image]
    yield from drag(on_screen(FACE), 60)
    yield from until(lambda: image.is_dirty or image.packed_file, 10)
    yield from baked_anew(before)
    robot.keep_screen("painted")
    assert image.packed_file and not image.is_dirty
    color = next(node.image for node in material().node_tree.nodes if node.label == "Color")
    assert 0 < (np.array(color.pixels[:])[::4] < 0.8).mean() < 0.1
    assert material().texture_paint_images[material().paint_active_slot] == image


def every_control_of_a_layer_draws():
    with robot.inside():
        bpy.ops.object.mode_set(mode="OBJECT")
    widgets = importlib.import_module(f"{PACKAGE}.panels.widgets")
    widgets.section = lambda layout, name, closed=True, owner=None: layout.box()
    bpy.context.preferences.view.ui_scale = 0.6
    robot.area().tag_redraw()
    yield from pause(0.8)
    robot.keep_screen("layer_controls")


robot.run(
    [
        a_white_block_stands_on_a_floor,
        grime_from_the_menu_gathers_at_its_foot,
        its_slider_shows_a_draft_before_the_bake,
        the_grime_goes_with_the_floor,
        a_reopened_file_is_measured_again_for_live_view,
        an_asset_is_dragged_onto_the_floor_and_undone,
        a_stroke_on_the_mask_is_baked_and_packed,
        every_control_of_a_layer_draws,
    ]
)
