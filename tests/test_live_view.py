"""Live View, drawn offscreen so that every Blender and back end runs it."""

import math
from types import SimpleNamespace

import bpy
import gpu
import masonry
import numpy as np
import pytest
import scenes
from mathutils import Matrix
from PIL import Image
from scenes import add

import grainstone as gs
from grainstone.engine import calls, context
from grainstone.session import overlay, status, studio_light

SIDE = 96
SOLID = SimpleNamespace(type="SOLID")
GLOW = """Surface surface(vec3 p) {
  Surface s;
  s.color = vec3(0.0);
  s.metallic = 1.0;
  s.roughness = 1.0;
  s.emission = vec3(1.0 + sin(3.14159265 * p.xy), 4.0 * gs_pixel);
  return s;
}"""


@pytest.fixture(autouse=True)
def live(empty_file):
    gs.register()
    bpy.context.window_manager.grainstone.live_view = True
    yield
    gs.unregister()


def seen(width=2.0, shading=SOLID):
    """From above, once it is sharp."""
    names = ("window_manager", "scene", "visible_objects", "evaluated_depsgraph_get")
    viewport = SimpleNamespace(
        **{name: getattr(bpy.context, name) for name in names},
        space_data=SimpleNamespace(shading=shading),
        region=SimpleNamespace(width=SIDE, height=SIDE, as_pointer=lambda: 1),
        region_data=SimpleNamespace(
            view_matrix=Matrix(), window_matrix=Matrix.Diagonal((2 / width, 2 / width, -0.1, 1))
        ),
    )
    with context.drawing():
        color = gpu.types.GPUTexture((SIDE, SIDE), format="RGBA32F")
        target = gpu.types.GPUFrameBuffer(color_slots=color)
        with target.bind():
            for _ in range(4):
                overlay.draw(viewport)
            return calls.read_pixels(target, (SIDE, SIDE), as_bytes=False)[..., :3]


@pytest.mark.parametrize(
    "mapping", [pytest.param("solid", marks=pytest.mark.smoke), "triplanar", "uv"]
)
def test_it_shows_the_recipe_where_the_bake_has_it_filtered_by_the_pixel(mapping, recipe_from):
    keywords = {"location": (0.3, 0.1, 0), "rotation": (0, 0, 0.4), "hide_repeats": False}
    material = gs.apply(
        add("plane"), recipe_from(GLOW), mapping=mapping, resolution=256, **keywords
    )
    light = -np.log(1 - seen(1.5))
    scenes.glow_with(material, "Emission Color")
    strength = scenes.node_of(material, "BSDF_PRINCIPLED").inputs["Emission Strength"].default_value
    baked = strength * scenes.render(scenes.view_from_above(), 1.5, (SIDE, SIDE))
    assert np.abs(light - baked)[..., :2].max() < 0.03
    # A slanted projection makes a pixel up to 1.32 times as long.
    slack = 0.02 if mapping == "triplanar" else 0.002
    assert light[..., 2] == pytest.approx(4 * 1.5 / SIDE, abs=slack)


def test_it_shows_a_walls_bond_where_the_bake_has_it(recipe_from):
    glowing = masonry.PIECES.replace(
        "s.height =", "s.emission = s.color; s.color *= 0.0; s.metallic ="
    )
    wall = add("plane", (0.53, 0.4, 1))
    keywords = {"rotation": (-math.pi / 2, 0, 0), "hide_repeats": False, "texel": 0.002}
    material = gs.apply(wall, recipe_from(glowing), params={"kind": "flemish"}, **keywords)
    light = -np.log(1 - seen(0.8))
    scenes.glow_with(material, "Emission Color")
    baked = scenes.render(scenes.view_from_above(), 0.8, (SIDE, SIDE))
    assert np.corrcoef(light[..., 2].ravel(), baked[..., 2].ravel())[0, 1] > 0.8
    assert np.median(np.abs(light - baked)[..., :2]) < 0.05


def test_relief_that_faces_the_lamp_is_brighter(recipe_from):
    ridges = """Surface surface(vec3 p) {
      Surface s; s.height = -0.5 * abs(p.x) - 0.5 * abs(p.y); return s; }"""
    gs.apply(add("plane"), recipe_from(ridges), resolution=8)
    (below_left, below_right), (above_left, above_right) = seen()[20::50, 20::50, 0]
    assert above_left > above_right > below_left > below_right


