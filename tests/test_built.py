"""Floors and walls: their true dimensions, their variety and their filtering."""

import itertools

import filtering
import numpy as np
import pytest
import sampling
import scenes
from mathutils import Matrix

import grainstone as gs
from grainstone.api import operations
from grainstone.engine import repeats

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_occlusion")]

FILTERED = ("tiles", "bricks", "checker", "parquet", "planks", "terrazzo", "carpet")
NEAT = {"tiles": {"unevenness": 0, "handmade": 0, "cleft": 0}}  # no two handmade ones are alike


def runs(lines, texel):
    """The lengths of the whole runs of True, and of False, along each line."""
    found = {True: [], False: []}
    for line in lines:
        changes = np.flatnonzero(line[1:] != line[:-1]) + 1
        for start, end in itertools.pairwise(changes):
            found[bool(line[start])].append((end - start) * texel)
    return np.array(found[True]), np.array(found[False])


def correlations(pictures):
    return np.abs(np.corrcoef([picture.ravel() for picture in pictures]) - np.eye(len(pictures)))


@pytest.mark.parametrize(
    ("name", "size", "depth", "piece", "joint"),
    [
        ("bricks", (1.0, 0.486), 0.0025, (0.24, 0.071), 0.01),
        ("tiles", (0.8, 0.8), 0.001, (0.394, 0.394), 0.006),
        ("planks", (4.5, 0.5), 0.002, (1.799, 0.149), 0.001),
    ],
)
def test_the_default_pieces_measure_true_in_the_height_map(name, size, depth, piece, joint):
    for axis in (0, 1):
        pixels = round(size[axis] / 0.00033)
        # A strip of square texels, along the middle of a row or across several.
        strip = np.roll([size[axis], 8 * size[axis] / pixels], axis)
        faces, joints = [], []
        for step in range(4):
            start = np.roll([-0.02, 0.04 + step * (piece[1 - axis] + joint)], axis)
            view = {"size": strip, "origin": start, "resolution": np.roll([pixels, 8], axis)}
            height = gs.render(name, params=NEAT.get(name), seamless=False, **view)["height"]
            found = runs((height.T if axis else height) > -depth, size[axis] / pixels)
            faces, joints = [*faces, *found[0]], [*joints, *found[1]]
        # Bricks are chipped and laid by hand.
        slack = 0.0015 if name == "bricks" else 0.0004
        assert np.median([f for f in faces if f > 0.02]) == pytest.approx(piece[axis], abs=slack)
        assert np.median(joints) == pytest.approx(joint, abs=slack)


# The lengths along each of the first four courses, and where a joint's middle lies, in mm.
BONDS = {
    "running": [({240}, 0), ({240}, 125)] * 2,
    "quarter": [({240}, 0), ({240}, 62.5), ({240}, 125), ({240}, 187.5)],
    "stack": [({240}, 0)] * 4,
    "header": [({115}, 0), ({115}, 62.5)] * 2,
    "english": [({240}, 0), ({115}, 62.5)] * 2,
    "flemish": [({115, 240}, 250), ({115, 240}, 62.5)] * 2,
}


@pytest.mark.parametrize("bond", BONDS)
def test_each_bond_is_laid_as_a_bricklayer_would_and_never_stretched(bond):
    neat = {"bond": bond, "chips": 0, "creases": 0, "unevenness": 0}
    maps = gs.render("bricks", params=neat, size=(1.45, 0.34), resolution=(1500, 324))
    assert maps.size == (1.5, 0.324)
    for course, (lengths, joint_at) in enumerate(BONDS[bond]):
        line = maps["height"][40 + 81 * course] > -0.003
        faces, joints = runs([line], 1)
        assert {5 * round(face / 5) for face in faces} == lengths
        assert np.abs(joints - 10).max() <= 1
        assert not line[int(joint_at)]


