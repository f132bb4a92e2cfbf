"""An artist's visit, in order. Blender runs this in a window, for test_window.py."""

import importlib
import json
import sys
import zlib
from pathlib import Path
from types import SimpleNamespace

import bpy
import numpy as np
from mathutils import Euler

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
    is_busy,
    move,
    on_screen,
    pause,
    press,
    settled,
    status,
    until,
)

kept = SimpleNamespace()


def material():
    return bpy.data.objects["Cube"].active_material


def settings():
    return gs().describe(material()).settings


def color_image():
    return next(node.image for node in material().node_tree.nodes if node.label == "Color")


def pixels():
    """A checksum of the pixels as Blender has them loaded."""
    values = np.empty(len(color_image().pixels), np.float32)
    color_image().pixels.foreach_get(values)
    return zlib.crc32(values)


def patch(point=(0, -1, 0), reach=65):
    x, y = on_screen(point)
    return robot.screen()[y - reach : y + reach, x - reach : x + reach]


def the_zip_installs():
    yield from robot.install()
    assert patch().std() < 2


def the_browser_searches_and_shows_thumbnails():
    browser = bpy.context.window_manager.grainstone
    recipe = yield from find("'recipe'", 0.25)
    yield from click((recipe[0], recipe[1] + 60))
    yield from pause(2.5)
    robot.keep_screen("browser")
    yield from press("ESC", recipe)
    yield from robot.search("zzz")
    robot.keep_screen("nothing")
    yield from robot.search("portoro")
    assert (browser.recipe, browser.preset) == ("marble", "black_and_gold")
    browser.search = ""
    preset = yield from find("'preset'", 0.75)
    yield from click((preset[0], preset[1] + 60))
    yield from pause(0.5)
    yield from move((preset[0] - 30, preset[1] - 45))
    yield from click((preset[0] - 553, preset[1] - 45))  # the second of eight
    assert browser.preset == "calacatta"


def escape_cancels_apply():
    kept.apply = yield from find("grainstone.apply", 0.3)
    before = [list(blocks) for blocks in (bpy.data.materials, bpy.data.images, bpy.data.scenes)]
    yield from click(kept.apply)
    yield from until(lambda: is_busy() and status().work.task.done > 0.02)
    yield from press("ESC", kept.apply)
    assert not is_busy()
    assert [list(b) for b in (bpy.data.materials, bpy.data.images, bpy.data.scenes)] == before
    assert bpy.data.meshes["Cube"].uv_layers.keys() == ["UVMap"]


def apply_puts_marble_on_the_cube_and_shows_it():
    bpy.context.window_manager.grainstone.texel = 4
    yield from pause(0.3)
    yield from click(kept.apply)
    yield from until(lambda: "grainstone" in material())
    yield from pause(3)
    assert (material().name, color_image().packed_file is not None) == ("Calacatta Marble", True)
    assert patch().std() > 5
    robot.keep_screen("sidebar")
    robot.smooth_edges(False)
    kept.first = pixels()


def a_slider_shows_a_draft_and_then_bakes():
    yield from click((yield from find("live_view", 0.5)))
    yield from pause(0.5)
    assert patch().std() < 2
    kept.slider = yield from find("gs_clouds", 0.6)
    yield from drag(kept.slider, 40)
    yield from until(lambda: patch().std() > 5, 5)
    assert (settings().params["clouds"], pixels()) == (0.25, kept.first)
    yield from settled()
    assert settings().params["clouds"] > 0.4
    assert patch().std() < 2
    kept.second, kept.clouds = pixels(), settings().params["clouds"]
    assert kept.second != kept.first


def undo_and_redo_restore_pixels_and_settings():
    yield from press("Z", MIDDLE, ctrl=True)
    yield from settled()
    assert (material()["gs_clouds"], settings().params["clouds"], pixels()) == (
        0.25,
        0.25,
        kept.first,
    )
    yield from press("Z", MIDDLE, ctrl=True, shift=True)
    yield from settled()
    assert (settings().params["clouds"], pixels()) == (kept.clouds, kept.second)


