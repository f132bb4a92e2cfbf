"""The triplanar mapping, as Cycles and EEVEE render it."""

import math

import bpy
import masonry
import numpy as np
import pytest
import scenes
from mathutils import Euler, Matrix, Vector
from scenes import add

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

# Red rises to the right and green upwards, each over half a metre. So does the height, by 0.3
# and 0.15.
SAWTOOTH = """%s {
  Surface s = gs_painted(vec3(0.1 + 0.8 * fract(2.0 * p), 0.5));
  s.height = dot(p, vec2(0.3, 0.15));
  return s;
}"""
FORMS = {
    "blended": "Surface surface(vec2 p)",
    "upright": "GsLayout pattern() { return gs_courses(vec2(0.5), 0.0, 1); }\n"
    "Surface surface(vec2 p, GsPiece piece)",
}
# A camera for each side, held upright: its X is right and its Y is up.
SIDES = [
    Euler((math.pi / 2, 0, quarter * math.pi / 2)).to_matrix().to_4x4() for quarter in range(4)
]
SIDES += [Matrix(), Matrix.Rotation(math.pi, 4, "Y")]
AT_ORIGIN = {"location": (0, 0, 0), "rotation": (0, 0, 0)}
EEVEE = "BLENDER_EEVEE" if bpy.app.version >= (5, 0) else "BLENDER_EEVEE_NEXT"


@pytest.fixture(scope="module", params=FORMS)
def sawtooth(request, recipe_from):
    return recipe_from(SAWTOOTH % FORMS[request.param])


def apply(objects, recipe, **keywords):
    return gs.apply(
        objects,
        recipe,
        **{"mapping": "triplanar", "resolution": 256, "hide_repeats": False} | AT_ORIGIN | keywords,
    )


def slopes(seen, width):
    """Of red and green, to the right and upwards, in metres of pattern for each metre in view."""
    steps = [np.median(np.diff(seen[..., :2], axis=axis), axis=(0, 1)) for axis in (1, 0)]
    return np.array(steps) * len(seen) / width / 1.6


@pytest.mark.parametrize("scale", [(1, 1, 1), (3, 1, 0.6), (-1, 2, 1)])
@pytest.mark.parametrize("space", ["world", "object"])
def test_every_side_has_true_size_the_right_way_round_and_lit_right(scale, space, sawtooth):
    turn = Euler((0.3, 0.4, 0.5) if space == "object" else (0, 0, 0))
    cube = add("cube", scale, rotation=turn, calc_uvs=False)
    material = apply(cube, sawtooth, space=space)
    assert not cube.data.uv_layers
    for side in SIDES:
        camera = turn.to_matrix().to_4x4() @ side
        seen = scenes.seen_color(material, scenes.view_from_above(camera), 1, 12)
        assert slopes(seen, 1) == pytest.approx(np.eye(2), abs=0.03)
        scenes.glow_with(material, "Normal")
        normals = 2 * scenes.render(scenes.view_from_above(camera), 1, (4, 4)) - 1
        expected = camera.to_3x3() @ Vector((-0.3, -0.15, 1)).normalized()
        assert np.abs(normals - expected[:]).max() < 0.02


def test_eevee_agrees_with_cycles(sawtooth):
    material = apply(add("cube", (2, -1, 1), rotation=(0, 0, 0.4)), sawtooth)
    view = scenes.view_from_above(Euler((1.1, 0, 0.6)).to_matrix().to_4x4())
    for socket in ("Base Color", "Normal"):
        scenes.glow_with(material, socket)
        cycles, eevee = (scenes.render(view, 1.5, (96, 96), engine) for engine in ("CYCLES", EEVEE))
        assert np.quantile(np.abs(cycles - eevee), 0.85) < 0.02


@pytest.mark.parametrize("space", ["world", "object"])
def test_the_pattern_is_moved_turned_and_scaled_in_its_space(space, sawtooth):
    bpy.context.scene.unit_settings.scale_length = 0.5
    plane = add("plane", (3, 2, 1), location=(0.3, 0.1, 0))
    placed = {"location": (0.2, 0.7, 0), "rotation": (0, 0, 0.5), "scale": 1.5}
    seen = scenes.seen_color(
        apply(plane, sawtooth, space=space, resolution=512, **placed),
        scenes.view_from_above(),
        2,
        20,
    )
    y, x = (np.mgrid[:20, :20] + 0.5) / 10 - 1
    start = 0.2 + 0.7j + (0.15 + 0.05j) * (space == "object")
    p = (0.5 * (x + 1j * y) - start) * np.exp(-0.5j) / 1.5
    expected = 0.1 + 0.8 * (2 * np.stack([p.real, p.imag], axis=2) % 1)
    assert np.quantile(np.abs(seen[..., :2] - expected), 0.95) < 0.01


