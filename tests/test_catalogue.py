"""What every built-in recipe must do. A new recipe is covered by adding its file."""

import functools

import filtering
import numpy as np
import pytest
import sampling
from hypothesis import given, settings
from hypothesis import strategies as st
from scenes import ROOT

import grainstone as gs
from grainstone.api import operations
from grainstone.core.channels import CHANNELS, Kind
from grainstone.engine import tile
from grainstone.engine.canvas import DrawOptions
from grainstone.recipe.parameters import NUMERIC_TYPES

RECIPES = gs.recipes()
PRESETS = [(name, preset) for name, recipe in RECIPES.items() for preset in recipe.presets]
ANIMATED = [(name, preset) for name, preset in PRESETS if RECIPES[name].animated]

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("untimed")]

every_recipe = pytest.mark.parametrize("name", RECIPES)
every_preset = pytest.mark.parametrize(("name", "preset"), PRESETS)
every_preset_at_length = pytest.mark.parametrize(("name", "preset"), sampling.presets_of(RECIPES))


class Drawn(dict):
    size = None


def draw(name, preset=None, part=None, **keywords):
    """As render does, but for the occlusion, whose apron is three times so small a picture.

    `part` is the side of the square that is drawn, if not the whole tile.
    """
    defaults = {"preset": preset, "resolution": 64, "size": RECIPES[name].tile_size, "time": 1.5}
    settings = operations.tile_for(name, defaults | keywords)
    inputs, size = settings.fitted()
    options = DrawOptions(encoded=False, height=True)
    if part:
        square = tile.Tile(settings.resolution, (part, part), (0, 0, 0))
        drawing = tile.draw(inputs, square, options)
    else:
        drawing = settings.draw(inputs, options)
    bands = [band.texels for band in drawing]
    maps = Drawn({key: np.concatenate([band[key] for band in bands[::-1]]) for key in bands[0]})
    maps.size = size
    return maps


def picture(maps):
    """The maps that show the pattern, as channels."""
    shown = ("color", "emission", "alpha", "roughness", "height")
    return np.dstack([maps[name] for name in shown if name in maps])


def identical(first, second):
    return all(np.array_equal(first[name], second[name]) for name in first)


def assert_in_range(maps):
    assert all(np.isfinite(texels).all() for texels in maps.values())
    for name in maps.keys() - {"normal", "height"}:
        most = 1 if CHANNELS[name].kind is Kind.UNIT else np.inf
        assert 0 <= maps[name].min() <= maps[name].max() <= most, name
    assert np.abs(np.linalg.norm(maps["normal"], axis=2) - 1).max() < 1e-3


def assert_same_but_for_rounding(first, second):
    """Rounding may push a texel that lies right on a border to the other side."""
    for name in first:
        limit = 0.02 if name in ("normal", "occlusion") else 0.01 * np.ptp(first[name]) + 1e-5
        assert (np.abs(first[name] - second[name]) > limit).mean() < 0.004, name


def difference(first, second):
    """About 1 for unrelated pictures of one kind, and 0 for equal ones."""
    first, second = picture(first), picture(second)
    spread = first.std(axis=(0, 1)) + second.std(axis=(0, 1))
    shown = spread > 1e-5
    return ((first - second).std(axis=(0, 1))[shown] / spread[shown]).max() * np.sqrt(2)


def values_of(parameter):
    """Its limits, or all that it can be."""
    if parameter.type in NUMERIC_TYPES:
        cast = int if parameter.type == "int" else float
        return [cast(parameter.min), cast(parameter.max)]
    if parameter.type == "image":
        return [None, ROOT / "thumbnails/marble-carrara.jpg"]
    return {"bool": [False, True], "color": ["#000000", "#ffffff"], "choice": parameter.choices}[
        parameter.type
    ]


