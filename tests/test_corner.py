"""The main job: veins that run from the wall onto the floor, read from Cycles renders."""

import math

import bpy
import numpy as np
import pytest
import scenes
from mathutils import Matrix, Vector

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

AWAY = Matrix.Translation((7.3, -4.1, 2.6)) @ Matrix.Rotation(0.6, 4, "Z")


def both_sides(to_world, length, columns, rows, engine="CYCLES"):
    """The rows of pixels on the floor and on the wall, each counted from the corner."""
    depth = rows * length / columns
    floor_view = scenes.view_from_above(to_world, (0, depth / 2))
    wall_view = scenes.view_from_above(
        to_world @ Matrix.Rotation(-math.pi / 2, 4, "X"), (0, -depth / 2)
    )
    floor = scenes.render(floor_view, length, (columns, rows), engine)
    wall = scenes.render(wall_view, length, (columns, rows), engine)[::-1]
    return floor.mean(axis=2), wall.mean(axis=2)


def correlation(first, second):
    return np.corrcoef(first.ravel(), second.ravel())[0, 1]


@pytest.mark.smoke
@pytest.mark.parametrize("seed", [0, 1])
def test_colors_continue_across_the_corner(seed):
    material = gs.apply(scenes.corner(2, AWAY, depth=0.2), "marble", seed=seed, texel=0.002)
    scenes.glow_with(material, "Base Color")
    floor, wall = both_sides(AWAY, 1.9, 1900, 4)
    assert correlation(floor[0], wall[0]) >= 0.9


def test_a_box_projection_fails_the_same_check():
    objects = scenes.corner(2, AWAY)
    material = gs.apply(objects, "marble", mapping="uv", resolution=1024)
    for obj in objects:  # the projection picks its axis by the normal in object space
        obj.data.transform(obj.matrix_world)
        obj.matrix_world = Matrix()
    texture = scenes.image_node(material)
    texture.projection = "BOX"
    position = material.node_tree.nodes.new("ShaderNodeNewGeometry").outputs["Position"]
    material.node_tree.links.new(position, scenes.node_of(material, "MAPPING").inputs["Vector"])
    scenes.glow_with(material, "Base Color")
    floor, wall = both_sides(AWAY, 1.9, 1900, 4)
    assert min(floor[0].std(), wall[0].std()) > 0.01
    assert correlation(floor[0], wall[0]) < 0.5


@pytest.mark.usefixtures("no_occlusion")
def test_a_three_metre_corner_is_crisp_and_has_no_strip_by_default():
    material = gs.apply(scenes.corner(3, Matrix()), "marble")
    assert gs.describe(material).result.texel == pytest.approx(0.001, rel=0.01)
    scenes.glow_with(material, "Base Color")

    floor, wall = both_sides(Matrix(), 2.8, 5600, 16)
    rows = np.concatenate([wall[::-1], floor])
    steps = np.abs(np.diff(rows, axis=0)).mean(axis=1)
    assert steps[13:18].max() < 1.3 * np.median(steps)
    assert steps[13:18].min() > 0.4 * np.median(steps), "the border's texels are smeared"

    # The floor is the block's plane z = 0, which render can draw four times as finely.
    seen = scenes.render(scenes.view_from_above(centre=(0.25, 0.75)), 0.5, (500, 500)).mean(axis=2)
    fine = gs.render("marble", resolution=2000, size=0.5, origin=(0, 0.5), seamless=False)
    truth = fine["color"].mean(axis=2).reshape(500, 4, 500, 4).mean(axis=(1, 3))
    seen_detail, true_detail = (np.diff(image, 2, axis=1) for image in (seen, truth))
    hairlines = true_detail > np.quantile(true_detail, 0.998)
    assert seen_detail[hairlines].mean() > 0.8 * true_detail[hairlines].mean()


BLOCKS = [n for n, r in gs.recipes().items() if r.dimensions == 3 and not (r.laid or r.has_grain)]
EEVEE = "BLENDER_EEVEE" if bpy.app.version >= (5, 0) else "BLENDER_EEVEE_NEXT"


def triplanar_likeness(name, engine):
    material = gs.apply(scenes.corner(2, AWAY), name, mapping="triplanar", resolution=256)
    scenes.glow_with(material, "Base Color")
    floor, wall = both_sides(AWAY, min(gs.recipes()[name].tile_size, 1.9), 1900, 4, engine)
    return correlation(floor[0], wall[0])


@pytest.mark.smoke
@pytest.mark.parametrize("engine", ["CYCLES", EEVEE])
def test_triplanar_marble_continues_across_the_corner(engine):
    assert triplanar_likeness("marble", engine) >= 0.9


@pytest.mark.slow
@pytest.mark.usefixtures("untimed")
@pytest.mark.parametrize("name", BLOCKS)
def test_so_does_every_block_without_a_grain(name):
    assert triplanar_likeness(name, "CYCLES") >= 0.9


WAVES = """Surface surface(vec3 p) {
  Surface s;
  vec2 waves = sin(GS_TAU * 4.0 * p.xy);
  s.color = vec3(0.5 + 0.4 * waves, 0.0);
  s.height = 0.004 * waves.x;
  return s;
}"""


@pytest.mark.parametrize("normal", [(0, 0, 1), (0, -1, 0), (-1, 0, 0), (1, -1, 0), (1, -2, 1)])
def test_a_triplanar_block_has_true_relief_and_no_streaks_at_any_slant(normal, recipe_from):
    plane = scenes.add("plane", rotation=Vector(normal).to_track_quat("Z", "Y").to_euler())
    options = {"resolution": 512, "hide_repeats": False, "rotation": (0, 0, 0), "sharpness": 1}
    material = gs.apply(plane, recipe_from(WAVES), mapping="triplanar", **options)
    turn = plane.rotation_euler.to_matrix()
    scenes.glow_with(material, "Base Color")
    colors = scenes.render(scenes.view_from_above(turn.to_4x4()), 1, (100, 100))
    scenes.glow_with(material, "Normal")
    normals = (2 * scenes.render(scenes.view_from_above(turn.to_4x4()), 1, (100, 100)) - 1) @ turn
    slopes = np.stack(np.gradient(colors[..., :2], 0.01, axis=(1, 0)), axis=3)
    assert np.abs(normals[..., :2] + 0.01 * slopes[:, :, 0]).mean() < 0.005
    stretches = np.linalg.eigvalsh(np.einsum("yxci,yxcj->ij", slopes, slopes)) ** 0.5
    assert stretches[1] < 1.9 * stretches[0]
