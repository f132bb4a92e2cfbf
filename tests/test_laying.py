"""Patterns laid as a tradesperson would lay them, read from renders."""

import math

import bpy
import masonry
import numpy as np
import pytest
import scenes
from hypothesis import example, given, settings
from hypothesis import strategies as st
from masonry import beside, box, corner_bricks, facing, pitches, render, strip
from mathutils import Euler, Matrix, Vector
from scenes import add

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

EEVEE = "BLENDER_EEVEE" if bpy.app.version >= (5, 0) else "BLENDER_EEVEE_NEXT"
FRONT, RIGHT, BACK, LEFT = (0, -1, 0), (1, 0, 0), (0, 1, 0), (-1, 0, 0)


@pytest.fixture(scope="module")
def lay(recipe_from):
    recipe = recipe_from(masonry.PIECES)

    def laid(objects, kind="running", **keywords):
        material = gs.apply(objects, recipe, params={"kind": kind}, **{"texel": 0.002} | keywords)
        scenes.glow_with(material, "Base Color")
        return material

    return laid


def assert_bonded(first, second, alternates=True):
    (lengths, colors), (other_lengths, other_colors) = map(corner_bricks, (first, second))
    assert min(lengths.min(), other_lengths.min()) >= 0.07
    assert np.abs(colors - other_colors).max() < 0.03
    assert colors.std(axis=0).min() > 0.05
    if alternates:
        is_stretcher = lengths > other_lengths
        assert (is_stretcher[1:] != is_stretcher[:-1]).all()
        for rows in (first, second):  # no joint stands above another
            assert (rows[..., 2] > 0.3).mean(axis=0).max() <= 0.5


def assert_box_bonded(width, depth, **keywords):
    corners = [(width, 0), (width, depth), (0, depth), (0, 0)]
    normals = [FRONT, RIGHT, BACK, LEFT, FRONT]
    for number, corner in enumerate(corners):
        sides = beside(corner, normals[number], -1), beside(corner, normals[number + 1], 1)
        assert_bonded(*sides, **keywords)


@pytest.mark.smoke
@pytest.mark.parametrize("mapping", ["auto", "solid"])
def test_a_corner_brick_is_a_stretcher_on_one_wall_and_a_header_on_the_other(mapping, lay):
    walls = box((0, 0, 0), (3.06, 2.43, 0.7))
    if mapping == "solid":  # a top and a bottom would take most of the images
        masonry.open_up(walls)
    lay(walls, mapping=mapping)
    assert_box_bonded(3.06, 2.43)
    lengths = corner_bricks(beside((0, 0), FRONT, 1))[0]
    assert sorted(lengths) == pytest.approx([0.115] * 4 + [0.24] * 4, abs=0.012)


@pytest.mark.parametrize("kind", ["running", "quarter", "english", "flemish", "header", "stack"])
@settings(max_examples=3)
@given(width=st.integers(700, 6000), depth=st.integers(700, 3000))
def test_every_bond_closes_round_a_box_of_any_size(kind, width, depth, lay):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    lay(box((0, 0, 0), (width / 1000, depth / 1000, 0.7)), kind)
    assert_box_bonded(width / 1000, depth / 1000, alternates=kind != "stack")


def test_easing_keeps_bricks_near_their_size_and_upright_joints_plumb(lay):
    lay(box((0, 0, 0), (4.31, 1, 0.7)))
    rows = beside((0, 0), FRONT, 1, reach=4.3)
    assert pitches(rows[0], masonry.PIXEL) == pytest.approx(0.25, abs=0.008)
    assert np.mean((rows[0, :, 2] > 0.3) != (rows[6, :, 2] > 0.3)) < 0.005


def test_an_inside_corner_of_separate_sheets_that_stand_anywhere(lay):
    lay([strip([(7, 3), (7, 5.17)]), strip([(7, 5.17), (9.33, 5.17)])])
    assert_bonded(beside((7, 5.17), RIGHT, -1), beside((7, 5.17), FRONT, 1))