def escape_cancels_a_sliders_bake():
    yield from drag(kept.slider, -50)
    yield from until(is_busy)
    yield from press("ESC", MIDDLE)
    yield from settled()
    assert (material()["gs_clouds"], pixels()) == (kept.clouds, kept.second)


def saving_in_between_keeps_the_finished_bake():
    resolution = color_image().size[:]
    yield from drag(kept.slider, -50)
    with robot.inside():
        bpy.ops.wm.save_as_mainfile(filepath=str(FOLDER / "saved.blend"))
    with bpy.data.temp_data() as data:
        with data.libraries.load(str(FOLDER / "saved.blend")) as (_, target):
            target.materials = [material().name]
        stored = target.materials[0]["grainstone"]
    assert stored == material()["grainstone"]
    assert settings().params["clouds"] < kept.clouds
    assert color_image().size[:] == resolution


def coarser_texels_make_smaller_images():
    """No bake of marble is interrupted from here on, so they may be short."""
    width = color_image().size[0]
    gs().update(material(), texel=0.02)
    with robot.inside():
        bpy.ops.ed.undo_push()
    yield
    assert color_image().size[0] < width / 2


def a_tool_shows_the_recipe_and_the_bake_waits_for_its_end():
    shading, before = robot.area().spaces.active.shading, pixels()
    shading.color_type = "TEXTURE"
    yield from move(MIDDLE)
    yield from press("S", MIDDLE)
    yield from press("ZERO", MIDDLE, unicode="0")
    yield from press("PERIOD", MIDDLE, unicode=".")
    yield from press("NINE", MIDDLE, unicode="9")
    yield from pause(1.5)
    assert (is_busy(), pixels()) == (False, before)
    drafted = patch()
    robot.keep_screen("tool")
    yield from press("RET", MIDDLE)
    yield from until(lambda: pixels() != before)
    yield from settled()
    assert not gs().is_outdated(material())
    assert np.abs(patch() - drafted).mean() > 3  # Blender's own light has taken over
    shading.color_type = "MATERIAL"


def undo_passes_over_that_bake_and_over_one_in_edit_mode():
    yield from press("Z", MIDDLE, ctrl=True)
    yield from settled()
    assert (bpy.data.objects["Cube"].scale.x, gs().is_outdated(material())) == (1, False)
    before = pixels()
    for key in ("TAB", "S", "TWO", "RET"):
        yield from press(key, MIDDLE, **{"unicode": "2"} if key == "TWO" else {})
    yield from until(lambda: pixels() != before)
    yield from settled()
    robot.keep_screen("editing")
    for _ in range(2):
        yield from press("Z", MIDDLE, ctrl=True)
    yield from settled()
    assert (bpy.context.mode, gs().is_outdated(material())) == ("OBJECT", False)
    assert (pixels(), bpy.context.preferences.edit.use_global_undo) == (before, True)


def a_paused_material_waits_but_a_render_gets_it_current():
    yield from click((yield from find("grainstone.pause", 0.25)))
    bpy.data.meshes["Cube"].vertices[0].co.z += 0.2
    yield from settled()
    assert gs().is_outdated(material())
    robot.keep_screen("paused")
    scene, seen = bpy.context.scene, []
    # Cycles' thread runs Python. If it starts while a panel draws, Blender stays read-only.
    scene.render.engine, scene.display.render_aa = "BLENDER_WORKBENCH", "OFF"
    scene.render.resolution_percentage = 2
    bpy.context.preferences.view.render_display_type = "NONE"
    stored = material()["grainstone"]
    bpy.app.handlers.render_pre.append(lambda *_: seen.append(material()["grainstone"] != stored))
    yield from press("F12", MIDDLE)
    yield from until(lambda: seen and not bpy.app.is_job_running("RENDER"))
    assert (seen, gs().is_outdated(material())) == ([True], False)


