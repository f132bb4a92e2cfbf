"""Masks on meshes, against distances that the scenes' own sizes give."""

import math

import bpy
import numpy as np
import pytest
import scenes
from layered import COAT, box, color_at, falling, share_at, uvs_at, white
from mathutils import Matrix

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

AWAY = np.array([0.02, 0.05, 0.1, 0.15, 0.25, 0.4])


def coated(objects, *layers, **keywords):
    return gs.apply(objects, COAT, layers=layers, **{"resolution": 256} | keywords)


def up_the_front(heights, x=0.0):
    return [(x, -0.5, z) for z in heights]


@pytest.mark.smoke
@pytest.mark.parametrize("matrix", [Matrix(), Matrix.Scale(-1, 4, (1, 0, 0))], ids=["", "mirror"])
def test_edges_fade_with_the_distance_on_a_plain_box(matrix):
    cube = box((-1, -0.5, 0), (1, 0.5, 1))
    cube.matrix_basis = matrix @ cube.matrix_basis
    coated(cube, white("edges", reach=0.2), resolution=512)
    assert share_at(cube, up_the_front(1 - AWAY)) == pytest.approx(falling(AWAY, 0.2), abs=0.08)
    along = np.linspace(-0.9, 0.9, 50)
    for side in ((-0.5, 0.999), (-0.499, 1.0)):
        assert share_at(cube, [(x, *side) for x in along]).min() > 0.9


def test_a_thin_board_is_not_all_edge_and_a_flush_joint_is_none():
    left, right = box((-1, -0.5, 0), (0, 0.5, 0.018)), box((0, -0.5, 0), (1, 0.5, 0.018))
    coated([left, right], white("edges", reach=0.05), resolution=512)
    middle, joint, rim = share_at(left, [(-0.5, 0, 1), (-0.005, 0, 1), (-0.5, -0.495, 1)])
    assert (middle, joint) == (0, 0)
    assert rim > 0.8


@pytest.mark.parametrize("flipped", [False, True])
def test_cavities_gather_where_a_wall_meets_a_floor_of_another_material(flipped):
    wall, floor = box((-1, -0.5, 0), (1, 0.5, 1)), scenes.add("plane", size=20)
    floor.rotation_euler.x = math.pi * flipped
    material = coated(wall, white("cavities", reach=0.2), resolution=512)
    assert share_at(wall, up_the_front(AWAY)) == pytest.approx(falling(AWAY, 0.2), abs=0.08)
    gs.update(material, layers=[white("edges", reach=0.2)])
    assert flipped or share_at(wall, up_the_front([0.02])) == 0
    gs.update(material, layers=[white("cavities")], surroundings=False)
    assert share_at(wall, up_the_front([0.02])) == 0


def test_a_closed_room_far_from_the_origin_has_grime_only_in_its_corners():
    room = box((5000, -2, 0), (5004, 2, 2.5))
    room.data.flip_normals()
    coated(room, white("cavities", reach=0.4))
    found = share_at(room, [(5002, 0, 0), (5002, -1.8, 0), (5002, -1.97, 0)])
    assert found == pytest.approx(falling([2, 0.2, 0.03], 0.4), abs=0.12)


def test_the_scene_is_followed_but_not_what_is_far_hidden_or_animated():
    wall = box((-1, -0.5, 0), (1, 0.5, 1))
    material = coated(wall, white("cavities", reach=0.2))
    far = box((9, 9, 0), (10, 10, 1))
    walker = box((-1, -1, -1), (1, 0, 0.5))
    walker.keyframe_insert("location")
    box((-1, -1, -1), (1, 0, 0.5)).hide_render = True
    assert not gs.is_outdated(material)

    far.location = (0, -1, 0)
    assert gs.update_all() == [material]
    assert share_at(wall, up_the_front([0.53])) > 0.8
    before = scenes.packed_pixels(material)
    for obj in (wall, far):
        obj.location.x += 3.25
    assert not gs.is_outdated(material)
    assert np.abs(scenes.packed_pixels(gs.update(material)) - before).max() < 0.02
    bpy.data.objects.remove(far)
    assert gs.is_outdated(material)


