"""The uv mapping lays a tile at true size."""

import numpy as np
import pytest
import scenes
from mathutils import Matrix
from scenes import add

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")


@pytest.fixture(scope="module")
def waves(recipe_from):
    """Red repeats every 0.5 m along x, and green every 0.25 m along y."""
    return recipe_from(
        "vec3 color(vec2 p) { return vec3(0.5 + 0.4 * sin(GS_TAU * p / vec2(0.5, 0.25)), 0.5); }"
    )


def cycles_per_metre(view):
    """Of red and of green, whichever way they run over the square metre in view."""
    seen = scenes.to_srgb(scenes.render(view, 1.0, (64, 64)))
    frequencies = np.hypot(*np.meshgrid(*[np.fft.fftfreq(1024, 1 / 64)] * 2))
    spectra = [np.fft.fft2(c - c.mean(), (1024, 1024)) for c in (seen[..., 0], seen[..., 1])]
    return [frequencies.ravel()[np.abs(spectrum).argmax()] for spectrum in spectra]


@pytest.mark.parametrize("scale", [(1, 1, 1), (3, 0.7, 1)])
def test_a_plane_keeps_its_own_uvs_and_gets_true_size(scale, waves):
    plane = add("plane", scale)
    scenes.glow_with(gs.apply(plane, waves, mapping="uv", resolution=256), "Base Color")
    assert plane.data.uv_layers.keys() == ["UVMap"]
    assert cycles_per_metre(scenes.view_from_above()) == pytest.approx([2, 4], abs=0.15)


def test_objects_of_different_sizes_and_every_side_of_a_stretched_box_get_true_size(waves):
    plane, box = add("plane", size=5, location=(10, 0, 0)), add("cube", (2, 0.6, 1.1))
    before = scenes.uvs_of(box, "UVMap")
    scenes.glow_with(gs.apply([plane, box], waves, mapping="uv", resolution=256), "Base Color")
    np.testing.assert_array_equal(scenes.uvs_of(box, "UVMap"), before)
    views = [scenes.view_from_above(centre=(10, 0)), scenes.view_from_above()]
    views += [scenes.view_from_above(Matrix.Rotation(-np.pi / 2, 4, axis)) for axis in "XY"]
    for view in views:
        assert cycles_per_metre(view) == pytest.approx([2, 4], abs=0.15)


def test_an_update_restores_true_size_after_the_object_was_scaled(waves):
    plane = add("plane")
    material = gs.apply(plane, waves, mapping="uv", resolution=256)
    plane.scale = (3, 2, 1)
    scenes.glow_with(gs.update(material), "Base Color")
    assert cycles_per_metre(scenes.view_from_above()) == pytest.approx([2, 4], abs=0.15)


def test_the_tile_can_be_moved_turned_and_scaled(waves):
    plane = add("plane", location=(1, 1, 0))  # its UV origin is the world's
    placed = {"location": (0.2, 0.7, 0), "rotation": (0, 0, 0.5), "scale": 1.5}
    scenes.glow_with(gs.apply(plane, waves, mapping="uv", resolution=512, **placed), "Base Color")
    seen = scenes.to_srgb(scenes.render(scenes.view_from_above(centre=(1, 1)), 2, (50, 50)))
    y, x = (np.mgrid[:50, :50] + 0.5) / 25
    p = (x + 1j * y - (0.2 + 0.7j)) * np.exp(-0.5j) / 1.5
    expected = 0.5 + 0.4 * np.sin(2 * np.pi * np.stack([p.real / 0.5, p.imag / 0.25], axis=2))
    assert np.abs(seen[..., :2] - expected).max() < 0.015


def test_the_tile_grows_with_the_pattern():
    material = gs.apply(
        add("plane"), "terrain", mapping="uv", params={"range_size": 500}, resolution=16
    )
    # The 2 m plane's UVs span 2 m of a tile that holds three ranges.
    scale = scenes.node_of(material, "MAPPING").inputs["Scale"].default_value
    assert scale[:2] == pytest.approx([2 / 1500] * 2)


def test_the_materials_tile_is_the_one_that_render_draws():
    material = gs.apply(add("plane"), "marble", mapping="uv", resolution=200, seed=4)
    size = gs.recipes()["marble"].tile_size
    maps = gs.render("marble", resolution=200, size=size, seed=4)
    assert 255 * np.abs(scenes.packed_pixels(material) - scenes.to_srgb(maps["color"])).max() < 0.6
    assert scenes.image_node(material).extension == "REPEAT"


CLOTH = """/* recipe
format = 1
follows_uvs = true
tile_size = 0.25
tile_detail = 4
*/
vec3 color(vec2 p) { return vec3(0.5 + 0.4 * sin(25.132741 * p.x)); }"""


@pytest.mark.parametrize("has_uvs", [True, False])
def test_cloth_keeps_its_size_and_its_threads_along_a_folded_curtain(recipe_from, has_uvs):
    # Four panels of 0.25 m, folded so that they span half a metre.
    depth = 0.25 * 3**0.5 / 2
    corners = [(n / 8, depth * (n % 2), z) for n in range(5) for z in (0, 1)]
    curtain = scenes.from_faces(corners, [(n, n + 2, n + 3, n + 1) for n in range(0, 8, 2)])
    if has_uvs:
        uvs = curtain.data.uv_layers.new().uv
        for loop in curtain.data.loops:
            uvs[loop.index].vector = (loop.vertex_index // 2 / 4, loop.vertex_index % 2)
    material = gs.apply(curtain, recipe_from(CLOTH))
    result = gs.describe(material).result
    assert (result.mapping, result.texel) == (
        "uv" if has_uvs else "unfolded",
        pytest.approx(0.00025, 0.03),
    )
    front = Matrix.Translation((0.25, -5, 0.5)) @ Matrix.Rotation(np.pi / 2, 4, "X")
    stripes = scenes.seen_color(material, front, 0.5, 64)[..., 0]
    assert np.abs(np.fft.rfft(stripes[32] - stripes.mean())).argmax() == 4
    assert np.ptp(stripes, axis=0).max() < 0.02
