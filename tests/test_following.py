"""A material follows its objects: what counts as a change, and who gets the new images."""

import json
import math

import bpy
import numpy as np
import pytest
import scenes
from scenes import add, packed_pixels, position_error
from test_modifiers import modified, with_nodes

import grainstone as gs
from grainstone.blender import scratch
from grainstone.core import caches
from grainstone.mappings import fingerprint
from grainstone.session import edits, handlers, status, watcher

CLOSE = 2.5


@pytest.fixture(autouse=True)
def registered(empty_file, monkeypatch):
    monkeypatch.setattr(watcher, "_REST", 0.0)
    monkeypatch.setattr(watcher, "_TURN", 0.0)
    monkeypatch.setattr(watcher, "_IDLE_SHARE", -math.inf)
    gs.register()
    yield
    gs.unregister()


@pytest.fixture
def cut(painted_position):
    return lambda objects, **more: gs.apply(objects, painted_position, **{"resolution": 384} | more)


@pytest.fixture
def wall(cut):
    """With a window, whose cutter is `wall.modifiers[0].object`."""
    cutter = add("cube", size=0.3, location=(-0.2, 0, 0))
    cutter.hide_render = True
    wall = modified(add("cube", (0.5, 0.05, 0.5)), ("BOOLEAN", {"object": cutter}))
    cut(wall)
    settle()
    return wall


def move_window(wall):
    wall.modifiers[0].object.location = (0.2, 0, 0.2)


def error(obj):
    return position_error(obj, obj.active_material)


def settle():
    assert any(handlers.tick() > 0 for _ in range(2000))


def save(folder):
    bpy.ops.wm.save_as_mainfile(filepath=str(folder / "work.blend"))


def test_the_watcher_follows_an_edit_but_not_while_a_tool_runs_or_it_is_paused(wall, monkeypatch):
    move_window(wall)
    with monkeypatch.context() as patch:
        patch.setattr(edits, "is_tool_running", lambda: True)
        settle()
    bpy.ops.grainstone.pause()
    settle()
    assert status.of(wall.active_material).changed == {wall.session_uid}
    assert error(wall) > 20
    bpy.ops.grainstone.pause()
    settle()
    assert error(wall) < CLOSE


def test_it_follows_an_edit_in_edit_mode_and_then_rests(cut):
    material = cut(cube := add("cube", size=0.5))
    settle()
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.extrude_faces_move(TRANSFORM_OT_shrink_fatten={"value": 0.1})
    settle()
    assert (bpy.context.mode, edits.noted.objects, gs.is_outdated(material)) == (
        "EDIT_MESH",
        set(),
        False,
    )
    bpy.ops.object.mode_set(mode="OBJECT")
    assert error(cube) < CLOSE


def test_moving_one_of_many_objects_reads_only_that_one(cut, monkeypatch):
    cubes = [add("cube", size=0.1, location=(x, 0, 0)) for x in range(20)]
    before = cut(cubes)["grainstone"]
    settle()
    read, real = [], fingerprint._of_faces
    monkeypatch.setattr(
        fingerprint, "_of_faces", lambda obj, *rest: read.append(obj) or real(obj, *rest)
    )
    cubes[3].location.y = 1
    settle()
    assert (read, cubes[0].active_material["grainstone"]) == ([cubes[3]], before)


OUTPUTS = {
    "update_all": lambda folder: gs.update_all(),
    "its button": lambda folder: bpy.ops.grainstone.update_all(),
    "save": save,
    "render": lambda folder: scenes.render(scenes.view_from_above(), 1, (4, 4)),
    "gs.export": lambda folder: gs.export(bpy.context.object.active_material, folder),
    "obj": lambda folder: bpy.ops.wm.obj_export(filepath=str(folder / "a.obj")),
    "fbx": lambda folder: bpy.ops.export_scene.fbx(filepath=str(folder / "a.fbx")),
}


@pytest.mark.parametrize("output", OUTPUTS)
def test_an_output_gets_current_images_also_when_paused(output, wall, tmp_path):
    bpy.ops.grainstone.pause()
    move_window(wall)
    wall.active_material["grainstone_seed"] = 4
    OUTPUTS[output](tmp_path)
    assert error(wall) < CLOSE
    assert gs.describe(wall.active_material).settings.seed == 4
    assert gs.update_all() == []


