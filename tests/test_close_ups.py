"""Close-up grain, texels that follow the cameras, and maps that are stored at half size."""

import math

import bpy
import numpy as np
import pytest
import scenes
from PIL import Image
from scenes import add

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")


@pytest.fixture(scope="module")
def hairlines(recipe_from):
    """Bands of 5 cm, with lines of 2.5 mm in them that a texel of 4 mm loses."""
    return recipe_from("""Surface surface(vec3 p) {
      Surface s;
      float fine = gs_pixel < 0.001 ? sin(6.2831853 * p.x / 0.0025) : 0.0;
      s.color = vec3(0.3 + 0.03 * sin(6.2831853 * p.x / 0.05) + 0.06 * fine);
      s.height = 0.0005 * sin(6.2831853 * p.y / 0.25);
      return s;
    }""")


def seen(material, width=0.03):
    shown = material.copy()
    bpy.context.object.active_material = shown
    scenes.glow_with(shown, "Base Color")
    light = scenes.render(scenes.view_from_above(), width, (96, 96))[..., 1]
    bpy.context.object.active_material = material
    bpy.data.materials.remove(shown)
    return light


def links(material):
    return sorted((k.from_socket.name, k.to_socket.name) for k in material.node_tree.links)


@pytest.mark.parametrize(
    ("mapping", "turn"), [("solid", 0), ("solid", 90), ("uv", 0), ("unfolded", 0)]
)
def test_close_up_grain_brings_back_the_lines_that_the_bake_lost(mapping, turn, hairlines):
    plane = add("plane", size=0.5)
    keywords = {"mapping": mapping, "texel": 0.004, "rotation": (0, 0, math.radians(turn))}
    material = gs.apply(plane, hairlines, hide_repeats=False, **keywords)
    plain, before = seen(material), links(material)
    lost = seen(gs.update(material, close_up=True)) - plain
    lines = (lost.T if turn else lost).mean(axis=0)
    assert abs(lost.mean()) < 0.005 and lines.std() == pytest.approx(0.06 / 2**0.5, rel=0.3)
    assert np.abs(np.fft.rfft(lines)).argmax() == 0.03 / 0.0025
    assert links(gs.update(material, close_up=False)) == before


def test_each_map_keeps_its_socket_whatever_becomes_of_the_nodes():
    material = gs.apply(add("plane", size=0.2), "bricks", resolution=32)
    shader = scenes.node_of(material, "BSDF_PRINCIPLED")
    for change in (
        {"hide_repeats": False},
        {"hide_repeats": True},
        {"close_up": True},
        {"mapping": "solid"},
        {"mapping": "triplanar"},
    ):
        gs.update(material, **change)
        fed = {each.name: each.links[0].from_socket.name for each in shader.inputs if each.links}
        roughness = "Color" if change == {"mapping": "solid"} else "Roughness"
        assert fed == {"Base Color": "Color", "Roughness": roughness, "Normal": "Normal"}
    gs.update(material, mapping="solid", close_up=False)
    assert not bpy.data.node_groups and "Bricks Grain" not in bpy.data.images


def camera_at(height, **data):
    camera = bpy.data.objects.new("Eye", bpy.data.cameras.new("Eye"))
    bpy.context.scene.collection.objects.link(camera)
    camera.location.z, camera.data.lens = height, 36  # as wide as it is far
    for name, value in data.items():
        setattr(camera.data, name, value)
    bpy.context.scene.render.resolution_x = bpy.context.scene.render.resolution_y = 120
    return camera


def texel_on(obj, face, material):
    uvs = scenes.uvs_of(obj, "Grainstone")[list(obj.data.polygons[face].loop_indices)]
    sides = (uvs[[1, 3]] - uvs[0]) * gs.describe(material).result.resolution
    return math.sqrt(obj.data.polygons[face].area / abs(np.linalg.det(sides)))


