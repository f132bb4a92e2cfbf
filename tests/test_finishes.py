"""Coat, sheen, anisotropy, transmission, subsurface and specular: in maps, nodes and models."""

import json
import math

import bpy
import numpy as np
import pytest
import scenes
from glb_files import Glb
from mathutils import Matrix
from scenes import add

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

# A field's socket, and a value for it.
SET = {
    "subsurface": ("Subsurface Weight", 0.4),
    "specular": ("Specular IOR Level", 0.2),
    "anisotropy": ("Anisotropic", 0.8),
    "anisotropy_angle": ("Anisotropic Rotation", 0.2),
    "transmission": ("Transmission Weight", 0.6),
    "coat": ("Coat Weight", 1.0),
    "coat_roughness": ("Coat Roughness", 0.2),
    "sheen": ("Sheen Weight", 0.4),
    "sheen_roughness": ("Sheen Roughness", 0.6),
}
NUMBERS = "s.ior = 1.31; s.subsurface_radius = vec3(0.03, 0.02, 0.005);"
TINT = (1.0, 0.5, 0.25)
RAMP = (np.arange(8) + 0.5) / 8


@pytest.fixture(scope="module")
def surface(recipe_from):
    def load(body, place="vec2"):
        header = "/* recipe\nformat = 1\ntile_size = 1.0\n*/\n"
        return recipe_from(f"{header}Surface surface({place} p) {{ Surface s; {body} return s; }}")

    return load


def everything(factor):
    """With emission and alpha, that is more than one draw can write."""
    fields = "".join(f"s.{name} = {value} * {factor};" for name, (_, value) in SET.items())
    return f"{fields} {NUMBERS} s.sheen_color = vec3{TINT}; s.emission = vec3(2.0); s.alpha = 1.0;"


def inputs_of(material):
    return scenes.node_of(material, "BSDF_PRINCIPLED").inputs


@pytest.mark.smoke
def test_each_is_drawn_and_packed_beside_all_the_others(surface):
    recipe = surface(everything("p.x"))
    maps = gs.render(recipe, size=1, resolution=8)
    material = gs.apply(add("plane", size=1), recipe, resolution=8, mapping="uv")
    for name, (socket, value) in SET.items():
        assert maps[name][3] == pytest.approx(value * RAMP, abs=1e-5), name
        packed = scenes.packed_pixels(material, socket)[3, :, 0]
        assert packed == pytest.approx(value * RAMP, abs=0.003), name
    inputs = inputs_of(material)
    assert inputs["IOR"].default_value == pytest.approx(1.31)
    assert inputs["Sheen Tint"].default_value[:3] == pytest.approx(TINT, abs=0.005)
    radius = np.multiply(inputs["Subsurface Radius"].default_value, 1000)
    assert radius * inputs["Subsurface Scale"].default_value == pytest.approx([30, 20, 5])
    assert inputs["Emission Strength"].default_value == 2


@pytest.mark.parametrize("mapping", ["solid", "triplanar", "unfolded", "uv"])
def test_one_that_does_not_vary_takes_no_image(surface, mapping):
    material = gs.apply(add("plane"), surface("s.coat = 1.0; s.sheen = 0.4;"), mapping=mapping)
    assert not bpy.data.images
    found = [inputs_of(material)[name].default_value for name in ("Coat Weight", "Sheen Weight")]
    assert found == pytest.approx([1, 0.4])


def test_a_recipe_without_them_has_no_map_or_file_and_may_use_their_names(recipe_from, tmp_path):
    recipe = recipe_from("""
        float specular(float ior) { return 0.1 * ior; }
        Surface surface(vec2 p) {
          float coat = specular(2.0);
          return Surface(vec3(coat), 0.5, 0.0, 0.0, vec3(0.0), 1.0);
        }""")
    maps = gs.render(recipe, resolution=1)
    assert maps["color"].ravel() == pytest.approx([0.2] * 3)
    assert not {*maps, *gs.export(maps, tmp_path)} & {*SET, "ior"}


def test_values_set_by_hand_stay_and_a_recipes_own_leave_with_it(surface):
    material = gs.apply(add("plane"), surface("s.roughness = 0.2;"), resolution=8)
    inputs = inputs_of(material)
    inputs["Coat Weight"].default_value, inputs["IOR"].default_value = 0.75, 1.25
    gs.update(material, recipe=surface("s.sheen = p.x; s.anisotropy = 0.5; s.coat = 0.0;"))
    assert inputs["Sheen Weight"].is_linked and inputs["Tangent"].is_linked
    gs.update(material, recipe=surface("s.roughness = 0.3;"))
    assert not any(socket.is_linked for socket in inputs)
    names = ("Coat Weight", "IOR", "Sheen Weight", "Anisotropic")
    assert [inputs[name].default_value for name in names] == [0.75, 1.25, 0, 0]


def test_an_overall_color_dyes_the_sheen_too(surface):
    green = surface("s.color = vec3(0.02, 0.2, 0.02); s.sheen_color = 3.0 * s.color;")
    maps = gs.render(green, color=(0.2, 0.02, 0.02), resolution=1)
    red, *others = maps["sheen_color"].ravel()
    assert red > 0.3 and max(others) < 0.15 * red


