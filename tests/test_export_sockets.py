"""An export shows the values that the user set on the material's nodes."""

import json
import shutil
import struct

import bpy
import numpy as np
import pytest
import scenes
from scenes import ROOT, add, node_of
from test_export import contents, imported, read, seen_from_above

import grainstone as gs
from grainstone import cli

pytestmark = pytest.mark.usefixtures("empty_file")

VARYING = """Surface surface(vec3 p) {
  Surface s;
  s.color = vec3(0.5 + 0.2 * p.x);
  s.roughness = 0.5 + 0.2 * p.y;
  s.metallic = 0.3333;
  s.height = 0.25 * p.x;
  s.emission = vec3(p.x > 0.5 ? 4.0 : 2.0);
  return s;
}"""


@pytest.fixture
def made(empty_file, recipe_from):
    def make(**keywords):
        return gs.apply(add("plane"), recipe_from(VARYING), resolution=16, **keywords)

    return make


def principled(material, name):
    return node_of(material, "BSDF_PRINCIPLED").inputs[name]


def cut(socket):
    socket.id_data.links.remove(socket.links[0])


def maps(material, folder, file_format="exr"):
    files = gs.export(material, folder, "separate", file_format=file_format, overwrite=True)
    return {name: read(path) for name, path in files.items() if name != "settings"}


def slope(normal):
    x, _, z = 2 * normal[8, 8] - 1
    return -x / z


def test_untouched_sockets_leave_the_maps_at_full_depth(made, tmp_path):
    assert maps(made(), tmp_path, "png16")["metallic"][8, 8] == round(0.3333 * 65535)
    assert "adjustments" not in json.loads((tmp_path / "Custom.json").read_bytes())


@pytest.mark.parametrize("version", [1, 2])
def test_a_file_of_an_earlier_release_has_no_changed_sockets(version, tmp_path):
    path = shutil.copy(ROOT / f"tests/fixtures/format_{version}.blend", tmp_path)
    bpy.ops.wm.open_mainfile(filepath=str(path))
    for material in [each for each in bpy.data.materials if "grainstone" in each]:
        facts = gs.export(material, tmp_path, resolution=8, overwrite=True)["settings"]
        assert "adjustments" not in json.loads(facts.read_bytes())


@pytest.mark.parametrize("mapping", ["solid", "uv", "triplanar"])
def test_unlinked_inputs_stand_for_their_maps(mapping, made, tmp_path):
    material = made(mapping=mapping)
    principled(material, "Metallic").default_value = 1
    principled(material, "Alpha").default_value = 0.2
    cut(principled(material, "Base Color"))
    principled(material, "Base Color").default_value = (0.5, 0, 1, 1)
    cut(principled(material, "Normal"))
    found = maps(material, tmp_path, "png")
    wanted = {"metallic": 255, "alpha": 51, "color": (188, 0, 255), "normal": (128, 128, 255)}
    assert [name for name, value in wanted.items() if (found[name] != value).any()] == []
    assert found["roughness"].std() > 5


@pytest.mark.parametrize("way", ["cut", "muted", "deleted", "painted and cut"])
def test_a_map_that_no_longer_shows_is_not_exported(way, made, tmp_path):
    material = made()
    socket, node = principled(material, "Roughness"), scenes.image_node(material, "Roughness")
    if way == "muted":
        socket.links[0].is_muted = True
    elif way == "deleted":
        material.node_tree.nodes.remove(node)
    else:
        node.image.pixels[:4] = (1, 1, 1, 1) if "painted" in way else node.image.pixels[:4]
        cut(socket)
    found = maps(material, tmp_path, "png")["roughness"]
    assert np.abs(found - 255 * socket.default_value).max() <= 1.5


def test_a_value_node_counts_as_a_value(made, tmp_path):
    material = made()
    tree = material.node_tree
    value, reroute = tree.nodes.new("ShaderNodeValue"), tree.nodes.new("NodeReroute")
    value.outputs[0].default_value = 0.75
    tree.links.new(value.outputs[0], reroute.inputs[0])
    tree.links.new(reroute.outputs[0], principled(material, "Roughness"))
    assert (maps(material, tmp_path)["roughness"] == 0.75).all()


