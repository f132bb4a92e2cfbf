"""The solid mapping, checked with a recipe that paints each place's own position."""

import math

import bmesh
import bpy
import numpy as np
import pytest
import scenes
from hypothesis import example, given
from hypothesis import strategies as st
from mathutils import Euler, Matrix
from scenes import add, position_error

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

CLOSE = 2.5  # in 255ths: rounding, and bilinear filtering of a curved color


def spiral_ramp():
    angles = np.linspace(0, 6 * math.pi, 97)
    vertices = [(r * math.cos(a), r * math.sin(a), a / 25) for a in angles for r in (0.4, 0.9)]
    return scenes.from_faces(vertices, [(i, i + 1, i + 3, i + 2) for i in range(0, 192, 2)])


def with_modifier(kind, **settings):
    obj = add("cube", size=1, location=(1, 0, 0))
    modifier = obj.modifiers.new(kind.title(), kind)
    for name, value in settings.items():
        setattr(modifier, name, value)
    return obj


def fins():
    """Three faces on one edge, a face with no area, and a doubled one."""
    points = [
        (0, 0, 0),
        (1, 0, 0),
        (1, 1, 0),
        (0, 1, 0),
        (1, 0, 1),
        (0, 0, 1),
        (1, -1, 0),
        (0, -1, 0),
    ]
    faces = [(0, 1, 2, 3), (0, 1, 4, 5), (0, 1, 6, 7), (3, 2, 1, 0)]
    return scenes.from_faces([*points, (0.5, 0, 0)], [*faces, (0, 8, 1)])


def slivers():
    """Loose strips, a tenth of a texel wide."""
    points = [
        (x, 0.1 * n + y, 0.05 * n)
        for n in range(9)
        for x, y in ((0, 0), (1, 0), (1, 1e-4), (0, 1e-4))
    ]
    return scenes.from_faces(points, [range(4 * n, 4 * n + 4) for n in range(9)])


def with_custom_normals():
    obj = add("cube", size=1, calc_uvs=False)
    obj.data.normals_split_custom_set_from_vertices([v.co.normalized() for v in obj.data.vertices])
    return obj


SHAPES = {
    "cube": lambda: add("cube", size=1, location=(3, 2, 1), rotation=(0.3, 0.5, 0.7)),
    "uneven and negative scale": lambda: add("cube", (-1, 0.2, 0.5)),
    "n-gons": lambda: add("cylinder", radius=0.5, depth=1),
    "sphere without UVs": lambda: add("uv_sphere", radius=0.6, calc_uvs=False),
    "torus": lambda: add("torus", major_radius=0.6, minor_radius=0.2),
    "Suzanne without UVs": lambda: add("monkey", size=1, calc_uvs=False),
    "spiral ramp": spiral_ramp,
    "subdivision": lambda: with_modifier("SUBSURF", levels=2, render_levels=2),
    "bevel": lambda: with_modifier("BEVEL", width=0.01, segments=2),
    "degenerate and non-manifold faces": fins,
    "slivers": slivers,
    "custom normals": with_custom_normals,
}


@pytest.mark.parametrize("shape", SHAPES)
def test_every_point_gets_the_color_of_its_place(shape, painted_position):
    obj = SHAPES[shape]()
    material = gs.apply(obj, painted_position, resolution=1024)
    assert position_error(obj, material) < CLOSE


def test_a_shape_keyed_mesh_is_cut_in_its_basis(painted_position):
    obj = add("cube", size=1)
    obj.shape_key_add()
    key = obj.shape_key_add()
    key.data[0].co.z, key.value = -1, 1
    material = gs.apply(obj, painted_position, resolution=1024)
    key.value = 0
    assert position_error(obj, material) < CLOSE


def test_slivers_at_an_islands_border_do_not_bring_in_distant_colors(painted_position):
    monkey = add("monkey", calc_uvs=False)
    monkey.modifiers.new("Subdivision", "SUBSURF").levels = 2
    assert position_error(monkey, gs.apply(monkey, painted_position, resolution=1024)) < 10


