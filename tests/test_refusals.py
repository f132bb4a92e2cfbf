"""Bad input gets an error that names the cause, and the file stays as it was."""

import dataclasses
import json
import math

import bpy
import pytest
import scenes
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import add

import grainstone as gs
from grainstone.api import operations
from grainstone.settings.material import Settings
from grainstone.store import stored_settings

pytestmark = pytest.mark.usefixtures("empty_file")


def assert_refused(call, message):
    before = scenes.snapshot()
    with pytest.raises(gs.GrainstoneError, match=message):
        call()
    assert scenes.snapshot() == before


BAD_KEYWORDS = [
    ({"recipe": "marbel"}, "Did you mean 'marble'"),
    ({"recipe": "mine.glsl"}, "load_recipe"),
    ({"preset": "carara"}, "Did you mean 'carrara'"),
    ({"params": {"vein_widht": 0.01}}, "Did you mean 'vein_width'"),
    ({"params": {"vein_width": -1}}, "vein_width must be between 0 and 0.2, not -1"),
    ({"params": {"vein_width": math.nan}}, "vein_width .* not nan"),
    ({"params": {"vein_width": "wide"}}, "vein_width must be a number"),
    ({"params": {"vein_color": "red"}}, "vein_color must be an sRGB color"),
    ({"params": {"vein_color": (200, 30, 30)}}, "vein_color must be between 0 and 1"),
    ({"params": [1]}, "params must be a table"),
    ({"seed": 1.5}, "seed must be a whole number"),
    ({"mapping": "box"}, "Unknown mapping 'box'"),
    ({"resolution": 0}, "resolution must be between 1 and 16384"),
    ({"resolution": 100_000}, "resolution must be between 1 and 16384"),
    ({"resolution": (1, 2, 3)}, "resolution must be 2 numbers"),
    ({"texel": 0}, "texel must be between"),
    ({"scale": math.inf}, "scale must be between"),
    ({"location": (1, 2)}, "location must be 3 numbers"),
    ({"mapping": "uv", "rotation": (1, 0, 0)}, "only turn about Z"),
]


@pytest.mark.parametrize(("keywords", "message"), BAD_KEYWORDS)
def test_bad_keywords(keywords, message):
    cube = add("cube")
    assert_refused(lambda: gs.apply(cube, **{"recipe": "marble"} | keywords), message)
    material = gs.apply(cube, "marble", resolution=16)
    assert_refused(lambda: gs.update(material, **keywords), message)


def light():
    bpy.ops.object.light_add()
    return bpy.context.object


def with_modifiers(*kinds):
    obj = add("cube")
    for kind in kinds:
        obj.modifiers.new(f"My {kind.title()}", kind)
    obj.modifiers["My Mask"].vertex_group = obj.vertex_groups.new().name
    return obj


def deleted():
    obj = add("cube")
    bpy.data.objects.remove(obj)
    return obj


BAD_OBJECTS = {
    "'Point' is not a mesh": light,
    "must be a Blender object, not 'Cube'": lambda: "Cube",
    "has been deleted": deleted,
    "'Empty' has no faces": lambda: scenes.from_faces([], [], "Empty"),
    "'Line' has no faces": lambda: scenes.from_faces([(0, 0, 0)] * 3, [(0, 1, 2)], "Line"),
    "NaN": lambda: scenes.from_faces([(0, 0, 0), (1, 0, 0), (math.nan, 1, 0)], [(0, 1, 2)]),
    "scale of zero": lambda: add("cube", (1, 0, 1)),
    "'My Mask', no face of": lambda: with_modifiers("ARRAY", "MASK", "SUBSURF"),
}


@pytest.mark.parametrize("message", BAD_OBJECTS)
def test_bad_objects(message):
    objects = [add("cube"), BAD_OBJECTS[message]()]
    assert_refused(lambda: gs.apply(objects, "marble", resolution=64), message)


def test_no_objects():
    assert_refused(lambda: gs.apply([], "marble"), "no objects")


def test_linked_library_data(tmp_path):
    bpy.data.libraries.write(str(tmp_path / "library.blend"), {add("cube")})
    with bpy.data.libraries.load(str(tmp_path / "library.blend"), link=True) as (_, linked):
        linked.objects = ["Cube"]
    assert_refused(lambda: gs.apply(linked.objects, "marble"), "linked from a library")
    material = gs.apply(add("cube"), "sand", resolution=8, hide_repeats=False)
    bpy.data.libraries.write(str(tmp_path / "other.blend"), {material})
    with bpy.data.libraries.load(str(tmp_path / "other.blend"), link=True) as (_, linked):
        linked.materials = ["Sand"]
    assert_refused(lambda: gs.update(linked.materials[0]), "'Sand' is linked from a library")