def so_does_an_exporters_file_browser():
    bpy.data.meshes["Cube"].vertices[0].co.z -= 0.1
    bpy.context.preferences.view.filebrowser_display_type = "SCREEN"
    # By a key, as a call from Python would update the material before the browser opens.
    keys = bpy.context.window_manager.keyconfigs.addon.keymaps.new("Window").keymap_items
    keys.new("wm.obj_export", "F7", "PRESS")
    yield from pause(0.5)
    yield from press("F7", MIDDLE)
    yield from until(lambda: robot.window().screen.areas[0].type == "FILE_BROWSER")
    yield from pause(3)
    assert not gs().is_outdated(bpy.data.objects["Cube"].active_material)
    yield from press("ESC", MIDDLE)
    yield from pause(1)


def and_the_menu_that_exports_collections():
    with robot.inside():
        bpy.ops.collection.exporter_add(name="IO_FH_obj")
    bpy.data.meshes["Cube"].vertices[0].co.z += 0.1
    yield from settled()
    assert gs().is_outdated(material())
    file_menu = (50, robot.window().height - 12)
    yield from click(file_menu)
    yield from until(lambda: not gs().is_outdated(material()))
    yield from press("ESC", file_menu)
    yield from click((yield from find("grainstone.pause", 0.25)))


def painted_pixels_wait_for_consent():
    color_image().pixels[:4] = (1, 0, 0, 1)
    before = pixels()
    yield from click((yield from find("new_seed", 0.89)))
    yield from settled()
    button = yield from find("grainstone.update()", 0.5)
    yield from click(button)
    yield from settled()
    assert (pixels(), settings().seed) == (before, 0)
    yield from press("RET", button)
    yield from settled()
    assert settings().seed != 0
    assert bpy.data.images["Calacatta Marble Color (edited)"].pixels[:4] == (1, 0, 0, 1)


def a_material_follows_its_text_and_shows_its_mistakes():
    bpy.context.window_manager.grainstone.resolution = "512"
    with robot.inside("UI"):
        bpy.ops.grainstone.use_text("INVOKE_DEFAULT")
    yield from settled()
    text, good = bpy.data.texts["my_recipe.glsl"], pixels()
    assert robot.area("TEXT_EDITOR").spaces.active.text == text
    source = text.as_string()
    text.from_string(source.replace("s.roughness = 0.7", "s.roughness = rough"))
    yield from until(lambda: status().of(material()).error)
    assert "my_recipe.glsl:31: " in status().of(material()).error
    assert pixels() == good
    robot.area("TEXT_EDITOR").tag_redraw()
    robot.smooth_edges(True)
    yield from pause(2)
    robot.keep_screen("glsl")
    robot.smooth_edges(False)
    text.from_string(
        "vec3 color(vec3 p) { return vec3(step(0.0, p.x), fract(0.25 * gs_time), 0.0); }"
    )
    yield from until(lambda: pixels() != good)
    assert not status().of(material()).error


def live_view_is_sharp_at_any_zoom_and_follows_the_timeline():
    view = robot.area().spaces.active.region_3d
    view.view_perspective, view.view_rotation = "ORTHO", Euler((np.pi / 2, 0, 0)).to_quaternion()
    view.view_location, view.view_distance = (0, 0, 0.5), 0.002
    robot.area().spaces.active.overlay.show_overlays = False
    robot.area().spaces.active.show_region_ui = False
    bpy.context.window_manager.grainstone.live_view = True
    yield from pause(3)
    # A texel is some 12 mm wide, and the whole view 2 mm.
    red, green, _ = patch((0, -1, 0.5), 6)[6].T
    assert red[:5].max() < 70 and red[-4:].min() > 200 and green.max() < 70
    bpy.context.scene.frame_set(73)
    yield from pause(2)
    assert patch((0, -1, 0.5), 6)[..., 1].min() > 150


