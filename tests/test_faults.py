"""A failure at any stage leaves the file and the folder as they were."""

import pkgutil

import bpy
import pytest
import scenes
from scenes import add

import grainstone as gs
from grainstone.recipe import catalogue

BLOCK = catalogue.parse(
    """Surface surface(vec3 p) {
      vec3 waves = 0.5 + 0.4 * sin(3.0 * p);
      return Surface(waves, waves.x, 0.0, 0.01 * waves.y, vec3(0.0), 1.0);
    }""",
    "waves.glsl",
)
BAKING = [
    "blender.evaluated_copies.EvaluatedCopy.rendered",
    "geometry.atlas._uvs",
    "blender.uv_modifier.add",
    "geometry.margins.grow",
    "engine.programs.shade",
    "engine.canvas.Canvas.read",
    "formats.png.PngWriter.finish",
    "bake.object_changes.apply",
    "blender.slots.assign",
    "materials.images.pack",
    "store.record.write",
    "materials.uv_nodes.show",
    "materials.nodes.show_images",
    "materials.nodes.set_values",
    "bake.object_changes.tidy",
    "bake.new_images.retire",
    "materials.sliders.write",
    "mappings.mesh_cache.keep",
]
EXPORTING = [
    "geometry.atlas._uvs",
    "engine.canvas.Canvas.read",
    "formats.png.PngWriter.finish",
    "store.export_json.text",
    "exporting.model_materials.made",
    "exporting.model_meshes.prepare",
    "exporting.models._run_exporter",
]


@pytest.fixture(params=["OBJECT", "EDIT"])
def objects(request, empty_file):
    plane, cube = add("plane"), add("cube")
    cube.modifiers.new("Array", "ARRAY")
    cube.active_material = bpy.data.materials.new("Old")
    bpy.ops.object.mode_set(mode=request.param)
    return [plane, cube]


def assert_harmless(stage, call):
    """The stage does its work, and then fails."""
    real, before = pkgutil.resolve_name(f"grainstone.{stage}"), scenes.snapshot()

    def failing(*arguments, **keywords):
        real(*arguments, **keywords)
        raise MemoryError(stage)

    with pytest.MonkeyPatch.context() as patch, pytest.raises(MemoryError):
        patch.setattr(f"grainstone.{stage}", failing)
        call()
    assert scenes.snapshot() == before


@pytest.mark.parametrize("stage", BAKING)
def test_apply_and_update(stage, objects):
    assert_harmless(stage, lambda: gs.apply(objects, BLOCK, resolution=128))
    material = gs.apply(objects, BLOCK, resolution=128)
    assert_harmless(stage, lambda: gs.update(material, resolution=96, displacement=True))
    gs.update(material, mapping="triplanar", hide_repeats=False)  # far fewer nodes
    assert_harmless(stage, lambda: gs.update(material, mapping="solid"))


@pytest.mark.parametrize("mapping", ["solid", "triplanar"])
def test_an_update_to_another_triplanar_group(mapping, objects):
    material = gs.apply(objects, BLOCK, resolution=128, mapping=mapping)
    assert_harmless(
        "materials.sliders.write",
        lambda: gs.update(material, recipe="sand", mapping="triplanar", space="object"),
    )


@pytest.mark.parametrize("stage", EXPORTING)
def test_export(stage, objects, tmp_path):
    material = gs.apply(objects, BLOCK, resolution=128, mapping="triplanar", hide_repeats=False)
    assert_harmless(
        stage, lambda: gs.export(material, tmp_path / "new", model="glb", resolution=128)
    )
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("moves", range(10))
def test_a_failure_while_replacing_files_puts_the_old_ones_back(moves, tmp_path, monkeypatch):
    gs.export("sand", tmp_path, resolution=8)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    real, count = type(tmp_path).replace, iter(range(100))

    def replace(path, target):
        if next(count) == moves:
            raise PermissionError(13, "Permission denied")
        return real(path, target)

    monkeypatch.setattr(type(tmp_path), "replace", replace)
    with pytest.raises(gs.GrainstoneError, match="Permission denied"):
        gs.export("sand", tmp_path, resolution=16, overwrite=True)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
