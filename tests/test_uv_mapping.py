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
