"""Images as parameters, masks, decals and kept normal maps."""

import math

import bpy
import numpy as np
import pytest
import scenes
from hypothesis import given
from hypothesis import strategies as st
from layered import COAT, box, color_at, share_at, uvs_at, white
from PIL import Image

import grainstone as gs
from grainstone import cli
from grainstone.core import pictures
from grainstone.recipe import catalogue

pytestmark = pytest.mark.usefixtures("empty_file")

SHOW = catalogue.parse(
    """/* recipe
format = 1
tile_size = 1.0
[parameters.photo]
type = "image"
*/
Surface surface(vec2 p) { Surface s; s.color = gs_image(photo, p, gs_pixel).rgb; return s; }""",
    "show.glsl",
)
RED, GREEN, BLUE, GREY = (255, 0, 0), (0, 255, 0), (0, 0, 255), (128, 128, 128)
QUARTERS = np.array([[RED, GREEN], [BLUE, GREY]], "u1").repeat(8, 0).repeat(8, 1)


@pytest.fixture
def saved(tmp_path):
    def save(pixels, name="Фото 1.png", **options):
        Image.fromarray(pixels).save(tmp_path / name, **options)
        return tmp_path / name

    return save


@pytest.fixture
def registered():
    gs.register()
    yield
    gs.unregister()


def shown(recipe, side=16, **params):
    """As a file holds it."""
    maps = gs.render(recipe, params=params, resolution=side, size=recipe.tile_size)
    return 255 * scenes.to_srgb(maps["color"][::-1])


@pytest.mark.smoke
def test_a_path_an_image_and_its_name_give_the_files_pixels(saved):
    path = saved(QUARTERS)
    assert np.abs(shown(SHOW, photo=path) - QUARTERS).max() < 0.6
    assert not bpy.data.images
    image = bpy.data.images.load(str(path))
    for value in (image, image.name, str(path)):
        assert np.abs(shown(SHOW, photo=value) - QUARTERS).max() < 0.6


def test_a_turned_jpeg_and_sixteen_bits_read_as_they_look(saved):
    (exif := Image.Exif())[0x0112] = 6
    turned = saved(np.rot90(QUARTERS), "a.JPG", exif=exif, quality=100, subsampling=0)
    assert np.abs(shown(SHOW, photo=turned) - QUARTERS).max() < 4
    assert np.abs(shown(SHOW, photo=saved(np.full((4, 4), 128 * 257, "u2"))) - 128).max() < 0.6


def test_a_small_render_averages_the_light(saved):
    checks = (np.indices((90, 90)).sum(axis=0) % 2 * 255).astype("u1")
    assert np.abs(shown(SHOW, side=5, photo=saved(checks)) - 188).max() < 9


@given(width=st.integers(1, 40), height=st.integers(1, 40))
def test_every_halved_copy_keeps_the_mean(width, height):
    pixels = np.random.default_rng(width).random((height, width, 4)).astype("f2")
    pixels[..., 3] = 1
    last = pictures.sheet([pictures.Picture("", pixels, is_color=False)])[0, -1]
    assert last[:3] == pytest.approx(pixels[..., :3].mean(axis=(0, 1), dtype=float), abs=1e-3)


@pytest.mark.smoke
def test_it_is_packed_and_survives_a_lost_file_and_a_new_name(saved, tmp_path):
    path, plane = saved(QUARTERS), scenes.add("plane", size=1)
    material = gs.apply(plane, SHOW, params={"photo": path}, mapping="uv", resolution=16)
    name = material.name
    path.unlink()
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "a.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "a.blend"))
    material = bpy.data.materials[name]
    assert not gs.is_outdated(material)
    assert str(tmp_path) not in material["grainstone"] + material["gs_photo"].filepath
    material["gs_photo"].name = "Sample"
    assert gs.update_all() == [material]
    assert np.array_equal(255 * scenes.packed_pixels(material)[::-1], QUARTERS)

    keywords = gs.load_settings(gs.export(material, tmp_path / "out")["settings"])
    bpy.ops.wm.read_factory_settings(use_empty=True)
    assert np.abs(255 * scenes.to_srgb(gs.render(**keywords)["color"][::-1]) - QUARTERS).max() < 0.6


