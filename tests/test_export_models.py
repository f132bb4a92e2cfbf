"""A model arrives whole: with its rig, animation, parents, shape keys and instances."""

import bpy
import numpy as np
import pytest
import scenes
from glb_files import Glb, errors_in
from mathutils import Matrix
from scenes import add
from test_awkward_models import distance
from test_export import imported

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")
BOTH = pytest.mark.parametrize("model", ["glb", "fbx"])


@pytest.fixture
def apply(ramp):
    return lambda objects, **keywords: gs.apply(objects, ramp, **{"resolution": 64} | keywords)


@pytest.fixture
def export(tmp_path):
    def exported(material, model="glb", **keywords):
        gs.update_all()
        before = scenes.snapshot()
        path = gs.export(material, tmp_path / "out", model=model, **keywords)["model"]
        assert scenes.snapshot() == before
        return Glb(path) if model == "glb" else path

    return exported


def new(name, data=None, **properties):
    obj = bpy.data.objects.new(name, data)
    bpy.context.scene.collection.objects.link(obj)
    for key, value in properties.items():
        setattr(obj, key, value)
    return obj


def keyed(owner, name, last):
    owner.keyframe_insert(name, frame=1)
    first = getattr(owner, name)
    first = first if isinstance(first, float) else first[:]
    setattr(owner, name, last)
    owner.keyframe_insert(name, frame=5)
    setattr(owner, name, first)


def points(frame):
    """The vertices that the scene shows, in metres."""
    scene = bpy.context.scene
    scene.frame_set(frame)
    found = [
        (each.matrix_world @ vertex.co)[:]
        for each in bpy.context.evaluated_depsgraph_get().object_instances
        if each.object.type == "MESH"
        for vertex in each.object.data.vertices
    ]
    return np.array(found) * scene.unit_settings.scale_length


