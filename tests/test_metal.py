"""On macOS the GLSL is compiled as Metal C++.

Clang checks that the rewritten shaders are C++, and the driver here that they mean the same.
"""

import re

import gpu
import metal_likeness
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from metal_forms import FORMS, REJECTED, all_in_rows, recipe
from scenes import ROOT, to_srgb

import grainstone as gs
from grainstone.api import operations
from grainstone.core import caches
from grainstone.core.channels import CHANNELS
from grainstone.engine import compiler, layer_programs, passes, programs
from grainstone.recipe import assembly, catalogue, layering, metal
from grainstone.settings.layer_fields import OF_LAYER, OF_MASK
from grainstone.settings.material import Settings

U = np.array([1, 3, 5, 7]) / 8
CHOICE = """/* recipe
format = 1
[parameters.tone]
type = "choice"
choices = ["dark", "pale"]
default = "dark"
*/
vec3 color(vec2 p) {
  switch (tone) { case TONE_DARK: return vec3(0.25); case TONE_PALE: return vec3(0.75); }
}"""
FROM_UNIFORMS = """uniform float gain;
    float scaled = gain * iTime, across = gl_FragCoord.x / iResolution.x;
    float total = scaled * across;
    void mainImage(out vec4 c, vec2 p) { c = vec4(total); }"""
CHANNELS_READ = """
    vec4 tap(sampler2D s, vec2 p) { return texture(s, p, 1.0) + textureLod(s, p, 2.0); }
    void mainImage(out vec4 c, vec2 p) {
      c = tap(iChannel0, p / iChannelResolution[0].xy) + texelFetch(iChannel1, ivec2(p), 0);
      c.xy /= vec2(textureSize(iChannel1, 0));
    }"""


@pytest.fixture
def on_metal(monkeypatch):
    """Makes each program the (name, info, code) of what Blender would get on a Mac."""
    monkeypatch.setattr(passes, "GPUShaderCreateInfo", metal_likeness.Info)
    monkeypatch.setattr(gpu.types, "GPUStageInterfaceInfo", metal_likeness.Info)
    monkeypatch.setattr(gpu.shader, "create_from_info", lambda info: info)
    monkeypatch.setattr(gpu.platform, "backend_type_get", lambda: "METAL")

    def shader(recipe):
        inputs = Settings.of(recipe).inputs
        reads = ("gs_images", "gs_measured")
        source = assembly.assemble(inputs)
        (info,) = programs.shade(source, recipe.file_name, inputs.channels, reads)
        return recipe.file_name, info, info.fragment

    caches.reset()
    yield shader
    caches.reset()


@pytest.fixture
def rewriting(monkeypatch):
    """Has this machine's driver draw the rewritten form."""

    def start():
        programs.shade.cache_clear()
        monkeypatch.setattr(compiler, "_for_back_end", lambda *given: metal.rewritten(*given, True))

    yield start
    programs.shade.cache_clear()
    programs.question.cache_clear()


def parsed(source):
    return catalogue.parse(source, "custom.glsl")


def test_every_recipe_and_old_edition_compiles(on_metal):
    old = [catalogue.load(path) for path in sorted(ROOT.glob("store/old_recipes/*.glsl"))]
    recipes = [*gs.recipes().values(), *old]
    shaders = [on_metal(each) for each in recipes]
    assert len(shaders) >= 44
    assert metal_likeness.errors(shaders, preparations=[metal_likeness.as_blender_4_2]) == []


def test_the_manuals_shaders_compile_with_the_whole_library(on_metal, monkeypatch):
    monkeypatch.setattr(compiler.pruning, "pruned", lambda source: source)
    text = "".join(page.read_text("utf-8") for page in sorted(ROOT.glob("docs/*.md")))
    sources = re.findall(r"```glsl\n(.*?)```", text, re.DOTALL)
    assert len(sources) >= 7
    files = [ROOT / "shaders/template.glsl", *sorted(ROOT.glob("shaders/known/*.glsl"))]
    sources += [*(path.read_text("utf-8") for path in files), CHOICE, FROM_UNIFORMS, CHANNELS_READ]
    assert metal_likeness.errors([on_metal(parsed(source)) for source in sources]) == []


