"""What the user made by hand outlasts an update."""

import bpy
import numpy as np
import pytest
import scenes
from mathutils import Matrix
from scenes import add, image_node, node_of, packed_pixels
from test_modifiers import modified

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

MAGENTA = (1.0, 0.0, 1.0)


@pytest.fixture
def pair(empty_file, painted_position):
    """The first has its top painted wherever x is above zero."""
    cube = modified(add("cube", size=0.5), ("SUBSURF", {"subdivision_type": "SIMPLE", "levels": 2}))
    other = add("cube", size=0.3, location=(0, 0.6, 0))
    image = image_node(gs.apply([cube, other], painted_position, resolution=256, uvs="atlas")).image
    pixels = np.reshape(image.pixels[:], (-1, 4))
    x, y, z = np.arcsin(np.clip((pixels[:, :3].T - 0.5) / 0.45, -1, 1)) / 3
    pixels[(x > 0) & (np.abs(y) < 0.3) & (z > 0.24), :3] = MAGENTA
    image.pixels = pixels.ravel()
    return cube, other


def assert_painted_and_else_fresh(cube):
    material = cube.active_material
    positions, colors = (each[6::7] for each in scenes.surface_samples(cube, material))
    is_paint = np.abs(colors - MAGENTA).max(axis=1) < 0.02
    assert np.array_equal(is_paint, (positions[:, 0] > 0) & (positions[:, 2] > 0.249))
    assert 255 * np.abs(colors - scenes.waves(positions))[~is_paint].max() < 2.5


def resize(cube, other):
    gs.update(cube.active_material, resolution=(512, 256))


def join(cube, other):
    gs.join(add("cube", (0.5, 0.1, 0.2), location=(2, 0, 0)), cube.active_material)


def edit_the_other(cube, other):
    other.scale.z = 4
    gs.update_all()


def edit_itself(cube, other):
    for vertex in cube.data.vertices:
        vertex.co.y *= 2
    gs.update_all()


def rename_the_uv_map(cube, other):
    cube.data.uv_layers["Grainstone"].name = "Mine"
    gs.update_all()


def spill_into_tiles(cube, other):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("grainstone.blender.preferences.limits", lambda: (256, 4))
        assert len(gs.describe(gs.update(cube.active_material, texel=0.004)).result.tiles) > 1


@pytest.mark.parametrize(
    "edit", [resize, join, edit_the_other, edit_itself, rename_the_uv_map, spill_into_tiles]
)
def test_paint_stays_on_its_faces_twice_over_and_through_saving(edit, pair, tmp_path):
    edit(*pair)
    assert_painted_and_else_fresh(pair[0])
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "work.blend"))
    bpy.ops.wm.open_mainfile(filepath=bpy.data.filepath)
    cube = bpy.data.objects["Cube"]
    gs.update(cube.active_material, resolution=384)
    assert_painted_and_else_fresh(cube)
    assert len(bpy.data.images) == 1


@pytest.mark.parametrize("to", [(0.1, 0, 0.05), (0.45, 0, 0.3), (-0.2, 0, -0.45)])
def test_paint_stays_on_a_wall_and_off_its_back_when_its_window_moves(to, painted_position):
    cutter = add("cube", size=0.3, location=(0, 0, 0))
    cutter.hide_render = True
    wall = modified(add("cube", (0.5, 0.05, 0.5)), ("BOOLEAN", {"object": cutter}))
    image = image_node(material := gs.apply(wall, painted_position, resolution=256)).image
    pixels = np.reshape(image.pixels[:], (-1, 4))
    x, y, _ = np.arcsin(np.clip((pixels[:, :3].T - 0.5) / 0.45, -1, 1)) / 3
    pixels[(x < -0.4) & (y < -0.045), :3] = MAGENTA
    image.pixels = pixels.ravel()
    cutter.location = to
    gs.update_all()
    scenes.glow_with(material, "Base Color")
    for side in (1, -1):
        view = Matrix.Rotation(side * np.pi / 2, 4, "X") @ Matrix.Translation((0, 0, 5))
        is_paint = np.abs(scenes.render(view, 1, (20, 20)) - MAGENTA).max(axis=2) < 0.05
        assert np.array_equal(is_paint, np.tile((np.arange(20) < 2) & (side == 1), (20, 1)))


