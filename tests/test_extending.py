"""A channel, a setting or a mapping is added in one source file. Each test does so, in a copy."""

import dataclasses
import inspect
import os
import shutil

import pytest
from scenes import ROOT, run_python

import grainstone as gs
from grainstone.exporting import options
from grainstone.mappings import registry
from grainstone.settings import fields

START = """
import json, bpy, numpy as np, grainstone as gs, scenes
from grainstone import cli
assert "copy" in gs.__file__
gs.register()
def recipe(source):
    (text := bpy.data.texts.new("own.glsl")).write(source)
    return gs.load_recipe(text)
"""


@pytest.fixture
def package(tmp_path):
    skipped = shutil.ignore_patterns(".*", "docs", "tests", "thumbnails", "out", "build", "dist")
    return shutil.copytree(ROOT, tmp_path / "copy/grainstone", ignore=skipped)


def insert(path, before, text):
    source = path.read_text("utf-8")
    assert source.count(before) == 1
    path.write_text(source.replace(before, text + before), "utf-8")


def run(package, script):
    folders = f"{package.parent}{os.pathsep}{ROOT / 'tests'}"
    output = run_python(
        START + inspect.cleandoc(script) + '\nprint("held")',
        package.parent.parent,
        PYTHONPATH=folders,
    )
    assert "held" in output


def test_a_channel(package):
    line = '    _finish("film", (0.0,), "Thin Film Thickness"),\n'
    insert(package / "core/channels.py", '    Channel("height"', line)
    run(
        package,
        """
        oil = recipe("Surface surface(vec2 p) { Surface s; s.film = p.x / 2.0; return s; }")
        ramp, socket = (np.arange(8) + 0.5) / 8, "Thin Film Thickness"
        assert np.allclose(gs.render(oil, resolution=8)["film"][0], ramp)
        for mapping in ("triplanar", "uv"):
            material = gs.apply(scenes.add("plane"), oil, resolution=8, mapping=mapping)
            assert scenes.node_of(material, "BSDF_PRINCIPLED").inputs[socket].is_linked
        assert np.allclose(scenes.packed_pixels(material, socket)[0, :, 0], ramp, 0, 0.003)
        assert gs.export(material, "maps", target="unreal")["film"].name == "T_Own_001_film.png"
        assert bpy.ops.grainstone.make_image(map="film", side=8) == {"FINISHED"}

        # A recipe from before the channel, which even has its name for something else.
        old = recipe('''
            #define GREY vec3(0.2), 0.3
            const Surface PLAIN = Surface(GREY, 1.0, 0.0, vec3(0.0), (0.75));
            Surface surface(vec3 p) { float film = 0.5; return gs_mix(PLAIN, PLAIN, film); }''')
        maps = gs.render(old, resolution=1)
        found = [maps[name].item() for name in ("roughness", "alpha")]
        assert np.allclose(found, [0.3, 0.75]) and "film" not in maps
        assert "film" not in gs.export("sand", "sand", resolution=4)
    """,
    )


def test_a_setting(package):
    declared = (
        'Number("Dimming", "Darkens it", 0.0, 1.0, section="Look", in_shader=True, in_jobs=True)'
    )
    insert(
        package / "settings/fields.py",
        "    frames: Annotated[",
        f"    dimming: Annotated[float, {declared}] = 0.0\n",
    )
    insert(package / "settings/fields.py", "    scale: float\n", "    dimming: float\n")
    insert(
        package / "shaders/passes/shade.glsl",
        "  gs_write(",
        "  s.color *= 1.0 - gs_setting_dimming.x;\n",
    )
    run(
        package,
        f"""
        white = recipe("vec3 color(vec3 p) {{ return vec3(1.0); }}")
        assert gs.render(white, resolution=1, dimming=0.25)["color"].max() == 0.75
        material = gs.apply(scenes.add("plane"), white, resolution=8, dimming=0.25)
        material["grainstone_dimming"] *= 2
        assert abs(gs.update(material).diffuse_color[0] - 0.5) < 0.005
        bpy.ops.grainstone.update(dimming=1.0)
        assert (material.diffuse_color[0], gs.describe(material).settings.dimming) == (0, 1)
        assert cli.main(["render", "sand", "--resolution=4", "--dimming=0.5"]) == 0
        assert gs.load_settings("Sand.json")["dimming"] == 0.5
        open("job.toml", "w").write("format = 1\\nresolution = 4\\n[sets.sand]\\ndimming = 2")
        assert cli.main(["batch", "job.toml"]) == 1

        bpy.ops.wm.open_mainfile(filepath={str(ROOT / "tests/fixtures/format_2.blend")!r})
        assert {{gs.describe(each).settings.dimming for each in bpy.data.materials}} == {{0}}
    """,
    )


def test_a_mapping(package):
    (package / "mappings/methods/roomy.py").write_text(
        inspect.cleandoc("""
        import dataclasses
        from ...settings.setting import Option
        from .triplanar import Triplanar

        class Roomy(Triplanar):
            option = Option("roomy", "Roomy", "A tile ten times the size")
            position = 5

            def tiling(self, settings):
                return super().tiling(dataclasses.replace(settings, scale=10 * settings.scale))

        MAPPING = Roomy()
    """)
    )
    run(
        package,
        """
        material = gs.apply(scenes.add("plane"), "sand", resolution=20, mapping="Roomy")
        assert gs.describe(material).result.texel == 1.0
        assert (material["grainstone_mapping"], gs.is_outdated(material)) == (5, False)
        assert gs.export(material, "maps", model="glb")["model"].exists()
        material["grainstone_mapping"] = 3
        assert gs.describe(gs.update(material)).result.mapping == "uv"
        bpy.context.window_manager.grainstone.mapping = "roomy"
    """,
    )


def test_released_choices_keep_the_numbers_that_sliders_store():
    released = {
        "mapping": ["auto", "solid", "triplanar", "uv", "unfolded"],
        "space": ["world", "object"],
        "uvs": ["auto", "atlas", "stacked"],
        "grain": ["auto", "parts", "block"],
    }
    assert {
        n: fields.OF_MATERIAL[n].names[: len(names)] for n, names in released.items()
    } == released
    assert [each.position for each in registry.ALL.values()] == list(
        range(1, len(registry.ALL) + 1)
    )


@pytest.mark.parametrize(
    ("function", "classes"),
    [
        ("apply", [fields.MaterialFields]),
        ("update", [fields.MaterialFields]),
        ("render", [fields.TileFields]),
        ("image", [fields.TileFields]),
        ("export", [fields.TileFields, options.ExportOptions]),
    ],
)
def test_an_editor_is_told_every_keyword(function, classes):
    told = inspect.signature(getattr(gs, function)).parameters
    names = {field.name for each in classes for field in dataclasses.fields(each)}
    assert told.keys() >= names | {"preset", "params", "seed"}
