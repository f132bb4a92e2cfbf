"""An endless loop is refused with its line, and one that ends is left to do so."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import add, node_of, to_srgb

import grainstone as gs
from grainstone.core import caches
from grainstone.engine import faults, shading
from grainstone.recipe import assembly, catalogue, loops, software
from grainstone.settings.material import Settings

LIMIT = 2000  # below the software driver's own, so that it is ours that ends the loop


def recipe(body, above=""):
    """The body starts at line 3, and sets x."""
    source = f"""{above}
        Surface surface(vec2 p) {{ float x = p.x - p.x;
        {body}
        Surface s; s.height = x; return s; }}"""
    return catalogue.parse(source, "own.glsl")


def height(recipe):
    return gs.render(recipe, resolution=4, size=1.0)["height"][0, 0]


@pytest.fixture
def low_limit(monkeypatch):
    caches.reset()
    monkeypatch.setattr(loops, "MOST_TURNS", LIMIT)
    monkeypatch.setattr(faults, "MOST_TURNS", LIMIT)
    yield
    caches.reset()


# Each has what goes above, the body, and the line to blame.
ENDLESS = {
    "while": ("", "while (p.x < 9.) x += p.y;", 3),
    "for": ("", "\nfor (;;) { if (p.x > 9.) break; x += p.y; }", 4),
    "do": ("", "do {\nx += p.y; continue; } while (p.x < 9.);", 3),
    "the outer of two": ("", "while (p.x < 9.)\nfor (int i = 0; i < 300; i++) x += p.y;", 3),
    "the inner of two": ("", "for (int i = 0; i < 9; i++)\nwhile (p.x < 9.) x += p.y;", 4),
    "in a macro": ("#define AGAIN while", "AGAIN (p.x < 9.) x += p.y;", 3),
    "in some pixels": ("", "for (int i = 0; i < 9; i++) x++;\nwhile (p.x > .8) x += p.y;", 4),
    "a counter set back": ("", "for (int i = 0; i < 4; i++) if (p.x > 9.) x++; else i = 0;", 3),
    "a counter passed out": (
        "void reset(out int i) { i = 0; }",
        "for (int i = 0; i < 4; i++) { reset(i); x += p.y; }",
        3,
    ),
    "short loops that multiply": ("", "for (int i = 0; i < 999; i++)\n" * 4 + "x += p.y;", 5),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_an_endless_loop_is_refused_with_its_line(name, low_limit):
    above, body, line = ENDLESS[name]
    with pytest.raises(gs.GrainstoneError, match=rf"own\.glsl:{line}: .* within 2,000 turns"):
        height(recipe(body, above))


def test_the_limit_is_exact(low_limit):
    counting = "for (int i = 0; i < {} + int(p.x); i++) x++;"
    assert height(recipe(counting.format(LIMIT))) == LIMIT
    with pytest.raises(gs.GrainstoneError, match="2,000 turns"):
        height(recipe(counting.format(LIMIT + 1)))


@pytest.mark.smoke
def test_whichever_limit_comes_first_a_bake_is_refused(empty_file):
    endless = recipe("\nwhile (p.x < 1e9) x += 1e-9;")
    with pytest.raises(gs.GrainstoneError, match=r"own\.glsl:4: This loop does not end"):
        gs.apply(add("plane"), endless, mapping="solid", resolution=16)


def test_a_loop_that_ends_wherever_the_mesh_lies_is_not_refused(empty_file):
    """At z = 0, where samples are timed and uncovered texels lie, it would never end."""
    source = (
        "vec3 color(vec3 p) { float x = 0.; while (x < .5) x += abs(p.z) / 4.; return vec3(x); }"
    )
    keywords = {"mapping": "solid", "resolution": 72, "uvs": "atlas", "location": (0, 0, 1.2)}
    material = gs.apply(add("circle", fill_type="NGON"), catalogue.parse(source, "a"), **keywords)
    color = node_of(material, "BSDF_PRINCIPLED").inputs["Base Color"].default_value
    assert to_srgb(np.array(color[:3])) == pytest.approx(0.6, abs=0.01)


def test_a_loop_need_not_end_beyond_the_image():
    """A negative number never shifts to zero."""
    source = """void mainImage(out vec4 c, vec2 p) {
        for (int n = int(floor(p.x)); n != 0; n >>= 1) c += 0.125;
        for (int n = 0; n < 2 + int(iTime); n++) c += 0.125; }"""
    maps = gs.render(catalogue.parse(source, "a"), resolution=(5, 1), seamless=False)
    assert to_srgb(maps["color"])[0, :, 0] * 8 == pytest.approx([2, 3, 4, 4, 5], abs=1e-3)


def test_an_endless_loop_is_not_run_on_many_texels(monkeypatch, low_limit):
    texels, real = [], shading.fill_slice

    def counting(shader, low, high, gs_places, **others):
        texels.append((high - low) * gs_places.width * gs_places.height)
        real(shader, low, high, gs_places=gs_places, **others)

    monkeypatch.setattr(shading, "fill_slice", counting)
    with pytest.raises(gs.GrainstoneError, match="does not end"):
        gs.render(recipe("while (p.x < 9.) x += p.y;"), resolution=512)
    assert max(texels) < 1000
    assert sum(texels) < 512**2 / 10


def test_a_web_shaders_loop_and_a_layouts_are_refused(low_limit):
    web = "void mainImage(out vec4 c, vec2 p) {\n for (float t; t < 1.; t *= 2.) c += p.x; }"
    laid = """GsLayout pattern() { float side = 0.1;
        while (gs_setting_time.x < 1.) side += 1e-9;
        return gs_herringbone(side, 2, 0.005, true); }
        Surface surface(vec2 p, GsPiece piece) { Surface s; return s; }"""
    for source in (web, laid):
        with pytest.raises(gs.GrainstoneError, match=r"a\.glsl:2: This loop"):
            height(catalogue.parse(source, "a.glsl"))


def test_loops_that_end_keep_their_results():
    body = """int n = 0;
        if (p.x > 9.) for (;;) n++; else x += 1.;
        while (n++, n < 3) x += 10.;
        do while (++n < 5) x += 100.; while (n < 7);
        for (int i = 0; bool more = i < 2 || false; i++) x += 1000.;
        EACH(i, 3) { if (i == 1) continue; x += 10000.; }
        #if GS_SEAMLESS
        x += 100000.;
        #endif"""
    assert height(recipe(body, "#define EACH(i, n) for (int i = 0; i < n; i++)")) == 122_121


