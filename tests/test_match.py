"""Matching a photo: renders with hidden parameters stand in for samples."""

import json
import struct
import zlib

import bpy
import numpy as np
import png
import pytest
import scenes
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

import grainstone as gs
from grainstone import cli
from grainstone.api import operations
from grainstone.blender import photos
from grainstone.core import tasks
from grainstone.matching import index, pictures, pieces

pytestmark = pytest.mark.usefixtures("empty_file", "no_occlusion")

# Cheap to draw, and unknown to the stored looks.
PAVERS = """/* recipe
format = 1
[parameters]
span = { type = "length", default = 0.2, min = 0.02, max = 2.0 }
rise = { type = "length", default = 0.1, min = 0.02, max = 2.0 }
gap = { type = "length", default = 0.01, min = 0.0, max = 0.05 }
fleck = { type = "length", default = 0.02, min = 0.001, max = 0.2 }
mottle = { type = "float", default = 0.5, min = 0.0, max = 1.0 }
shine = { type = "float", default = 0.5, min = 0.0, max = 1.0 }
face = { type = "color", default = "#a06048" }
sand = { type = "color", default = "#909088" }
*/
GsLayout pattern() {
  return gs_courses(vec2(span, rise), gap, 2);
}

Surface surface(vec2 p, GsPiece piece) {
  Surface s, joint;
  float flecks = gs_noise(p, gs_grain(fleck), GS_PERLIN, 0);
  s.color = face * gs_tone(piece, 0.3) * (1.0 + mottle * flecks);
  s.roughness = shine;
  joint.color = sand;
  return gs_set(s, joint, piece, 0.0, 0.0);
}
"""
HIDDEN = {"span": 0.31, "rise": 0.07, "gap": 0.016, "face": "#6f7a58", "sand": "#c8c0a8"}


@pytest.fixture(scope="module")
def pavers(recipe_from):
    return recipe_from(PAVERS)


def drawn(recipe, size, pixels=512, **keywords):
    view = {"size": size, "resolution": pixels, "seed": 41, "seamless": False}
    return gs.render(recipe, **view, **keywords)["color"][::-1]


def as_image(linear):
    return Image.fromarray(np.rint(255 * scenes.to_srgb(linear).clip(0, 1)).astype(np.uint8))


@pytest.fixture(scope="module")
def photo(pavers, tmp_path_factory):
    path = tmp_path_factory.mktemp("photo") / "échantillon 見本.PNG"
    as_image(drawn(pavers, 1.3, params=HIDDEN | {"mottle": 0.9, "fleck": 0.035})).save(path)
    return path


def mean_lab(linear):
    to_xyz = [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
    x, y, z = np.cbrt(to_xyz @ linear.mean(axis=(0, 1), dtype=float) / [0.9505, 1, 1.089])
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


def color_error(keywords, truth, size):
    found = gs.render(**keywords, size=size, resolution=128)["color"]
    return np.linalg.norm(mean_lab(found) - mean_lab(truth))


def test_it_finds_hidden_sizes_colors_and_contrast(pavers, photo):
    before, shares = scenes.snapshot(), []
    found = tasks.run(operations.match(photo, pavers, 1.3), shares.append)
    assert scenes.snapshot() == before
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.5 < shares[-1] <= 1
    params = found["params"]
    assert (found["recipe"], found["preset"]) == (pavers, None)
    assert params["span"] + params["gap"] == pytest.approx(0.326, rel=0.02)
    assert params["rise"] + params["gap"] == pytest.approx(0.086, rel=0.02)
    assert params["gap"] == pytest.approx(0.016, rel=0.15)
    assert params["fleck"] == pytest.approx(0.035, rel=0.2)
    assert params["mottle"] == pytest.approx(0.9, rel=0.2)
    assert "shine" not in params
    for name in ("face", "sand"):
        colors = [list(bytes.fromhex(each[name][1:])) for each in (params, HIDDEN)]
        assert np.abs(np.subtract(*colors)).max() <= 10


@settings(max_examples=8)
@given(rise=st.floats(0.04, 0.22), ratio=st.floats(1.0, 2.0), size=st.floats(1.2, 2.5))
def test_it_finds_courses_of_any_height(pavers, rise, ratio, size):
    hidden = {"rise": rise, "span": ratio * rise}
    sample = pictures.Sample(drawn(pavers, size, params=hidden), size, True)
    found = tasks.run(pieces.laid_like(sample, operations.settings_for(pavers, {}))).settings
    assert found.params["rise"] + found.params["gap"] == pytest.approx(rise + 0.01, rel=0.05)


@pytest.mark.slow
def test_it_picks_bricks_from_a_phones_jpeg(tmp_path):
    """Held upright, a little askew, under a lamp to one side and with dark corners."""
    hidden = {"brick_height": 0.056, "brick_length": 0.27, "joint": 0.013, "clay_color": "#7d4a40"}
    truth = drawn("bricks", (1.2, 1.6), (600, 800), params=hidden)
    y, x = np.mgrid[-1:1:800j, -1:1:600j]
    light = np.exp(0.45 * x + 0.2 * y - 0.25 * (x * x + y * y))[..., None]
    seen = as_image(truth * light / light[100:700].mean()).rotate(0.5, Image.Resampling.BICUBIC)
    exif = Image.Exif()
    exif[0x0112] = 6
    seen.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "IMG_1.JPG", quality=85, exif=exif)

    found = gs.match(tmp_path / "IMG_1.JPG", size=1.2)
    assert found["recipe"] == "bricks"
    values = gs.recipes()["bricks"].values(found["preset"], found["params"])
    assert values["brick_height"] + values["joint"] == pytest.approx(0.069, rel=0.05)
    assert color_error(found, truth, 1.5) < 3