def opening_a_file_runs_none_of_its_glsl():
    bpy.data.texts["my_recipe.glsl"].from_string("vec3 color(vec3 p) { return vec3(0, 0, 1); }")
    yield from settled()
    material()["grainstone_seed"], path = 5, str(FOLDER / "stranger.blend")
    bpy.data.libraries.write(path, {bpy.context.scene})
    with robot.inside():
        bpy.ops.wm.open_mainfile(filepath=path, load_ui=False)
    programs = importlib.import_module(f"{PACKAGE}.engine.programs")
    programs.shade.cache_clear()
    bpy.context.window_manager.grainstone.live_view = True
    yield from settled()
    assert (settings().seed, programs.shade.cache_info().misses) == (0, 0)
    with robot.inside():
        bpy.ops.grainstone.update()
    assert settings().seed == 5


def reloading_the_extension_keeps_the_material_editable():
    with robot.inside():
        bpy.ops.grainstone.update(recipe="sand")
        bpy.ops.preferences.addon_disable(module=PACKAGE)
        for name in [name for name in sys.modules if name.startswith(PACKAGE)]:
            del sys.modules[name]
        bpy.ops.preferences.addon_enable(module=PACKAGE)
    material().name, material()["grainstone_seed"] = "Renamed", 6
    yield from until(lambda: settings().seed == 6)


def an_old_edition_is_upgraded_by_its_button():
    robot.area().spaces.active.show_region_ui = True
    gs().update(material(), recipe="sand", resolution=128)
    stored = json.loads(material()["grainstone"])
    newest = stored["recipe_texts"]["sand"]
    editions = importlib.import_module(f"{PACKAGE}.store.editions")
    stored["recipe_texts"]["sand"] = editions.texts_of("0.1.0")["sand"]
    stored["settings"]["params"] = {}
    material()["grainstone"] = json.dumps(stored)
    robot.area().tag_redraw()
    yield from settled()
    robot.keep_screen("edition")
    yield from click((yield from find("grainstone.upgrade", 0.5)))
    yield from settled()
    assert json.loads(material()["grainstone"])["recipe_texts"]["sand"] == newest


def the_gizmo_moves_the_pattern_and_escape_puts_it_back():
    space = robot.area().spaces.active
    space.overlay.show_overlays, space.region_3d.view_distance = True, 5
    gs().update(material(), recipe="bricks", mapping="auto", resolution=256)
    bpy.context.window_manager.grainstone.live_view = False
    bpy.context.window_manager.grainstone.show_gizmo = True
    yield from settled()
    robot.keep_screen("gizmo")
    before = settings().location
    x, y = on_screen(before)
    yield from drag((x + 85, y), 40)
    yield from until(lambda: settings().location != before)
    yield from settled()
    moved = np.subtract(settings().location, before)
    assert 0.05 < moved[0] < 1 and np.abs(moved[1:]).max() < 1e-5
    after = material()["grainstone_location"][:]
    x, y = on_screen(after)
    yield from move((x + 85, y))
    robot.window().event_simulate("LEFTMOUSE", "PRESS", x=x + 85, y=y)
    for step in (10, 20, 40):
        yield from move((x + 85 + step, y))
    assert material()["grainstone_location"][:] != after
    yield from press("ESC", (x + 125, y))
    robot.window().event_simulate("LEFTMOUSE", "RELEASE", x=x + 125, y=y)
    assert np.allclose(material()["grainstone_location"], after)
    bpy.context.window_manager.grainstone.show_gizmo = False


def the_doctor_copies_its_report():
    manager = bpy.context.window_manager
    manager.clipboard = ""
    with robot.inside("WINDOW"):
        bpy.ops.grainstone.doctor("INVOKE_DEFAULT")
    yield from until(lambda: "Result:" in manager.clipboard)
    assert manager.clipboard.endswith("Result: passed"), manager.clipboard
    yield from pause(0.5)
    robot.keep_screen("doctor")
    yield from press("ESC", MIDDLE)


