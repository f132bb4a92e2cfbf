"""Web shaders mean what they mean in a browser: their macros, their zeros and their hard edges."""

import json

import numpy as np
import pytest
from scenes import add, packed_pixels, to_srgb

import grainstone as gs
from grainstone.recipe import assembly
from grainstone.settings.material import Settings

U = np.array([1, 3, 5, 7]) / 8


def shader(above, body):
    """`body` sets `red`, and may read `u`."""
    return f"""{above}
        void mainImage(out vec4 image, vec2 place) {{ float u = place.x / 4.0, red;
        {body}
        image = vec4(red, 0, 0, 1); }}"""


@pytest.fixture
def reds(recipe_from):
    def draw(source, **keywords):
        maps = gs.render(recipe_from(source), resolution=(4, 1), **keywords)
        return pytest.approx(to_srgb(maps["color"])[0, :, 0], abs=1e-4)

    return draw


# At a time of 2 s, each paints u.
MACROS = {
    "the time in terms of itself": shader("#define iTime (iTime - 1.)", "red = u * iTime;"),
    "the frame, for a while": shader(
        "#define iFrame 1\nint one = iFrame;\n#undef iFrame", "red = u * float(one + 120 - iFrame);"
    ),
    "the size in terms of itself": shader(
        "#define iResolution iResolution.x", "red = place.x / iResolution;"
    ),
    "names that Grainstone's own code has": shader(
        "".join(f"#define {name} 1.\n" for name in ("a", "s", "xy", "z", "rgb", "values")),
        "red = u * a * s * xy * z * rgb * values;",
    ),
    "a built-in function": shader("#define sin(x) sin((x) * 0.)", "red = u + sin(u);"),
    "a pasted name": shader(
        "#define GET(n) get_##n()\nfloat get_one() { return 1.; }", "red = u * GET(one);"
    ),
    "a pasted input": shader("#define IN(n) i##n", "red = u * IN(Time) / 2.;"),
    "unused inputs": shader("#define PHOTO(p) texture(iChannel0, p + iDate.xy)", "red = u;"),
    "switched-off inputs": shader(
        """#ifdef DESKTOP
        #include "noise.glsl"
        uniform sampler2D photo; uniform Scene { mat4 view; }; out vec4 one; out vec4 two;
        uniform float huge = 1e999;
        void main() { one = texture(photo, view[0].xy) * huge; } // é
        Voilà {
        #endif""",
        "red = u;",
    ),
    "a declaration": """#define INPUT(kind, name) uniform kind name;
        #define MAIN void main()
        INPUT(vec2, u_resolution)
        MAIN { gl_FragColor = vec4(gl_FragCoord.x / u_resolution.x, 0, 0, 1); }""",
    "either version's output": """#version 300 es
        #if __VERSION__ < 300
        #define result gl_FragColor
        out vec4 other;
        #else
        out vec4 result;
        #endif
        void main() { result = vec4(gl_FragCoord.x / 4., 0, 0, 1); }""",
    "main as mainImage": """#define main() mainImage(out vec4 c, vec2 p)
        void main() { c = vec4(p.x / 4.); }""",
    "mainImage under another name": """#define mainImage paint
        void mainImage(out vec4 c, vec2 p) { if (p.x < 0.) c = vec4(1); c += p.x / 4.; }""",
    "mainImage itself": "#define mainImage(c, p) float k; c += k + p.x / iResolution.x",
    "a wrapper round mainImage": """#define mainImage inner(out vec4 c, vec2 p); \\
          void mainImage(out vec4 c, vec2 p) { inner(c, p); c /= 4.; } void inner
        void mainImage(out vec4 c, vec2 p) { c = p.xxxx; }""",
}


@pytest.mark.parametrize("name", MACROS)
def test_a_macro_may_stand_for(name, reds):
    assert reds(MACROS[name], time=2.0) == U


def test_only_code_that_is_switched_on_is_refused_or_animates(recipe_from):
    source = shader("#define ON {}", "#if ON\nred = iTime * texture(iChannel1, place).r;\n#endif")
    assert not recipe_from(source.replace("{}", "0")).animated
    with pytest.raises(gs.GrainstoneError, match="iChannel1"):
        gs.render(recipe_from(source.replace("{}", "1")))


