"""File formats, the user's own packings, sizes, and the material files for Godot and MaterialX."""

import configparser
import json

import MaterialX
import numpy as np
import pytest
import scenes
from glb_files import Glb
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scenes import add
from test_export import FLAT, KNOWN, read

import grainstone as gs
from grainstone import cli
from grainstone.core.rasters import power_of_two

pytestmark = pytest.mark.usefixtures("empty_file")

RIPPLES = """Surface surface(vec3 p) {
  Surface s;
  s.color = 0.4 + 0.3 * sin(4.0 * p + vec3(0, 0, 1));
  s.roughness = 0.5 + 0.4 * sin(3.0 * p.y);
  s.height = 0.03 * sin(5.0 * p.x);
  return s;
}"""
GLOSSY = KNOWN.replace(
    "return s;",
    "s.coat = 1.0; s.sheen = 0.5; s.sheen_color = vec3(0.2); s.specular = 0.3; s.ior = 1.7;"
    "s.subsurface = 0.4; s.transmission = 0.1; s.anisotropy = 0.5; return s;",
)


@pytest.fixture(scope="module")
def known(recipe_from):
    return recipe_from(KNOWN)


@pytest.fixture(scope="module")
def ripples(recipe_from):
    return recipe_from(RIPPLES)


def decoded(path):
    return np.array(Image.open(path).convert("RGBA"), int)


@pytest.mark.smoke
@pytest.mark.parametrize(
    ("file_format", "quality", "slack"),
    [("jpeg", 95, 2), ("webp", 95, 2), ("webp", 100, 0), ("tga", 1, 0)],
)
@pytest.mark.parametrize("target", ["gltf", "separate"])
def test_other_formats_hold_the_pngs_values(file_format, quality, slack, target, ripples, tmp_path):
    flat = {"resolution": 96, "size": 1.0, "seamless": False}
    plain, before = gs.export(ripples, tmp_path / "png", target, **flat), scenes.snapshot()
    files = gs.export(ripples, tmp_path, target, file_format=file_format, quality=quality, **flat)
    for name in ("color", "roughness", "normal"):
        assert Image.open(files[name]).format == file_format.upper()
        assert np.abs(decoded(files[name]) - decoded(plain[name])).mean() <= slack
    assert files["height"].read_bytes() == plain["height"].read_bytes()
    assert {path for path in tmp_path.iterdir() if path.is_file()} == set(files.values())
    assert scenes.snapshot() == before


@pytest.mark.parametrize(
    ("file_format", "color", "mask"),
    [("jpeg", ".png", ".png"), ("webp", ".webp", ".png"), ("tga", ".tga", ".tga")],
)
def test_a_fourth_channel_is_never_lost(file_format, color, mask, known, tmp_path):
    files = gs.export(known, tmp_path, "unity_hdrp", file_format=file_format, quality=100, **FLAT)
    assert (files["color"].suffix, files["metallic"].suffix) == (color, mask)
    assert decoded(files["metallic"])[0, 0] == pytest.approx([51, 255, 255, 127], abs=1)
    assert decoded(files["color"])[0, 0, [0, 3]] == pytest.approx([188, 153], abs=1)


@pytest.mark.parametrize("file_format", ["jpeg", "webp", "tga", "png16", "exr"])
def test_a_glb_is_valid_with_any_format(file_format, ripples, tmp_path):
    material = gs.apply(add("cube"), ripples, resolution=64)
    glb = Glb(gs.export(material, tmp_path, file_format=file_format, model="glb")["model"])
    inside = file_format if file_format in ("jpeg", "webp") else "png"
    assert {image["mimeType"] for image in glb.json["images"]} == {f"image/{inside}"}


@pytest.mark.parametrize(("file_format", "white"), [("png", 255), ("png16", 65535), ("exr", 1)])
def test_the_user_packs_any_maps(file_format, white, known, tmp_path):
    pack = "MSH = Metallic, smoothness,1, height; XY=normal.x,1-normal.y; Coat=1-coat"
    files = gs.export(known, tmp_path, "separate", file_format=file_format, pack=pack, **FLAT)
    packed = read(files["pack_MSH"]) / white
    assert packed[..., :3] == pytest.approx(np.broadcast_to([0.2, 0.5, 1], (40, 6, 3)), abs=0.004)
    x, y = np.meshgrid((np.arange(6) + 0.5) / 6, (np.arange(40)[::-1] + 0.5) / 40)
    height = 0.3 * y - 0.1 * x
    wanted = height if file_format == "exr" else (height - height.min()) / np.ptp(height)
    assert packed[..., 3] == pytest.approx(wanted, abs=0.004)
    tilt = np.array([0.1, 0.3]) / np.linalg.norm([0.1, 0.3, 1])
    assert read(files["pack_XY"])[20, 3] / white == pytest.approx([*0.5 + 0.5 * tilt, 0], abs=0.006)
    assert (read(files["pack_Coat"]) == white).all()
    assert files["metallic"] == files["roughness"] == files["pack_MSH"] != files["normal"]


def test_a_packing_is_kept_for_making_the_files_again(known, tmp_path):
    pack = {"orm": ["roughness", "0", "metallic"]}
    files = gs.export(
        known, tmp_path / "a", "unreal", pack=pack, file_format="jpeg", quality=70, **FLAT
    )
    assert decoded(files["roughness"])[0, 0, :3] == pytest.approx([128, 0, 51], abs=3)
    assert cli.main(["render", str(files["settings"]), "--out", str(tmp_path / "b")]) == 0
    made = [{path.name: path.read_bytes() for path in (tmp_path / n).iterdir()} for n in "ab"]
    assert made[0] == made[1] and "T_Custom_ORM.jpg" not in made[0]


