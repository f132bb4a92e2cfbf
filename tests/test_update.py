"""Update redraws a material, and keeps what the user did since."""

import bpy
import numpy as np
import pytest
import scenes
from scenes import add, image_node, node_of, packed_pixels, position_error

import grainstone as gs
from grainstone.blender import scratch
from grainstone.engine import mesh, programs

pytestmark = pytest.mark.usefixtures("empty_file")


@pytest.fixture
def pair(empty_file):
    return [add("plane", size=1), add("cube", size=0.5, location=(1, 2, 0))]


@pytest.mark.parametrize(
    "changes",
    [
        {"seed": 3, "params": {"vein_width": 0.02}},
        {"preset": "calacatta"},
        {"resolution": (96, 64)},
        {"location": (1, 2, 3), "rotation": (0.1, 0.2, 0.3), "scale": 0.5},
        {"mapping": "uv"},
    ],
    ids=lambda changes: "+".join(changes),
)
def test_update_gives_what_apply_would_have(changes, pair):
    updated = gs.update(gs.apply(pair, "marble", resolution=128), **changes)
    assert all(image.users == 1 and "." not in image.name for image in bpy.data.images)
    applied = gs.apply(pair, "marble", **{"resolution": 128} | changes)
    for socket in ("Base Color", "Roughness"):
        np.testing.assert_array_equal(
            packed_pixels(updated, socket), packed_pixels(applied, socket)
        )
    links = [
        sorted(
            (link.from_node.type, link.to_node.type, link.to_socket.name)
            for link in m.node_tree.links
        )
        for m in (updated, applied)
    ]
    assert links[0] == links[1]


def test_params_add_up_until_a_preset_resets_them(pair):
    material = gs.apply(pair, "marble", resolution=32, params={"halo": 0.1}, seed=5)
    gs.update(material, params={"polish": 0.2})
    settings = gs.describe(material).settings
    assert (settings.params["halo"], settings.params["polish"], settings.seed) == (0.1, 0.2, 5)
    gs.update(material, preset="carrara")
    assert gs.describe(material).settings.params == gs.recipes()["marble"].values()


def test_asking_for_a_texel_size_lifts_a_fixed_resolution(pair):
    material = gs.update(gs.apply(pair, "marble", resolution=32), texel=0.01)
    assert gs.describe(material).result.texel == pytest.approx(0.01)


def test_moving_renaming_or_copying_an_object_does_not_move_the_veins(pair):
    material = gs.apply(pair, "marble", resolution=128)
    before = packed_pixels(material)
    pair[1].location, pair[1].name = (5, 5, 5), "Moved"
    bpy.ops.object.duplicate()
    bpy.context.object.location.x += 2
    np.testing.assert_array_equal(packed_pixels(gs.update(material)), before)


def test_applying_a_transform_does_not_move_the_veins(painted_position):
    cube = add("cube", (0.5, 0.2, 0.3), location=(1, 2, 3), rotation=(0, 0, 1))
    material = gs.apply(cube, painted_position, resolution=512)
    bpy.ops.object.transform_apply()
    assert position_error(cube, gs.update(material)) < 2.5


def test_an_edited_mesh_and_a_newly_assigned_one_are_baked_right(pair, painted_position):
    material = gs.apply(pair, painted_position, resolution=512)
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.extrude_faces_move(TRANSFORM_OT_shrink_fatten={"value": 0.1})
    bpy.ops.object.mode_set(mode="OBJECT")
    late = add("plane", size=1, location=(0, 0, 2))
    late.active_material = material
    gs.update(material)
    assert max(position_error(obj, material) for obj in (*pair, late)) < 2.5