def opened(file):
    """In place of the scene."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    if isinstance(file, Glb):
        bpy.ops.import_scene.gltf(filepath=str(file.path), disable_bone_shape=True)
        # The importer plays only the first action.
        for played in filter(None, (obj.animation_data for obj in bpy.data.objects)):
            strip = played.nla_tracks[0].strips[0]
            played.action = strip.action
            if hasattr(strip, "action_slot"):
                played.action_slot = strip.action_slot
    else:
        bpy.ops.import_scene.fbx(filepath=str(file), anim_offset=0)
        if bpy.data.armatures:
            bpy.ops.wm.read_factory_settings(use_empty=True)
            bpy.ops.import_scene.fbx(filepath=str(file))  # an action's take starts at 0


def check_motion(export, material, model="glb", **keywords):
    wanted = [points(frame) for frame in (1, 3, 5)]
    bpy.context.scene.frame_set(3)
    opened(file := export(material, model, **keywords))
    for frame, places in zip((1, 3, 5), wanted, strict=True):
        assert distance(points(frame), places) < 1e-3 * np.ptp(places)
    return file


def rig_for(cube):
    rig = bpy.context.view_layer.objects.active = new("Rig", bpy.data.armatures.new("Rig"))
    bpy.ops.object.mode_set(mode="EDIT")
    for name, z in ("Base", -1), ("Top", 0):
        bone = rig.data.edit_bones.new(name)
        bone.head, bone.tail = (0, 0, z), (0, 0, z + 1)
    bpy.ops.object.mode_set(mode="OBJECT")
    for name, side in ("Base", -1), ("Top", 1):
        corners = [vertex.index for vertex in cube.data.vertices if vertex.co.z * side > 0]
        cube.vertex_groups.new(name=name).add(corners, 1.0, "REPLACE")
    cube.parent = cube.modifiers.new("Rig", "ARMATURE").object = rig
    return rig


@BOTH
@pytest.mark.parametrize("unit", [1, 0.5])
def test_a_character_moves_as_it_did(model, unit, apply, export):
    bpy.context.scene.unit_settings.scale_length = unit
    body, hat = add("cube", (-1, 0.5, 1)), add("cube", (0.3, 0.2, 0.1), location=(0, 0.5, 0))
    body.modifiers.new("Array", "ARRAY")
    rig = rig_for(body)
    rig.location = (1, 2, 0)
    # Blender's glTF importer misplaces what hangs on a bone of a scaled rig.
    if unit == 1 or model == "fbx":
        hat.parent, hat.parent_type, hat.parent_bone = rig, "BONE", "Top"
    keyed(rig.pose.bones["Top"], "rotation_quaternion", (0.8, 0.6, 0, 0))
    check_motion(export, apply([body, hat]), model)
    assert set(bpy.data.armatures[0].bones.keys()) == {"Base", "Top"}


@pytest.mark.parametrize("unit", [1, 0.5])
def test_a_door_swings_on_its_hinge_with_its_handle(unit, apply, export):
    bpy.context.scene.unit_settings.scale_length = unit
    frame = add("cube", (2, 2, 2), location=(3, 0, 0), rotation=(0, 0, 0.4))
    door, handle = add("cube", (-1, 0.1, 2)), add("cube", (0.1, 1, 0.1), rotation=(0.3, 0, 0.2))
    frame.name, door.name, handle.name = "Frame", "Door", "Handle"
    door.parent, handle.parent, handle.location = frame, door, (0.8, 1, 0)
    keyed(frame, "location", (3, 1, 0))
    keyed(door, "rotation_euler", (0, 0, 1))
    keyed(door, "scale", (-2, 0.2, 4))
    check_motion(export, apply([door, handle]), others=True)
    door, handle = bpy.data.objects["Door"], bpy.data.objects["Handle"]
    assert (handle.parent, door.parent.name) == (door, "Frame")
    bpy.context.scene.frame_set(3)
    assert np.ptp(handle.matrix_world.to_scale()) < 1e-4


def test_a_parent_without_the_material_comes_with_no_faces(apply, export):
    door, wall = add("cube", location=(1, 0, 0)), add("cube", (3, 1, 2))
    door.name, wall.name, door.parent = "Door", "Wall", wall
    keyed(wall, "location", (0, 2, 0))
    glb = export(apply(door))
    assert [name for name, node in glb.nodes.items() if "mesh" in node] == ["Door"]
    opened(glb)
    assert points(5).mean(axis=0) == pytest.approx((3, 2, 0), abs=1e-4)


@BOTH
def test_shape_keys_pass_through_modifiers_with_their_animation(model, apply, export):
    prism = add("cylinder", (1, -2, 1), vertices=5, location=(2, 0, 0))
    prism.modifiers.new("Array", "ARRAY").use_relative_offset = False
    prism.modifiers[0].use_constant_offset = True
    prism.modifiers[0].constant_offset_displace = (3, 0, 0)
    prism.shape_key_add(name="Basis")
    key = prism.shape_key_add(name="Dent")
    key.data[1].co.z += 0.5
    key.value = 0.0
    keyed(key, "value", 1.0)
    if model == "glb":
        played = prism.data.shape_keys.animation_data
        played.nla_tracks.new().strips.new("Dent", 1, played.action)
        played.action = None
    check_motion(export, apply(prism, resolution=128), model)
    assert bpy.data.shape_keys[0].key_blocks.keys()[1:] == ["Dent"]


@BOTH
def test_what_has_no_keyframe_yet_is_still_there_afterwards(model, apply, export):
    cube = add("cube")
    bone = rig_for(cube).pose.bones["Top"]
    light = new("Light", bpy.data.lights.new("Light", "POINT")).data
    keyed(bone, "location", (1, 0, 0))
    keyed(light, "energy", 50.0)
    material, frames = apply(cube), []
    bpy.context.scene.frame_set(2)
    bone.location, light.energy = (0, 0, 0.25), 7
    bpy.app.handlers.frame_change_post.append(lambda *_: frames.append(None))
    export(material, model)
    bpy.context.view_layer.update()
    assert (bone.location[:], light.energy) == ((0, 0, 0.25), 7)
    assert (bpy.context.scene.frame_current, frames) == (2, [])


def test_duplicates_and_instances_share_one_mesh(apply, export):
    cube = add("cube", location=(0, 0, 1))
    material = apply([cube, new("Twin", cube.data, location=(0, 9, 0))], mapping="solid")
    kit, row = bpy.data.collections.new("Kit"), bpy.data.collections.new("Row")
    bpy.context.collection.objects.unlink(cube)
    kit.objects.link(cube)
    kit.instance_offset = (0, 0.5, 1)
    for x in (3, 6):
        inner = bpy.data.objects.new("Prop", None)
        inner.instance_type, inner.instance_collection, inner.location = (
            "COLLECTION",
            kit,
            (x, 0, 0),
        )
        row.objects.link(inner)
    for size in (1, 2):
        new("Row", instance_type="COLLECTION", instance_collection=row, scale=[size] * 3)
    glb = check_motion(export, material)
    assert (len(glb.json["meshes"]), sum("mesh" in node for node in glb.json["nodes"])) == (1, 5)


def test_what_the_scene_does_not_show_is_left_out(apply, export):
    names = ("Wall", "Spare", "Draft", "Shelved", "Cutter", "Other")
    wall, spare, draft, shelved, cutter, _ = cubes = [add("cube") for _ in names]
    for index, (cube, cube.name) in enumerate(zip(cubes, names, strict=True)):
        cube.location.x = 3 * index
    material = apply(cubes[:4], resolution=128)
    shelf = bpy.data.collections.new("Shelf")
    bpy.context.scene.collection.children.link(shelf)
    for obj, place in (draft, bpy.data.scenes.new("Drafts").collection), (shelved, shelf):
        place.objects.link(obj)
        bpy.context.scene.collection.objects.unlink(obj)
    spare.hide_render = shelf.hide_render = True
    cutter.hide_set(True)
    new("Spawn")
    assert export(material, others=True).nodes.keys() == {"Wall", "Other", "Spawn"}
    wall.hide_render = True
    with pytest.raises(gs.GrainstoneError, match="renders no object that has"):
        export(material, others=True, overwrite=True)


def test_it_has_the_users_properties_slots_and_culling_and_nothing_of_ours(apply, export):
    cube = add("cube")
    cube.data.materials.append(bpy.data.materials.new("Plain"))
    cube.material_slots[0].link = "OBJECT"
    material = apply(cube)
    cube["mass"], cube.data["lod"], material["sound"] = 12, 1, "stone"
    bpy.context.scene["cache"] = "/home/someone"
    material.use_backface_culling = True
    glb = export(material)
    (worn,) = glb.json["materials"]
    extras = [each["extras"] for each in (glb.nodes["Cube"], glb.json["meshes"][0], worn)]
    assert extras == [{"mass": 12}, {"lod": 1}, {"sound": "stone"}]
    assert "normalTexture" in worn and not worn.get("doubleSided")
    assert b"someone" not in glb.path.read_bytes()


@pytest.mark.parametrize("scale", [(-1, 1, 1), (1, -2, 0.5), (-1, -1, -1)])
def test_a_mirrored_object_has_no_mirrored_node_and_its_relief_is_right(scale, apply, export):
    glb = export(apply(add("cube", scale), resolution=128))
    assert "scale" not in glb.nodes["Cube"]
    x, y, z, w = glb.nodes["Cube"].get("rotation", (0, 0, 0, 1))
    corners = glb.values(glb.primitives[0]["indices"]).reshape(-1, 3)
    names = ("TEXCOORD_0", "POSITION", "NORMAL", "TANGENT")
    uvs, place, normal, tangent = (glb.attribute(name)[corners].mean(axis=1) for name in names)
    assert (np.sum(place * normal, axis=1) > 0).all()
    columns, rows = (uvs * 128).astype(int).T
    texels = glb.texels(glb.json["materials"][0]["normalTexture"])[rows, columns, :3] / 127.5 - 1
    frame = [tangent[:, :3], np.cross(normal, tangent[:, :3]) * tangent[:, 3:], normal]
    lit, normal = (
        v + 2 * np.cross((x, y, z), np.cross((x, y, z), v) + w * v)
        for v in (np.einsum("ni,inj->nj", texels, frame), normal)
    )
    rise = scenes.RISE[[0, 2, 1]] * (1, 1, -1)  # glTF has Y up
    wanted = normal - (rise - normal * (normal @ rise)[:, None])
    assert np.abs(lit - wanted / np.linalg.norm(wanted, axis=1, keepdims=True)).max() < 0.02


def test_faces_with_no_area_have_tangents(apply, export):
    cube = add("cube")
    bevel = cube.modifiers.new("Bevel", "BEVEL")
    bevel.width, bevel.segments = 1.2, 2
    glb = export(apply(cube, resolution=256))
    tangents = glb.attribute("TANGENT")
    assert np.allclose(np.linalg.norm(tangents[:, :3], axis=1), 1)
    assert errors_in(glb.path.read_bytes().replace(tangents[0].tobytes(), bytes(16)))


@pytest.mark.parametrize(("uvs", "count"), [("auto", 2), ("atlas", 3)])
def test_a_lightmap_stays_the_second_uv_map(uvs, count, apply, export):
    cube = add("cube")
    for corner in cube.data.uv_layers.new(name="Lightmap").uv:
        corner.vector /= 4
    glb = export(apply(cube, uvs=uvs, mapping="solid"))
    assert np.ptp(glb.attribute("TEXCOORD_1")[:, 1]) == pytest.approx(0.25)
    assert sum("TEXCOORD" in name for name in glb.primitives[0]["attributes"]) == count


def test_a_triplanar_models_maps_have_the_materials_resolution(recipe_from, export):
    waves = recipe_from("vec3 color(vec2 p) { return vec3(0.5 + 0.4 * sin(3.14159265 * p), 0); }")
    material = gs.apply(
        add("cube", (4, 0.2, 3)), waves, mapping="triplanar", resolution=64, hide_repeats=False
    )
    glb = export(material)
    color = glb.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]
    assert glb.texels(color).shape == (64, 64, 4)


def test_an_fbx_finds_its_images_wherever_it_goes_and_names_no_folder_above(
    apply, export, tmp_path
):
    material, other = apply(add("cube")), add("cube", location=(3, 0, 0))
    other.active_material = plain = material.copy()
    del plain["grainstone"]
    image = bpy.data.images.new("Label", 4, 4)
    image.filepath_raw, image.source = str(tmp_path / "art" / "label.png"), "GENERATED"
    image.save()
    for node in (node for node in plain.node_tree.nodes if node.type == "TEX_IMAGE"):
        node.image = image
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "work.blend"))
    path = export(material, "fbx", others=True)
    assert tmp_path.name.encode() not in path.read_bytes()
    moved = tmp_path / "moved"
    moved.mkdir()
    for name in ("out", "art"):
        (tmp_path / name).rename(moved / name)
    assert all(np.allclose(obj.scale, 1) for obj in imported(moved / "out" / path.name))
    assert {image.size[0] for image in bpy.data.images} == {4, 64}


def test_lods_show_their_finest_levels_maps_and_take_no_texels(painted_position, export):
    def levels(count):
        made = [add("ico_sphere", subdivisions=4, radius=0.4) for _ in range(count)]
        for level, ball in enumerate(made):
            ball.name, ball.location.x = f"Rock_LOD{level}", 2 * level
            ball.modifiers.new("Decimate", "DECIMATE").ratio = 0.5**level
        return gs.apply(made, painted_position, resolution=256)

    alone = export(levels(1))
    scenes.empty_file()
    glb = export(material := levels(3), lods=True, overwrite=True)
    (color,) = [each["pbrMetallicRoughness"]["baseColorTexture"] for each in glb.json["materials"]]
    pixels = glb.texels(color)
    assert np.array_equal(pixels, alone.texels(color))
    for primitive in glb.primitives:
        corners = glb.values(primitive["indices"]).reshape(-1, 3)
        uvs, places = (
            glb.values(primitive["attributes"][name])[corners].mean(axis=1)
            for name in ("TEXCOORD_0", "POSITION")
        )
        wanted = scenes.waves(places[:, [0, 2, 1]] * (1, -1, 1))
        errors = np.abs(scenes.bilinear(pixels[..., :3] / 255, uvs) - wanted).max(axis=1)
        assert np.median(errors) < 0.01 and errors.max() < 0.03
    assert len(glb.primitives) == 3
    bpy.data.objects["Rock_LOD2"].data.transform(Matrix.Translation((1, 0, 0)))
    with pytest.raises(gs.GrainstoneError, match="'Rock_LOD2' does not lie on its finest"):
        export(material, lods=True, overwrite=True)
