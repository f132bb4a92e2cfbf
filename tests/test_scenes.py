"""The solid mapping on what real scenes hold: UDIMs, large walls, duplicates and far places."""

import bmesh
import bpy
import numpy as np
import pytest
import scenes
from mathutils import Euler, Matrix
from scenes import add, position_error

import grainstone as gs
from grainstone.blender import preferences

pytestmark = pytest.mark.usefixtures("empty_file")

CLOSE = 2.5
FRONT = Matrix.Rotation(np.pi / 2, 4, "X")


@pytest.fixture
def small_images(monkeypatch):
    monkeypatch.setattr(preferences, "limits", lambda: (256, 4))


def test_the_meshes_own_udim_tiles_are_honoured_and_survive_saving(painted_position, tmp_path):
    planes = [add("plane", size=1, location=(x, 0, 0)) for x in (-0.5, 0.5)]
    scenes.change_uvs(planes[0], lambda u, v: (u + 1, v))
    scenes.change_uvs(planes[1], lambda u, v: (u + 2, v + 1))
    material = gs.update(gs.apply(planes, painted_position, resolution=32), resolution=256)
    result = gs.describe(material).result
    assert (result.tiles, result.added_uv_map, len(bpy.data.images)) == ((1002, 1013), False, 1)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "saved.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "saved.blend"))
    seen = scenes.seen_color(bpy.data.materials[0], scenes.view_from_above(), 0.9, 30)
    y, x = (np.mgrid[:30, :30] - 14.5) * 0.03
    assert 255 * np.abs(seen - scenes.waves(np.stack([x, y, 0 * x], 2))).max() < CLOSE


@pytest.mark.usefixtures("small_images")
@pytest.mark.parametrize(("scale", "tiles"), [((0.5, 0.5, 0.1), 3), ((2, 0.2, 0.05), 8)])
def test_surfaces_spill_into_more_images_to_keep_the_texel(scale, tiles, painted_position):
    cube = add("cube", scale)
    material = gs.apply(cube, painted_position, texel=0.005)
    result = gs.describe(material).result
    assert (len(result.tiles), result.texel) == (tiles, pytest.approx(0.005, rel=1e-3))
    assert max(result.resolution) <= 256
    assert position_error(cube, material) < CLOSE
    assert position_error(cube, gs.update(material, seed=1)) < CLOSE


@pytest.mark.usefixtures("small_images")
def test_past_the_most_images_texels_grow_and_the_size_is_reported(painted_position):
    result = gs.describe(gs.apply(add("plane", size=50), painted_position)).result
    assert len(result.tiles) <= 4
    assert 50 / 512 < result.texel < 50 / 460


def test_stacked_uvs_can_be_kept(painted_position):
    left, right = (add("plane", size=1, location=(x, 0, 0)) for x in (0, 3))
    scenes.change_uvs(right, lambda u, v: (u + 1, v))
    material = gs.apply([left, right], painted_position, uvs="stacked", resolution=256)
    assert [obj.data.uv_layers.keys() for obj in (left, right)] == [["UVMap"]] * 2
    scenes.glow_with(material, "Base Color")
    first, second = (
        scenes.render(scenes.view_from_above(centre=(x, 0)), 0.9, (8, 8)) for x in (0, 3)
    )
    assert position_error(left, material) < CLOSE
    assert np.abs(first - second).max() < 1e-3


def test_linked_duplicates_can_each_be_made_unique(painted_position):
    cube = add("cube", size=1)
    bpy.ops.object.duplicate(linked=True)
    twin = bpy.context.object
    twin.location.x = 3
    material = gs.update(gs.apply([cube, twin], painted_position, resolution=512), unique=True)
    assert twin.data != cube.data
    assert max(position_error(obj, material) for obj in (cube, twin)) < CLOSE


@pytest.mark.parametrize("slots", [0, 1])
def test_in_edit_mode_only_the_selected_faces_change(slots, painted_position):
    cube, old = add("cube", size=1), None
    if slots:
        cube.data.materials.append(old := bpy.data.materials.new("Old"))
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="DESELECT")
    for face in list(bmesh.from_edit_mesh(cube.data).faces)[4:]:
        face.select = True
    gs.apply(cube, "marble", resolution=32)
    material = gs.apply(cube, painted_position, resolution=512)
    assert bpy.context.mode == "EDIT_MESH"
    bpy.ops.object.mode_set(mode="OBJECT")
    assert [cube.data.materials[f.material_index] for f in cube.data.polygons] == [old] * 4 + [
        material
    ] * 2
    assert len(cube.material_slots) == 2
    cube.data.materials[0] = bpy.data.materials.new("Any")
    assert position_error(cube, material) < CLOSE


def test_the_active_uv_map_stays_where_something_else_relies_on_it(painted_position):
    cube = add("cube")
    cube.modifiers.new("Warp", "UV_WARP")
    gs.apply(cube, painted_position, uvs="atlas", resolution=64)
    assert cube.data.uv_layers.active.name == "UVMap"


@pytest.mark.parametrize("far", ["object", "vertices"])
def test_kilometres_from_the_origin_slopes_are_as_true_as_at_it(far, ramp):
    planes = [add("plane", size=0.25, location=(5000 + x, -3000, 100)) for x in (0, 0.25)]
    if far == "vertices":
        bpy.ops.object.transform_apply()
    material = gs.apply(planes, ramp)
    normals = 2 * scenes.packed_pixels(material, "Normal") - 1
    tilts = np.hypot(normals[..., 0], normals[..., 1]) / normals[..., 2]
    assert np.abs(tilts[tilts > 0.05] - np.hypot(0.3, 0.2)).max() < 0.015
    assert gs.describe(material).result.anchors == ((5000, -3000, 100),)