@pytest.mark.smoke
def test_the_render_itself_shows_the_edit_in_a_new_process(tmp_path):
    gs.apply(add("plane", size=1), "marble", resolution=64)
    save(tmp_path)
    output = scenes.run_python(
        """
        import bpy, numpy as np, grainstone as gs, scenes
        gs.register()
        bpy.ops.wm.open_mainfile(filepath="work.blend")
        plane = bpy.data.objects["Plane"]
        plane.scale = (2, 2, 2)
        seen = scenes.seen_color(plane.active_material, scenes.view_from_above(), 2, 64)
        print("same:", np.abs(seen - scenes.packed_pixels(plane.active_material)).max() < 0.02)
        print("texel:", gs.describe(plane.active_material).result.texel)
        """,
        tmp_path,
        PYTHONPATH=scenes.ROOT / "tests",
    )
    assert "same: True" in output and "texel: 0.03125" in output


def test_a_wrapped_exporter_is_still_an_operator_and_disabling_unwraps_it():
    assert bpy.ops.wm.obj_export.poll()
    assert "filepath" in bpy.ops.wm.obj_export.get_rna_type().properties
    gs.unregister()
    assert type(bpy.ops.wm.obj_export) is type(bpy.ops.wm.obj_import)


def test_one_materials_fault_stops_no_other(cut, monkeypatch):
    materials = [cut(add("plane", size=0.1), resolution=8) for _ in range(4)]
    settle()
    materials[0]["grainstone_location"], materials[1]["grainstone"] = "here", 7
    real = watcher.operations.asked_of
    monkeypatch.setattr(
        watcher.operations, "asked_of", lambda m, **k: 1 / 0 if m == materials[2] else real(m, **k)
    )
    materials[3]["grainstone_seed"] = 5
    settle()
    assert gs.describe(materials[3]).settings.seed == 5
    causes = ("grainstone_location", "damaged", "division by zero")
    assert all(cause in status.of(m).error for cause, m in zip(causes, materials, strict=False))


def test_cancelling_in_the_middle_of_planning_leaves_nothing(wall):
    move_window(wall)
    before = scenes.snapshot()
    assert any(handlers.tick() == 0 and len(bpy.data.scenes) == 2 for _ in range(20))
    bpy.ops.ed.undo_push()
    bpy.ops.grainstone.cancel()
    settle()
    assert scenes.snapshot() == before
    bpy.ops.ed.undo_push()
    bpy.ops.ed.undo()
    assert not any(map(scratch.owns, [*bpy.data.scenes, *bpy.data.objects, *bpy.data.meshes]))


def test_undo_and_redo_pass_over_a_bake_that_has_no_step_of_its_own(wall):
    bpy.ops.ed.undo_push()
    move_window(wall)
    bpy.ops.ed.undo_push()
    for step in (bpy.ops.ed.undo, bpy.ops.ed.redo, bpy.ops.ed.undo):
        settle()
        step()
        wall = bpy.data.objects["Cube.001"]
        assert list(bpy.data.images) == [scenes.image_node(wall.active_material).image]
        settle()
        assert error(wall) < CLOSE
    assert bpy.context.preferences.edit.use_global_undo


def rename_uvs(obj):
    obj.data.uv_layers["Grainstone"].name = "Mine"


def shear(obj):
    obj.parent.scale.x = 2


def join(obj):
    add("cube", size=0.2, location=(1, 0, 0)).active_material = obj.active_material
    obj.select_set(True)
    bpy.context.view_layer.objects.active = obj
    bpy.ops.object.join()


def scale(obj):
    obj.scale = (1, 2, 0.5)


def drill(obj):
    bit = add("cube", (0.2, 0.005, 0.005), location=(0.3, 0, 0), calc_uvs=False)
    modified(obj, ("BOOLEAN", {"object": bit}))


@pytest.mark.parametrize("edit", [rename_uvs, shear, join, scale, drill])
def test_these_are_changes(edit, cut):
    bpy.ops.object.empty_add()
    parent, cube = bpy.context.object, add("cube", size=0.4, rotation=(0, 0.6, 0))
    cube.parent = parent
    material = cut(cube, uvs="atlas")
    edit(cube)
    assert gs.update_all() == [material]
    assert (error(cube) < CLOSE, gs.is_outdated(material)) == (True, False)