def test_an_instance_counts_as_a_neighbour():
    wall, step = box((-1, -0.5, 0), (1, 0.5, 1)), box((-1, -0.5, -0.5), (1, 0.5, 0.5))
    bpy.context.collection.objects.unlink(step)
    (kit := bpy.data.collections.new("Kit")).objects.link(step)
    bpy.ops.object.collection_instance_add(collection=kit.name, location=(0, -1, 0))
    coated(wall, white("cavities", reach=0.2))
    assert share_at(wall, up_the_front([0.53, 0.9])) == pytest.approx([0.94, 0], abs=0.1)


def test_up_stops_under_a_roof_within_its_reach_and_turns_with_the_object():
    slab = box((-1, -0.5, 0), (1, 0.5, 0.5))
    box((0, -1, 1), (2, 1, 1.1))
    material = coated(slab, white("up", reach=1))
    open_top, roofed, side = (-0.5, 0, 0.5), (0.5, 0, 0.5), (-0.5, -0.5, 0.25)
    assert share_at(slab, [open_top, roofed, side]) == pytest.approx([1, 0, 0], abs=0.01)
    gs.update(material, layers=[white("up", reach=0.2)])
    assert share_at(slab, [roofed]) == pytest.approx(1)
    slab.rotation_euler.x = math.pi
    assert gs.update_all() == [material]
    assert share_at(slab, [open_top, (-0.5, 0, 0)]) == pytest.approx([1, 0], abs=0.01)


def test_ground_starts_at_the_lowest_point_in_metres_at_any_scale():
    bpy.context.scene.unit_settings.scale_length = 0.01
    cube = box((-100, -50, 700), (100, 50, 800))
    coated(cube, white("ground", reach=0.3), scale=3)
    found = share_at(cube, [(0, -50, 700 + 100 * away) for away in AWAY])
    assert found == pytest.approx(falling(AWAY, 0.3), abs=0.02)


def test_streaks_hang_below_a_sill_and_run_downwards():
    wall = box((-1, -0.5, 0), (1, -0.4, 3))
    box((-1.1, -0.55, 1.5), (0, -0.4, 1.55))
    coated(wall, white("streaks", reach=0.6), resolution=512)

    def row(z, xs):
        return share_at(wall, [(x, -0.5, z) for x in xs])

    under, beside = np.linspace(-0.95, -0.05, 90), np.linspace(0.05, 0.95, 90)
    assert row(1.47, under).mean() > row(1.3, under).mean() > row(0.8, under).max() == 0
    assert row(1.47, under).mean() > 0.25
    assert row(1.47, beside).max() == row(1.6, under).max() == 0
    assert row(2.97, beside).mean() > 0.25
    assert np.corrcoef(row(1.42, under), row(1.37, under))[0, 1] > 0.7


def test_streaks_run_on_down_a_ball_with_no_blotches():
    ball = scenes.add("uv_sphere", radius=0.5)
    bpy.ops.object.shade_smooth()
    coated(ball, white("streaks", reach=1), resolution=512)
    turns = np.exp(2j * np.pi * np.arange(200) / 200)
    upper, lower = (share_at(ball, [(t.real, t.imag, z) for t in turns]) for z in (0.1, 0.0))
    assert upper.mean() > lower.mean() > 0.03
    assert np.corrcoef(upper, lower)[0, 1] > 0.8


@pytest.mark.parametrize("subdivisions", [3, 6])
def test_a_smooth_ball_shows_no_facet_and_no_seam(subdivisions):
    ball = scenes.add("ico_sphere", radius=0.1, subdivisions=subdivisions)
    bpy.ops.object.shade_smooth()
    coated(ball, white("edges", reach=0.15))
    directions = np.random.default_rng(0).normal(size=(300, 3))
    found = share_at(ball, 0.1 * directions / np.linalg.norm(directions, axis=1)[:, None])
    assert 0.1 < found.mean() < 0.9
    assert found.std() < 0.04


