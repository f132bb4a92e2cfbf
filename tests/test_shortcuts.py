"""A bake that builds on the last one draws less, and gives what a whole one gives."""

import numpy as np
import pytest
import scenes
from scenes import add

import grainstone as gs
from grainstone.bake import drawing
from grainstone.engine.canvas import Canvas

pytestmark = pytest.mark.usefixtures("empty_file", "untimed")

SOCKETS = ("Base Color", "Roughness", "Normal")


@pytest.fixture(scope="module")
def waves(recipe_from):
    return recipe_from("""Surface surface(vec3 p) {
      Surface s = gs_painted(0.5 + 0.45 * sin(3.0 * p));
      s.roughness = s.color.g;
      s.height = 0.01 * sin(20.0 * (p.x + p.y + p.z));
      return s;
    }""")


@pytest.fixture
def shaded(monkeypatch):
    """How many texels the recipe has run on, for each slice of a material's image."""
    counts, shade = [], Canvas.shade

    def counted(canvas, *arguments, **keywords):
        shade(canvas, *arguments, **keywords)
        if canvas.size[0] > 200:
            counts.append((canvas.drawn.read_reliefs(canvas.size)[..., 0] < 1e9).sum())

    monkeypatch.setattr(Canvas, "shade", counted)
    return counts


def maps(material):
    return [scenes.packed_pixels(material, socket) for socket in SOCKETS]


def drawn_whole(material):
    drawing.keep(None)
    return maps(gs.update(material))


@pytest.mark.parametrize("mapping", ["solid", "uv"])
def test_another_overall_color_does_not_run_the_recipe(mapping, waves, shaded):
    material = gs.apply(
        add("cube", size=1), waves, mapping=mapping, resolution=300, color="#806040"
    )
    assert shaded
    shaded.clear()
    quick = maps(gs.update(material, color="#3060a0", roughness=0.2))
    assert not shaded
    assert all(map(np.array_equal, quick, drawn_whole(material))) and shaded
    shaded.clear()
    gs.update(material, color="#a06030", scale=2)
    assert shaded


@pytest.mark.parametrize("mapping", ["solid", "uv"])
def test_nor_does_a_first_one(mapping, waves, shaded):
    material = gs.apply(add("cube", size=1), waves, mapping=mapping, resolution=300)
    shaded.clear()
    gs.update(material, color="#806040")
    quick = maps(gs.update(material, color="#707880", roughness=0.4))
    assert not shaded
    for ours, fresh in zip(quick, drawn_whole(material), strict=True):
        is_between_islands = (fresh == fresh[0, 0]).all(axis=2)
        assert np.quantile(np.abs(ours - fresh)[~is_between_islands], 0.999) < 2.5 / 255


def test_a_grade_that_would_show_the_steps_of_bytes_is_drawn(recipe_from, shaded):
    dark = recipe_from("vec3 color(vec3 p) { return vec3(0.02 + 0.015 * sin(3.0 * p.x)); }")
    material = gs.apply(add("plane"), dark, resolution=300)
    assert len(np.unique(scenes.packed_pixels(material, "Base Color")[..., 0])) < 10
    light = scenes.packed_pixels(gs.update(material, color="#a0a0a0"), "Base Color")
    assert len(np.unique(light[..., 0])) > 40


def test_a_regraded_image_is_what_the_shader_itself_grades(waves, monkeypatch):
    material = gs.apply(add("plane"), waves, resolution=64, color="#3060a0", roughness=0.2)
    regraded = maps(material)
    monkeypatch.setattr(drawing, "_MOST_REGRADED", 0)
    for ours, theirs in zip(regraded, drawn_whole(material), strict=True):
        assert np.abs(ours - theirs).max() < 1.5 / 255


@pytest.mark.parametrize("edit", ["vertex", "recut"])
def test_an_edit_to_one_object_redraws_only_its_texels(edit, waves, shaded):
    cubes = [add("cube", size=0.2, location=(*divmod(n, 6), 0)) for n in range(36)]
    material = gs.apply(cubes, waves, resolution=1024)
    whole = sum(shaded)
    shaded.clear()
    if edit == "vertex":
        cubes[7].data.vertices[0].co *= 0.9
        gs.update(material)
    else:
        cubes[7].location.z += 0.4
        gs.recut(material)
    assert 0 < sum(shaded) < whole / 6
    uvs = np.concatenate([scenes.uvs_of(cube, "Grainstone") for cube in cubes]).reshape(-1, 4, 2)
    points = np.concatenate([uvs, uvs.mean(axis=1, keepdims=True)], axis=1).reshape(-1, 2)
    for patched, fresh in zip(maps(material), drawn_whole(material), strict=True):
        assert np.array_equal(scenes.bilinear(patched, points), scenes.bilinear(fresh, points))
        assert np.abs(patched - fresh).max() < 2.5 / 255  # the mean between the islands
