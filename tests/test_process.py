"""Whole processes: starting the GPU, doing without one, both back ends, and a clean exit."""

import os
import sys
import textwrap

import bpy
import numpy as np
import pytest
import sampling
from scenes import ROOT, run_python

SHARES = 8  # of the recipes, so that the cores can take them in turn
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="hides Linux's drivers")


@pytest.mark.smoke
def test_starting_the_gpu_leaves_no_trace_and_the_script_exits_with_0(tmp_path):
    output = run_python(
        """
        import bpy, grainstone as gs, scenes
        gs.register()
        fired = []
        for name in ("render_init", "render_post", "frame_change_post", "depsgraph_update_post"):
            getattr(bpy.app.handlers, name).append(lambda *arguments: fired.append(1))
        before = scenes.snapshot()
        gs.render("marble", resolution=8)
        print("untouched:", scenes.snapshot() == before, fired, len(bpy.app.handlers.render_post))
        for name in ("render_init", "render_post", "frame_change_post", "depsgraph_update_post"):
            getattr(bpy.app.handlers, name).pop()
        """,
        tmp_path,
        PYTHONPATH=ROOT / "tests",
    )
    assert "untouched: True [] 1" in output


@pytest.mark.smoke
def test_the_gpu_still_works_after_the_user_renders_or_opens_a_file(tmp_path):
    output = run_python(
        """
        import bpy, grainstone as gs
        def same():
            return (gs.render("marble", resolution=8)["color"] == first).all()
        first = gs.render("marble", resolution=8)["color"]
        render = bpy.context.scene.render
        render.engine, render.resolution_x, render.resolution_y = "BLENDER_WORKBENCH", 8, 8
        bpy.context.scene.display.render_aa = "OFF"
        bpy.ops.render.render()
        after_render = same()
        bpy.ops.wm.read_factory_settings()
        print("same:", after_render, same())
        """,
        tmp_path,
    )
    assert "same: True True" in output


@pytest.mark.smoke
def test_enabling_loads_no_recipe_and_touches_no_gpu(tmp_path):
    output = run_python(
        """
        import sys, bpy
        sys.modules["gpu"] = sys.modules["numpy"] = None
        import grainstone
        grainstone.register()
        print("loaded:", [name for name in sys.modules if name.startswith("grainstone.recipe")])
        """,
        tmp_path,
    )
    assert "loaded: []" in output


@on_linux
@pytest.mark.smoke
def test_without_a_driver_it_says_what_to_install(tmp_path):
    output = run_python(
        """
        import bpy, grainstone as gs
        gs.register()
        try:
            gs.apply(bpy.data.objects["Cube"], "marble")
        except gs.GrainstoneError as error:
            print(error, bpy.data.objects["Cube"].active_material.name)
        """,
        tmp_path,
        __EGL_VENDOR_LIBRARY_FILENAMES=tmp_path / "none.json",
        VK_ICD_FILENAMES=tmp_path / "none.json",
        DISPLAY="",
        WAYLAND_DISPLAY="",
    )
    assert "apt install libegl1 libgl1-mesa-dri" in output
    assert output.strip().endswith("Material")


@on_linux
@pytest.mark.skipif(bpy.app.version < (5, 3), reason="only 5.3's wheel starts on Vulkan")
@pytest.mark.parametrize("share", sampling.every_other(range(SHARES)))
def test_opengl_and_vulkan_give_the_same_maps(share, tmp_path):
    script = f"share = slice({share}, None, {SHARES})" + textwrap.dedent("""
        import bpy, gpu, numpy, grainstone as gs, scenes
        from grainstone.engine import tile
        if share.start:  # timing a sample, in other formats, would compile each recipe twice
            tile.strips = lambda *arguments: 1
        maps = {}
        for recipe in list(gs.recipes().values())[share]:
            # Each other set of choices would be another shader to compile.
            choices = {key for key, each in recipe.parameters.items() if each.type == "choice"}
            usual = {key: recipe.values()[key] for key in choices}.items()
            for preset in (p for p in recipe.presets if usual <= recipe.values(p).items()):
                view = {"seed": 5, "resolution": 128, "size": recipe.tile_size, "time": 1.5}
                for name, texels in gs.render(recipe, preset=preset, **view).items():
                    encoded = scenes.to_srgb(texels) if name in ("color", "emission") else texels
                    maps[f"{recipe.id} {preset} {name}"] = encoded
        if share.start == 0:
            objects = [bpy.data.objects["Cube"], scenes.add("monkey")]
            material = gs.apply(objects, "marble", seed=5, resolution=512, scale=10)
            for socket in ("Base Color", "Roughness", "Normal"):
                maps[socket] = scenes.packed_pixels(material, socket)
        numpy.savez(gpu.platform.backend_type_get(), **maps)
        """)

    def maps(backend, **environment):
        (folder := tmp_path / backend).mkdir()
        run_python(script, folder, PYTHONPATH=ROOT / "tests", **environment)
        return np.load(folder / f"{backend}.npz")

    # Another Blender's tests may have left every shader in the driver's cache.
    python = os.environ.get("GRAINSTONE_OPENGL_PYTHON", sys.executable)
    # Without a Vulkan driver, Blender falls back to OpenGL.
    opengl = maps("OPENGL", python=python, VK_ICD_FILENAMES=tmp_path / "none.json")
    vulkan = maps("VULKAN")
    errors = {name: 255 * np.atleast_3d(np.abs(vulkan[name] - opengl[name])) for name in vulkan}
    # Rounding may push one texel of a map across a crack's edge.
    worst = {name: np.sort(each.max(axis=2), axis=None)[-2:] for name, each in errors.items()}
    assert {name: two for name, two in worst.items() if (two > (2.001, 5)).any()} == {}
