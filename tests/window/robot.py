"""Works a Blender window with simulated events. Each step is a generator that a timer runs."""

import importlib
import json
import os
import struct
import time
import traceback
from pathlib import Path

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Euler

FOLDER = Path(__file__).parent
PACKAGE = "bl_ext.user_default.grainstone"
MIDDLE = (450, 500)


def gs():
    return importlib.import_module(PACKAGE)


def status():
    return importlib.import_module(f"{PACKAGE}.session.status")


def is_busy():
    return bool(status().work.task)


def settled(seconds=90):
    yield from pause(1.2)
    yield from until(lambda: not is_busy(), seconds)
    yield from pause(0.5)


def on_screen(point):
    view = region()
    x, y = location_3d_to_region_2d(view, view.data, point)
    return int(view.x + x), int(view.y + y)


def window():
    return bpy.context.window_manager.windows[0]


def area(kind="VIEW_3D"):
    return next(area for area in window().screen.areas if area.type == kind)


def region(name="WINDOW", kind="VIEW_3D"):
    return next(region for region in area(kind).regions if region.type == name)


def inside(name="WINDOW", kind="VIEW_3D"):
    return bpy.context.temp_override(window=window(), area=area(kind), region=region(name, kind))


def pause(seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(0.01)  # while it simulates events, Blender never rests by itself
        yield


def until(condition, seconds=90):
    end = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < end, "it never happened"
        yield


def move(place):
    window().event_simulate("MOUSEMOVE", "NOTHING", x=place[0], y=place[1])
    yield
    yield


def press(key, place, **more):
    window().event_simulate(key, "PRESS", x=place[0], y=place[1], **more)
    yield
    more.pop("unicode", None)
    window().event_simulate(key, "RELEASE", x=place[0], y=place[1], **more)
    yield
    yield


def click(place):
    yield from move((place[0] + 1, place[1]))
    yield from move(place)
    yield from press("LEFTMOUSE", place)


def write(text, place):
    for letter in text:
        yield from press(letter.upper().replace(" ", "SPACE"), place, unicode=letter)


def carry(start, end):
    """Drags and drops."""
    yield from move(start)
    window().event_simulate("LEFTMOUSE", "PRESS", x=start[0], y=start[1])
    yield
    for share in (0.03, 0.06, 0.5, 0.98, 1):
        yield from move([round(a + share * (b - a)) for a, b in zip(start, end, strict=True)])
    window().event_simulate("LEFTMOUSE", "RELEASE", x=end[0], y=end[1])
    yield


def search(text):
    """In the Library panel."""
    bpy.context.window_manager.grainstone.search = ""
    place = yield from find("'search'", 0.3)
    yield from click(place)
    yield from write(text, place)
    yield from press("RET", place)


def show_assets(text):
    """Gives the timeline's place to an Asset Browser. Returns where its first asset is."""
    libraries = bpy.context.preferences.filepaths.asset_libraries
    yield from until(lambda: "Grainstone" in libraries)
    timeline = area("DOPESHEET_EDITOR")
    edge = (timeline.x + 300, timeline.y + timeline.height + 1)
    yield from carry(edge, (edge[0], 290))
    timeline.ui_type = "ASSETS"
    yield from until(lambda: timeline.spaces.active.params)
    timeline.spaces.active.params.asset_library_reference = "Grainstone"
    timeline.spaces.active.params.filter_search = text
    yield from pause(3)
    shelf = region(kind="FILE_BROWSER")
    return shelf.x + 50, shelf.y + shelf.height - 50


def drag(place, pixels):
    yield from move(place)
    window().event_simulate("LEFTMOUSE", "PRESS", x=place[0], y=place[1])
    yield
    for step in range(1, 6):
        yield from move((place[0] + pixels * step // 5, place[1]))
    window().event_simulate("LEFTMOUSE", "RELEASE", x=place[0] + pixels, y=place[1])
    yield


def find(words, across):
    """Runs the mouse down the sidebar, to the button whose property or operator has the words."""
    bar = region("UI")
    for y in range(bar.y + bar.height - 10, bar.y, -9):
        place = (bar.x + int(across * (bar.width - 22)), y)
        yield from move(place)
        with inside("UI"):
            under = str(bpy.context.property)
            if bpy.ops.ui.copy_python_command_button.poll():
                bpy.ops.ui.copy_python_command_button()
                under = bpy.context.window_manager.clipboard
        if words in under:
            return place[0], y - 3
    raise AssertionError(f"the sidebar has no {words}")


def install():
    """Installs the zip, opens its tab, and fills the view with the cube."""
    with inside():
        archive = str(next(FOLDER.glob("*.zip")))
        bpy.ops.extensions.package_install_files(
            filepath=archive, repo="user_default", enable_on_install=True
        )
    space = area().spaces.active
    space.show_region_ui = True
    for name in ("floor", "axis_x", "axis_y", "cursor", "object_origins"):
        setattr(space.overlay, f"show_{name}", False)
    space.region_3d.view_distance, space.region_3d.view_location = 5.5, (0.5, 0.35, 0)
    space.region_3d.view_rotation = Euler((1.15, 0, 0.6)).to_quaternion()
    yield from pause(1)
    region("UI").active_panel_category = "Grainstone"
    area().tag_redraw()
    yield from pause(1)


def screen():
    """RGB from 0 to 255, with row 0 at the bottom. Blender's own screenshot comes out black."""
    data = (FOLDER / "Xvfb_screen0").read_bytes()
    header = struct.unpack(">25I", data[:100])
    pixels = np.frombuffer(data, np.uint8, offset=header[0] + 12 * header[19])
    return pixels.reshape(header[5], header[4], 4)[::-1, :, 2::-1].astype(int)


def smooth_edges(wanted):
    """The manual's pictures want them, but the viewport then draws everything eight times."""
    bpy.context.preferences.system.viewport_aa = "8" if wanted else "OFF"


def photograph(name):
    """For the manual."""
    smooth_edges(True)
    window().cursor_warp(0, 0)
    yield from move((0, 0))
    area().tag_redraw()
    yield from pause(4)
    keep_screen(name)
    smooth_edges(False)


def keep_screen(name):
    np.save(FOLDER / f"{name}.npy", screen()[::-1].astype(np.uint8))


def run(steps):
    """Writes each step's outcome to outcomes.json, and quits."""
    outcomes = {}

    def every_step():
        for step in steps:
            try:
                yield from step()
                outcomes[step.__name__] = "passed"
            except Exception:
                outcomes[step.__name__] = traceback.format_exc()
                keep_screen(step.__name__)
                return

    def turn():
        if next(going, "end") != "end":
            return 0.0
        (FOLDER / "outcomes.json").write_text(json.dumps(outcomes))
        bpy.context.preferences.view.use_save_prompt = False
        try:
            with bpy.context.temp_override(window=window()):
                bpy.ops.wm.quit_blender()
        except RuntimeError:
            traceback.print_exc()
            os._exit(1)
        return None

    going = every_step()
    bpy.context.preferences.view.show_splash = False
    bpy.context.preferences.view.show_tooltips = False
    bpy.app.timers.register(turn, first_interval=0.5, persistent=True)