def test_a_preset_takes_its_image_along(saved, tmp_path, monkeypatch):
    monkeypatch.setattr(bpy.utils, "user_resource", lambda *given, **named: str(tmp_path / "user"))
    path = saved(QUARTERS)
    material = gs.apply(
        scenes.add("plane"), SHOW, params={"photo": path}, mapping="uv", resolution=4
    )
    gs.save_preset(material, "Mine")
    assert gs.describe(gs.update(material, preset=None)).settings.params["photo"] == path.name
    path.unlink()
    bpy.ops.wm.read_factory_settings(use_empty=True)
    assert gs.render(SHOW, preset="Mine", size=1, resolution=16)["color"][-1, 0].tolist() == [
        1,
        0,
        0,
    ]


def test_a_job_follows_the_contents_of_an_image_beside_it(saved, tmp_path):
    (tmp_path / "show.glsl").write_text(SHOW.source)
    job = 'format = 1\nresolution = 4\n[sets.a]\nrecipe = "show.glsl"\nparams.photo = "p.png"'
    (tmp_path / "job.toml").write_text(job)
    for color in (RED, BLUE):
        saved(np.full((2, 2, 3), color, "u1"), "p.png")
        assert cli.main(["batch", str(tmp_path / "job.toml")]) == 0
        assert Image.open(next(tmp_path.glob("job_maps/a/*/*Color.png"))).getpixel((0, 0)) == color


@pytest.mark.parametrize(
    ("contents", "message"), [(None, "neither packed"), (b"words", "not a picture")]
)
def test_a_bad_image_is_refused_and_leaves_nothing(tmp_path, contents, message):
    plane = scenes.add("plane")
    if contents:
        (tmp_path / "a.png").write_bytes(contents)
    before = scenes.snapshot()
    with pytest.raises(gs.GrainstoneError, match=message):
        gs.apply(plane, SHOW, params={"photo": tmp_path / "a.png"})
    assert scenes.snapshot() == before


def test_a_web_shader_reads_its_channels(saved, recipe_from):
    shader = recipe_from("""
        vec4 tap(sampler2D from, vec2 uv) { return texture(from, uv + 1.0); }
        void mainImage(out vec4 c, vec2 p) {
          c = tap(iChannel0, p / iResolution.xy);
          c.b = texelFetch(iChannel3, ivec2(1, 0), 0).r * iChannelResolution[3].x / 4.0;
        }""")
    second = saved(np.array([[0, 200]], "u1"), "b.png")
    found = shown(shader, iChannel0=saved(QUARTERS), iChannel3=second)
    assert np.abs(found[..., :2] - QUARTERS[..., :2]).max() < 0.6
    assert np.abs(found[..., 2] - 100).max() < 0.6
    with pytest.raises(gs.GrainstoneError, match=r"reads iChannel3\. Give each"):
        shown(shader, iChannel0=second)


def test_each_piece_is_another_cut_of_the_photo_at_true_size(saved):
    x, y = np.meshgrid(*[np.linspace(0, 255, 256)] * 2)
    photo = saved(np.dstack([x, y, 0 * x]).round().astype("u1"))
    sizes = {"photo_width": 1.0, "piece_length": 0.3, "piece_width": 0.3, "joint": 0.0}
    found = (
        shown(gs.recipes()["photo_pieces"], 80, photo=photo, variation=0, **sizes)[..., :2] / 255
    )
    pieces = found.reshape(8, 10, 8, 10, 2).swapaxes(1, 2).reshape(64, 10, 10, 2)
    steps = np.linalg.norm(pieces[:, 5, 7] - pieces[:, 5, 2], axis=1)
    assert steps == pytest.approx(0.15, abs=0.01)
    assert pieces[:, 5, 5].std(axis=0).min() > 0.15