def test_the_other_passes_compile(on_metal):
    channels = tuple(CHANNELS)
    laid = assembly.assemble_question(Settings.of(gs.recipes()["parquet"]).inputs, "repeat")
    infos = [programs.tile(), programs.mesh(), programs.question(laid, "parquet.glsl")]
    infos += [programs.normal(True, True, True), programs.normal(False, False, False)]
    infos += [programs.view_places(), programs.view_show()]
    infos += [programs.view_light(channels, in_studio) for in_studio in (False, True)]
    stages = [("pass", info, code) for info in infos for code in (info.vertex, info.fragment)]
    assert metal_likeness.errors(stages) == []


def test_the_passes_of_layers_compile(on_metal):
    plain = ("site", "site_of_tile", "site_measures", "measure_mean", "halve", "places", "gather")
    infos = [getattr(layer_programs, name)() for name in (*plain, "reach")]
    measures = ("occlusion", "thickness", "shelter", "edge", "crease", "ledge")
    infos += map(layer_programs.measure, measures)
    own = ("beneath", "own", "ground", "projection", "box_x", "box_y", "box_z")
    kinds = OF_MASK["mask"].names
    for index, blend in enumerate(OF_LAYER["blend"].names):
        outline, masks = OF_LAYER["outline"].names[index % 3], kinds[index::5]
        layers = [{"recipe": "snow", "mask": masks, "blend": blend, "outline": outline}]
        inputs = operations.settings_for("lava", {"layers": layers}).inputs
        (layer,), under = inputs.layers, inputs.bare.channels
        numbers = {**layer.numbers, **dict.fromkeys(own, (0,))}
        infos.append(layer_programs.mask(layering.mask(inputs, layer, numbers, index % 2)))
        source = layering.blend(under, layer, inputs.channels, numbers)
        infos += layer_programs.blend(source, under, layer.inputs.channels, inputs.channels)
    stages = [("pass", info, code) for info in infos for code in (info.vertex, info.fragment)]
    assert metal_likeness.errors(stages) == []


def test_each_form_compiles(on_metal):
    assert metal_likeness.errors([on_metal(parsed(all_in_rows()))]) == []


def test_the_check_refuses_each_form_that_is_not_rewritten():
    info = metal_likeness.Info()
    info.members = "struct Surface { float height; };"
    shaders = [(name, info, recipe(*form)) for name, form in REJECTED.items()]
    shaders += [("plain", info, recipe("", "", "u")), ("line", info, "#line 1 0")]
    refused = {error.partition(":")[0] for error in metal_likeness.errors(shaders)}
    # After an error, clang no longer follows the flow of values.
    refused |= {s[0] for s in shaders if s[0] not in refused and metal_likeness.errors([s])}
    assert refused == {*REJECTED, "line"}


def test_the_check_finds_a_fault_planted_in_a_recipe(on_metal):
    name, info, code = on_metal(gs.recipes()["marble"])
    planted = code.replace("void main() {", "void main() { vec3 v = vec3(gl_FragCoord);")
    assert "no matching function" in metal_likeness.errors([(name, info, planted)])[0]


def test_each_form_keeps_its_value(rewriting):
    rewriting()
    size = {"resolution": (4, len(FORMS)), "size": (1.0, len(FORMS)), "seamless": False}
    drawn = dict(zip(FORMS, gs.render(parsed(all_in_rows()), **size)["height"], strict=True))
    assert {name: row for name, row in drawn.items() if not np.allclose(row, U, atol=1e-5)} == {}


def test_a_switch_on_a_choice(rewriting):
    rewriting()
    for tone, grey in (("dark", 0.25), ("pale", 0.75)):
        maps = gs.render(parsed(CHOICE), resolution=4, params={"tone": tone})
        assert to_srgb(maps["color"]) == pytest.approx(grey, abs=1e-4)