@pytest.mark.parametrize("start", [0.0, 0.24], ids=["overlapping", "butted"])
def test_walls_that_are_separate_boxes(start, lay):
    first, second = box((0, 0, 0), (2.9, 0.24, 0.7)), box((0, start, 0), (0.24, 2.2, 0.7))
    lay([first, second])
    assert_bonded(beside((0, 0), LEFT, -1), beside((0, 0), FRONT, 1))
    assert_bonded(beside((0.24, 0.24), BACK, -1), beside((0.24, 0.24), RIGHT, 1))


def test_walls_that_are_linked_duplicates_stay_linked_and_are_bonded(lay):
    first = strip([(0, 0), (2.1, 0)])
    bpy.context.collection.objects.link(second := first.copy())
    second.location, second.rotation_euler = (2.1, 0, 0), (0, 0, math.pi / 2)
    lay([first, second])
    assert first.data == second.data
    assert_bonded(beside((2.1, 0), FRONT, -1), beside((2.1, 0), RIGHT, 1))


def test_a_bevel_does_not_hide_the_corner(lay):
    wall = box((0, 0, 0), (2.2, 1.3, 0.8))
    bpy.ops.object.transform_apply()
    bevel = wall.modifiers.new("Bevel", "BEVEL")
    bevel.width, bevel.segments = 0.008, 3
    lay(wall)
    assert_box_bonded(2.2, 1.3)


@pytest.mark.parametrize(
    ("kind", "thickness"), [("running", 0.24), ("running", 0.365), ("flemish", 0.3)]
)
def test_the_reveals_of_windows_that_do_not_line_up(kind, thickness, lay):
    wall, windows = box((0, 0, 0), (5, thickness, 2.2)), ((1.03, 2.21, 2), (1.1, 2.54, 14))
    for left, right, course in windows:
        cutter = box((left, -1, course * 0.08), (right, 1, (course + 8) * 0.08))
        wall.modifiers.new("Window", "BOOLEAN").object, cutter.hide_render = cutter, True
    lay(wall, kind)
    for left, right, first in windows:
        view = {"first": first, "reach": 0.22}
        for x, way, normal in ((left, -1, RIGHT), (right, 1, LEFT)):
            for y, side, turn in ((0, FRONT, way), (thickness, BACK, -way)):
                assert_bonded(
                    beside((x, y), side, turn, **view), beside((x, y), normal, -turn, **view)
                )


def test_wall_tiles_line_up_round_a_room_with_no_slivers(lay):
    lay(strip([(0, 0), (0, 2.13), (3.37, 2.13), (3.37, 0)]), "metro")
    assert_bonded(beside((0, 2.13), RIGHT, -1), beside((0, 2.13), FRONT, 1), alternates=False)
    assert_bonded(beside((3.37, 2.13), FRONT, -1), beside((3.37, 2.13), LEFT, 1), alternates=False)
    row = beside((0, 2.13), FRONT, 1, reach=3.3)[0]
    assert pitches(row, masonry.PIXEL) == pytest.approx(0.2, abs=0.005)


@pytest.mark.parametrize("kind", ["herringbone", "boards"])
def test_other_layouts_fold_round_a_corner(kind, lay):
    lay(box((0, 0, 0), (2.31, 1.17, 0.7)), kind)
    first, second = beside((2.31, 0), FRONT, -1), beside((2.31, 0), RIGHT, 1)
    assert np.median(np.abs(first[:, 0] - second[:, 0]).max(axis=1)) < 0.03


