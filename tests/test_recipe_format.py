"""Recipe files: what a header declares, and how a mistake in one is reported."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grainstone as gs
from grainstone.recipe import catalogue

FULL = """\
// Каждый тип параметра
/* recipe
format = 1
label = "Every Type"
category = "Test"

[parameters.roughness]
type = "float"
default = 0.25
min = 0.0
max = 1.0
description = "Named like a field of Surface"

[parameters.depth]
type = "length"
default = 0.004

[parameters.count]
type = "int"
default = 3

[parameters.turn]
type = "angle"
default = 90

[parameters.tint]
type = "color"
default = "#ff8000"

[parameters.shiny]
type = "bool"
default = true

[parameters.finish]
type = "choice"
choices = ["matt", "gloss"]
default = "gloss"

[presets.dull]
shiny = false
finish = "matt"
*/
float hash(float x) { return x; }
float noise(float x) { return hash(x); }
float fbm(float x) { return noise(x); }

Surface surface(vec2 p) {
  Surface s;
  s.color = tint;
  s.roughness = fbm(roughness);
  s.height = depth;
  s.metallic = shiny ? 1.0 : 0.0;
  s.emission = vec3(count, turn, finish == FINISH_GLOSS ? 7.0 : 0.0);
  return s;
}
"""


def first_texel(recipe, **keywords):
    return {
        name: m[0, 0].tolist() for name, m in gs.render(recipe, resolution=2, **keywords).items()
    }


def test_every_type_of_parameter_reaches_the_shader(recipe_from):
    recipe = recipe_from(FULL)
    assert (recipe.label, recipe.category, recipe.dimensions) == ("Every Type", "Test", 2)
    texel = first_texel(recipe)
    assert texel["color"] == pytest.approx([1, 0.21586, 0], abs=1e-5)
    assert texel["emission"] == pytest.approx([3, np.pi / 2, 7])
    assert [texel[name] for name in ("roughness", "height", "metallic", "alpha")] == pytest.approx(
        [0.25, 0.004, 1, 1]
    )


def test_params_overrule_the_preset_which_overrules_the_defaults(recipe_from):
    texel = first_texel(recipe_from(FULL), preset="Dull", params={"shiny": True, "count": 12})
    assert texel["metallic"] == 1
    assert texel["emission"] == pytest.approx([12, np.pi / 2, 0])


def test_the_short_form_returns_srgb(recipe_from):
    recipe = recipe_from("vec3 color(vec3 p) { return vec3(0.5, 1.5, 0.02); }", "grey_card.glsl")
    assert (recipe.id, recipe.label, recipe.dimensions) == ("grey_card", "Grey Card", 3)
    assert first_texel(recipe)["color"] == pytest.approx([0.21404, 1, 0.02 / 12.92], abs=1e-4)


SAVED_AS = {
    "BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "no last newline": lambda text: text + "// end",
    "capitals": lambda text: text.replace("recipe", "Recipe")
    .replace("type =", "Type =")
    .replace('"length"', '"Length"')
    .replace("ff8000", "FF8000")
    .replace("format", "FORMAT"),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(way, recipe_from):
    assert first_texel(recipe_from(SAVED_AS[way](FULL))) == first_texel(recipe_from(FULL))


MISTAKES = [
    ("format = 1", "format = 2", "format 2.*newer Grainstone"),
    ("format = 1", "", "no format"),
    ("default = 0.25", "default = 0,25", "not valid TOML.*line 9"),
    ("default = 0.25", "default = 2", r"\[parameters.roughness\].*between 0 and 1, not 2"),
    ("default = 0.25", "", "'default' is missing"),
    ("max = 1.0", "max = -1.0", "max must be between 0 and"),
    ('"length"', '"lenght"', "Did you mean 'length'"),
    ("category =", "catgory =", "Did you mean 'category'"),
    ("parameters.depth", "parameters.sample", "'sample' is reserved"),
    ("parameters.depth", 'parameters."a; float b"', "must be ASCII letters"),
    ('"matt", "gloss"', '"matt = 0; int x", "gloss"', "choices must be"),
    ("shiny = false", "shiney = false", r"\[presets.dull\].*Did you mean 'shiny'"),
    ("*/", "", "never ends"),
    ("float hash", "float half_depth = 0.5 * depth; float hash", "global variable .* 'depth'"),
    ("Surface surface", "Surface surfaces", "no entry point"),
    ("s.height = depth", "s.height = \N{MINUS SIGN}depth", "Line 51 has the character"),
]


@pytest.mark.parametrize(("right", "wrong", "message"), MISTAKES)
def test_a_mistake_is_named(right, wrong, message, recipe_from):
    with pytest.raises(gs.GrainstoneError, match=f"custom.glsl: .*{message}"):
        recipe_from(FULL.replace(right, wrong))


def test_unreadable_files(recipe_from, tmp_path):
    with pytest.raises(gs.GrainstoneError, match="Save it as UTF-8"):
        recipe_from(FULL.encode("utf-16"))
    with pytest.raises(gs.GrainstoneError, match="too long"):
        recipe_from(FULL + " " * 1_000_000)
    with pytest.raises(gs.GrainstoneError, match=r"missing\.glsl: No such file"):
        gs.load_recipe(tmp_path / "missing.glsl")


@pytest.mark.smoke
def test_a_compile_error_gives_the_line_in_the_users_file(recipe_from):
    recipe = recipe_from(FULL.replace("s.height = depth", "s.height = dept"))
    with pytest.raises(gs.GrainstoneError, match=r"custom\.glsl:51: .*dept"):
        gs.render(recipe)


@settings(max_examples=300)
@given(
    line=st.integers(2, 41),
    value=st.sampled_from(["nan", "[]", "{}", '""', "-1", "true", "1e99", "[1, 2]", "1979-05-27"]),
)
def test_no_value_in_a_header_raises_anything_else(line, value):
    lines = FULL.splitlines()
    lines[line] = f"{lines[line].split('=')[0].strip('[] ') or 'presets'} = {value}"
    try:
        recipe = catalogue.parse("\n".join(lines), "fuzzed.glsl")
    except gs.GrainstoneError as error:
        assert str(error).startswith("fuzzed.glsl: ")
    else:
        assert recipe.values().keys() == recipe.parameters.keys()