def hide(obj):
    obj.hide_set(True)


def disable(obj):
    obj.hide_viewport = obj.modifiers[0].show_expanded = True


def edit_mode(obj):
    bpy.ops.object.mode_set(mode="EDIT")


def copy_and_move(obj):
    bpy.ops.object.duplicate()
    bpy.context.object.location, bpy.context.object.rotation_euler = (1, 2, 3), (1, 1, 1)


def scaled_instance(obj):
    bpy.ops.object.duplicate(linked=True)
    bpy.context.object.scale *= 3


def delete_another(obj):
    bpy.data.objects.remove(bpy.data.objects["Plane"])


def keyframe(obj):
    for frame, size in ((1, 0.0), (9, 2.0)):
        obj.scale, obj.modifiers[0].width = (size,) * 3, 0.1 + size / 20
        obj.keyframe_insert("scale", frame=frame)
        obj.modifiers[0].keyframe_insert("width", frame=frame)
    bpy.context.scene.frame_set(5)


def another_uv_map(obj):
    obj.data.uv_layers.new(name="Lightmap")


@pytest.mark.parametrize(
    "edit",
    [
        hide,
        disable,
        edit_mode,
        copy_and_move,
        scaled_instance,
        delete_another,
        keyframe,
        another_uv_map,
    ],
)
def test_these_are_not(edit, cut):
    plane = add("plane", size=0.2)
    cube = modified(add("cube", size=0.5), ("BEVEL", {"width": 0.1}))
    material = cut([cube, plane])
    edit(cube)
    assert not gs.is_outdated(material)


def test_the_last_bit_of_a_modifiers_uvs_is_no_change_but_a_texel_is(cut):
    cube = modified(add("cube", size=0.5), ("SUBSURF", {}), ("UV_WARP", {"uv_layer": "UVMap"}))
    material = cut(cube, mapping="solid", uvs="stacked")
    for offset, is_change in ((6e-8, False), (1 / 8192, True)):
        cube.modifiers[1].offset = (offset, 0)
        assert gs.is_outdated(material) == is_change


def test_a_file_from_another_blender_is_current_until_it_is_edited(wall):
    material = wall.active_material
    stored = json.loads(material["grainstone"])
    ((_, loose, sums),) = stored["meshes"][1]
    stored["meshes"] = ["4.2.0 win32 AMD64", [["other", loose, [s + 1e-6 for s in sums]]]]
    material["grainstone"] = json.dumps(stored)
    assert not gs.is_outdated(material)
    wall.data.vertices[0].co.z += 1e-5
    assert gs.is_outdated(material)
    move_window(wall)
    caches.reset(caches.Until.FILE_CLOSES)
    assert gs.is_outdated(material)


@pytest.mark.parametrize("version", [1, 2])
def test_so_is_a_file_from_an_older_release(version):
    bpy.ops.wm.open_mainfile(filepath=str(scenes.ROOT / f"tests/fixtures/format_{version}.blend"))
    bpy.context.window.scene = (wood := bpy.data.objects["Wood"]).users_scene[0]
    assert gs.update_all() == []
    wood.data.vertices[0].co.z += 0.01
    assert gs.update_all() == [wood.active_material]


def rigged():
    bpy.ops.object.armature_add()
    rig, cube = bpy.context.object, add("cube", size=0.5)
    cube.vertex_groups.new(name="Bone").add(range(4), 1.0, "REPLACE")
    cube.shape_key_add()
    key = cube.shape_key_add()
    key.data[7].co.z += 0.3
    for frame in (1, 11):
        key.value = rig.pose.bones[0].location.x = (frame - 1) / 10
        key.keyframe_insert("value", frame=frame)
        rig.pose.bones[0].keyframe_insert("location", frame=frame)
    return modified(cube, ("ARMATURE", {"object": rig}), ("BEVEL", {"width": 0.05}))


def test_a_rigged_mesh_is_cut_at_rest_whatever_frame_shows_and_playing_changes_nothing(cut):
    cube, scene = rigged(), bpy.context.scene
    scene.frame_set(11)
    posed = packed_pixels(material := cut(cube, uvs="atlas"))
    for frame in (4, 1):
        scene.frame_set(frame)
        assert not gs.is_outdated(material)
    assert error(cube) < CLOSE
    assert np.array_equal(packed_pixels(cut(cube, uvs="atlas")), posed)