def test_a_flat_recipe_lies_at_true_size_on_every_side_of_a_block(recipe_from):
    stripes = recipe_from("vec3 color(vec2 p) { return vec3(step(0.5, fract(p.y / 0.4))); }")
    cube = box((-1, -1, 0), (1, 1, 2))
    coated(cube, {"recipe": stripes})
    for points in (
        [(0, -1, 0.1), (0, -1, 0.3), (0, -1, 0.5)],
        [(1, 0, 0.1), (1, 0, 0.3), (1, 0, 0.5)],
        [(0, 0.1, 2), (0, 0.3, 2), (0, 0.5, 2)],
    ):
        assert share_at(cube, points) == pytest.approx([0, 1, 0], abs=0.01)


@pytest.mark.parametrize(
    ("masks", "expected"),
    [
        (["up", "ground"], [1, 0, 0, 0]),
        (["up", {"mask": "ground", "combine": "add"}], [1, 1, 1, 0]),
        (["up", {"mask": "ground", "combine": "subtract"}], [0, 1, 0, 0]),
        ([{"mask": "up", "invert": True}, {"mask": "ground", "amount": 0.5}], [0, 0, 0.5, 0]),
    ],
)
def test_masks_combine(masks, expected):
    floor, tower = scenes.add("plane", size=4), box((-0.5, -0.5, 0), (0.5, 0.5, 2))
    coated([floor, tower], white(masks))
    on_tower = share_at(tower, [(0, 0, 2), (0, -0.5, 0.01), (0, -0.5, 1.5)])
    assert [*share_at(floor, [(1.5, 1.5, 0)]), *on_tower] == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize("kind", ["group", "POINT", "CORNER"])
def test_an_attribute_is_read_and_followed(kind):
    plane = scenes.add("plane")

    def paint(right):
        if kind == "group":
            group = plane.vertex_groups.get("Wäsche") or plane.vertex_groups.new(name="Wäsche")
            group.add([1, 3], right, "REPLACE")
        else:
            colors = plane.data.color_attributes
            held = colors.get("Wäsche") or colors.new("Wäsche", "FLOAT_COLOR", kind)
            vertices = range(4) if kind == "POINT" else plane.data.polygons[0].vertices
            for item, vertex in zip(held.data, vertices, strict=True):
                item.color = (*[right * (vertex % 2)] * 3, 1)
        plane.data.update()

    paint(1.0)
    material = coated(plane, white("attribute", attribute="Wäsche"), resolution=64)
    points = [(-0.5, 0, 0), (0.5, 0.3, 0)]
    assert share_at(plane, points) == pytest.approx([0.25, 0.75], abs=0.01)
    paint(0.5)
    assert gs.update_all() == [material]
    assert share_at(plane, points) == pytest.approx([0.125, 0.375], abs=0.01)
    with pytest.raises(gs.GrainstoneError, match=r"called 'Dirt'. They have: Wäsche"):
        gs.update(material, layers=[white("attribute", attribute="Dirt")])


def test_a_recipe_reads_the_curvature_thickness_and_occlusion(recipe_from):
    gauge = recipe_from("""Surface surface(vec3 p) {
      Surface s;
      s.color = vec3(0.5 + 0.1 * gs_curvature, gs_thickness, gs_occlusion);
      return s;
    }""")
    ball = scenes.add("uv_sphere", radius=0.25, location=(9, 0, 0))
    bpy.ops.object.shade_smooth()
    wall, floor = box((-4, 0, 0), (4, 0.3, 3)), scenes.add("plane", size=8)
    gs.apply([ball, wall, floor], gauge, resolution=512)
    assert color_at(ball, [(9, -0.25, 0)])[0] == pytest.approx([0.9, 0.5, 1], abs=0.04)
    assert color_at(wall, [(0, 0, 1.5)])[0] == pytest.approx([0.5, 0.3, 1], abs=0.01)
    # Within a metre, a wall at x hides a segment of the unit disc.
    for x in (0.2, 0.5):
        hidden = (math.acos(x) - x * math.sqrt(1 - x * x)) / math.pi
        assert color_at(floor, [(0, -x, 0)])[0, 2] == pytest.approx(1 - hidden, abs=0.03)