def test_a_recipe_with_a_switched_off_main_is_a_recipe_and_sees_the_librarys_macros(reds):
    source = """#ifdef STANDALONE
        void main() {}
        #endif
        #ifdef GS_SEAMLESS
        #define GREY 0.5
        #endif
        vec3 color(vec2 p) { return vec3(GREY); }"""
    assert reds(source) == np.full(4, 0.5)


def test_a_compile_error_names_its_line_among_macros(reds):
    above = "#define SUM(a, b) \\\n (a + \\\n b)\n#if 0\n\n#endif\nstruct S { float f[2]; };"
    with pytest.raises(gs.GrainstoneError, match=r"custom\.glsl:11: .*missing"):
        reds(shader(above, "S s; float v[\n300]; red = SUM(u,\nmissing);"))


# Each has what goes above, what goes in the function, and a float that was never set.
UNSET = {
    "an array": ("", "vec2 a[3], b[2];", "b[1].y"),
    "an array sized on its type": ("", "float[2] a, b;", "b[1]"),
    "an array of a constant size": ("const int N = 2, M = N * 2;", "float a[M + 1];", "a[4]"),
    "an array whose size is hidden": ("const int N = 2;", "const int N = 5; float a[N];", "a[4]"),
    "a long array": ("", "float a[300], b = a[299];", "b"),
    "an array in a loop's start": ("", "for (float a[2], i; i < 1.; i++)", "a[1]"),
    "a global array": ("float a[2];", "", "a[1]"),
    "a global array of a worked-out size": ("float a[int(2.5)], b = a[1];", "", "b"),
    "a nested struct": (
        "struct A { int n; vec2 v, w[2]; }; struct B { A a[2]; float far[300]; bool on; };",
        "B b[2];",
        "b[1].a[1].w[1].x",
    ),
    "a global struct": ("struct A { float f; }; A a;", "", "a.f"),
    "a struct declared with its type": ("struct A { float f; } a, b[2];", "", "b[1].f"),
    "a struct with no name": ("", "struct { float f; } a;", "a.f"),
    "a struct that a constant declares": ("const struct A { float f; } k = A(1.);", "A a;", "a.f"),
    "a struct that was hidden": (
        "struct A { float f; };",
        "{ struct A { int n; }; A inner; } A a;",
        "a.f",
    ),
    "an oblong matrix": ("", "mat2x3 m;", "m[1].z"),
    "a variable from a macro": ("#define F float", "F f;", "f"),
    "an out parameter": ("void grow(float by, out float f) { f += by; }", "grow(0., red);", "red"),
}


@pytest.mark.parametrize("name", UNSET)
def test_it_starts_at_zero(name, reds):
    above, body, unset = UNSET[name]
    assert reds(shader(above, f"{body} red = {unset} += u;")) == U


def test_a_variable_starts_at_zero_on_every_turn_and_after_a_case(reds):
    body = """for (int i = 0; i < 2; i++) { S s; float a[300]; s.f += u; red += a[9] += s.f / 4.; }
        switch (int(u)) { case 0: float f; red += f += u / 2.; }"""
    assert reds(shader("struct S { float f; };", body)) == U


def test_an_unpainted_pixel_is_black(reds):
    source = "void mainImage(out vec4 c, vec2 p) { if (p.x > 2.) c = vec4(1); }"
    assert reds(source) == np.array([0, 0, 1, 1])


def test_clearing_an_array_does_not_use_up_the_drivers_loop_turns(reds):
    above = "float one(int i) { float a[200]; a[i % 200] += 1.; return a[i % 200]; }"
    assert reds(shader(above, "for (int i = 0; i < 1024; i++) red += one(i) * u / 1024.;")) == U


def test_a_struct_that_cannot_be_assigned_is_left_alone(reds):
    assert reds(shader("struct Layer { sampler2D map; float gain; };", "red = u;")) == U