def a_photo_is_matched_unless_escape_is_pressed():
    photo = gs().image("crumpled_paper", color="#3060a0", resolution=256)
    photo.save(filepath=str(FOLDER / "sample.png"))
    bpy.context.window_manager.grainstone.resolution = "512"
    before = material()
    for is_cancelled in (True, False):
        with robot.inside("WINDOW"):
            bpy.ops.grainstone.match(
                "INVOKE_DEFAULT", filepath=str(FOLDER / "sample.png"), recipe="crumpled_paper"
            )
        yield from until(lambda: robot.window().screen.areas[0].type == "FILE_BROWSER")
        yield from pause(1)
        robot.keep_screen("match")
        yield from press("RET", MIDDLE)
        yield from until(is_busy)
        if is_cancelled:
            yield from press("ESC", MIDDLE)
        yield from until(lambda: not is_busy())
        assert (material() == before) == is_cancelled
    assert settings().recipe.id == "crumpled_paper"


def every_section_draws():
    widgets = importlib.import_module(f"{PACKAGE}.panels.widgets")
    widgets.section = lambda layout, name, closed=True, owner=None: layout.box()
    robot.area().spaces.active.show_region_ui = True
    bpy.context.window_manager.grainstone.live_view = False
    bpy.context.preferences.view.ui_scale = 0.65
    for mapping in ("solid", "uv", "triplanar", "unfolded"):
        gs().update(material(), recipe="lava", mapping=mapping, resolution=128, color="#403030")
        robot.area().tag_redraw()
        yield from pause(0.8)
    robot.keep_screen("sections")
    assert not status().of(material()).error


def every_panel_draws():
    # Previews of their own are not rendered, which without a graphics card takes EEVEE minutes.
    for each in bpy.data.materials:
        preview = each.preview_ensure()
        preview.icon_size = preview.image_size = (1, 1)
        preview.icon_pixels = preview.image_pixels = [-1]
    robot.area("PROPERTIES").spaces.active.context = "MATERIAL"
    robot.area("TEXT_EDITOR").spaces.active.show_region_ui = True
    robot.area().type = "IMAGE_EDITOR"
    robot.area("IMAGE_EDITOR").spaces.active.show_region_ui = True
    yield from pause(0.5)
    for kind in ("IMAGE_EDITOR", "TEXT_EDITOR"):
        robot.region("UI", kind).active_panel_category = "Grainstone"
    with robot.inside("UI", "IMAGE_EDITOR"):
        bpy.ops.grainstone.make_image(recipe="terrain", map="height", side=256)
        for menu in ("GRAINSTONE_MT_more", "GRAINSTONE_MT_presets"):
            bpy.ops.wm.call_menu(name=menu)
    yield from pause(1.5)
    robot.keep_screen("panels")
    assert robot.area("IMAGE_EDITOR").spaces.active.image.size[:] == (256, 256)


robot.run(
    [
        the_zip_installs,
        the_browser_searches_and_shows_thumbnails,
        escape_cancels_apply,
        apply_puts_marble_on_the_cube_and_shows_it,
        a_slider_shows_a_draft_and_then_bakes,
        undo_and_redo_restore_pixels_and_settings,
        escape_cancels_a_sliders_bake,
        saving_in_between_keeps_the_finished_bake,
        coarser_texels_make_smaller_images,
        a_tool_shows_the_recipe_and_the_bake_waits_for_its_end,
        undo_passes_over_that_bake_and_over_one_in_edit_mode,
        a_paused_material_waits_but_a_render_gets_it_current,
        so_does_an_exporters_file_browser,
        and_the_menu_that_exports_collections,
        painted_pixels_wait_for_consent,
        a_material_follows_its_text_and_shows_its_mistakes,
        live_view_is_sharp_at_any_zoom_and_follows_the_timeline,
        opening_a_file_runs_none_of_its_glsl,
        reloading_the_extension_keeps_the_material_editable,
        an_old_edition_is_upgraded_by_its_button,
        the_gizmo_moves_the_pattern_and_escape_puts_it_back,
        the_doctor_copies_its_report,
        a_photo_is_matched_unless_escape_is_pressed,
        every_section_draws,
        every_panel_draws,
    ]
)