def on_a_ball(recipe_from, body):
    bpy.data.batch_remove(bpy.data.objects)
    source = f"Surface surface(vec3 p) {{ Surface s; s.color = vec3(0.1); {body} return s; }}"
    gs.apply(ball := add("uv_sphere"), recipe_from(source), resolution=8)
    ball.data.shade_smooth()
    return seen()[..., 1]


def test_finishes_show_where_they_would_in_a_render(recipe_from):
    plain = on_a_ball(recipe_from, "")
    middle, rim, highlight, shadow = (48, 48), (48, 93), (63, 35), (20, 70)
    velvet = on_a_ball(recipe_from, "s.sheen = 1.0;") - plain
    assert velvet[rim] > 2 * velvet[middle] > 0
    varnish = on_a_ball(recipe_from, "s.coat = 1.0;") - plain
    assert varnish[highlight] > 5 * varnish[middle] > 0
    assert on_a_ball(recipe_from, "s.specular = 0.0;")[highlight] < 0.7 * plain[highlight]
    assert on_a_ball(recipe_from, "s.subsurface = 1.0;")[shadow] > 1.1 * plain[shadow]
    glass = on_a_ball(recipe_from, "s.transmission = 1.0; s.color = vec3(1.0);")
    assert glass[20, 48] > glass[76, 48] and plain[20, 48] < plain[76, 48]
    for turns, longer in ((0.0, 0), (0.25, 1)):
        brushed = f"s.metallic = 1.0; s.anisotropy = 1.0; s.anisotropy_angle = {turns};"
        bright = (shown := on_a_ball(recipe_from, brushed)) > 0.7 * shown[highlight]
        spans = bright[63, 10:86].sum(), bright[10:86, 35].sum()
        assert spans[longer] > 2 * spans[1 - longer]


@pytest.mark.parametrize(("metallic", "roughness"), [(0, 0.9), (0, 0.3), (1, 0.5)])
def test_a_draft_in_material_preview_is_lit_as_its_bake(metallic, roughness, recipe_from, tmp_path):
    recipe = recipe_from(f"""Surface surface(vec3 p) {{
      Surface s;
      s.color = vec3(0.6, 0.3, 0.1); s.metallic = {metallic}.0; s.roughness = {roughness};
      return s;
    }}""")
    ball = add("uv_sphere", segments=64, ring_count=32)
    bpy.ops.object.shade_smooth()
    status.of(material := gs.apply(ball, recipe, resolution=64))
    material["grainstone_seed"] = 1
    forest = bpy.context.preferences.studio_lights["forest.exr"]
    shading = SimpleNamespace(
        type="MATERIAL",
        use_scene_world=False,
        selected_studio_light=forest,
        studiolight_rotate_z=0.0,
        studiolight_intensity=1.0,
    )
    before = scenes.snapshot()
    studio_light.prepare(shading)
    assert scenes.snapshot() == before
    draft = scenes.to_srgb(seen(1.3, shading))

    world = bpy.context.scene.world = bpy.data.worlds.new("Studio")
    if world.node_tree is None:
        world.use_nodes = True
    sky = world.node_tree.nodes.new("ShaderNodeTexEnvironment")
    sky.image = bpy.data.images.load(forest.path)
    world.node_tree.links.new(sky.outputs[0], world.node_tree.nodes["Background"].inputs[0])
    light = scenes.render(scenes.view_from_above(), 1.3, (SIDE, SIDE), samples=32)
    image = bpy.data.images.new("Lit", SIDE, SIDE, float_buffer=True)
    image.pixels = np.insert(light, 3, 1, axis=2).ravel()
    bpy.context.scene.render.image_settings.file_format = "PNG"
    image.save_render(str(tmp_path / "lit.png"))
    lit = np.array(Image.open(tmp_path / "lit.png"))[::-1, :, :3] / 255
    errors = (draft - lit).reshape(12, 8, 12, 8, 3).mean(axis=(1, 3))
    # A blurred sky cannot stretch a metal's highlights, as Cycles does at a slant.
    assert np.abs(errors).mean() < (0.02 if metallic else 0.015) and np.abs(errors).max() < 0.08
