"""Fragment shaders as people find them, and users' names that Blender or the library also has."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import add, packed_pixels, to_srgb

import grainstone as gs
from grainstone.recipe import assembly, catalogue
from grainstone.settings.material import Settings

# Each paints u, v and a tenth of the time.
DIALECTS = {
    "ES 3.00": """#version 300 es
        precision highp float;
        precision mediump int;
        uniform float uTime;
        uniform vec2 uResolution;
        layout(location = 0) out highp vec4 fragColor;
        void main() { fragColor = vec4(gl_FragCoord.xy / uResolution, uTime / 10.0, 1.0); }""",
    "WebGL 1": """#extension GL_OES_standard_derivatives : enable
        #ifdef GL_ES
        precision mediump float;
        #define TENTH 0.1
        #endif
        uniform vec2 u_resolution, u_mouse;
        uniform lowp float u_time;
        uniform sampler2D u_unused;
        float t = u_time * TENTH;
        vec2 st = gl_FragCoord.xy / u_resolution.xy;
        mat2 inverse(mat2 m) { return m; }
        void main(void) { gl_FragColor = vec4(inverse(mat2(1.0)) * st, t, 1.0); }""",
    "three.js": """varying vec2 vUv;
        varying vec3 vNormal;
        uniform float time;
        void main() { gl_FragData[0] = vec4(vUv, time * 1.e-1, 1.); }""",
    "Shadertoy": """#define t iTime
        #define s(a) a
        #define R iResolution
        struct Surface { float sample, half; vec2 input; };
        float gs_hash(float x) { return x; }
        float saturate(float x) { return clamp(x, 0., 1.); }
        void mainImage(out vec4 O, in vec2 U) {
          vec3 float3, select = vec3(1);
          for (float i; i++ < 4.;) float3 += .25;
          Surface common = Surface(s(t), 1e1, U / R.xy);
          float blue = saturate(gs_hash(common.sample / common.half));
          O.rgb += float3 * select * vec3(common.input, blue);
        }""",
}


def shown(recipe, **keywords):
    return to_srgb(gs.render(recipe, **{"resolution": (8, 4)} | keywords)["color"])


def ramps(width, height, blue):
    u, v = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    return np.stack([u, v, np.full_like(u, blue)], axis=2)


@pytest.mark.smoke
@pytest.mark.parametrize("dialect", DIALECTS)
def test_it_runs_unchanged(dialect, recipe_from):
    recipe = recipe_from(DIALECTS[dialect])
    assert (recipe.animated, recipe.parameters) == (True, {})
    assert shown(recipe, time=3.0) == pytest.approx(ramps(8, 4, 0.3), abs=1e-4)
    assert shown(recipe, time=7.0, loop=4.0)[0, 0, 2] == pytest.approx(0.3, abs=1e-4)
    assert gs.render(recipe, resolution=2)["alpha"].min() == 1


def test_how_it_was_saved_changes_nothing(recipe_from):
    source = "\ufeff// 色を塗る\n" + DIALECTS["ES 3.00"].replace(
        "void main", "void\xa0main /* é */"
    )
    recipe = recipe_from(source.replace("\n", "\r\n"), "シェーダー #1.FRAG")
    assert shown(recipe, time=3.0) == pytest.approx(ramps(8, 4, 0.3), abs=1e-4)


def test_pixel_centres_are_exact_across_slices(recipe_from):
    recipe = recipe_from(
        "void main() { gl_FragColor = vec4(fract(gl_FragCoord.xy * 4097.), 0, 1); }"
    )
    assert np.abs(shown(recipe, resolution=(2047, 700), size=0.37)[..., :2] - 0.5).max() < 1e-4


def test_other_uniforms_become_parameters(recipe_from):
    recipe = recipe_from("""/* recipe
        format = 1
        [parameters.uGain]
        type = "float"
        default = 0.5
        max = 1.0
        */
        uniform int uMode; uniform bool uFlip; uniform float uGain, _shift = 0.25;
        uniform vec2 uOffset; uniform vec3 uColor;
        void main() {
          vec3 plain = vec3(uGain + _shift, uOffset);
          gl_FragColor = vec4(uMode == 2 ? uColor : uFlip ? plain.bgr : plain, 1.0);
        }""")
    kinds = {name: parameter.type for name, parameter in recipe.parameters.items()}
    floats = dict.fromkeys(("uGain", "_shift", "uOffset_x", "uOffset_y"), "float")
    assert kinds == floats | {"uMode": "int", "uFlip": "bool", "uColor": "color"}
    assert shown(recipe)[0, 0] == pytest.approx([0.75, 0, 0], abs=1e-4)
    flipped = shown(recipe, params={"uFlip": True, "uOffset_y": 0.2})
    assert flipped[0, 0] == pytest.approx([0.2, 0, 0.75], abs=1e-4)
    colored = shown(recipe, params={"uMode": 2, "uColor": "#336699"})
    assert colored[0, 0] == pytest.approx([0.2, 0.4, 0.6], abs=1e-4)


def test_discard_is_a_hole_and_nan_is_black_as_on_a_canvas(recipe_from):
    maps = gs.render(
        recipe_from("""varying vec2 vUv; void main() {
          if (vUv.x < 0.5) discard;
          gl_FragColor = vec4(sqrt(-vUv.x), 1.0 / floor(vUv.y), 0.0, 1.0); }"""),
        resolution=(2, 1),
    )
    assert maps["alpha"].tolist() == [[0, 1]]
    assert maps["color"][0, 1] == pytest.approx([0, 1, 0])


def test_a_material_shows_the_whole_canvas_as_its_tile(recipe_from, empty_file):
    material = gs.apply(
        add("plane"), recipe_from(DIALECTS["Shadertoy"]), mapping="uv", resolution=16, time=5.0
    )
    assert packed_pixels(material) == pytest.approx(ramps(16, 16, 0.5), abs=0.6 / 255)


REFUSED = {
    "iChannelTime": "void mainImage(out vec4 c, vec2 p) { c = vec4(iChannelTime[0]); }",
    "iDate": "void mainImage(out vec4 c, vec2 p) { c = iDate; }",
    "samplerCube uSky": "uniform samplerCube uSky; void main() { textureCube(uSky, vec3(0)); }",
    "vec3 vNormal": "in vec3 vNormal; out vec4 c; void main() { c = vNormal.xyzz; }",
    "float uBands": "uniform float uBands[4]; void main() { gl_FragColor = vec4(uBands[0]); }",
    "Scene": "uniform Scene { float a; }; void main() { gl_FragColor = vec4(a); }",
    "second output b": "out vec4 a; out vec4 b; void main() { a = b = vec4(1); }",
    '#include "noise.glsl"': '#include "noise.glsl"\nvoid main() {}',
}


@pytest.mark.parametrize("name", REFUSED)
def test_an_unsupported_input_is_refused_by_name(name, recipe_from):
    with pytest.raises(gs.GrainstoneError, match=name):
        recipe_from(REFUSED[name])


def test_a_compile_error_has_the_users_line_and_names_and_the_last_images_stay(
    recipe_from, empty_file
):
    material = gs.apply(add("plane"), recipe_from(DIALECTS["ES 3.00"]), mapping="uv", resolution=8)
    broken = (
        DIALECTS["ES 3.00"]
        .replace("uTime;", "\n uTime;")
        .replace("fragColor = ", "fragColor.q2 = ")
    )
    with pytest.raises(gs.GrainstoneError, match=r"sky\.frag:8: ") as caught:
        gs.update(material, recipe=recipe_from(broken, "sky.frag"))
    assert "gsU" not in str(caught.value)
    assert packed_pixels(material) == pytest.approx(ramps(8, 8, 0), abs=0.6 / 255)


@pytest.mark.parametrize(
    "name", ["saturate", "select", "inverse", "sample", "float3", "gs_hash", "laid", "M_PI"]
)
def test_a_recipes_own_names_never_clash(name, recipe_from):
    as_function = (
        f"float {name}(float x) {{ return x; }} vec3 color(vec2 p) {{ return vec3({name}(0.25)); }}"
    )
    as_macro = f"#define {name} 0.25\n#define s {name}\nvec3 color(vec3 p) {{ return vec3(s); }}"
    for source in (as_function, as_macro):
        assert shown(recipe_from(source))[0, 0] == pytest.approx([0.25] * 3, abs=1e-4)


def test_a_recipe_may_wrap_a_shadertoy_shader_itself(recipe_from):
    recipe = recipe_from("""void mainImage(out vec4 c, vec2 p) { c = vec4(0.25); }
        vec3 color(vec2 p) { vec4 c; mainImage(c, p); return 2.0 * c.rgb; }""")
    assert shown(recipe)[0, 0] == pytest.approx([0.5] * 3, abs=1e-4)


SCRAPS = [
    *"{}()[];,=#\n",
    "uniform ",
    "out ",
    "vec3 ",
    "float x",
    "/*",
    "1e999",
    "99999999 ",
    "struct ",
    " = ",
]


@settings(max_examples=600)
@given(
    dialect=st.sampled_from(
        [
            *DIALECTS.values(),
            *REFUSED.values(),
            "uniform vec3 tint = vec3(1), k = vec3(2); void main() { tint; k; }",
        ]
    ),
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(SCRAPS)), max_size=4
    ),
)
def test_no_damage_raises_anything_else_or_moves_a_line(dialect, edits):
    for share, length, scrap in edits:
        at = int(share * len(dialect))
        dialect = dialect[:at] + scrap + dialect[at + length :]
    try:
        recipe = catalogue.parse(dialect, "fuzzed.frag")
    except gs.GrainstoneError as error:
        assert str(error).startswith("fuzzed.frag: ")
    else:
        source = assembly.assemble(Settings.of(recipe).inputs)
        assert source.recipe.count("\n") == dialect.count("\n") + 1