def test_texels_follow_the_cameras(painted_position):
    near, far = (add("cube", size=0.5, location=(x, 0, z)) for x, z in ((-0.3, 3.75), (0.9, 1.75)))
    with pytest.raises(gs.GrainstoneError, match="needs a camera"):
        gs.apply([near, far], painted_position, focus=True)
    camera = camera_at(6)
    material = gs.apply([near, far], painted_position, focus=True)
    top, bottom = 5, 4
    assert texel_on(near, top, material) == pytest.approx(0.7 * 2 / 120, rel=0.02)
    assert texel_on(far, top, material) == pytest.approx(0.7 * 4 / 120, rel=0.02)
    assert texel_on(near, bottom, material) > 8 * texel_on(near, top, material)
    assert not gs.is_outdated(material)
    camera.data.lens = 72
    assert gs.is_outdated(material)
    assert texel_on(near, top, gs.update(material)) == pytest.approx(0.7 / 120, rel=0.02)
    assert texel_on(near, top, gs.update(material, texel=0.01)) == pytest.approx(0.01, rel=0.02)
    gs.update(material, focus=False, uvs="atlas")
    assert texel_on(near, bottom, material) == pytest.approx(0.01, rel=0.02)


def test_a_flight_counts_at_its_nearest_and_a_sheet_from_behind(painted_position):
    sheet, camera = add("plane", size=0.5, rotation=(math.pi, 0, 0)), camera_at(4)
    for frame, height in (1, 4), (250, 1):
        camera.location.z = height
        camera.keyframe_insert("location", frame=frame)
    bpy.context.scene.frame_set(1)
    material = gs.apply(sheet, painted_position, focus=True)
    assert texel_on(sheet, 0, material) == pytest.approx(0.7 / 120, rel=0.02)
    assert camera.location.z == 4 and not gs.is_outdated(material)


def test_an_orthographic_camera_needs_the_same_at_any_distance(painted_position):
    sheet = add("plane", size=0.5)
    camera_at(50, type="ORTHO", ortho_scale=2)
    assert texel_on(sheet, 0, gs.apply(sheet, painted_position, focus=True)) == pytest.approx(
        0.7 * 2 / 120, rel=0.02
    )


@pytest.mark.parametrize("color", [None, "#806040"])
def test_only_a_smooth_map_is_halved_and_paint_on_it_exports(color, recipe_from, tmp_path):
    recipe = recipe_from("""Surface surface(vec3 p) {
      Surface s = gs_painted(vec3(0.5 + 0.4 * p.x));
      s.roughness = 0.5 + 0.8 * p.x;
      s.metallic = step(0.5, fract(100.0 * p.y));
      return s;
    }""")
    material = gs.apply(add("plane", size=1.024), recipe, color=color)
    sizes = [
        len(scenes.packed_pixels(material, s)) for s in ("Base Color", "Roughness", "Metallic")
    ]
    assert sizes == [1024, 512, 1024]
    ramp = 0.5 + 0.8 * (np.arange(1024) - 511.5) / 1000
    assert np.abs(scenes.packed_pixels(material, "Roughness")[9, :, 0] - ramp[::2]).max() < 0.004
    image = scenes.image_node(material, "Roughness").image
    image.pixels[:4] = (1, 1, 1, 1)
    files = gs.export(material, tmp_path, "separate", mesh_occlusion=False)
    written = np.array(Image.open(files["roughness"])) / 255
    assert written[-1, 0] == 1 and np.abs(written[9] - ramp).max() < 0.005


def test_wasteful_uvs_give_way_to_an_atlas_unless_a_size_is_set(painted_position):
    beam = add("cube", (1, 0.02, 0.02))
    assert not gs.describe(gs.apply(beam, painted_position, resolution=64)).result.added_uv_map
    result = gs.describe(gs.apply(beam, painted_position)).result
    assert result.added_uv_map and math.prod(result.resolution) < 3 * 4 * 2000 * 40