def test_recut_takes_the_present_places_and_a_later_wall_joins_the_block(painted_position):
    floor = add("plane", size=1)
    material = gs.apply(floor, painted_position, resolution=512)
    floor.location = (1, 2, 3)
    assert position_error(floor, gs.update(material)) > 50
    assert position_error(floor, gs.recut(material)) < CLOSE
    wall = add("plane", size=1, location=(1, 2.5, 3.5), rotation=(np.pi / 2, 0, 0))
    assert gs.join(wall, material) == wall.active_material == material
    assert max(position_error(obj, material) for obj in (floor, wall)) < CLOSE


def test_no_seam_shows_in_color_or_relief_down_to_mip_level_2(recipe_from):
    recipe = recipe_from("""Surface surface(vec3 p) {
      Surface s = gs_painted(0.5 + 0.45 * sin(3.0 * p));
      s.height = dot(p, vec3(0.3, -0.2, 0.25));
      return s;
    }""")
    sphere = add("uv_sphere", radius=0.5, segments=96, ring_count=48, calc_uvs=False)
    sphere.data.shade_smooth()
    material = gs.apply(sphere, recipe, resolution=512)
    for socket in ("Base Color", "Normal"):
        scenes.image_node(material, socket).image.scale(128, 128)
    y, x = (np.mgrid[:200, :200] - 99.5) / 200
    on_it = np.hypot(x, y) < 0.47
    places = np.stack([x, y, np.sqrt(np.maximum(0.25 - x * x - y * y, 0))], axis=2)[on_it]
    seen = scenes.seen_color(material, scenes.view_from_above(), 1, 200)[on_it]
    assert 255 * np.abs(seen - scenes.waves(places)).max() < 3.5
    scenes.glow_with(material, "Normal")
    normals = 2 * scenes.render(scenes.view_from_above(), 1, (200, 200))[on_it] - 1
    expected = 2 * places * (1 + 2 * places @ scenes.RISE)[:, None] - scenes.RISE
    assert np.abs(normals - expected / np.linalg.norm(expected, axis=1)[:, None]).max() < 0.05


@pytest.fixture(scope="module")
def sawtooth(recipe_from):
    return recipe_from("vec3 color(vec2 p) { return vec3(0.1 + 0.8 * fract(2.0 * p), 0.5); }")


@pytest.mark.parametrize("scale", [(1, 0.5, 0.6), (-1, 0.5, 0.6)])
def test_a_flat_recipe_stands_upright_on_every_wall_at_true_size(scale, sawtooth):
    box = add("cube", scale, rotation=(0, 0, 0.4))
    box.modifiers.new("Bevel", "BEVEL").width = 0.02
    material = gs.apply(box, sawtooth, mapping="solid", resolution=1024)
    heights = 0.1 + 0.8 * (2 * (np.arange(10) - 4.5) * 0.08 % 1)
    for quarter in range(4):
        view = scenes.view_from_above(Matrix.Rotation(0.4 + quarter * np.pi / 2, 4, "Z") @ FRONT)
        seen = scenes.seen_color(material, view, 0.8, 10)
        assert np.median(np.diff(seen[..., 0])) == pytest.approx(1.6 * 0.08, rel=0.03)
        assert np.abs(seen[..., 1] - heights[:, None]).max() < 0.01


def test_a_flat_recipe_unrolls_round_a_column(sawtooth):
    material = gs.apply(
        add("cylinder", depth=0.4, vertices=64), sawtooth, mapping="solid", resolution=2048
    )
    arc, seams = np.arcsin((np.arange(60) + 0.5) / 50 - 0.6), 0
    for quarter in range(4):
        view = scenes.view_from_above(Matrix.Rotation(quarter * np.pi / 2, 4, "Z") @ FRONT)
        along = (scenes.seen_color(material, view, 1.2, 60)[33, :, 0] - 0.1) / 1.6 - arc
        seams += (
            np.quantile(np.abs((along - np.median(along % 0.5) + 0.25) % 0.5 - 0.25), 0.9) > 0.005
        )
    assert seams <= 1


def test_the_sides_of_a_box_show_different_bricks():
    material = gs.apply(add("cube"), "bricks", mapping="solid", resolution=512)
    views = [Matrix.Rotation(quarter * np.pi / 2, 4, "Z") @ FRONT for quarter in range(4)]
    tones = [
        scenes.seen_color(material, scenes.view_from_above(v), 1.944, 48)[1::4, :, 0] for v in views
    ]
    assert np.abs(np.corrcoef([tone.ravel() for tone in tones]) - np.eye(4)).max() < 0.4


def grain_ratio(material, view):
    """How much faster the wood changes upwards than to the right."""
    tone = scenes.seen_color(material, scenes.view_from_above(view), 0.07, 70)[..., 2]
    return np.abs(np.diff(tone, axis=0)).mean() / np.abs(np.diff(tone, axis=1)).mean()


def test_woods_grain_follows_the_longest_side_of_each_loose_part():
    turns = [
        Euler(angles).to_matrix().to_4x4()
        for angles in ((0, 0, 0), (0, np.pi / 2, 0), (0.4, 0.7, 1))
    ]
    frames = [Matrix.Translation((0, 3 * n, 0)) @ turn for n, turn in enumerate(turns)]
    for frame in frames:
        add("cube").data.transform(frame @ Matrix.Diagonal((0.25, 0.04, 0.02, 1)))
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.object.join()
    material = gs.apply(bpy.context.object, "wood", preset="pine", params={"knots": 0})
    assert min(grain_ratio(material, frame) for frame in frames) > 3
    assert grain_ratio(gs.update(material, grain="block"), frames[2]) < 2