@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photo_is_turned_as_its_tag_says(orientation, tmp_path):
    blocks = np.random.default_rng(1).integers(0, 255, (2, 3, 3), np.uint8)
    exif = Image.Exif()
    exif[0x0112], exif.endian = orientation, "<>"[orientation % 2]
    picture = Image.fromarray(blocks).resize((48, 32), Image.Resampling.NEAREST)
    picture.save(path := tmp_path / "a.jpg", quality=100, subsampling=0, exif=exif)
    upright = np.array(ImageOps.exif_transpose(Image.open(path)))
    assert np.abs(255 * scenes.to_srgb(photos.read(path, 64)[..., :3]) - upright).max() < 2


def test_a_display_p3_photo_has_its_true_colors(tmp_path):
    primaries = {
        b"rXYZ": (0.51512, 0.24120, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.15710, 0.06657, 0.78407),
    }
    table = [struct.pack(">4sII", name, 168 + 20 * n, 20) for n, name in enumerate(primaries)]
    data = [
        struct.pack(">8s3i", b"XYZ ", *(round(65536 * c) for c in v)) for v in primaries.values()
    ]
    profile = bytes(128) + struct.pack(">I", 3) + b"".join(table + data)
    # sRGB's own red, as Display P3 holds it.
    Image.new("RGB", (8, 8), (234, 51, 35)).save(
        tmp_path / "a.jpg", quality=100, icc_profile=profile
    )
    assert photos.read(tmp_path / "a.jpg", 64)[0, 0, :3] == pytest.approx([1, 0, 0], abs=0.015)


@pytest.mark.parametrize(
    "kind", ["grey.jpg", "palette.png", "deep.png", "a.tif", "a.webp", "cut.png"]
)
def test_any_kind_of_file_gives_the_same_sample(kind, tmp_path):
    picture = Image.new("L", (300, 200), 150)
    if kind == "deep.png":
        picture = Image.fromarray(np.full((200, 300), 150 * 257, np.uint16))
    elif kind == "cut.png":
        picture = ImageOps.expand(picture.convert("RGBA"), (0, 40), (0, 0, 0, 0))
    (picture.convert("P") if kind == "palette.png" else picture).save(tmp_path / kind)
    sample = pictures.sample(tmp_path / kind, 1.5)
    assert sample.side == pytest.approx(1.0)
    assert np.abs(255 * scenes.to_srgb(sample.picture) - 150).max() < 1.5


@pytest.mark.skipif(bpy.app.version < (5, 0), reason="working spaces came with Blender 5")
@pytest.mark.parametrize("bits", [8, 16])
def test_the_working_space_does_not_change_a_photo(bits, tmp_path):
    bpy.ops.wm.set_working_color_space(working_space="ACEScg")
    levels = np.rint(scenes.to_srgb(np.array([0.8, 0.2, 0.05])) * (2**bits - 1)).astype(int)
    png.from_array([levels.tolist()], f"RGB;{bits}").save(tmp_path / "a.png")
    assert photos.read(tmp_path / "a.png", 64)[0, 0, :3] == pytest.approx(
        [0.8, 0.2, 0.05], abs=0.01
    )