@pytest.mark.parametrize("degrees", [17, 45, 100, 203])
@pytest.mark.parametrize("turned", ["object", "mesh"])
def test_on_a_wall_at_any_angle_bricks_keep_their_length_and_level(degrees, turned, recipe_from):
    wall = add("cube", (3, 0.2, 1), location=(1, 2, 0.4), rotation=(0, 0, math.radians(degrees)))
    view = scenes.view_from_above(
        Matrix.LocRotScale((1, 2, 0.4), wall.rotation_euler, None) @ SIDES[0]
    )
    if turned == "mesh":
        bpy.ops.object.transform_apply(location=False)
    scenes.glow_with(apply(wall, recipe_from(masonry.PIECES), resolution=800), "Base Color")
    seen = scenes.render(view, 4, (2000, 81))
    mortar = seen[..., 2] > 4 * seen[..., 0]
    assert mortar[39:42].all()
    assert not (mortar[5:35].mean(axis=1) > 0.06).any()
    joints = np.flatnonzero(np.diff(mortar[20].astype(int)) == 1)
    assert np.diff(joints) * 2 == pytest.approx(250, abs=3)
    assert np.diff(joints).mean() * 2 == pytest.approx(250, rel=0.005)


def test_bricks_wrap_a_column_at_true_size(recipe_from):
    column = add("cylinder", radius=1, vertices=72, location=(4, 1, 0))
    material = apply(column, recipe_from(SAWTOOTH % FORMS["upright"]), resolution=1024)
    view = scenes.view_from_above(Matrix.Translation((4, 1, 0)) @ SIDES[0])
    across = scenes.seen_color(material, view, 1.2, 60)[25, :, 0]
    arc = np.arcsin((np.arange(60) + 0.5) / 50 - 0.6)
    assert np.quantile(np.abs(((across - 0.1) / 1.6 - arc + 0.25) % 0.5 - 0.25), 0.9) < 0.005


def over_ten_tiles(recipe, **keywords):
    size = (known := gs.recipes()[recipe]).tile_side(known.values())
    material = gs.apply(
        add("plane", size=11 * size), recipe, mapping="triplanar", resolution=128, **keywords
    )
    tone = scenes.seen_color(material, scenes.view_from_above(), 10 * size, 400)[..., 1]
    bpy.data.objects.remove(bpy.context.object)
    return tone


@pytest.mark.parametrize("recipe", ["cracked_mud", "grass", "cobblestone"])
def test_a_natural_recipe_does_not_repeat_and_keeps_its_contrast(recipe):
    repeated, hidden = over_ten_tiles(recipe, hide_repeats=False), over_ten_tiles(recipe)
    for axis in (0, 1):
        alike = [
            np.corrcoef(t.ravel(), np.roll(t, 40, axis).ravel())[0, 1] for t in (repeated, hidden)
        ]
        assert alike[0] > 0.99
        assert abs(alike[1]) < 0.3
    assert hidden.std() == pytest.approx(repeated.std(), rel=0.12)
    assert hidden.mean() == pytest.approx(repeated.mean(), rel=0.03)


@pytest.mark.parametrize("recipe", ["marble", "lava"])
def test_nor_does_a_block(recipe):
    """A floor sees its slanted tile come again along a diagonal."""
    pictures = [over_ten_tiles(recipe, hide_repeats=hides) for hides in (False, True)]
    echoes = []
    for tone in pictures:
        spectrum = np.abs(np.fft.rfft2(tone - tone.mean(), (800, 800))) ** 2
        alike = np.fft.irfft2(spectrum)
        echoes.append(alike[20:100, :100].max() / alike[0, 0])
    assert echoes[0] > 0.6
    assert echoes[1] < 0.3
    assert pictures[1].std() == pytest.approx(pictures[0].std(), rel=0.12)


def test_a_tinted_recipe_varies_slowly_and_keeps_its_joints():
    ratio = over_ten_tiles("concrete") / over_ten_tiles("concrete", hide_repeats=False)
    assert ratio.std() > 0.015
    assert np.abs(np.diff(ratio)).max() < 0.02


def test_changing_the_mapping_keeps_the_users_links_and_leaves_nothing_behind():
    material = gs.apply(add("cube"), "cobblestone", resolution=64)
    tree, shader = material.node_tree, scenes.node_of(material, "BSDF_PRINCIPLED")
    tint = tree.nodes.new("ShaderNodeHueSaturation")
    tree.links.new(shader.inputs["Base Color"].links[0].from_socket, tint.inputs["Color"])
    tree.links.new(tint.outputs["Color"], shader.inputs["Base Color"])
    for changes in (
        {"seed": 1},
        {"space": "object"},
        {"mapping": "solid"},
        {"mapping": "triplanar"},
    ):
        gs.update(material, **changes)
        assert tint.inputs["Color"].is_linked
        assert shader.inputs["Normal"].is_linked
        assert shader.inputs["Base Color"].links[0].from_node == tint
        assert len(bpy.data.images) == 3
        assert len(bpy.data.node_groups) == (0 if changes.get("mapping") == "solid" else 3)
    assert sorted(bpy.data.node_groups.keys()) == [
        f"Cobblestone {name}" for name in ("Honeycomb", "Tile", "Triplanar")
    ]


def test_updating_a_copy_leaves_the_original_alone(sawtooth):
    original = apply(add("plane"), sawtooth)
    before = scenes.seen_color(original, scenes.view_from_above(), 1, 8)
    gs.update(original.copy(), recipe="tiles", resolution=32)
    gs.update(original.copy(), resolution=4)
    assert np.array_equal(scenes.seen_color(original, scenes.view_from_above(), 1, 8), before)