def test_an_animated_cutter_is_taken_at_the_frame_of_the_bake_and_is_left_where_it_is(wall):
    cutter = wall.modifiers[0].object
    cutter.keyframe_insert("location", frame=1)
    cutter.location.x = 0.2
    cutter.keyframe_insert("location", frame=9)
    bevel = modified(wall, ("BEVEL", {"width": 0.01})).modifiers["My Bevel"]
    bpy.context.scene.frame_set(1)
    gs.update_all()
    for frame, bevel.segments in ((1, 1), (9, 3)):
        bevel.keyframe_insert("segments", frame=frame)
    bpy.context.scene.frame_set(9)
    assert not gs.is_outdated(wall.active_material)
    gs.update(wall.active_material, resolution=400)
    assert cutter.location.x == pytest.approx(0.2)
    bpy.context.scene.frame_set(1)
    assert error(wall) < CLOSE


def test_a_model_has_the_faces_that_its_maps_were_made_for(cut, tmp_path):
    cube = modified(add("cube", size=0.5), ("BEVEL", {"width": 0.1}))
    for frame, cube.modifiers[0].segments in ((1, 3), (9, 1)):
        cube.modifiers[0].keyframe_insert("segments", frame=frame)
    bpy.context.scene.frame_set(1)
    material = cut(cube)
    bpy.context.scene.frame_set(9)
    gs.export(material, tmp_path, model="fbx")
    bpy.ops.import_scene.fbx(filepath=str(next(tmp_path.glob("*.fbx"))))
    assert len(bpy.context.selected_objects[0].data.polygons) == 6 + 12 * 3 + 8 * 7


def curve():
    bpy.ops.curve.primitive_bezier_circle_add(radius=0.3)
    bpy.context.object.data.bevel_depth = 0.05


def text():
    bpy.ops.object.text_add()
    bpy.context.object.data.size, bpy.context.object.data.extrude = 0.4, 0.05


@pytest.mark.parametrize("make", [curve, text])
def test_a_curve_is_cut_from_the_block_and_followed(make, cut):
    make()
    obj = bpy.context.object
    material = cut(obj)
    obj.data.resolution_u += 1
    assert gs.update_all() == [material]
    scenes.glow_with(material, "Base Color")
    seen = scenes.to_srgb(scenes.render(scenes.view_from_above(), 1, (48, 48)))
    y, x = (np.mgrid[:48, :48] + 0.5) / 48 - 0.5
    is_covered = seen.max(axis=2) > 0.04
    assert is_covered.sum() > 50
    assert np.abs(seen - scenes.waves(np.dstack([x, y, x])))[is_covered][:, :2].max() < 0.02
    assert obj.type != "MESH"


@pytest.mark.parametrize("kind", ["META", "SURFACE"])
def test_a_metaball_or_a_surface_is_projected_onto(kind, cut):
    (
        bpy.ops.object.metaball_add
        if kind == "META"
        else bpy.ops.surface.primitive_nurbs_surface_torus_add
    )()
    assert gs.describe(cut(bpy.context.object)).result.mapping == "triplanar"
    with pytest.raises(gs.GrainstoneError, match=r"metaball.*triplanar"):
        cut(bpy.context.object, mapping="solid")


def test_faces_from_a_set_material_node_are_followed(cut):
    material = cut(add("plane", size=0.3))
    other = with_nodes(add("cube", size=0.4), ["GeometryNodeSetMaterial"])
    settle()
    other.modifiers[0].node_group.nodes["Set Material"].inputs["Material"].default_value = material
    settle()
    assert position_error(other, material) < CLOSE
    assert len(other.material_slots) == 0


def test_objects_with_nothing_to_bake_hold_up_no_update_or_export(cut, tmp_path):
    cube, emptied, spare = (add("cube", size=0.3) for _ in range(3))
    material = cut([cube, emptied])
    emptied.data.clear_geometry()
    for each in (bpy.data.materials.new("Plain"), material):
        spare.data.materials.append(each)
    assert not gs.is_outdated(material)
    assert position_error(cube, gs.update(material, resolution=300)) < CLOSE
    assert gs.export(material, tmp_path, model="fbx")