def test_a_decal_lies_in_its_emptys_cube_and_follows_it(saved):
    wall = box((-1, 0, 0), (1, 0.1, 2))
    bpy.ops.object.empty_add(radius=0.4, location=(0.2, 0, 1), rotation=(math.pi / 2, 0, 0))
    empty, picture = bpy.context.object, np.dstack([QUARTERS, 255 * (QUARTERS != 128).any(axis=2)])
    params = {"picture": saved(picture.astype("u1")), "tint": "#ffffff"}
    decal = {"recipe": "decal", "params": params, "projector": empty}
    material = gs.apply(wall, COAT, params={"tone": [0.2] * 3}, resolution=256, layers=[decal])
    points = [(0, 0, 1.2), (0.4, 0, 1.2), (0, 0, 0.8), (0.4, 0, 0.8), (0.7, 0, 1.2), (0, 0.1, 1.2)]
    assert color_at(wall, points) == pytest.approx(np.r_[np.eye(3), np.full((3, 3), 0.2)], abs=0.01)
    empty.location.z -= 0.4
    assert gs.update_all() == [material]
    assert color_at(wall, points[2:3])[0] == pytest.approx([1, 0, 0], abs=0.01)


def test_add_decal_sets_an_empty_on_the_nearest_face(registered, saved):
    wall = box((-1, 0, 0), (1, 0.1, 2))
    gs.apply(wall, COAT, resolution=256)
    bpy.context.scene.cursor.location = (0.5, -1, 1)
    assert bpy.ops.grainstone.add_decal(filepath=str(saved(QUARTERS))) == {"FINISHED"}
    assert color_at(wall, [(0.4, 0, 1.1), (0.6, 0, 1.1)]).argmax(axis=1).tolist() == [0, 1]
    wall.location.x += 1
    assert not gs.is_outdated(wall.active_material)


def test_a_painted_mask_is_packed_and_stays_put_when_the_atlas_changes(registered):
    cube = box((0, 0, 0), (1, 1, 1))
    material = gs.apply(cube, COAT, resolution=128, layers=[white()])
    own_uvs = scenes.uvs_of(cube, "UVMap")
    bpy.ops.grainstone.paint_mask(layer=1)
    (mask,) = gs.describe(material).settings.layers[0].masks
    image, points = material.node_tree.nodes.active.image, [(0.5, 0, 0.5), (0.5, 0.5, 1)]
    assert (image.name, *share_at(cube, points)) == (mask.image, 0, 0)

    pixels = np.ones((2048, 2048, 4), "f4") * np.float32([0, 0, 0, 1])
    x, y = (2048 * uvs_at(cube, points[:1], mask.uv_map)[0]).astype(int)
    pixels[y - 100 : y + 100, x - 100 : x + 100] = 1
    image.pixels.foreach_set(pixels.ravel())
    assert gs.update_all() == [material]
    assert image.packed_file and not gs.is_outdated(material)
    gs.join(box((3, 0, 0), (6, 3, 3)), gs.update(material, resolution=256))
    assert share_at(cube, points) == pytest.approx([1, 0], abs=0.01)
    assert np.array_equal(scenes.uvs_of(cube, "UVMap"), own_uvs)


@pytest.mark.parametrize("mirrored", [False, True])
def test_a_kept_normal_map_lights_as_before_on_other_uvs(saved, ramp, mirrored):
    plane, old = scenes.add("plane"), bpy.data.materials.new("Old")
    scenes.change_uvs(plane, lambda u, v: (v, u if mirrored else 1 - u))
    if old.node_tree is None:
        old.use_nodes = True
    nodes, links = old.node_tree.nodes, old.node_tree.links
    texture, normal = nodes.new("ShaderNodeTexImage"), nodes.new("ShaderNodeNormalMap")
    texture.image = bpy.data.images.load(str(saved(np.full((4, 4, 3), (180, 100, 240), "u1"))))
    texture.image.colorspace_settings.name = "Non-Color"
    links.new(texture.outputs[0], normal.inputs["Color"])
    links.new(normal.outputs[0], nodes["Principled BSDF"].inputs["Normal"])
    plane.data.materials.append(old)

    def slopes(material):
        scenes.glow_with(material, "Normal")
        seen = 2 * scenes.render(scenes.view_from_above(), 1, (4, 4)).mean(axis=(0, 1)) - 1
        return seen[:2] / seen[2]

    material = gs.apply(plane, ramp, keep_normal_map=True, uvs="atlas", resolution=64)
    found = slopes(material)
    plane.active_material = old
    assert found == pytest.approx(slopes(old) - scenes.RISE[:2], abs=0.02)
    with pytest.raises(gs.GrainstoneError, match="no normal map to keep"):
        gs.apply(scenes.add("plane"), ramp, keep_normal_map=True)