@pytest.mark.parametrize(
    ("name", "params", "asked", "given"),
    [
        ("bricks", {}, (2, 2), (2.0, 1.944)),
        ("bricks", {"bond": "stack"}, (0.01, 0.567), (0.25, 0.567)),
        ("bricks", {"bond": "flemish"}, (2, 0.5), (1.875, 0.486)),
        ("tiles", {}, (1.1, 2), (1.2, 2.0)),
        ("parquet", {"joint": 0}, (2, 2), (3 * 0.42 * 2**0.5, 20 * 0.07 * 2**0.5)),
        ("marble", {}, (1.23, 0.7), (1.23, 0.7)),
    ],
)
def test_a_tile_is_the_nearest_size_that_holds_whole_repeats(name, params, asked, given):
    assert gs.render(name, params=params, size=asked, resolution=4).size == pytest.approx(given)
    assert gs.render(name, params=params, size=asked, resolution=4, seamless=False).size == asked


@pytest.mark.parametrize(
    ("name", "params", "grid"),
    [
        ("tiles", {"face": "marble", "width": 0.3, "height": 0.3, "ease": 0}, (6, 6)),
        (
            "slabs",
            {"match": "random", "stagger": 1, "offcuts": 0, "width": 0.45, "height": 0.45},
            (4, 4),
        ),
    ],
)
def test_no_two_marble_tiles_show_the_same_figure(name, params, grid):
    tone = gs.render(name, params=params, size=1.8, resolution=480)["color"][..., 1]
    cells = [
        cell[4:-4, 4:-4] for row in np.split(tone, grid[0]) for cell in np.split(row, grid[1], 1)
    ]
    assert correlations([np.diff(cell) for cell in cells]).max() < 0.3


def test_no_two_boards_show_the_same_figure_at_any_shift():
    maps = gs.render("planks", size=(3.6, 2.4), origin=(0, 0.075), resolution=(1024, 16 * 40))
    rows = [np.diff(row[4:-4], axis=0) for row in np.split(maps["color"][..., 1], 16)]
    # What runs the whole length is plain grain, which any two boards may share.
    spectra = [
        np.fft.rfft((r := row - row.mean(axis=1, keepdims=True)) / np.linalg.norm(r))
        for row in rows
    ]
    matches = [
        np.fft.irfft((a * b.conj()).sum(axis=0)).max()
        for i, a in enumerate(spectra)
        for b in spectra[:i]
    ]
    assert max(matches) < 0.25


def test_a_wall_of_20_metres_has_no_repeat():
    tones = gs.render("bricks", size=(20, 3.24), resolution=(640, 120), seamless=False)["color"]
    bricks = tones[1::6, 4::8, 0] - tones[1::6, 4::8, 0].mean()
    power = np.fft.ifft2(np.abs(np.fft.fft2(bricks)) ** 2).real
    assert np.sort(power.ravel() / power[0, 0])[-2] < 0.25


def test_a_distant_checker_is_an_even_blend():
    plain = {
        "first_color": (0.8,) * 3,
        "second_color": (0.1,) * 3,
        "joint": 0,
        "flecks": 0,
        "wear": 0,
    }
    maps = gs.render(
        "checker", preset="linoleum", params=plain, size=37, resolution=64, seamless=False
    )
    assert np.abs(maps["color"] - 0.45).max() < 0.002


@pytest.mark.parametrize(("name", "preset"), sampling.presets_of(FILTERED))
def test_with_55_mm_pixels_the_error_is_half_that_of_point_samples(name, preset):
    # Few samples can fail a sound recipe by chance, so all of them have the last word.
    error, point_error, _ = filtering.errors(
        name, preset, size=3.5, pixels=64, finer=7, sharpness=16
    )
    if error > 0.48 * point_error:
        error, point_error, _ = filtering.errors(name, preset, size=3.5, pixels=64, finer=16)
    assert error <= 0.5 * point_error


def test_bookmatched_slabs_mirror_their_neighbours_and_the_next_four_differ():
    even = {"variation": 0, "joint": 0}
    color = gs.render(
        "slabs", preset="bookmatch", params=even, size=(3.2, 2.4), resolution=(256, 192)
    )["color"]
    first, second = np.split(color, 2, axis=1)
    assert np.abs(first - first[:, ::-1]).max() < 0.01
    assert np.abs(first - first[::-1]).max() < 0.01
    assert correlations([first[..., 1], second[..., 1]]).max() < 0.3