@every_recipe
def test_it_is_described_and_has_three_presets(name):
    recipe = RECIPES[name]
    assert recipe.description
    assert len(recipe.presets) >= 3
    assert 4 <= len(recipe.main) <= 8
    for parameter in recipe.parameters.values():
        assert parameter.description, parameter.name
        assert parameter.type not in NUMERIC_TYPES or parameter.max - parameter.min < 2**24


@every_preset
def test_one_seed_repeats_exactly_and_another_differs(name, preset):
    first = draw(name, preset, seed=7)
    assert_in_range(first)
    assert identical(first, draw(name, preset, seed=7))
    assert difference(first, draw(name, preset, seed=8)) > 0.1


@every_preset
def test_its_albedo_is_that_of_a_real_material(name, preset):
    maps = draw(name, preset, resolution=256)
    if np.max(maps.get("emission", 0)) == 0:
        albedo = maps["color"].max(axis=2)
        # Copper mirrors more than that, and glass lets more through.
        is_diffuse = maps["metallic"] + maps.get("transmission", 0) < 0.5
        assert 0.012 < np.quantile(albedo, 0.05) <= albedo.max() <= 1
        assert np.quantile(albedo * is_diffuse, 0.999) < 0.9


@every_recipe
def test_no_light_from_one_side_is_painted_into_its_color(name):
    maps = draw(name, resolution=256)
    shade = np.log(maps["color"].mean(axis=2) + 1e-3)
    shade -= shade.mean()
    for tilt in (maps["normal"][..., 0], maps["normal"][..., 1]):
        assert abs((shade * tilt).mean()) <= 0.25 * shade.std() * tilt.std() + 1e-7


@every_recipe
def test_every_parameter_changes_the_result_and_is_safe_at_its_limits(name):
    recipe = RECIPES[name]
    every_view = [(p, recipe.tile_size * zoom) for p in recipe.presets for zoom in (1, 0.1)]

    def look(preset, size, /, **params):
        # A tile cannot shrink below a laid pattern's repeat, so a part of it is drawn.
        return draw(name, preset, size if recipe.laid else None, size=size, params=params)

    plain = functools.cache(look)
    for number, (key, parameter) in enumerate(recipe.parameters.items()):
        views = [view for view in every_view if parameter.matters(recipe.values(view[0]))]
        # The parameters take the views in turn. A choice keeps to one, as each is another program.
        first = 0 if parameter.type == "choice" else 3 * number % len(views)
        changed = []
        for tried, view in enumerate(views[first:] + views[:first]):
            if any(changed) and tried >= (1 if parameter.type == "choice" else 2):
                break
            for value in values_of(parameter):
                maps = look(*view, **{key: value})
                assert_in_range(maps)
                changed.append(not identical(maps, plain(*view)))
        assert any(changed), key


def assert_tiles(name, preset, size, draw=draw, **keywords):
    plain = draw(name, preset=preset, size=size, **keywords)
    origin = (plain.size[0] * 0.75, plain.size[1] * -0.25)
    moved = draw(name, preset=preset, size=size, origin=origin, **keywords)
    rolled = {key: np.roll(texels, (16, -48), (0, 1)) for key, texels in plain.items()}
    assert_same_but_for_rounding(rolled, moved)
    return plain


@every_recipe
def test_its_occlusion_tiles_too(name):
    assert_in_range(assert_tiles(name, None, RECIPES[name].tile_size, gs.render, resolution=64))


@every_preset_at_length
def test_it_tiles_in_every_map_with_no_seam_mirror_or_fade(name, preset):
    size = RECIPES[name].tile_size
    assert_tiles(name, preset, (size, size))
    laid = RECIPES[name].laid
    # A laid pattern's border is a joint, which needs others of its kind to be compared with.
    view = {"resolution": 192, "size": 2 * size if laid else size}

    # A cross-fade or a jump would make the lines next to the border unlike the others.
    maps, *others = (draw(name, preset, seed=seed, **view) for seed in range(4))
    tiles = [picture(each) for each in (maps, *others)]
    for axis in (0, 1):
        channel = np.argmax(np.ptp(tiles[0], axis=(0, 1)))
        lines = np.concatenate([np.moveaxis(t[..., channel], axis, 0) for t in tiles], axis=1)
        steps = np.abs(lines - np.roll(lines, 1, axis=0)).mean(axis=1)
        assert steps[0] <= 1.25 * steps[1:].max()
        if laid:  # its joints may be symmetric, but not its pieces
            assert difference(maps, {key: np.flip(maps[key], axis) for key in maps}) > 0.1
        else:
            assert np.abs(lines - lines[::-1]).mean() > 0.5 * steps.mean()