def test_globals_are_set_in_order_once_the_uniforms_are(rewriting, on_metal, monkeypatch):
    _, _, code = on_metal(parsed(FROM_UNIFORMS))
    outside_functions = re.sub(r"\{[^{}]*\}", "", code)
    while "{" in outside_functions:
        outside_functions = re.sub(r"\{[^{}]*\}", "", outside_functions)
    assert "=" not in outside_functions
    monkeypatch.undo()
    rewriting()
    maps = gs.render(parsed(FROM_UNIFORMS), resolution=(4, 1), time=2.0, params={"gain": 0.25})
    assert to_srgb(maps["color"])[0, :, 0] == pytest.approx(U / 2, abs=1e-4)


@pytest.mark.parametrize("name", ["parquet", "lava"])
def test_a_recipe_keeps_its_pixels(name, rewriting):
    plain = gs.render(name, resolution=32)
    rewriting()
    rewritten = gs.render(name, resolution=32)
    assert all(np.allclose(plain[key], rewritten[key], atol=1e-4) for key in plain)


MISTAKEN = """#define TWICE(x) \\
    (2. * x)
struct Pair { float a[2]; };
float later(float);
const float K[2] = float[](1.,
    2.);
vec3 color(vec2 p) {
  p.xy *= mat2(
    vec4(K[0]));
  MISTAKE
  return vec3(TWICE(p.x));
}"""


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        ("float f = dept;", "dept"),
        ("vec3 own = p;", "vec"),
        ("p = nowhere(p);", "nowhere"),
        ("float twice; float twice;", "'twice'"),
        ("p.x = (1. + ;", "expected a value"),
        ("p.z = 1.;", "no component z"),
        ("p = vec3(1., 2.).xy;", "too few"),
        ("float a[int(p.x)];", "constant"),
        ("p.x = " + "(" * 500 + "1." + ")" * 500 + ";", "nested too deeply"),
    ],
    ids=lambda text: text[:20],
)
def test_an_error_names_its_line(mistake, words, on_metal, monkeypatch):
    def compile_with_clang(info):
        later = [metal_likeness.as_later_blenders]
        log = metal_likeness.log_of([("msl_wrapper_code", info, "\n" * 40 + info.fragment)], later)
        raise Exception(log.replace("error:", "Error:"))  # as Blender prints it

    monkeypatch.setattr(gpu.shader, "create_from_info", compile_with_clang)
    with pytest.raises(gs.GrainstoneError, match=rf"compile\. custom\.glsl:10: .*{words}"):
        on_metal(parsed(MISTAKEN.replace("MISTAKE", mistake)))


def test_long_chains_and_nested_targets_grow_only_in_proportion():
    target = "v[0]"
    for _ in range(25):
        target = f"v[int(({target}.xy *= m).x)]"
    chains = [
        f"vec2 v[2]; mat2 m; {target};",
        "float f = " + " + ".join(["u"] * 3000) + ";",
        "f = " + "u > 1. ? 2. : " * 3000 + "0.;",
        "if (u > 1.) f = 1.; else " * 3000 + "f = 0.;",
    ]
    code = f"void chains(float u) {{ {' '.join(chains)} }}\n"
    assert len(metal.rewritten(assembly.Source("", code, ""), "a").recipe) < 3 * len(code)


SCRAPS = [
    *"{}()[];,=.?:\n",
    "struct ",
    "const ",
    "[]",
    "1e999",
    "0x",
    "void ",
    "case ",
    "mat2",
    "/0",
]


@settings(max_examples=600)
@given(
    form=st.sampled_from(list(FORMS.values())),
    edits=st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 6), st.sampled_from(SCRAPS)), max_size=3
    ),
)
def test_no_damage_raises_anything_else_or_moves_a_line(form, edits):
    above, body, expression = form
    code = f"{above}\nfloat form(float u) {{\n{body}\nreturn {expression};\n}}"
    for share, length, scrap in edits:
        at = int(share * len(code))
        code = code[:at] + scrap + code[at + length :]
    try:
        source = metal.rewritten(assembly.Source("", f"{code}\nfloat last;\n", ""), "a.glsl")
    except gs.GrainstoneError as error:
        assert re.search(r"a\.glsl:\d+: ", str(error))
    else:
        assert "last" in source.recipe.split("\n")[code.count("\n") + 1]