@pytest.mark.parametrize(
    ("pack", "words"),
    [
        ("MR=metalic,roughness", "Did you mean 'metallic'"),
        ("metallic,roughness", "like MRAO="),
        ("A=color,normal", "room for four"),
        ("A=0,1", "needs a map"),
        ("../A=metallic", "letters and digits"),
        ("A=metallic;a=roughness", "given twice"),
        ("A=curvature", "mesh maps"),
        ({"A": 3}, "a list of maps"),
    ],
)
def test_a_bad_packing_is_refused(pack, words, known, tmp_path):
    with pytest.raises(gs.GrainstoneError, match=words):
        gs.export(known, tmp_path / "out", pack=pack, **FLAT)
    assert not (tmp_path / "out").exists()


@given(st.integers(1, 16384))
def test_a_power_of_two_keeps_four_fifths_of_the_detail(side):
    found = power_of_two(side)
    assert found.bit_count() == 1 and 0.8 * side <= found < 1.6 * side


@pytest.mark.parametrize("mapping", ["solid", "triplanar"])
@pytest.mark.parametrize("model", [None, "glb"])
def test_an_engine_gets_powers_of_two(mapping, model, ripples, tmp_path):
    material = gs.apply(add("cube", (1, 0.7, 0.2)), ripples, mapping=mapping, texel=0.011)

    def size(target, **more):
        files = gs.export(material, tmp_path, target, model=model, overwrite=True, **more)
        return Image.open(files["color"]).size

    assert any(side.bit_count() > 1 for side in size("separate"))
    assert size("unreal") == tuple(map(power_of_two, size("separate")))
    assert size("unreal", resolution=100) == (100, 100)


def test_godots_material_names_its_maps(known, tmp_path):
    files = gs.export(known, tmp_path, "godot", name="Лава 1", **FLAT)
    head, _, body = files["material"].read_text("utf-8").partition("[resource]")
    (values := configparser.ConfigParser()).read_string(f"[resource]{body}")
    assert head.startswith('[gd_resource type="ORMMaterial3D" format=3]')
    for kind, name in ("albedo", "color"), ("orm", "metallic"), ("normal",) * 2, ("emission",) * 2:
        key = values["resource"][f"{kind}_texture"].removeprefix("ExtResource(").rstrip(")")
        assert f'path="{files[name].name}" id={key}]' in head
    assert all(values.getboolean("resource", f"{n}_enabled") for n in ("ao", "normal", "emission"))
    assert values.getfloat("resource", "emission_energy_multiplier") == 4
    assert values.getint("resource", "transparency") > 0


def materialx(path):
    """Its surface, once MaterialX has validated the document."""
    document, library = MaterialX.createDocument(), MaterialX.createDocument()
    search = MaterialX.getDefaultDataSearchPath()
    MaterialX.loadLibraries(MaterialX.getDefaultDataLibraryFolders(), search, library)
    MaterialX.readFromXmlString(document, path.read_text("utf-8"))
    nodes = [each for each in document.traverseTree() if isinstance(each, MaterialX.Node)]
    document.importLibrary(library)
    assert document.validate() == (True, "")
    assert all(node.getNodeDef() for node in nodes)
    (surface,) = MaterialX.getShaderNodes(document.getMaterialNodes()[0])
    return document, surface


@pytest.mark.parametrize("file_format", ["png", "exr"])
def test_materialx_validates_the_document(file_format, recipe_from, tmp_path):
    more = {"name": "3 Лава", "file_format": file_format}
    files = gs.export(recipe_from(GLOSSY), tmp_path, "materialx", **more, **FLAT)
    _document, surface = materialx(files["material"])
    shown = {"base_color": "color", "specular_roughness": "roughness", "coat": "coat"}
    for socket, name in shown.items():
        file = surface.getInput(socket).getConnectedNode().getInput("file")
        assert file.getValue() == files[name].name
        assert (file.getColorSpace() == "srgb_texture") == ((name, file_format) == ("color", "png"))
    assert surface.getInput("normal").getConnectedNode().getCategory() == "normalmap"
    strength = json.loads(files["settings"].read_bytes())["emission_strength"]
    assert surface.getInputValue("emission") == strength == (4 if file_format == "png" else 1)
    assert surface.getInputValue("specular_IOR") == pytest.approx(1.7)


def test_udim_tiles_have_one_document_and_a_godot_material_each(ripples, tmp_path):
    planes = [add("plane", location=(3 * tile, 0, 0)) for tile in range(2)]
    scenes.change_uvs(planes[1], lambda u, v: (u + 1, v))
    material = gs.apply(planes, ripples, resolution=32)
    document, surface = materialx(gs.export(material, tmp_path / "a", "materialx")["material"])
    file = surface.getInput("base_color").getConnectedNode().getInputValue("file")
    assert (file, document.getGeomPropValue("udimset").getData()) == (
        "Custom_color.<UDIM>.png",
        ["1001", "1002"],
    )
    assert "albedo.1002.png" in gs.export(material, tmp_path, "godot")["material.1002"].read_text()
