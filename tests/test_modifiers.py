"""The solid mapping through the user's modifiers."""

import bpy
import numpy as np
import pytest
import scenes
from mathutils import Matrix
from scenes import add, position_error

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

CLOSE = 2.5


def modified(obj, *stack):
    for kind, settings in stack:
        modifier = obj.modifiers.new(f"My {kind.title()}", kind)
        for name, value in settings.items():
            setattr(modifier, name, value)
    return obj


def box():
    obj = add("cube", size=0.5, location=(0.1, 0.2, 0))
    scenes.change_uvs(obj, lambda u, v: (3 * u, 3 * v))
    obj.data.transform(Matrix.Translation((0.4, 0, 0)))
    return obj


def with_nodes(obj, build):
    tree = bpy.data.node_groups.new("Mine", "GeometryNodeTree")
    for side in ("INPUT", "OUTPUT"):
        tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
    socket = tree.nodes.new("NodeGroupInput").outputs[0]
    for kind in (*build, "NodeGroupOutput"):
        node = tree.nodes.new(kind)
        tree.links.new(socket, node.inputs[0])
        socket = node.outputs[0] if node.outputs else None
    return modified(obj, ("NODES", {"node_group": tree}))


def cutter():
    obj = add("cylinder", radius=0.15, depth=2, location=(0.5, 0.2, 0), calc_uvs=False)
    obj.hide_render = True
    return obj


MIRROR, SUBDIVIDE = ("MIRROR", {}), ("SUBSURF", {"levels": 2, "render_levels": 2})
STACKS = {
    "mirror": lambda: modified(box(), MIRROR),
    "array": lambda: modified(box(), ("ARRAY", {"count": 3})),
    "solidify": lambda: modified(add("grid", size=1), ("SOLIDIFY", {"thickness": 0.1})),
    "boolean": lambda: modified(box(), ("BOOLEAN", {"object": cutter()})),
    "wide bevel": lambda: modified(box(), ("BEVEL", {"width": 0.1, "segments": 3})),
    "remesh": lambda: modified(box(), ("REMESH", {"mode": "SMOOTH", "octree_depth": 3})),
    "mirror, then subdivision": lambda: modified(box(), MIRROR, SUBDIVIDE),
    "subdivision, then mirror": lambda: modified(box(), SUBDIVIDE, MIRROR),
    "all of them": lambda: modified(
        box(), ("BOOLEAN", {"object": cutter()}), MIRROR, ("ARRAY", {}), ("BEVEL", {"width": 0.01})
    ),
    "nodes that extrude": lambda: with_nodes(add("plane", size=0.5), ["GeometryNodeExtrudeMesh"]),
    "realized instances": lambda: with_nodes(
        modified(box(), MIRROR), ["GeometryNodeGeometryToInstance", "GeometryNodeRealizeInstances"]
    ),
}


def users_modifiers(obj):
    return [
        (m.name, m.show_viewport, m.is_active) for m in obj.modifiers if m.name.startswith("My")
    ]


@pytest.mark.parametrize("stack", STACKS)
def test_every_point_gets_the_color_of_its_place(stack, painted_position):
    obj = STACKS[stack]()
    before = users_modifiers(obj), scenes.uvs_of(obj, "UVMap").tolist()
    material = gs.apply(obj, painted_position, resolution=768)
    assert position_error(obj, material) < CLOSE
    assert (users_modifiers(obj), scenes.uvs_of(obj, "UVMap").tolist()) == before
    for changes in ({"seed": 1}, {"resolution": 1024}):
        assert position_error(obj, gs.update(material, **changes)) < CLOSE
    assert [m.name for m in obj.modifiers if not m.name.startswith("My")] == ["Grainstone UVs"]
    assert all(
        block.users
        for kind in ("objects", "meshes", "node_groups")
        for block in getattr(bpy.data, kind)
    )


