"""Models of sheared, flattened, empty and damaged meshes."""

import struct

import bpy
import numpy as np
import pytest
import scenes
from scenes import add
from test_export import imported, seen_from_above

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")


def sheared(child, scale):
    child.parent = bpy.data.objects.new("Parent", None)
    bpy.context.collection.objects.link(child.parent)
    child.parent.scale, child.rotation_euler = scale, (0.2, 0.5, 0.6)
    bpy.context.view_layer.update()
    return child


def corners(obj):
    return np.array([obj.matrix_world @ vertex.co for vertex in obj.data.vertices])


def distance(found, wanted):
    apart = np.linalg.norm(found[:, None] - wanted, axis=2)
    return max(apart.min(axis=0).max(), apart.min(axis=1).max())


@pytest.mark.parametrize("model", ["glb", "fbx"])
@pytest.mark.parametrize("scale", [(2, 1, 0.5), (-2, 1, 0.5)])
def test_a_sheared_child_keeps_its_shape(scale, model, ramp, tmp_path):
    cube = sheared(add("cube"), scale)
    wanted = corners(cube)
    imported(gs.export(gs.apply(cube, ramp, resolution=64), tmp_path, model=model)["model"])
    assert distance(corners(bpy.data.objects["Cube"]), wanted) < 1e-4


def test_relief_is_right_on_a_sheared_child(ramp, tmp_path):
    plane = sheared(add("plane"), (3, 1, 0.7))
    first, second, third, _ = corners(plane)
    normal = np.cross(second - first, third - first)
    normal /= np.linalg.norm(normal)
    wanted = normal - (scenes.RISE - normal * (scenes.RISE @ normal))
    imported(gs.export(gs.apply(plane, ramp, resolution=64), tmp_path, model="glb")["model"])
    seen = 2 * seen_from_above(0.3, "Normal") - 1
    assert np.abs(seen - wanted / np.linalg.norm(wanted)).max() < 0.01


@pytest.mark.parametrize("model", ["glb", "fbx"])
def test_empty_and_flattened_meshes_and_unused_slots_do_not_get_in_the_way(model, ramp, tmp_path):
    cube = add("cube")
    unused = gs.apply(cube, ramp, resolution=64)
    material = gs.apply(cube, ramp, resolution=64)
    cube.data.materials.append(unused)
    add("cube").data.clear_geometry()
    flat = add("plane", (2, 3, 0), location=(5, 0, 0))
    bpy.context.view_layer.update()
    wanted = corners(flat)
    files = gs.export(material, tmp_path, model=model, others=True)
    assert [key for key in files if "/" in key] == []
    imported(files["model"])
    assert distance(corners(bpy.data.objects["Plane"]), wanted) < 1e-4
    assert len(bpy.data.materials) == 1


@pytest.mark.parametrize("model", ["glb", "fbx"])
def test_uvs_that_are_no_numbers_are_written_as_numbers(model, ramp, tmp_path):
    cubes = add("cube"), add("cube", location=(3, 0, 0))
    for cube in cubes:
        cube.data.uv_layers[0].uv[0].vector = (np.nan, np.inf)
    material = gs.apply(cubes[0], ramp, resolution=64)
    path = gs.export(material, tmp_path, model=model, others=True)["model"]
    assert np.isnan(scenes.uvs_of(cubes[0], 0)).any()
    if model == "glb":
        assert struct.pack("<f", np.nan) not in path.read_bytes()
    for copy in imported(path):
        for layer in copy.data.uv_layers:
            assert np.abs(scenes.uvs_of(copy, layer.name)).max() <= 1