@pytest.mark.parametrize("origin", [(0, 0, 0), (5, -3, 1)])
def test_a_smooth_curved_wall_has_true_bricks_wherever_its_origin_is(origin, lay):
    angles = np.linspace(-1.2, 1.2, 25)
    wall = strip(np.c_[3 * np.sin(angles), -3 * np.cos(angles)].tolist(), smooth=True)
    wall.data.transform(Matrix.Translation(-Vector(origin)))
    wall.location = origin
    lay(wall)
    for angle in (0, 0.8):
        normal = (math.sin(angle), -math.cos(angle), 0)
        seen = render(facing(3 * Vector(normal) + Vector((0, 0, 0.2)), normal), 1, (500, 4))
        assert pitches(seen[0], 0.002) == pytest.approx(0.25, abs=0.007)


def test_a_rough_wall_is_one_wall(lay):
    wall = add("grid", x_subdivisions=60, y_subdivisions=60, rotation=(math.pi / 2, 0, 0))
    bumps = np.random.default_rng(0).normal(0, 0.006, len(wall.data.vertices))
    for vertex, bump in zip(wall.data.vertices, bumps, strict=True):
        vertex.co.z = bump
    lay(wall)
    seen = render(facing((0, -0.05, 0), FRONT), 1.8, (900, 4))
    assert pitches(seen[0], 0.002) == pytest.approx(0.25, abs=0.005)


def test_a_column_closes_with_no_seam(lay):
    lay(add("cylinder", radius=0.5, depth=1, vertices=64, location=(0, 0, 0.5)))
    for angle in np.arange(8) * math.pi / 4:
        normal = (math.cos(angle), math.sin(angle), 0)
        point = 0.5 * Vector(normal) + Vector((0, 0, 0.2))
        row = render(facing(point, normal), 0.6, (300, 4))[0]
        arcs = 0.5 * np.arcsin((np.flatnonzero(np.diff((row[:, 2] > 0.3) * 1) == 1) - 149) / 250)
        assert np.diff(arcs) == pytest.approx(math.pi / 13, abs=0.005)
        is_face = np.convolve(row[:, 2] > 0.01, np.ones(5), "same")[1:] == 0
        assert np.abs(np.diff(row[:, 0]))[is_face].max() < 0.02


def test_courses_follow_an_arch_and_its_jambs_stay_level(lay):
    angles = np.linspace(0, math.pi, 17)
    outline = [(1, 0), *zip(np.cos(angles), 1.5 + np.sin(angles), strict=True), (-1, 0)]
    points = [(x, y, z) for x, z in outline for y in (1, 0)]
    lay(scenes.from_faces(points, [(n, n + 2, n + 3, n + 1) for n in range(0, 36, 2)]))
    crown = render(facing((0, 0.57, 2.48), (0, 0, -1), right=(1, 0, 0)), 0.5, (250, 4))
    assert pitches(crown[0], 0.002)[1:] == pytest.approx(0.08, abs=0.005)
    for x in (-1, 1):
        jamb = render(facing((x, 0.5, 0.8), (-x, 0, 0)), 0.5, (250, 4))
        assert (jamb[1:3, :, 2] > 0.3).all()


@pytest.mark.parametrize("flare", [0, 0.5])
def test_a_curtains_stripes_keep_their_width_in_the_folds(flare, recipe_from):
    stripes = recipe_from("vec3 color(vec2 p) { return vec3(0, 0, step(0.5, fract(10. * p.x))); }")
    xs = np.linspace(0, 1.5, 121)
    grid = [
        (x, 0.07 * (1 + flare * (z - 1)) * math.sin(20 * x), z)
        for z in np.linspace(0, 2, 11)
        for x in xs
    ]
    quads = [(n, n + 1, n + 122, n + 121) for n in range(1210) if n % 121 < 120]
    (curtain := scenes.from_faces(grid, quads)).data.shade_smooth()
    material = gs.apply(curtain, stripes, resolution=1024)
    scenes.glow_with(material, "Base Color")
    row = render(facing((0.75, -0.1, 1), FRONT), 1.5, (1500, 4))[0]
    fine = (np.arange(1500) + 0.5) / 1000
    arcs = np.cumsum(np.hypot(1, 1.4 * np.cos(20 * fine))) / 1000
    edges = np.flatnonzero(np.diff((row[:, 2] > 0.3) * 1) == 1)
    assert np.diff(arcs[edges]) == pytest.approx(0.1, rel=0.15 if flare else 0.03)
    assert np.mean((row[:, 2] > 0.05) & (row[:, 2] < 0.9)) < 0.1