def test_cycles_shows_the_right_colors_and_relief_after_reopening(tmp_path, recipe_from):
    recipe = recipe_from("""Surface surface(vec3 p) {
      Surface s = gs_painted(0.5 + 0.45 * sin(3.0 * p));
      s.height = 0.3 * p.x;
      return s;
    }""")
    gs.apply(
        modified(box(), MIRROR, ("ARRAY", {"relative_offset_displace": (0, 1, 0)})),
        recipe,
        resolution=512,
    )
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "saved.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "saved.blend"))
    material = bpy.data.objects["Cube"].active_material
    y, x = (np.mgrid[:40, :40] + 0.5) / 20 - 1
    on_top = (abs(abs(x - 0.1) - 0.4) < 0.24) & (abs(y - 0.45) < 0.49)
    seen = scenes.seen_color(material, scenes.view_from_above(), 2, 40)
    assert (
        255 * np.abs(seen - scenes.waves(np.stack([x, y, 0 * x + 0.25], 2)))[on_top].max() < CLOSE
    )
    scenes.glow_with(material, "Normal")
    normals = 2 * scenes.render(scenes.view_from_above(), 2, (40, 40))[on_top] - 1
    assert np.abs(normals - np.array([-0.3, 0, 1]) / np.hypot(0.3, 1)).max() < 0.02


def test_the_modifier_goes_before_those_that_only_bend_or_subdivide(painted_position):
    obj = modified(box(), MIRROR, ("CAST", {}), SUBDIVIDE)
    gs.apply(obj, painted_position, resolution=256)
    assert obj.modifiers.keys() == ["My Mirror", "Grainstone UVs", "My Cast", "My Subsurf"]


def test_nodes_that_leave_the_faces_alone_need_no_modifier(painted_position):
    obj = with_nodes(add("cube", calc_uvs=False), ["GeometryNodeSetShadeSmooth"])
    gs.apply(obj, painted_position, resolution=64)
    assert obj.modifiers.keys() == ["My Nodes"]


def test_a_viewport_with_less_subdivision_still_shows_the_block(painted_position):
    obj = modified(box(), ("SUBSURF", {"levels": 2, "render_levels": 3}), MIRROR)
    positions, colors = scenes.surface_samples(obj, gs.apply(obj, painted_position, resolution=512))
    assert np.quantile(255 * np.abs(colors - scenes.waves(positions)), 0.95) < 6


def test_an_update_follows_a_changed_modifier(painted_position):
    obj = modified(box(), ("ARRAY", {"count": 2}))
    material = gs.apply(obj, painted_position, resolution=768)
    obj.modifiers[0].count = 4
    assert position_error(obj, gs.update(material)) < CLOSE


def test_two_slots_each_keep_their_own_atlas(painted_position):
    obj = modified(box(), MIRROR)
    for _ in range(2):
        obj.data.materials.append(bpy.data.materials.new("Old"))
    obj.data.polygons[0].material_index = obj.data.polygons[3].material_index = 1
    materials = []
    for obj.active_material_index in (0, 1, 0):
        materials.append(gs.apply(obj, painted_position, resolution=512))
    assert max(position_error(obj, material) for material in materials[1:]) < CLOSE
    assert len(obj.modifiers) == 3


@pytest.mark.parametrize("mapping", ["triplanar", "uv"])
def test_another_mapping_takes_the_modifier_away(mapping, painted_position):
    obj = modified(box(), MIRROR)
    gs.update(gs.apply(obj, painted_position, resolution=64), mapping=mapping)
    assert (obj.modifiers.keys(), bpy.data.objects.keys()) == (["My Mirror"], ["Cube"])


def test_linked_duplicates_with_different_modifiers_are_each_right(painted_position):
    first = modified(box(), MIRROR)
    bpy.ops.object.duplicate(linked=True)
    second = bpy.context.object
    second.modifiers.clear()
    second.location.y += 2
    material = gs.apply(first, painted_position, resolution=768)
    assert first.data == second.data
    assert max(position_error(obj, material) for obj in (first, second)) < CLOSE


def test_instances_are_refused_by_the_modifiers_name():
    obj = modified(with_nodes(box(), ["GeometryNodeGeometryToInstance"]), ("TRIANGULATE", {}))
    obj.modifiers.remove(obj.modifiers[1])
    before = scenes.snapshot()
    with pytest.raises(gs.GrainstoneError, match=r"'My Nodes'.*Realize Instances"):
        gs.apply(obj, "marble", resolution=64)
    assert scenes.snapshot() == before