@given(seed=st.integers(0, 10_000), count=st.integers(1, 3))
@example(seed=512, count=2)  # a chart that all but touches itself
def test_random_lumps_share_one_atlas(painted_position, seed, count):
    random = np.random.default_rng(seed)
    objects = []
    for _ in range(count):
        obj = add("ico_sphere", random.uniform(0.1, 0.4, 3), subdivisions=2, calc_uvs=False)
        obj.location, obj.rotation_euler = random.uniform(-9, 9, (2, 3))
        for vertex in obj.data.vertices:
            vertex.co *= random.uniform(0.6, 1.2)
        objects.append(obj)
    material = gs.apply(objects, painted_position, resolution=512)
    assert max(position_error(obj, material) for obj in objects) < CLOSE


def test_fit_uvs_are_used_as_they_are(painted_position):
    left, right = add("plane", size=1), add("plane", size=1, location=(4, 0, 0))
    scenes.change_uvs(left, lambda u, v: (0.45 * u, v))
    scenes.change_uvs(right, lambda u, v: (1 - 0.45 * u, v))
    right.data.uv_layers[0].name = "Other"
    material = gs.apply([left, right], painted_position, resolution=256)
    assert [obj.data.uv_layers.keys() for obj in (left, right)] == [["UVMap"], ["Other"]]
    assert max(position_error(obj, material) for obj in (left, right)) < CLOSE


UNFIT = {
    "overlapping the other object": lambda u, v: (0.44 + 0.45 * u, v),
    "outside 0 to 1": lambda u, v: (0.8 + 0.45 * u, v),
    "too near the other object": lambda u, v: (0.46 + 0.45 * u, v),
    "scaled up to repeat": lambda u, v: (1 + 2 * u, 2 * v),
    "collapsed": lambda u, v: (0.9, 0.9),
    "folded over": lambda u, v: (0.5 + 0.9 * abs(u - 0.5), v),
    "not numbers": lambda u, v: (math.nan, v),
}


@pytest.mark.parametrize("fault", UNFIT)
def test_unfit_uvs_are_left_alone_and_an_atlas_is_added(fault, painted_position):
    left, right = add("plane", size=1), add("grid", size=1, location=(4, 0, 0))
    scenes.change_uvs(left, lambda u, v: (0.45 * u, v))
    scenes.change_uvs(right, UNFIT[fault])
    before = scenes.uvs_of(right, "UVMap")
    material = gs.apply([left, right], painted_position, resolution=256)
    np.testing.assert_array_equal(scenes.uvs_of(right, "UVMap"), before)
    for obj in (left, right):
        layers = [(layer.name, layer.active, layer.active_render) for layer in obj.data.uv_layers]
        assert layers == [("UVMap", False, True), ("Grainstone", True, False)]
        assert position_error(obj, material) < CLOSE


def test_applying_again_reuses_the_atlas_but_never_a_users_map_of_that_name(painted_position):
    objects = [add("plane"), add("plane", location=(3, 0, 0))]
    objects[0].data.uv_layers[0].name = "Grainstone"
    before = scenes.uvs_of(objects[0], "Grainstone")
    for _ in range(3):
        gs.apply(objects, painted_position, resolution=64)
    assert objects[0].data.uv_layers.keys() == ["Grainstone", "Grainstone.001"]
    np.testing.assert_array_equal(scenes.uvs_of(objects[0], "Grainstone"), before)


def test_margins_carry_the_surface_on_for_16_texels(painted_position):
    plane = add("plane", size=1)
    scenes.change_uvs(plane, lambda u, v: (0.25 + 0.5 * u, 0.25 + 0.5 * v))
    pixels = scenes.packed_pixels(gs.apply(plane, painted_position, resolution=256))
    y, x = np.mgrid[:256, :256] + 0.5 - 128
    outside = np.hypot(np.maximum(abs(x) - 64, 0), np.maximum(abs(y) - 64, 0))
    expected = scenes.waves(np.stack([x / 128, y / 128, 0 * x], axis=2))
    assert 255 * np.abs(pixels - expected)[outside < 16].max() < 1
    # Further out is the mean color, which is grey here.
    assert np.abs(pixels[outside > 20] - 0.5).max() < 0.02


def test_no_slice_border_shows(painted_position, ramp):
    plane = add("plane", size=1)
    pixels = scenes.packed_pixels(gs.apply(plane, painted_position, resolution=(2101, 1055)))
    y, x = np.mgrid[:1055, :2101] + 0.5
    expected = scenes.waves(np.stack([x / 2101 - 0.5, y / 1055 - 0.5, 0 * x], axis=2))
    assert 255 * np.abs(pixels - expected).max() < 1
    normals = scenes.packed_pixels(gs.apply(plane, ramp, resolution=(2101, 1055)), "Normal")
    assert 255 * np.ptp(normals, axis=(0, 1)).max() < 1.5