def test_zeros_that_would_outgrow_the_source_are_refused(reds):
    name = "S" * 10_000
    variables = ", ".join(f"a{n}[2]" for n in range(10_000))
    with pytest.raises(gs.GrainstoneError, match="too many variables"):
        reds(shader(f"struct {name} {{ float f; }};", f"{name} {variables};"))


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("smoothstep(.375, .375, u)", [0, 0, 1, 1]),
        ("smoothstep(u * u, u * u, .2)", [1, 1, 0, 0]),
        ("smoothstep(.25, .25, vec3(u)).z", [0, 1, 1, 1]),
        ("smoothstep(vec2(0, .75), vec2(1, .75), vec2(u)).y", [0, 0, 0, 1]),
        ("smoothstep(vec4(0, 1, 1, 1), vec4(1), vec4(u)).x", 3 * U**2 - 2 * U**3),
        ("smoothstep(1., 0., u)", 1 - 3 * U**2 + 2 * U**3),
        ("HALF * halved(2. * u)", [0, 0, 0.5, 0.5]),
    ],
)
def test_smoothstep_is_a_step_only_between_equal_edges(call, expected, reds):
    above = """const float HALF = smoothstep(0., 1., .5);
        float halved(const float x) { return smoothstep(1., 1., x); }"""
    assert reds(shader(above, f"red = {call};")) == np.array(expected)


def test_an_overload_of_smoothstep_is_left_to_the_driver(recipe_from):
    """Drivers differ on whether it hides the built-in function."""
    overload = "float smoothstep(float x) { return smoothstep(0., 1., x); }"
    recipe = recipe_from(shader(overload, "red = smoothstep(u);"))
    assert overload in assembly.assemble(Settings.of(recipe).inputs).recipe


SWITCHED = """#define level uLevel
    uniform float level, uSpare;
    uniform vec3 uTint;
    #ifdef GL_ES
    uniform int uSteps;
    #else
    uniform float uSteps;
    uniform bool uDebug;
    #endif
    #define WARP(p) (p + uSpare)
    void mainImage(out vec4 c, vec2 p) {
    #if 0
      c.rgb = uDebug ? uTint : iMouse.xyz;
    #endif
      c = vec4(level, float(uSteps) / 10.0, p.x / 8.0, 1);
    }"""
# As version 0.2.0 stores them.
STORED = {"level": 0.4, "uSpare": 3.0, "uTint": [0.1, 0.2, 0.3], "uSteps": 6.5, "uDebug": True}
STORED |= {"iMouse_x": 1.0, "iMouse_y": 2.0, "iMouse_z": 0.0, "iMouse_w": 0.0}


def test_a_material_with_values_for_switched_off_uniforms_opens_and_draws_the_same(empty_file):
    material = gs.apply(add("plane"), "sand", mapping="uv", resolution=8)
    stored = json.loads(material["grainstone"])
    stored["settings"] |= {"recipe": {"file_name": "a.frag", "source": SWITCHED}, "params": STORED}
    material["grainstone"] = json.dumps(stored)
    assert list(gs.describe(material).settings.params) == list(STORED)
    pixel = packed_pixels(gs.update(material))[3, 3]
    assert pixel == pytest.approx([0.4, 0.6, 3.5 / 8], abs=0.6 / 255)


def test_a_header_may_describe_a_switched_off_uniform(recipe_from):
    header = '/* recipe\nformat = 1\n[parameters.uSpare]\ntype = "float"\ndefault = 2.0\n*/\n'
    assert recipe_from(header + SWITCHED).parameters["uSpare"].default == 2


def test_a_slider_starts_at_the_value_that_is_switched_on(reds):
    above = "#define K .25\n#if 1\nuniform float k = K;\n#else\nuniform float k = 1.;\n#endif"
    assert reds(shader(above, "red = k;")) == np.full(4, 0.25)


def test_switched_off_uniforms_do_not_count_towards_the_limit(recipe_from):
    names = ", ".join(f"k{n}" for n in range(200))
    source = shader(f"uniform float {names};", f"#if 0\n{names};\n#endif\nred = k7;")
    assert list(recipe_from(source).parameters) == ["k7"]