def test_emission_strength_scales_the_light(made, tmp_path):
    material = made()
    principled(material, "Emission Strength").default_value = 10
    assert np.unique(maps(material, tmp_path)["emission"]).tolist() == [5, 10]


def test_a_recipe_with_no_light_can_be_given_one(tmp_path):
    material = gs.apply(add("plane"), "sand", resolution=8, hide_repeats=False)
    principled(material, "Emission Color").default_value = (1, 0.5, 0, 1)
    principled(material, "Emission Strength").default_value = 3
    assert maps(material, tmp_path)["emission"][3, 3] == pytest.approx([3, 1.5, 0], abs=0.005)


@pytest.mark.parametrize("strength", [0.0, 0.4, 2.0])
def test_normal_strength_is_as_cycles_shows_it(strength, made, tmp_path):
    material = made()
    node_of(material, "NORMAL_MAP").inputs["Strength"].default_value = strength
    found = maps(material, tmp_path, "png")["normal"]
    assert found[8, 8] / 255 == pytest.approx(seen_from_above(1, "Normal")[16, 16], abs=0.006)


def test_a_normal_map_node_with_no_image_is_flat(made, tmp_path):
    material = made()
    cut(node_of(material, "NORMAL_MAP").inputs["Color"])
    assert slope(maps(material, tmp_path)["normal"]) == 0


def test_the_displacement_node_scales_and_lifts_the_height(made, tmp_path):
    material = made(displacement=True)
    inputs = node_of(material, "DISPLACEMENT").inputs
    inputs["Scale"].default_value, inputs["Midlevel"].default_value = 1.5, 0
    found = maps(material, tmp_path)
    assert (found["height"].min(), found["height"].max()) == pytest.approx((0, 1.5), abs=1e-4)
    # Its 16 texels' centres span 1.875 m.
    assert slope(found["normal"]) == pytest.approx(1.5 / 1.875, abs=0.01)
    cut(inputs["Height"])
    assert not maps(material, tmp_path)["height"].any()


def test_the_json_file_replays_the_changes(made, tmp_path):
    material = made(mapping="uv")
    principled(material, "Alpha").default_value = 0.2
    node_of(material, "NORMAL_MAP").inputs["Strength"].default_value = 0.5
    facts = gs.export(material, tmp_path / "first")["settings"]
    assert cli.main(["render", str(facts), "--out", str(tmp_path / "again")]) == 0
    assert contents(tmp_path / "again") == contents(tmp_path / "first")


def test_a_glb_has_the_other_principled_inputs(made, tmp_path):
    material = made()
    for name, value in {"IOR": 1.25, "Coat Weight": 0.5, "Transmission Weight": 0.75}.items():
        principled(material, name).default_value = value
    data = gs.export(material, tmp_path, model="glb")["model"].read_bytes()
    (worn,) = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])["materials"]
    more = worn["extensions"]
    assert more["KHR_materials_ior"]["ior"] == 1.25
    assert more["KHR_materials_clearcoat"]["clearcoatFactor"] == 0.5
    assert more["KHR_materials_transmission"]["transmissionFactor"] == 0.75


@pytest.mark.parametrize(
    ("mapping", "node", "size"), [("uv", "MAPPING", "Scale"), ("triplanar", "GROUP", "Tile Size")]
)
def test_a_model_has_the_pattern_where_its_node_puts_it(mapping, node, size, recipe_from, tmp_path):
    waves = recipe_from("vec3 color(vec2 p) { return vec3(0.5 + 0.4 * sin(3.14159265 * p), 0); }")
    material = gs.apply(add("plane"), waves, mapping=mapping, resolution=128, hide_repeats=False)
    inputs = node_of(material, node).inputs
    inputs["Location"].default_value = (0.3, 0.1, 0)
    inputs["Rotation"].default_value = (0, 0, 0.5)
    inputs[size].default_value = [1.5 * each for each in inputs[size].default_value]
    path = gs.export(material, tmp_path, model="glb")["model"]
    before = seen_from_above(1.5)
    imported(path)
    assert np.abs(seen_from_above(1.5) - before).max() < 0.02