def test_snow_on_an_open_mesh_is_as_bright_as_it_is_without_subsurface(surface):
    material = gs.apply(add("plane"), surface("s.color = vec3(0.8); s.subsurface = 1.0;"))
    add_sun()
    scattering = scenes.render(scenes.view_from_above(), 1, (8, 8), samples=32).mean()
    inputs_of(material)["Subsurface Weight"].default_value = 0
    plain = scenes.render(scenes.view_from_above(), 1, (8, 8), samples=32).mean()
    assert scattering == pytest.approx(plain, rel=0.1)


def add_sun(towards=(0.3, 0.0, 1.0)):
    sun = bpy.data.objects.new("Sun", bpy.data.lights.new("Sun", "SUN"))
    bpy.context.scene.collection.objects.link(sun)
    aim(sun, towards)
    return sun


def aim(sun, towards):
    x, y, z = towards
    sun.rotation_euler = (0, math.atan2(math.hypot(x, y), z), math.atan2(y, x))


@pytest.mark.parametrize(
    ("mapping", "place"),
    [
        ("solid", "vec2"),
        ("solid", "vec3"),
        ("triplanar", "vec2"),
        ("unfolded", "vec2"),
        ("uv", "vec2"),
    ],
)
@pytest.mark.parametrize("turn", [0.0, 0.5])
def test_a_highlight_stretches_the_way_that_the_pattern_says(surface, mapping, place, turn):
    """The color rises along the pattern's x, and the anisotropy is 30 degrees from that."""
    body = """s.metallic = 1.0; s.roughness = 0.4; s.anisotropy = 0.9;
        s.anisotropy_angle = 1.0 / 12.0; s.color = vec3(0.5 + 0.3 * sin(6.2831853 * p.x));"""
    plane = add("plane", size=1)
    scenes.change_uvs(plane, lambda u, v: (1 - v, u))
    material = gs.apply(
        plane, surface(body, place), mapping=mapping, resolution=64, rotation=(0, 0, turn)
    )
    sun, view = add_sun(), scenes.view_from_above(Matrix(), (0.02, 0.02))
    headings, lights = np.radians(np.arange(0, 180, 30)), []
    for heading in headings:
        aim(sun, (math.cos(heading), math.sin(heading), 1.5))
        lights.append(scenes.render(view, 0.01, (4, 4)).mean())
    stretch = np.angle(np.sum(np.log(lights) * np.exp(2j * headings))) / 2
    rise_y, rise_x = (
        s.mean() for s in np.gradient(scenes.seen_color(material, view, 0.03, 8)[..., 0])
    )
    apart = math.degrees(stretch - math.atan2(rise_y, rise_x)) % 180
    assert apart == pytest.approx(30, abs=4)


class Finishes(Glb):
    def __init__(self, path):
        super().__init__(path)
        (material,) = self.json["materials"]
        self._extensions = material["extensions"]

    def value(self, extension, factor, default, texture="", planes=0, is_srgb=False):
        """Along a row, as glTF says: the factor times the texture."""
        fields = self._extensions[f"KHR_materials_{extension}"]
        value = np.array(fields.get(factor, default))
        if texture not in fields:
            return value
        texels = self.texels(fields[texture])[3][:, planes] / 255
        return value * (((texels + 0.055) / 1.055) ** 2.4 if is_srgb else texels)


@pytest.mark.parametrize(("factor", "along"), [("1.0", np.ones(1)), ("p.x", RAMP)])
def test_a_model_holds_each_in_its_gltf_extension(surface, factor, along, tmp_path):
    material = gs.apply(
        add("plane", size=1), surface(everything(factor)), resolution=8, mapping="uv"
    )
    files = gs.export(material, tmp_path, model="glb")
    glb, rgb = Finishes(files["model"]), slice(3)

    def check(found, wanted):
        assert np.abs(found - wanted).max() < 0.012

    check(glb.value("ior", "ior", 1.5), 1.31)
    check(glb.value("transmission", "transmissionFactor", 0, "transmissionTexture"), 0.6 * along)
    check(glb.value("clearcoat", "clearcoatFactor", 0, "clearcoatTexture"), along)
    rough = glb.value("clearcoat", "clearcoatRoughnessFactor", 0, "clearcoatRoughnessTexture", 1)
    check(rough, 0.2 * along)
    sheen = glb.value("sheen", "sheenColorFactor", [0] * 3, "sheenColorTexture", rgb, True)
    check(sheen, 0.4 * np.outer(along, TINT))
    check(glb.value("sheen", "sheenRoughnessFactor", 0, "sheenRoughnessTexture", 3), 0.6 * along)
    # Blender's level of 0.5 is glTF's 1.
    tint = glb.value("specular", "specularColorFactor", [1] * 3, "specularColorTexture", rgb, True)
    check(
        tint[..., 0] * glb.value("specular", "specularFactor", 1, "specularTexture", 3), 0.4 * along
    )
    check(glb.value("anisotropy", "anisotropyStrength", 0, "anisotropyTexture", 2), 0.8 * along)
    angle = glb.value("anisotropy", "anisotropyRotation", 0)
    if along.size > 1:
        x, y = (2 * glb.value("anisotropy", "", 1, "anisotropyTexture", n) - 1 for n in (0, 1))
        angle = angle + np.arctan2(y, x)
    check(angle / (2 * math.pi), 0.2 * along)

    facts = json.loads(files["settings"].read_text())
    assert [facts["ior"], *facts["subsurface_radius"]] == pytest.approx([1.31, 0.03, 0.02, 0.005])
    assert set(SET) <= set(facts["files"])