def with_eight_uv_maps():
    cube = add("cube", size=0.4)
    while cube.data.uv_layers.new():
        pass
    return cube


def with_nan_uvs():
    cube = add("cube", size=0.4)
    cube.data.uv_layers[0].uv[0].vector = (math.nan, math.inf)
    return cube


def with_a_face_that_crosses_itself():
    corners = [
        (0, 0, 0),
        (0.4, 0, 0),
        (0, 0.3, 0.1),
        (0.3, 0.3, 0),
        (0.5, 0.1, 0.1),
        (0.1, -0.2, 0),
    ]
    return scenes.from_faces(corners, [range(6)])


@pytest.mark.parametrize(
    "make",
    [
        with_a_face_that_crosses_itself,
        with_eight_uv_maps,
        with_nan_uvs,
        lambda: add("plane", (0.3, 0.2, 0)),
    ],
)
def test_odd_meshes_take_a_solid_material(make, cut):
    material = cut(obj := make(), mapping="solid", uvs="atlas")
    assert (error(obj) < CLOSE, gs.is_outdated(material)) == (True, False)


def test_auto_adds_a_ninth_uv_map_only_where_eevee_can_read_it(cut):
    mapping = gs.describe(cut(with_eight_uv_maps(), uvs="atlas")).result.mapping
    assert mapping == ("triplanar" if bpy.app.version < (5, 0) else "solid")


def joined_with_other_uv_names():
    other, cube = add("cube", location=(3, 0, 0)), add("cube")
    other.data.uv_layers[0].name = "map1"
    other.select_set(True)
    bpy.ops.object.join()
    return cube


@pytest.mark.parametrize(
    "make",
    [
        lambda: add("cube", (1, 2, 3), calc_uvs=False),
        lambda: modified(add("grid", calc_uvs=False), ("SOLIDIFY", {"thickness": 0.5})),
        joined_with_other_uv_names,
    ],
)
def test_a_tile_lies_at_true_size_on_faces_that_had_no_uvs(make, cut):
    cut(obj := make(), mapping="uv", resolution=8)
    mesh = obj.evaluated_get(bpy.context.evaluated_depsgraph_get()).data
    uvs = np.array([corner.vector[:] for corner in mesh.uv_layers["Grainstone"].uv])
    points = np.array(
        [obj.matrix_world @ mesh.vertices[loop.vertex_index].co for loop in mesh.loops]
    )
    sides = [
        np.linalg.norm(np.diff(each.reshape(len(mesh.polygons), 4, -1), axis=1), axis=2)
        for each in (uvs, points)
    ]
    assert sides[0] == pytest.approx(sides[1], abs=1e-4)


def test_apply_says_which_slots_it_filled_and_can_fill_them_all(capfd):
    cube = add("cube", size=0.05)
    for name in "ABC":
        cube.data.materials.append(bpy.data.materials.new(name))
    bpy.ops.grainstone.apply(recipe="sand", resolution=8)
    assert "in slot 1 of the 3 on 'Cube'" in capfd.readouterr().out
    material = gs.apply(cube, "sand", resolution=8, hide_repeats=False, all_slots=True)
    assert list(cube.data.materials) == [material] * 3


def test_select_all_and_apply_leaves_out_what_has_no_faces(cut, tmp_path):
    cut(modified(add("cube", size=0.1), ("ARRAY", {})))
    save(tmp_path)
    bpy.ops.wm.read_homefile(use_empty=True)
    bpy.ops.wm.append(directory=str(tmp_path / "work.blend/Object"), filename="Cube")
    bpy.ops.curve.primitive_bezier_curve_add()
    scenes.from_faces([], [])
    bpy.ops.object.select_all(action="SELECT")
    bpy.ops.grainstone.apply(recipe="marble", resolution=64)
    assert [obj.name for obj in bpy.data.objects if obj.active_material] == ["Cube"]


def test_many_materials_with_their_own_glsl_all_stay_at_rest(recipe_from):
    plane, source = add("plane"), "vec3 color(vec2 p) { return vec3(0.5); }"
    for number in range(40):
        gs.apply(plane, recipe_from(source, f"{number}.glsl"), resolution=1)
    assert gs.update_all() == []
