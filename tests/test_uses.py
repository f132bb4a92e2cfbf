"""One recipe calling another, and parameters that matter only for some choices."""

import numpy as np
import pytest

import grainstone as gs

pytestmark = pytest.mark.usefixtures("no_occlusion")

# Each is another shader to compile. These have choices, finishes and time between them.
VARIED = ("fabric", "fire", "granite", "marble", "metal", "noise", "plywood", "wood")
PLAIN = [
    pytest.param(name, marks=[] if name in VARIED else [pytest.mark.exhaustive])
    for name, recipe in gs.recipes().items()
    if not recipe.laid
]


def header(text, body="Surface surface(vec3 p) { return face_surface(p); }"):
    return f"/* recipe\nformat = 1\n{text}\n*/\n{body}"


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAIN)
def test_a_used_recipe_draws_what_it_draws_alone(name, recipe_from):
    place = "p" if gs.recipes()[name].dimensions == 3 else "p.xy"
    body = f"Surface surface(vec3 p) {{ return face_surface({place}); }}"
    user = recipe_from(header(f'uses.face.recipe = "{name}"', body))
    view = {"resolution": 32, "size": gs.recipes()[name].tile_size, "seamless": False, "seed": 3}
    ours, theirs = gs.render(user, **view), gs.render(name, **view)
    for key in ("color", "emission", "roughness"):
        assert np.abs(ours[key] - theirs[key]).max() < 1e-3


def test_a_cut_is_the_unrepeated_recipe_with_the_id_as_its_seed(recipe_from):
    body = "Surface surface(vec2 p) { return face_cut(vec3(p, 0.0), 77u); }"
    user = recipe_from(header('uses.face = { recipe = "wood", preset = "pine" }', body))
    alone = gs.render("wood", preset="pine", seed=77, seamless=False, size=0.3, resolution=64)
    assert np.abs(gs.render(user, size=0.3, resolution=64)["color"] - alone["color"]).max() < 1e-3


def test_a_uses_name_takes_a_preset_which_single_values_overrule():
    values = gs.recipes()["slabs"].values(params={"marble_halo": 0.1, "Marble": "Calacatta"})
    assert (values["marble_vein_width"], values["marble_halo"]) == (0.032, 0.1)
    with pytest.raises(gs.GrainstoneError, match="Did you mean 'calacatta'"):
        gs.render("slabs", params={"marble": "calacata"})


def test_a_parameter_matters_only_for_its_choices():
    tiles = gs.recipes()["tiles"]
    for face, expected in {"glaze": [True, False, True], "marble": [False, True, True]}.items():
        values = tiles.values(params={"face": face})
        names = ("gloss", "marble_clouds", "joint")
        assert [tiles.parameters[name].matters(values) for name in names] == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('uses.face.recipe = "marbel"', r"\[uses.face\].*Did you mean 'marble'"),
        ('uses.face.recipe = "bricks"', "made of pieces"),
        ('uses.face = { recipe = "wood", preset = "elm" }', "Unknown preset 'elm'"),
        ('uses.gs.recipe = "wood"', "reserved"),
        (
            'uses.wood = {}\nparameters.wood_knots = { type = "float", default = 0 }',
            "'wood_knots' is taken",
        ),
        ('uses.wood.when = { face = "wood" }', "Unknown earlier choice parameter 'face'"),
        ("\n".join(f'uses.m{n}.recipe = "marble"' for n in range(9)), "128 parameters"),
    ],
)
def test_mistakes_are_named(text, message, recipe_from):
    with pytest.raises(gs.GrainstoneError, match=message):
        recipe_from(header(text))