@pytest.mark.parametrize("rise", [0.7, 2.5])
def test_a_hipped_roofs_courses_run_level_from_the_eaves(rise, lay):
    points = [(0, 0, 0), (6, 0, 0), (6, 4, 0), (0, 4, 0), (2, 2, rise), (4, 2, rise)]
    lay(scenes.from_faces(points, [(0, 1, 5, 4), (1, 2, 5), (2, 3, 4, 5), (3, 0, 4)]))
    for eave, out in (((3, 0, 0), FRONT), ((6, 2, 0), RIGHT), ((3, 4, 0), BACK), ((0, 2, 0), LEFT)):
        up = (Vector((0, 0, rise)) - 2 * Vector(out)).normalized()
        view = facing(Vector(eave) + 0.4 * up, rise * Vector(out) + Vector((0, 0, 4)))
        is_joint = render(view, 0.8, (400, 40))[..., 2] > 0.3
        assert is_joint[19:21].all()
        assert is_joint[5].mean() < 0.06


def strongest_echo(tones, beyond):
    """The highest correlation of a picture with itself, moved along X by more than some pixels."""
    shifts = range(beyond, tones.shape[1] // 2)
    return max(np.corrcoef(tones[:, n:].ravel(), tones[:, :-n].ravel())[0, 1] for n in shifts)


@pytest.mark.parametrize(
    ("kind", "mapping"),
    [(kind, "auto") for kind in ("running", "english", "boards", "herringbone", "hexagons")]
    + [(kind, "triplanar") for kind in ("flemish", "chevron", "basket", "pairs")],
)
def test_no_run_of_pieces_comes_again_and_every_joint_stays(kind, mapping, lay):
    seen = {}
    for hides in (False, True):
        wall = strip([(0, 0), (12, 0)], 2.4)
        lay(wall, kind, mapping=mapping, hide_repeats=hides, texel=0.004)
        seen[hides] = scenes.render(facing((6, 0, 1.2), FRONT), 12, (600, 120))
        bpy.data.objects.remove(wall)
    echoes = {}
    for hides, picture in seen.items():
        is_face = picture[..., 2] < 0.02
        echoes[hides] = strongest_echo(np.where(is_face, picture[..., 0] - 0.5, 0), 50)
    assert echoes[False] > 0.7
    assert echoes[True] < 0.25
    assert np.abs(seen[True][..., 2] - seen[False][..., 2]).mean() < 0.05
    if kind == "pairs":
        assert np.abs(seen[True][..., 1] - seen[False][..., 1]).mean() < 0.02


@pytest.mark.parametrize("scale", [(1.5, 1, 0.5), (-1.5, 1, 0.5)])
def test_eevee_agrees_and_the_relief_leans_into_the_joints(scale, lay):
    material = lay(add("cube", scale, location=(1.5, 1, 0.5)))
    view = facing((0.4, 0, 0.4), FRONT)
    cycles, eevee = (render(view, 0.6, (300, 100), engine) for engine in ("CYCLES", EEVEE))
    is_plain = np.abs(np.gradient(cycles[..., 2])).max(axis=0) < 1e-3
    assert np.quantile(np.abs(cycles - eevee)[is_plain], 0.997) < 0.03
    scenes.glow_with(material, "Normal")
    normals = 2 * render(view, 0.6, (300, 100)) - 1
    for axis, along in ((0, 1), (2, 0)):
        falls = np.gradient(cycles[..., 2], axis=along)
        assert np.corrcoef(falls.ravel(), normals[..., axis].ravel())[0, 1] > 0.85


def turned_floor(angle, is_applied):
    floor = add("plane", (2, 1.3, 1), location=(5.2, -3.1, 0.3), rotation=(0, 0, angle))
    place = Matrix.LocRotScale(floor.location, Euler((0, 0, angle)), None)
    if is_applied:
        bpy.ops.object.transform_apply()
    return floor, place @ Matrix.Translation((-2, -1.3, 0))


@pytest.mark.parametrize("mapping", ["auto", "triplanar", "solid"])
@pytest.mark.parametrize(("angle", "is_applied"), [(0.5, True), (1.1, False)])
def test_a_floor_lines_up_with_its_room_and_starts_in_its_corner(mapping, angle, is_applied, lay):
    floor, corner = turned_floor(angle, is_applied)
    lay(floor, "stack", mapping=mapping, texel=0.004)
    seen = render(scenes.view_from_above(corner, (0.5, 0.4)), 0.4, (100, 100))[..., 2] > 0.3
    assert seen[49:51].all()
    assert seen[:, 49:51].all()


def test_a_placement_that_is_given_stays_and_one_that_was_found_goes_with_the_recipe(lay):
    floor, _ = turned_floor(0.5, True)
    material = lay(floor, rotation=(0, 0, 0), resolution=32)
    assert gs.describe(material).settings.rotation == (0, 0, 0)
    material = lay(floor, resolution=32)
    gs.update(material, recipe="wood")
    assert gs.describe(material).settings.follows_parts


@pytest.fixture
def operators():
    gs.register()
    yield bpy.ops.grainstone
    gs.unregister()


def test_the_pattern_is_aligned_to_an_edge_centred_or_started_at_a_corner(lay, operators):
    floor = scenes.from_faces([(1, 1, 0), (5, 4, 0), (2, 4, 0)], [(0, 1, 2)])
    bpy.context.view_layer.objects.active = floor
    material = lay(floor, resolution=32, location=(0, 0, 0), rotation=(0, 0, 0))
    operators.lay_out(on="edge")
    assert material["grainstone_rotation"][:] == pytest.approx((0, 0, math.atan2(3, 4)), abs=1e-5)
    assert material["grainstone_location"][:] == pytest.approx((1, 1, 0))
    bpy.context.scene.cursor.location = (0, 9, 0)
    operators.lay_out(on="corner")
    assert material["grainstone_location"][:] == pytest.approx((2, 4, 0))
    bpy.context.view_layer.objects.active = wall = strip([(1, 1), (4, 1)], 2)
    material = lay(wall, "stack")
    operators.lay_out(on="face")
    gs.update(material)
    seen = render(facing((2.5, 1, 1), FRONT), 0.2, (100, 100))[..., 2] > 0.3
    assert seen[49:51].all()
    assert seen[:, 49:51].all()


def test_selected_faces_become_a_soldier_course(lay, operators):
    points = [(x, 0, z) for z in (0, 0.8, 1.05, 2) for x in (0, 2.03)]
    wall = scenes.from_faces(points, [(n, n + 1, n + 3, n + 2) for n in (0, 2, 4)])
    bpy.context.view_layer.objects.active = wall
    wall.select_set(True)
    material = lay(wall)
    for each in (*wall.data.vertices, *wall.data.edges, *wall.data.polygons):
        each.select = False
    wall.data.polygons[1].select = True
    bpy.context.tool_settings.mesh_select_mode = (False, False, True)
    bpy.ops.object.mode_set(mode="EDIT")
    operators.set_direction(along="width")
    bpy.ops.object.mode_set(mode="OBJECT")
    assert gs.update_all() == [material]
    seen = render(facing((1, 0, 0.925), FRONT), 2, (1000, 112))
    assert pitches(seen[20], 0.002) == pytest.approx(0.08, abs=0.005)
    assert (seen[..., 2] > 0.3).mean(axis=1).max() < 0.2
    below = render(facing((1, 0, 0.44), FRONT), 2, (1000, 4))
    assert pitches(below[0], 0.002) == pytest.approx(0.25, abs=0.01)


def test_auto_takes_a_mapping_that_can_work(recipe_from):
    picture = recipe_from("vec3 color(vec2 p) { return vec3(fract(p), 0.0); }")

    def chosen(objects, recipe):
        return gs.describe(gs.apply(objects, recipe, resolution=16)).result.mapping

    assert chosen(add("cube"), "bricks") == "unfolded"
    assert chosen(add("cube"), picture) == "triplanar"
    assert chosen(add("cylinder"), picture) == "unfolded"
    assert chosen(add("plane", size=7), "slabs") == "solid"
    assert chosen(add("plane", size=14), "slabs") == "unfolded"
    assert chosen(add("cylinder"), "sand") == "triplanar"
    bpy.ops.object.metaball_add()
    assert chosen(bpy.context.object, "bricks") == "triplanar"
    first = add("cube")
    for _ in range(101):
        bpy.context.collection.objects.link(first.copy())
    assert chosen(first, "bricks") == "triplanar"


def test_an_older_mapping_edition_stays_until_it_is_upgraded(lay):
    material = lay(box((0, 0, 0), (3.06, 2.43, 0.7)), mapping_edition=1)
    gs.update(material, seed=1)
    assert gs.describe(material).result.mapping == "triplanar"
    gs.upgrade(material)
    assert_box_bonded(3.06, 2.43)


def test_changing_the_mapping_leaves_no_lookup_behind(lay):
    material = lay(add("cube"), resolution=256)
    gs.update(material, seed=1)
    assert (len(bpy.data.images), len(bpy.data.node_groups)) == (4, 4)
    gs.update(material, mapping="solid")
    assert (len(bpy.data.images), len(bpy.data.node_groups)) == (2, 0)


@settings(max_examples=25)
@given(seed=st.integers(0, 10**6), kind=st.sampled_from(["running", "flemish", "metro", "boards"]))
@example(seed=2728, kind="running")
def test_any_heap_of_faces_gets_finite_uvs(seed, kind, lay):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    random = np.random.default_rng(seed)
    shapes = ["cube", "cube", "plane", "cone", "cylinder", "uv_sphere", "torus", "monkey"]
    objects = [
        add(
            shape,
            np.exp(random.uniform(-3.5, 1, 3)),
            location=random.uniform(-1, 1, 3),
            rotation=random.uniform(0, 3, 3) * (random.random(3) < (0.2, 0.2, 0.7)),
        )
        for shape in random.choice(shapes, 3)
    ]
    if random.random() < 0.3:
        gs.set_direction(objects[0], random.normal(size=3))
    with np.errstate(divide="raise", over="raise"):
        lay(objects, kind, resolution=16)
    for obj in objects:
        assert np.isfinite(scenes.uvs_of(obj, "Grainstone")).all()


@pytest.mark.slow
def test_a_two_storey_house_of_real_bricks_by_default():
    material = gs.apply(box((0, 0, 0), (9.13, 7.41, 5.67)), "bricks")
    assert gs.describe(material).result.texel <= 0.001
    assert sum(image.packed_file.size for image in bpy.data.images) < 25e6
    scenes.glow_with(material, "Base Color")
    tones = []
    for normal, way in ((LEFT, -1), (FRONT, 1)):
        middle = Vector((0, 0, 35 * 0.081)) + way * 0.035 * Vector((0, 0, 1)).cross(Vector(normal))
        seen = render(facing(middle, normal), 70 * 0.081, (14, 70 * 16))
        tones.append(seen.reshape(70, 16, -1)[:, 4:12].mean(axis=(1, 2)))
    assert np.corrcoef(tones)[0, 1] >= 0.8


def test_slabs_for_a_material_that_no_mesh_uses_are_refused_by_name():
    unused = gs.apply(add("plane"), "sand", resolution=8, hide_repeats=False).copy()
    with pytest.raises(gs.GrainstoneError, match="No mesh uses"):
        gs.update(unused, recipe="slabs")