def test_gs_facing_is_smooth_on_a_smooth_mesh(recipe_from):
    ball = scenes.add("ico_sphere", subdivisions=2, rotation=(1, 2, 3))
    bpy.ops.object.shade_smooth()
    gs.apply(ball, recipe_from("vec3 color(vec3 p) { return abs(gs_facing); }"), resolution=256)
    positions, colors = scenes.surface_samples(ball, ball.active_material)
    true = np.abs(positions) / np.linalg.norm(positions, axis=1)[:, None]
    assert np.abs(colors - true).max() < 0.04  # a facet is up to 0.3 off


def test_sliders_measure_nothing_again(monkeypatch):
    material = coated(box((0, 0, 0), (1, 1, 1)), white("edges"))
    monkeypatch.setattr("grainstone.geometry.box_tree.build", None)
    before = scenes.packed_pixels(material)
    gs.update(material, layers=[white("edges", reach=0.2)], seed=3)
    assert scenes.packed_pixels(material).mean() > before.mean()


def test_auto_takes_the_solid_mapping_only_while_a_mask_needs_it(recipe_from):
    flat = recipe_from("vec3 color(vec2 p) { return vec3(fract(p), 0.0); }")
    material = gs.apply(box((0, 0, 0), (1, 1, 1)), flat, resolution=32, hide_repeats=False)
    for mask, mapping in (("patches", "triplanar"), ("up", "solid"), ("joints", "triplanar")):
        assert gs.describe(gs.update(material, layers=[white(mask)])).result.mapping == mapping
    before = scenes.snapshot()
    with pytest.raises(gs.GrainstoneError, match=r"'up' needs a mesh.*solid mapping"):
        gs.update(material, mapping="triplanar", layers=[white("up")])
    assert scenes.snapshot() == before


@pytest.mark.smoke
def test_an_export_has_the_meshes_own_occlusion_and_maps(tmp_path):
    wall, floor = box((-4, 0, 0), (4, 0.3, 3)), scenes.add("plane", size=8)
    box((-4, -4, 0.1), (4, -2, 0.2))  # a neighbour, which stays behind
    material = gs.apply([wall, floor], COAT, resolution=256)
    files = gs.export(material, tmp_path, "separate", mesh_maps=True, file_format="exr")

    def exported(name, obj, points):
        image = bpy.data.images.load(str(files[name]))
        pixels = np.array(image.pixels[:]).reshape(image.size[1], image.size[0], 4)
        return scenes.bilinear(pixels, uvs_at(obj, points, "Grainstone"))[:, 0]

    hidden = (math.acos(0.5) - 0.5 * math.sqrt(0.75)) / math.pi
    found = exported("occlusion", floor, [(0, -0.5, 0), (0, -3, 0)])
    assert found == pytest.approx([1 - hidden, 1], abs=0.03)
    assert exported("thickness", wall, [(0, 0, 1.5)]) == pytest.approx(0.3, abs=0.01)
    crease, flat, edge = exported("curvature", wall, [(0, 0, 0.05), (0, 0, 1.5), (0, 0, 2.95)])
    assert crease < flat - 0.02 < flat + 0.02 < edge
    assert flat == pytest.approx(0.5, abs=0.002)
    plain = gs.export(material, tmp_path / "plain", "separate", mesh_occlusion=False)
    assert "thickness" not in plain
    assert scenes.Image.open(plain["occlusion"]).getextrema() == (255, 255)