def test_the_users_nodes_links_and_values_are_kept(pair):
    material = gs.apply(pair, "marble", resolution=64)
    tree, shader, color = (
        material.node_tree,
        node_of(material, "BSDF_PRINCIPLED"),
        image_node(material),
    )
    tint = tree.nodes.new("ShaderNodeHueSaturation")
    tree.links.new(color.outputs["Color"], tint.inputs["Color"])
    tree.links.new(tint.outputs["Color"], shader.inputs["Base Color"])
    shader.inputs["Metallic"].default_value = 0.25
    own = image_node(material, "Roughness").image = bpy.data.images.new("Own", 4, 4)
    before = color.image.packed_file.data
    gs.update(material, seed=1)
    assert shader.inputs["Base Color"].links[0].from_node == tint
    assert shader.inputs["Metallic"].default_value == 0.25
    assert image_node(material, "Roughness").image == own
    assert color.image.packed_file.data != before


def test_a_painted_image_is_put_aside_and_not_lost(pair):
    material = gs.apply(pair, "marble", resolution=32)
    image_node(material).image.pixels[:4] = (1, 0, 0, 1)
    gs.update(material, seed=1)
    kept = bpy.data.images["Marble Color (edited)"]
    kept.reload()
    assert kept.use_fake_user
    assert kept.pixels[:4] == (1, 0, 0, 1)


def test_updating_a_copy_of_a_material_leaves_the_original_alone(pair):
    original = gs.apply(pair, "marble", resolution=64)
    before = packed_pixels(original)
    pair[0].active_material = copy = original.copy()
    gs.update(copy, seed=9)
    np.testing.assert_array_equal(packed_pixels(original), before)
    assert not np.array_equal(packed_pixels(copy), before)


def test_maps_come_and_go_with_the_recipe(pair, painted_position):
    material = gs.apply(pair[0], painted_position, resolution=512)
    gs.update(material, recipe="marble")
    assert len(bpy.data.images) == 3
    gs.update(material, recipe=painted_position)
    kinds = sorted(node.type for node in material.node_tree.nodes)
    assert kinds == ["BSDF_PRINCIPLED", "OUTPUT_MATERIAL", "TEX_IMAGE", "UVMAP"]
    assert len(bpy.data.images) == 1
    assert scenes.node_of(material, "BSDF_PRINCIPLED").inputs["Roughness"].default_value == 0.5


def test_a_new_atlas_does_not_reach_a_copy_of_the_mesh(pair):
    material = gs.apply(pair, "marble", resolution=64)
    copy = bpy.data.objects.new("Copy", pair[1].data.copy())
    copy.data.materials.clear()
    before = scenes.uvs_of(copy, "Grainstone")
    gs.update(material, resolution=(256, 64))
    assert not np.array_equal(scenes.uvs_of(pair[1], "Grainstone"), before)
    np.testing.assert_array_equal(scenes.uvs_of(copy, "Grainstone"), before)


@pytest.mark.parametrize("mapping", ["solid", "uv"])
def test_an_update_of_unchanged_meshes_repeats_no_mesh_work_and_compiles_nothing(
    mapping, pair, monkeypatch
):
    pair[1].modifiers.new("Bevel", "BEVEL")
    material = gs.apply(pair, "marble", params={"halo": 0.6}, resolution=128, mapping=mapping)
    pair[1].location.x, pair[1].data.vertices[0].select = 7, False
    compiled, before = programs.shade.cache_info().misses, packed_pixels(material)
    monkeypatch.delattr(scratch, "opened")
    monkeypatch.delattr(mesh, "vertex_buffer")
    for seed in (1, 0):
        gs.update(material, seed=seed, params={"halo": 0.6 + seed / 10})
    assert (programs.shade.cache_info().misses, gs.is_outdated(material)) == (compiled, False)
    np.testing.assert_array_equal(packed_pixels(material), before)


def shift_uvs(obj):
    for corner in obj.data.uv_layers["Grainstone"].uv:
        corner.vector.x += 0.4