def test_thin_dark_joints_are_found_from_light_ones(pavers, tmp_path):
    hidden = {"face": "#c0b0a0", "sand": "#282420", "gap": 0.006}
    as_image(drawn(pavers, 2, params=hidden)).save(tmp_path / "a.png")
    params = pavers.values(None, gs.match(tmp_path / "a.png", pavers, 2)["params"])
    assert max(params["sand"]) < 0.4 * min(params["face"])
    assert params["rise"] + params["gap"] == pytest.approx(0.106, rel=0.02)


def test_a_blank_photo_gets_its_color(pavers, tmp_path):
    for color in ("black", "white"):
        Image.new("RGB", (64, 64), color).save(tmp_path / "a.png")
        params = gs.match(tmp_path / "a.png", pavers)["params"]
        wanted = Image.open(tmp_path / "a.png").getpixel((0, 0))
        assert np.abs(np.subtract(list(bytes.fromhex(params["face"][1:])), wanted)).max() <= 14


def test_bad_photos_are_refused_with_their_cause(tmp_path):
    (tmp_path / "a.heic").write_bytes(b"\0\0\0\x18ftypheic" + bytes(100))
    (tmp_path / "empty.jpg").write_bytes(b"")
    Image.new("RGB", (300, 20)).save(tmp_path / "strip.png")
    Image.new("RGBA", (300, 300)).save(tmp_path / "clear.png")
    header = b"IHDR" + struct.pack(">II5B", 20_000, 20_000, 8, 2, 0, 0, 0)
    huge = b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header))
    (tmp_path / "huge.png").write_bytes(huge)
    causes = {
        "none.jpg": "Cannot read",
        ".": "Cannot read",
        "a.heic": "Save it as JPEG",
        "empty.jpg": "Save it as JPEG",
        "strip.png": "64 pixels",
        "clear.png": "opaque",
        "huge.png": "210 megapixels",
    }
    for name, cause in causes.items():
        with pytest.raises(gs.GrainstoneError, match=cause):
            gs.match(tmp_path / name)
    with pytest.raises(gs.GrainstoneError, match="size must be between"):
        gs.match(tmp_path / "strip.png", size=0)
    assert not bpy.data.images


def test_the_command_prints_what_render_takes(photo, tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pavers.glsl").write_text(PAVERS)
    assert cli.main(["match", str(photo), "--size", "1.3", "--recipe", "pavers.glsl"]) == 0
    words = capfd.readouterr().out.split()
    assert cli.main(["render", *words, "--resolution", "8", "--json"]) == 0
    made = gs.load_settings(json.loads(capfd.readouterr().out)["settings"])
    assert made["params"]["span"] == pytest.approx(0.31, rel=0.03)


def test_the_operator_applies_the_match(tmp_path):
    as_image(drawn("crumpled_paper", 2, color="#3060a0")).save(tmp_path / "a.png")
    plane = scenes.add("plane")
    gs.register()
    try:
        options = bpy.context.window_manager.grainstone
        options.mapping, options.resolution = "uv", "512"
        bpy.ops.grainstone.match(filepath=str(tmp_path / "a.png"), recipe="crumpled_paper", size=2)
    finally:
        gs.unregister()
    mean = scenes.packed_pixels(plane.active_material, "Base Color")[..., :3].mean(axis=(0, 1))
    assert 255 * mean == pytest.approx([0x30, 0x60, 0xA0], abs=14)


def test_the_stored_looks_are_of_todays_recipes():
    wanted = {index.path_of(recipe) for recipe in index.choices()}
    assert set(index.FOLDER.iterdir()) == wanted, "Run the task `looks`."


@pytest.mark.slow
def test_the_stored_looks_are_what_would_be_measured_now():
    recipe = min(index.choices(), key=lambda each: len(each.source) * len(each.presets))
    errors = tasks.run(index.measured(recipe)) - np.load(index.path_of(recipe))
    assert np.abs(errors).max() < 0.5, "Empty matching/looks, and run the task `looks`."