def test_the_image_size_follows_the_texel(painted_position):
    plank = add("plane", (0.64, 0.16, 1))
    material = gs.apply(plank, painted_position)
    assert scenes.packed_pixels(material).shape[:2] == (320, 1280)
    flat = gs.describe(
        gs.apply(plank, painted_position, mapping="uv", scale=0.32, texel=0.005)
    ).result
    assert (flat.resolution, flat.texel) == ((128, 128), pytest.approx(0.005))


def test_the_block_can_be_moved_turned_and_scaled(painted_position):
    cube = add("cube", size=1)
    location, rotation = (0.3, -1.2, 0.7), (0.4, -0.9, 1.3)
    material = gs.apply(
        cube, painted_position, resolution=512, location=location, rotation=rotation, scale=2
    )
    positions, colors = scenes.surface_samples(cube, material)
    to_block = np.array(Matrix.LocRotScale(location, Euler(rotation), (2, 2, 2)).inverted())
    expected = scenes.waves(positions @ to_block[:3, :3].T + to_block[:3, 3])
    assert 255 * np.abs(colors - expected).max() < CLOSE


def test_places_are_in_metres_in_a_scene_of_centimetres(painted_position):
    bpy.context.scene.unit_settings.scale_length = 0.01
    cube = add("cube", size=100, location=(50, 0, 0))
    positions, colors = scenes.surface_samples(
        cube, gs.apply(cube, painted_position, resolution=512)
    )
    assert 255 * np.abs(colors - scenes.waves(positions / 100)).max() < CLOSE


def test_the_mesh_is_baked_as_it_renders_and_not_as_the_viewport_shows_it(painted_position):
    cube = with_modifier("SUBSURF", levels=0, render_levels=2, show_viewport=False)
    cube.hide_viewport = True
    material = gs.apply(cube, painted_position, resolution=512)
    modifier = cube.modifiers[0]
    assert (modifier.levels, modifier.show_viewport, cube.hide_viewport) == (0, False, True)
    modifier.levels, modifier.show_viewport, cube.hide_viewport = 2, True, False
    assert position_error(cube, material) < CLOSE


def test_only_the_active_slots_faces_are_baked(painted_position):
    cube = add("cube", size=1, calc_uvs=False)
    other = bpy.data.materials.new("Other")
    cube.data.materials.append(other)
    cube.data.materials.append(None)
    for face in cube.data.polygons[:2]:
        face.material_index = 1
    cube.active_material_index = 1
    first = gs.apply(cube, painted_position, resolution=256)
    assert list(cube.data.materials) == [other, first]
    cube.active_material_index = 0
    second = gs.apply(cube, painted_position, resolution=256)
    assert max(position_error(cube, first), position_error(cube, second)) < CLOSE


def test_edit_mode_is_kept_and_its_edits_are_baked(painted_position):
    objects = [add("cube", size=1), add("cube", size=1, location=(2, 0, 0))]
    objects[0].select_set(True)
    bpy.ops.object.mode_set(mode="EDIT")
    edited = bmesh.from_edit_mesh(objects[1].data)
    bmesh.ops.poke(edited, faces=edited.faces[:2], offset=0.2)
    bpy.ops.mesh.select_all(action="DESELECT")
    before = scenes.workspace()
    material = gs.apply(objects, painted_position, resolution=512)
    assert scenes.workspace() == before
    bpy.ops.object.mode_set(mode="OBJECT")
    assert len(objects[1].data.polygons) == 12
    assert objects[1].data.uv_layers["UVMap"].active_render
    assert max(position_error(obj, material) for obj in objects) < CLOSE


def test_linked_duplicates_stay_linked_and_share_the_first_ones_bake(painted_position):
    cube = add("cube", size=1)
    bpy.ops.object.duplicate(linked=True)
    twin = bpy.context.object
    twin.location.x = 3
    material = gs.apply([cube, twin], painted_position, resolution=256)
    assert twin.data == cube.data
    assert position_error(cube, material) < CLOSE