@every_recipe
@settings(max_examples=8)
@given(data=st.data())
def test_it_tiles_for_any_seed_size_and_parameters(name, data):
    recipe = RECIPES[name]
    preset = data.draw(st.sampled_from(list(recipe.presets)))
    random = np.random.default_rng(data.draw(st.integers(0, 2**32 - 1)))
    params = {}
    for key, value in recipe.values(preset).items():
        parameter = recipe.parameters[key]
        if parameter.type == "length":
            params[key] = float(
                np.clip(value * random.uniform(0.5, 2), parameter.min, parameter.max)
            )
        elif parameter.type in ("float", "angle"):
            params[key] = random.uniform(parameter.soft_min, parameter.soft_max)
    size = tuple(recipe.tile_size * np.exp(random.uniform(-1.5, 0.7, 2)))
    assert_tiles(name, preset, size, params=params, seed=int(random.integers(2**31)))


@every_preset_at_length
def test_when_not_seamless_neighbours_join_and_nothing_repeats(name, preset):
    size = RECIPES[name].tile_size

    def part(x, y, **keywords):
        return draw(name, preset, seamless=False, origin=(x * size, y * size), **keywords)

    whole = part(0, 0, size=2 * size, resolution=128)
    assert_in_range(whole)
    parts = {(x, y): part(x, y) for x in (0, 1) for y in (0, 1)}
    joined = {
        key: np.concatenate([np.concatenate([parts[x, y][key] for x in (0, 1)], 1) for y in (0, 1)])
        for key in whole
    }
    assert_same_but_for_rounding(whole, joined)
    assert min(difference(parts[0, 0], parts[place]) for place in ((0, 1), (1, 0))) > 0.1


@every_preset_at_length
def test_a_small_render_is_the_large_one_averaged_down(name, preset):
    size = RECIPES[name].tile_size
    # Few samples can fail a sound recipe by chance, so all of them have the last word.
    for samples in ({"finer": 3, "part": 0.5}, {"part": 0.375}, {"finer": 3}, {}):
        error, point_error, drift = filtering.errors(name, preset, size, **samples)
        if error < max(0.95 * point_error, 1e-6) and drift <= 0.04:
            break
    assert error < point_error or error < 1e-6
    assert drift < 0.05


@every_recipe
def test_it_changes_with_time_only_if_it_says_so(name):
    assert identical(draw(name, time=0), draw(name, time=3)) != RECIPES[name].animated


@pytest.mark.parametrize(("name", "preset"), ANIMATED)
@pytest.mark.parametrize("seamless", [True, False])
def test_a_loop_moves_and_closes(name, preset, seamless):
    def frame(time):
        return draw(name, preset, time=time, loop=4, seamless=seamless)

    start = frame(0)
    assert difference(start, frame(1.3)) > 0.02
    assert difference(start, frame(3.999)) < 3 * difference(start, frame(0.001)) + 1e-3
    assert_same_but_for_rounding(frame(1.25), frame(5.25))
    steps = [difference(frame(n / 24), frame((n + 1) % 96 / 24)) for n in (95, 0, 17, 48, 70)]
    assert 0.5 * min(steps[1:]) < steps[0] < 1.5 * max(steps[1:])
    if seamless:
        assert_tiles(name, preset, RECIPES[name].tile_size, time=1.3, loop=4)