@pytest.mark.parametrize("value", ["sqrt(p.x)", "1.0 / max(p.x, 0.0)"])
def test_a_recipe_that_returns_nan_or_infinity(value, recipe_from):
    recipe, cube = recipe_from(f"vec3 color(vec3 p) {{ return vec3({value}); }}"), add("cube")
    assert_refused(lambda: gs.apply(cube, recipe, resolution=64), "returns NaN or infinity")


def test_update_of_other_materials():
    assert_refused(lambda: gs.update("Marble"), "must be a Blender material")
    plain = bpy.data.materials.new("Plain")
    assert_refused(lambda: gs.update(plain), "'Plain' was not made by Grainstone")
    material = gs.apply(add("cube"), "marble", resolution=16)
    assert_refused(lambda: gs.update(material, sead=1), "Did you mean 'seed'")
    material["grainstone"] = json.dumps(json.loads(material["grainstone"]) | {"format": 99})
    assert_refused(lambda: gs.update(material), "newer Grainstone")
    material["grainstone"] = "{"
    assert_refused(lambda: gs.update(material), "damaged")


@pytest.mark.parametrize(
    "call",
    ["gs_warp(p, gs_grain(1.0), 1, 0.1, 1 << 30, 0)", "vec3(gs_blur(1.0, 1 << 30, 1.0, 0.5))"],
)
def test_a_library_loop_cannot_be_made_endless(call, recipe_from):
    recipe = recipe_from(f"vec3 color(vec3 p) {{ return {call}; }}")
    assert_refused(lambda: gs.render(recipe, resolution=4), "more than 32 octaves or levels")


def test_too_many_octaves_and_too_many_frames(recipe_from):
    recipe = recipe_from(
        "vec3 color(vec3 p) { return vec3(gs_fbm(p, gs_grain(1.0), 1000000, 0)); }"
    )
    cube = add("cube")
    assert_refused(lambda: gs.apply(cube, recipe), "more than 32 octaves")
    assert_refused(
        lambda: gs.apply(cube, "noise", params={"octaves": 99}), "octaves must be between"
    )
    assert_refused(lambda: gs.apply(cube, "lava", frames=(1, 10_000)), "1 to 9,999 frames")
    assert_refused(
        lambda: gs.apply(cube, "lava", frames=(9, 1)), "frames must be the first and last"
    )


BAD_EXPORTS = [
    ({"target": "unreel"}, "Did you mean 'unreal'"),
    ({"file_format": "jpg"}, "Unknown file format"),
    ({"model": "obj"}, "Unknown model"),
    ({"resolution": 20_000}, "resolution must be between"),
    ({"frames": (1, 100), "resolution": 4096}, "40960 x 40960 px"),
    ({"overwite": True}, "Did you mean 'overwrite'"),
    ({"name": 7}, "name must be text"),
]


@pytest.mark.parametrize(("keywords", "message"), BAD_EXPORTS)
def test_bad_exports(keywords, message, tmp_path):
    material = gs.apply(add("cube"), "marble", resolution=64)
    assert_refused(lambda: gs.export(material, tmp_path / "new", **keywords), message)
    assert list(tmp_path.iterdir()) == []


ANYTHING = st.recursive(
    st.one_of(
        st.none(), st.booleans(), st.integers(-(2**70), 2**70), st.floats(), st.text(max_size=3)
    ),
    lambda inner: st.lists(inner, max_size=4)
    | st.dictionaries(st.sampled_from(["halo", 1]), inner),
    max_leaves=4,
)


@settings(max_examples=600)
@given(
    keyword=st.sampled_from([field.name for field in dataclasses.fields(Settings)]), value=ANYTHING
)
def test_any_value_is_refused_or_survives_being_stored(keyword, value):
    try:
        chosen = operations.settings_for("marble", {keyword: value})
    except gs.GrainstoneError as error:
        assert keyword in str(error).lower() or keyword == "params"
    else:
        stored = json.dumps(stored_settings.of_material(chosen), allow_nan=False)
        assert stored_settings.material_in(json.loads(stored)) == chosen