def test_paint_that_a_new_look_sets_aside_fits_the_new_atlas(pair):
    material = gs.update(pair[0].active_material, seed=1, resolution=(512, 256))
    assert scenes.position_error(pair[0], material) < 2.5
    image_node(material).image = bpy.data.images["Custom Color (edited)"]
    assert_painted_and_else_fresh(pair[0])


def test_paint_that_was_saved_unseen_is_carried_with_all_round_it(pair):
    image_node(pair[0].active_material).image.pack()
    resize(*pair)
    assert_painted_and_else_fresh(pair[0])


def test_paint_whose_uv_map_is_gone_is_set_aside(pair):
    for obj in pair:
        obj.data.uv_layers.remove(obj.data.uv_layers["Grainstone"])
    assert scenes.position_error(pair[0], gs.update_all()[0]) < 2.5
    assert bpy.data.images["Custom Color (edited)"].use_fake_user


def test_paint_on_a_tile_stays_at_another_resolution():
    material = gs.apply(add("plane"), "sand", mapping="uv", resolution=16)
    image_node(material).image.pixels[: 4 * 16 * 4] = (*MAGENTA, 1.0) * (16 * 4)
    colors = packed_pixels(gs.update(material, resolution=32))
    assert (colors[:7] == MAGENTA).all()
    assert np.array_equal(
        colors[9:], packed_pixels(gs.apply(add("plane"), "sand", mapping="uv", resolution=32))[9:]
    )


def test_paint_on_one_udim_tile_survives_while_the_other_is_not_loaded(painted_position):
    first, second = add("plane"), add("plane", location=(3, 0, 0))
    scenes.change_uvs(second, lambda u, v: (u + 1, v))
    material = gs.apply([first, second], painted_position, resolution=256)
    image_node(material).image.pixels[:4] = (*MAGENTA, 1.0)
    gs.update(material)
    assert scenes.looked_up(material, *[np.full((1, 2), 0.5 / 256)] * 2).tolist() == [list(MAGENTA)]
    assert scenes.position_error(second, material) < 4


def test_unpacking_is_no_paint_but_changing_the_file_is(painted_position, tmp_path):
    material = gs.apply(add("plane"), painted_position, resolution=16)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "work.blend"))
    bpy.ops.file.unpack_all(method="WRITE_LOCAL")
    gs.update(material, seed=1)
    assert bpy.data.images.keys() == ["Custom Color"]
    bpy.ops.file.unpack_all(method="WRITE_LOCAL")
    scenes.Image.new("RGB", (16, 16), "red").save(
        bpy.path.abspath(image_node(material).image.filepath), "PNG"
    )
    gs.update(material, seed=2)
    assert "Custom Color (edited)" in bpy.data.images


def test_a_bare_image_or_another_materials_stays_in_its_node():
    material, other = (gs.apply(add("plane"), "marble", resolution=8) for _ in range(2))
    put = {"Base Color": gs.image("sand", resolution=8), "Roughness": image_node(other).image}
    for socket, image in put.items():
        image_node(material, socket).image = image
    gs.update(material, seed=1)
    assert {socket: image_node(material, socket).image for socket in put} == put


def test_values_on_the_true_size_node_stay_on_top_of_a_new_size():
    plane = add("plane")
    material = gs.apply(plane, "marble", mapping="uv", resolution=8)
    inputs = node_of(material, "MAPPING").inputs
    true_size = inputs["Scale"].default_value.x
    inputs["Scale"].default_value.x *= 0.5
    inputs["Location"].default_value.y = 0.25
    plane.scale = (3, 3, 3)
    gs.update_all()
    assert inputs["Scale"].default_value[:2] == pytest.approx((1.5 * true_size, 3 * true_size))
    assert inputs["Location"].default_value.y == 0.25


@pytest.mark.parametrize("edit", ["value", "operation", "mute"])
def test_an_edited_triplanar_group_is_kept(edit):
    material = gs.apply(add("plane"), "sand", resolution=8, hide_repeats=False)
    group = node_of(material, "GROUP").node_tree
    node = next(
        node for node in group.nodes if node.type == "MATH" and not node.inputs[1].is_linked
    )
    if edit == "value":
        node.inputs[1].default_value = 0.4375
    else:
        setattr(node, edit, "TANH" if edit == "operation" else True)
    assert node_of(gs.update(material, seed=1), "GROUP").node_tree == group
    gs.update(material, space="object")
    assert (group.name, group.use_fake_user) == ("Sand Triplanar (edited)", True)