def test_continuous_slabs_are_the_marble_block_itself(empty_file):
    cube = scenes.add("cube", size=1, location=(0.1, 0.2, 0.3))
    even = {"variation": 0, "joint": 0, "marble": "calacatta", "match": "continuous"}
    slabs = scenes.packed_pixels(
        gs.apply(cube, "slabs", params=even, resolution=256, location=(0, 0, 0))
    )
    marble = scenes.packed_pixels(gs.apply(cube, "marble", preset="calacatta", resolution=256))
    assert 255 * np.abs(slabs - marble).max() < 1.5


BLACK_AND_WHITE = {f"{chip}_color": "#ffffff" for chip in ("main", "second", "third", "accent")}
BLACK_AND_WHITE |= {
    "cement_color": "#000000",
    "packing": 1,
    "large": 1,
    "chip_size": 0.1,
    "gap": 0.004,
}


def test_terrazzos_cement_has_an_even_width():
    # Roughness tells stone from cement. A gap's width is its shortest crossing in any direction.
    maps = gs.render("terrazzo", params=BLACK_AND_WHITE | {"polish": 1}, size=0.5, resolution=1000)
    cement = maps["roughness"] > 0.1
    inner = np.all([np.roll(cement, way, axis) for way in (-1, 1) for axis in (0, 1)], axis=0)
    ys, xs = (axis[::23] for axis in np.nonzero(inner))
    steps = np.arange(-40, 41)[:, None] / 2
    widths = []
    for angle in np.radians(np.arange(0, 180, 10)):
        line = cement[
            np.rint(ys + steps * np.sin(angle)).astype(int) % 1000,
            np.rint(xs + steps * np.cos(angle)).astype(int) % 1000,
        ]
        widths.append(
            line[40:].cumprod(axis=0).sum(axis=0) + line[39::-1].cumprod(axis=0).sum(axis=0)
        )
    narrow, middle, wide = np.quantile(np.min(widths, axis=0) * 0.00025, [0.05, 0.5, 0.8])
    assert (narrow, middle, wide) == pytest.approx([0.004] * 3, abs=0.0008)


def test_terrazzos_chips_continue_round_an_edge(empty_file):
    cube = scenes.add("cube", size=0.6, calc_uvs=False)
    scenes.glow_with(gs.apply(cube, "terrazzo", preset="venetian"), "Base Color")
    top = scenes.render(scenes.view_from_above(centre=(0, -0.299)), 0.58, (290, 4))[2]
    front = scenes.view_from_above(Matrix.Rotation(np.pi / 2, 4, "X"), centre=(0, 0.299))
    assert np.corrcoef(top[:, 1], scenes.render(front, 0.58, (290, 4))[1, :, 1])[0, 1] > 0.75


def test_carpet_tiles_are_a_quarter_turn_from_their_neighbours():
    height = gs.render("carpet", preset="office", size=1, resolution=600)["height"]
    tiles = [tile for row in np.split(height, 2) for tile in np.split(row, 2, axis=1)]
    across = [np.diff(tile, axis=0).std() / np.diff(tile, axis=1).std() for tile in tiles]
    assert min(across[0], 1 / across[1], 1 / across[2], across[3]) > 1.5


def test_each_crate_has_its_label_in_another_place_and_size():
    marked = {"label_color": "#0000ff", "grime": 0}
    color = gs.render(
        "crate", params=marked, size=(6, 1), origin=(-0.5, -0.5), resolution=(1200, 200)
    )["color"]
    labels = [np.argwhere(crate) for crate in np.split(color[..., 2] > 0.6, 6, axis=1)]
    assert np.ptp([label.mean(axis=0) for label in labels], axis=0)[0] > 30
    assert np.ptp([np.ptp(label[:, 1]) for label in labels]) > 8


def test_cut_shapes_are_holes_of_their_true_area():
    alpha = gs.render("shapes", preset="perforated_steel", size=0.1, resolution=256)["alpha"]
    assert 1 - alpha.mean() == pytest.approx(np.pi * 0.3**2 / (3**0.5 / 2), rel=0.01)


@pytest.mark.parametrize("name", ["bricks", "parquet", "paving", "planks", "slabs", "tiles"])
def test_a_default_tile_holds_enough_pieces_to_shuffle(name):
    """With fewer, a floor's tones echo by more than 0.25."""
    inputs = operations.settings_for(name, {}).inputs
    assert np.prod(np.divide(repeats.own_tile(inputs), repeats.repeat(inputs)).round()) >= 4