def test_short_loops_do_not_use_up_a_software_drivers_turns():
    body = """for (int i = 0; i < 20000 + int(p.x); i++)
        for (int a = -1; a <= 1; a++) for (float b = 0.; b < SIDE; b += 1.) x++;"""
    assert height(recipe(body, "const float SIDE = 3.;")) == 180_000


@pytest.mark.parametrize(
    "loop",
    [
        "for (int i = 0; i < 4; i--) x++;",
        "for (int i = 0; i < 4; i += 0) x++;",
        "for (uint i = 4u; i >= 0u; i--) x++;",
        "for (float f = 100000000.; f <= 100000001.; f++) x++;",
        "for (int i = 0; i < 4; i++) { --(i); }",
        "for (float f = 0.; f < 4.; f++) do { modf(x, f); } while (false);",
        "const int N = 4; { int N = 9; for (int i = 0; i < N; i++) N++; }",
    ],
)
def test_a_loop_that_only_looks_short_gets_a_way_out(loop):
    assert "&& gs_turn(" in loops.guarded(loop).code.split("for", 1)[1].split(";")[1]


def test_built_in_recipes_count_nothing():
    sources = [assembly.assemble(Settings.of(each).inputs) for each in gs.recipes().values()]
    assert sum(loops.has_loops(source.recipe) for source in sources) > 3
    assert not np.any(["gs_turn(" in source.before + source.recipe for source in sources])


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from([*"(){};\n", "for", "while", "do", "if", "else", "bool", "i", "="]))
)
def test_no_damage_raises_or_moves_a_line(words):
    code = " ".join(words)
    assert loops.guarded(code).code.count("\n") == code.count("\n")


@pytest.mark.parametrize(
    ("loop", "total"),
    [
        ("for (int i = 0; i < count; i++) { x += float(i); }", 6),
        ("for (int i = 9; i < count; i++) { x += 1.0; }", 0),
        ("for (int i = 0; i < count; i++, x += 10.0) { int count = 1; x += float(count); }", 44),
        ("for (int i = 0; i < count; i++) { if (i == 1) { continue; } x += float(i); }", 5),
        ("for (int i = 0; i < (x < 1.0 ? 9 : 3); i++) { while (x < float(i)) { x += 0.5; } }", 2),
    ],
)
def test_a_loop_that_is_rewritten_for_a_software_driver_takes_the_same_turns(
    loop, total, monkeypatch
):
    own = recipe(f"int count = 4 + int(x); {loop}")
    monkeypatch.setattr(loops, "has_loops", lambda code: False)
    source = assembly.assemble(Settings.of(own).inputs)
    assert (software.rewritten(source).recipe == source.recipe) == ("continue" in loop)
    assert height(own) == total