CHANGES = {
    "a vertex": lambda plane, cube, cutter: setattr(plane.data.vertices[0].co, "z", 0.3),
    "a modifier": lambda plane, cube, cutter: setattr(cube.modifiers[0], "operation", "UNION"),
    "a modifier's object": lambda plane, cube, cutter: setattr(cutter.location, "x", 0.8),
    "the atlas": lambda plane, cube, cutter: shift_uvs(plane),
    "a new user": lambda plane, cube, cutter: setattr(
        add("cone", (0.2,) * 3), "active_material", cube.active_material
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_noticed_and_baked(change, pair, painted_position):
    cutter = add("cube", size=0.3, location=(1.2, 2.2, 0.2))
    pair[1].modifiers.new("Boolean", "BOOLEAN").object = cutter
    material = gs.apply(pair, painted_position, resolution=512)
    assert not gs.is_outdated(material)
    CHANGES[change](*pair, cutter)
    assert gs.is_outdated(material)
    assert max(position_error(obj, gs.update(material)) for obj in pair) < 2.5
    assert not gs.is_outdated(material)


def test_a_modifier_that_only_renders_is_never_taken_for_unchanged(pair, painted_position):
    offset = add("plane", location=(1, 2, 1))
    array = pair[1].modifiers.new("Array", "ARRAY")
    array.use_object_offset, array.offset_object, array.show_viewport = True, offset, False
    material = gs.apply(pair[1], painted_position, resolution=512)
    offset.location.z = 2
    gs.update(material)
    array.show_viewport = True
    assert position_error(pair[1], material) < 2.5


def test_updates_of_every_kind_leave_no_orphans(pair):
    pair[1].modifiers.new("Bevel", "BEVEL")
    material = gs.apply(pair, "marble", resolution=128)
    before = scenes.snapshot()["blocks"]
    for changes in (
        {"resolution": 96},
        {"mapping": "triplanar"},
        {"recipe": "lava"},
        {"displacement": True},
        {"mapping": "uv"},
    ):
        gs.update(material, **changes)
        assert bpy.data.orphans_purge() == 0
    gs.update(material, recipe="marble", mapping="solid", displacement=False)
    after = scenes.snapshot()["blocks"]
    assert {kind: len(blocks) for kind, blocks in after.items()} == {
        k: len(b) for k, b in before.items()
    }


@pytest.mark.parametrize("mapping", ["solid", "triplanar"])
def test_undo_and_redo_restore_pixels_and_settings(mapping, pair):
    def state():
        material = bpy.data.materials["Marble"]
        return (
            gs.describe(material).settings.seed,
            material["grainstone_seed"],
            bpy.data.images["Marble Color"].pixels[:],
        )

    gs.apply(pair, "marble", resolution=64, mapping=mapping)
    states = []
    for seed in (1, 2):
        gs.update(bpy.data.materials["Marble"], seed=seed)
        states.append(state())
        bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert state() == states[0] != states[1]
    bpy.ops.ed.redo()
    assert state() == states[1]


def test_an_appended_and_renamed_material_stays_editable(pair, painted_position, tmp_path):
    pair[1].modifiers.new("Array", "ARRAY")
    gs.apply(pair[1], painted_position, resolution=512)
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "source.blend"))
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.append(directory=str(tmp_path / "source.blend/Object"), filename="Cube")
    cube = bpy.data.objects["Cube"]
    assert [o for o in bpy.context.scene.objects if any(o.scale) or not o.hide_render] == [cube]
    cube.active_material.name = "Renamed"
    assert position_error(cube, gs.update(cube.active_material, resolution=400)) < 2.5
    assert (len(bpy.data.images), len(bpy.data.node_groups), len(bpy.data.objects)) == (1, 1, 2)


def test_a_copy_on_other_faces_of_the_same_object_leaves_the_original_alone(pair, painted_position):
    cube = pair[1]
    cube.modifiers.new("Array", "ARRAY").relative_offset_displace.x = 2
    original = gs.apply(cube, painted_position, resolution=512)
    cube.data.materials.append(copy := original.copy())
    cube.data.polygons[0].material_index = 1
    gs.update(copy, resolution=256)
    assert max(position_error(cube, material) for material in (original, copy)) < 2.5
