"""The shader library against independent truth. The tutorials' usual mistakes are marked."""

import itertools

import numpy as np
import pytest

import grainstone as gs

pytestmark = pytest.mark.usefixtures("no_occlusion")

BASES = ["GS_VALUE", "GS_PERLIN", "GS_SIMPLEX"]
in_2d_and_3d = pytest.mark.parametrize("place", ["p.xy", "p"], ids=["2d", "3d"])


@pytest.fixture
def evaluate(recipe_from):
    """Draws GLSL expressions of p, and gives an array for each. Unfiltered unless asked."""

    def draw(*expressions, setup="", filtered=False, **keywords):
        cases = "".join(f"if (which == {i}) s.height = {e};\n" for i, e in enumerate(expressions))
        recipe = recipe_from(f"""/* recipe
            format = 1
            parameters.which = {{ type = "int", default = 0 }}
            */
            Surface surface(vec3 p) {{
              {"" if filtered else "gs_pixel = 1e-9;"}
              {setup}
              Surface s;
              {cases}
              return s;
            }}""")
        options = {"resolution": 512, "size": 64, "seamless": False} | keywords
        drawn = [
            gs.render(recipe, params={"which": which}, **options)["height"].astype(float)
            for which in range(len(expressions))
        ]
        return drawn if len(drawn) > 1 else drawn[0]

    return draw


def centres(size, resolution, origin=(0, 0)):
    y, x = (np.mgrid[:resolution, :resolution] + 0.5) * size / resolution
    return np.stack([x + origin[0], y + origin[1]], axis=2)


def scramble(bits):
    """lowbias32, from its published constants."""
    bits = np.asarray(bits, np.uint64)
    for shift, factor in ((16, 0x7FEB352D), (15, 0x846CA68B)):
        bits = ((bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)) & np.uint64(0xFFFFFFFF)
    return bits ^ (bits >> np.uint64(16))


def power_spectrum(image):
    window = np.outer(*[np.hanning(len(image))] * 2)
    frequencies = np.fft.fftfreq(len(image), 1 / len(image))
    power = np.abs(np.fft.fft2((image - image.mean()) * window)) ** 2
    return power, np.hypot(*np.meshgrid(frequencies, frequencies))


# Hashing


def test_the_hash_is_exact_integer_arithmetic(evaluate):
    """Mistake: fract(sin(x) * 43758.5) differs between GPUs."""
    seen = evaluate("gs_unit(gs_hash(uint(p.x) + 512u * uint(p.y) + 4000000000u))", size=512)
    expected = (scramble(np.arange(512 * 512) + 4_000_000_000) >> np.uint64(8)) / 2**24
    np.testing.assert_array_equal(seen.ravel(), expected)


def test_the_largest_hash_stays_below_one(evaluate):
    """Mistake: 32 bits divided by 2^32 round up to 1."""
    assert evaluate("gs_unit(0xffffffffu - uint(p.x))", resolution=4).max() == 1 - 2**-24


@pytest.mark.parametrize("origin", [(-256, -256), (1_000_000, 0)])
def test_cell_hashes_are_uniform_and_unrelated_to_their_neighbours(origin, evaluate):
    hashes = [f"gs_unit(gs_hash(ivec3(floor(p)), gs_key({salt})))" for salt in (0, 1)]
    first, salted = evaluate(*hashes, size=512, origin=origin)
    counts = np.histogram(first, 256, (0, 1))[0]
    assert 180 < np.square(counts - 1024).sum() / 1024 < 335  # chi-squared: 255 give or take 23
    reseeded = evaluate(hashes[0], size=512, origin=origin, seed=1)
    shifted = [np.roll(first, step, (0, 1)) for step in ((0, 1), (1, 0), (1, 1), (1, -1), (0, 2))]
    for other in (salted, reseeded, *shifted):
        assert abs(np.corrcoef(first.ravel(), other.ravel())[0, 1]) < 0.008


@pytest.mark.parametrize("is_2d", ["true", "false"])
def test_gradients_point_every_way_alike(is_2d, evaluate):
    setup = f"vec3 d = gs_direction(gs_hash(ivec3(p), 0u), {is_2d});"
    x, y, z = evaluate("d.x", "d.y", "d.z", setup=setup, size=512)
    assert np.abs(x * x + y * y + z * z - 1).max() < 1e-5
    counts = np.histogram(np.arctan2(y, x), 16, (-np.pi, np.pi))[0]
    assert np.ptp(counts) < 0.12 * counts.mean()
    assert np.square(z).mean() == pytest.approx(0 if is_2d == "true" else 1 / 3, abs=0.005)


# Noise


@in_2d_and_3d
@pytest.mark.parametrize("basis", BASES)
def test_noise_keeps_its_range_and_has_no_step_or_kink(basis, place, evaluate):
    noise = f"gs_noise({place}, gs_grain(1.0), {basis}, 0)"
    wide = evaluate(noise, size=256)
    assert 0.65 < np.abs(wide).max() <= 1
    assert abs(wide.mean()) < 0.01
    # Second differences fall with the square of the spacing only if value and slope are continuous.
    close = evaluate(noise, size=4, resolution=1024)
    for axis in (0, 1):
        assert np.abs(np.diff(close, 2, axis)).max() < 70 * (4 / 1024) ** 2


def test_value_and_perlin_noise_blend_their_corners_by_the_textbook_curves(evaluate):
    setup = "GsLattice l = gs_lattice(p.xy, gs_grid(1.0), 0); vec3 c = floor(l.at);"
    corners = list(itertools.product((0, 1), repeat=2))
    bits = [f"gs_cell_hash(l, c + vec3({x}, {y}, 0))" for x, y in corners]
    fields = [f"gs_unit({b})" for b in bits]
    fields += [f"gs_direction({b}, true).{axis}" for b in bits for axis in "xy"]
    noises = [f"gs_noise(p.xy, gs_grid(1.0), {basis}, 0)" for basis in BASES[:2]]
    value, perlin, u, v, *rest = evaluate(
        *noises, "l.at.x - c.x", "l.at.y - c.y", *fields, setup=setup, resolution=50, size=7
    )

    def blend(values, curve):
        weights = [abs(1 - x - curve(u)) * abs(1 - y - curve(v)) for x, y in corners]
        return sum(w * value for w, value in zip(weights, values, strict=True))

    ramps = [
        rest[4 + 2 * i] * (u - x) + rest[5 + 2 * i] * (v - y) for i, (x, y) in enumerate(corners)
    ]
    assert np.abs(2 * blend(rest[:4], lambda t: 3 * t**2 - 2 * t**3) - 1 - value).max() < 1e-5
    quintic = blend(ramps, lambda t: 6 * t**5 - 15 * t**4 + 10 * t**3)
    assert np.abs(np.sqrt(2) * quintic - perlin).max() < 1e-4


@in_2d_and_3d
def test_the_four_channels_are_uncorrelated_and_equally_strong(place, evaluate):
    setup = f"vec4 n = gs_noise4({place}, gs_grain(1.0), 0);"
    channels = np.reshape(evaluate("n.x", "n.y", "n.z", "n.w", setup=setup, size=256), (4, -1))
    assert np.abs(np.cov(channels) / 0.19**2 - np.eye(4)).max() < 0.05


@in_2d_and_3d
@pytest.mark.parametrize(("lacunarity", "gain"), [(2.0, 0.5), (2.0, 0.7), (1.7, 0.5)])
def test_the_spectral_slope_of_fbm_follows_its_gain(lacunarity, gain, place, evaluate):
    fbm = f"gs_fractal({place}, gs_grain(16.0), GS_PERLIN, GS_PLAIN, 10, {lacunarity}, {gain}, 0)"
    power, radius = power_spectrum(evaluate(fbm, resolution=1024))
    edges = np.geomspace(8, 100, 12)
    means = [power[(radius >= a) & (radius < b)].mean() for a, b in itertools.pairwise(edges)]
    hurst = -np.log(gain) / np.log(lacunarity)
    slope = np.polyfit(np.log(edges[1:]), np.log(means), 1)[0]
    assert slope == pytest.approx(-(2 * hurst + 2), abs=0.25)


@in_2d_and_3d
@pytest.mark.parametrize("seamless", [False, True])
def test_fbm_shows_no_grid(seamless, place, evaluate):
    """Mistake: octaves that share an origin are all zero at the first one's lattice points."""
    fbm = f"gs_fractal({place}, gs_grid(1.0), GS_PERLIN, GS_PLAIN, 4, 2.0, 1.0, 0)"
    image = evaluate(fbm, resolution=1024, seamless=seamless)
    by_place_in_cell = np.square(image).reshape(64, 16, 64, 16).mean(axis=(0, 2))
    assert by_place_in_cell.min() > 0.7 * by_place_in_cell.mean()

    power, radius = power_spectrum(image)
    frequencies = np.fft.fftfreq(1024)
    angles = np.arctan2(*np.meshgrid(frequencies, frequencies)) % np.pi
    band = (radius > 60) & (radius < 400)
    by_direction = np.histogram(angles[band], 12, (0, np.pi), weights=power[band])[0]
    assert by_direction.max() < 1.3 * by_direction.min()
    ring_means = np.bincount(radius.astype(int).ravel(), power.ravel()) / np.bincount(
        radius.astype(int).ravel()
    )
    assert (power / ring_means[radius.astype(int)])[band].max() < 25, "a spike"


@in_2d_and_3d
@pytest.mark.parametrize("basis", BASES)
def test_billow_and_ridge_fold_the_noise_and_fade_to_their_means(basis, place, evaluate):
    folds = [
        f"gs_fractal({place}, gs_grain(0.25), {basis}, {fold}, 1, 2.0, 0.5, 0)"
        for fold in ("GS_PLAIN", "GS_BILLOW", "GS_RIDGE")
    ]
    plain, billow, ridge = evaluate(*folds)
    assert np.abs(billow - np.abs(plain)).max() < 1e-6
    assert np.abs(ridge - (0.5 - np.abs(plain))).max() < 1e-6
    assert evaluate(folds[1], filtered=True, resolution=4) == pytest.approx(billow.mean(), rel=0.02)


@in_2d_and_3d
def test_each_level_of_warp_moves_the_place_by_noise_at_the_last(place, evaluate):
    def noise(at, level):
        channels = "xyz" if place == "p" else "xy"
        return f"gs_fbm4({at}, gs_grain(9.0), 3, 2.0, 0.5, {4096 + level}).{channels}"

    once = f"({place} + 2.0 * {noise(place, 0)})"
    twice = f"({place} + 2.0 * {noise(once, 1)})"
    errors = [
        f"distance(gs_warp({place}, gs_grain(9.0), 3, 2.0, {levels}, 0), {expected})"
        for levels, expected in ((1, once), (2, twice))
    ]
    added = f"{place} + 2.0 * ({noise(place, 0)}.x + {noise(place, 0)}.y)"
    errors.append(f"distance(gs_additive_warp({place}, gs_grain(9.0), 3, 2.0, 0), {added})")
    *found, moved = evaluate(*errors, f"distance({place}, {twice})", resolution=32)
    assert np.max(found) < 1e-4
    assert moved.mean() > 0.3


# Cells


def brute_force(evaluate, place, jitter, size):
    """Every pixel's distances to every point, and the points, in cells of 1 m."""
    dimensions = 3 if place == "p" else 2
    lattice = f"GsLattice l = gs_lattice({place.replace('p', '(0.0 * p)')}, gs_grid(1.0), 0);"
    shift = [evaluate(f"l.at.{axis}", setup=lattice, resolution=1)[0, 0] for axis in "xyz"]
    span, points = size + 8, []
    for z in range(-3, 4) if dimensions == 3 else [0]:
        setup = f"{lattice} vec3 r = gs_unit3(gs_cell_hash(l, vec3(floor(p.xy), {z}.0)));"
        random = evaluate(
            "r.x", "r.y", "r.z", setup=setup, resolution=span, size=span, origin=(-4, -4)
        )
        cells = np.dstack([np.floor(centres(span, span, (-4, -4))), np.full((span, span), z)])
        points.append(cells + 0.5 + jitter * (np.dstack(random) - 0.5) - shift)
    return np.reshape(points, (-1, 3)) * [1, 1, dimensions == 3]


@in_2d_and_3d
def test_cells_match_a_brute_force_search_at_full_jitter(place, evaluate):
    """Mistakes: a 3 x 3 search misses points, and F2 - F1 is taken for a distance."""
    points = brute_force(evaluate, place, 1.0, size=16)
    setup = f"GsCell c = gs_cell({place}, gs_grid(1.0), 1.0, 0);"
    fields = ("c.f1", "c.f2", "c.edge", "c.offset.x", "c.offset.y", "gs_unit(c.id)")
    f1, f2, edge, x, y, ids = map(np.ravel, evaluate(*fields, setup=setup, resolution=96, size=16))

    here = np.dstack([centres(16, 96), np.zeros((96, 96))]).reshape(-1, 3)
    squares = np.square(here).sum(1)[:, None] - 2 * here @ points.T + np.square(points).sum(1)
    order = np.argsort(squares, axis=1)[:, :60]
    squares, near = np.take_along_axis(squares, order, 1), points[order]
    walls = (squares[:, 1:] - squares[:, :1]) / (
        2 * np.linalg.norm(near[:, 1:] - near[:, :1], axis=2)
    )
    assert np.abs(np.stack([f1, f2], 1) - np.sqrt(squares[:, :2])).max() < 1e-4
    assert np.abs(edge - walls.min(axis=1)).max() < 1e-4
    assert np.abs(np.stack([x, y], 1) - (here - near[:, 0])[:, :2]).max() < 1e-4
    assert len(set(ids)) == len(set(order[:, 0])) == len(set(zip(ids, order[:, 0], strict=True)))
    assert np.abs(edge - (f2 - f1) / 2).max() > 0.1


def test_the_wide_search_finds_points_that_three_cells_would_miss(evaluate):
    setup = """
        GsLattice l = gs_lattice(p.xy, gs_grid(1.0), 0);
        GsSearch narrow = gs_start_search();
        for (int i = 0; i < 9; i++) {
          narrow = gs_try_point(narrow, gs_point(l, ivec3(i % 3 - 1, i / 3 - 1, 0), 1.0));
        }"""
    gained = evaluate(
        "sqrt(narrow.squares.y) - gs_cell(p.xy, gs_grid(1.0), 1.0, 0).f2", setup=setup, size=200
    )
    assert gained.min() > -1e-5
    assert gained.max() > 0.05


def test_cell_points_fill_their_cells(evaluate):
    """Mistake: one random number for both axes puts every point on the diagonal."""
    setup = """
        GsLattice l = gs_lattice(p, gs_grid(1.0), 0);
        vec3 at = fract(l.at + gs_point(l, ivec3(0), 1.0).towards);"""
    points = np.reshape(
        evaluate("at.x", "at.y", "at.z", setup=setup, size=256, resolution=256), (3, -1)
    )
    counts = np.histogramdd(points.T, 4, [(0, 1)] * 3)[0]
    assert 0.85 * counts.mean() < counts.min() < counts.max() < 1.15 * counts.mean()


def test_without_jitter_cells_are_squares_and_hexagons(evaluate):
    square, hexagon = (
        "gs_cell(p.xy, gs_grid(2.0), 0.0, 0)",
        "gs_hex_cell(p.xy, gs_grid(2.0), 0.0, 0)",
    )
    fields = (f"{square}.edge", f"{square}.f1", f"{hexagon}.edge", f"length({hexagon}.offset)")
    largest = [field.max() for field in evaluate(*fields, size=11)]
    flat = 2 * np.sqrt(2 / 3)
    assert largest == pytest.approx([1, np.sqrt(0.5), flat / 2, flat / np.sqrt(3)], abs=0.01)


def test_quick_cells_nearly_always_agree_with_the_full_search(evaluate):
    quick, full = "gs_quick_cell(p, gs_grain(1.0), 0)", "gs_cell(p, gs_grain(1.0), 0.75, 0)"
    wrong_id, edge = evaluate(f"float({quick}.id != {full}.id)", f"{quick}.edge - {full}.edge")
    assert wrong_id.mean() < 1e-4
    assert (np.abs(edge) > 1e-4).mean() < 0.002


# Shapes


def polygon_distance(points, outline):
    starts = np.array(outline, float)
    runs = np.roll(starts, -1, axis=0) - starts
    offsets = points[..., None, :] - starts
    along = np.clip((offsets * runs).sum(-1) / (runs * runs).sum(-1), 0, 1)
    distance = np.linalg.norm(offsets - along[..., None] * runs, axis=-1).min(-1)
    angles = np.angle(np.roll(offsets @ [1, 1j], -1, axis=-1) / (offsets @ [1, 1j]))
    return np.where(np.abs(angles.sum(-1)) > np.pi, -distance, distance)


SHAPES = {
    "gs_box(p.xy, vec2(2.0, 1.0))": [(-1, -0.5), (1, -0.5), (1, 0.5), (-1, 0.5)],
    "gs_box(p, vec3(2.0, 1.0, 9.0))": [(-1, -0.5), (1, -0.5), (1, 0.5), (-1, 0.5)],
    "gs_triangle(p.xy, vec2(2.0, 3.0))": [(-1, -1.5), (1, -1.5), (0, 1.5)],
    "gs_arrow(p.xy, vec2(2.0, 3.0), 1.0, 0.6)": [
        (-0.3, -1.5),
        (0.3, -1.5),
        (0.3, 0.5),
        (1, 0.5),
        (0, 1.5),
        (-1, 0.5),
        (-0.3, 0.5),
    ],
    "gs_circle(p.xy, 1.2)": [
        (1.2 * np.cos(a), 1.2 * np.sin(a)) for a in np.arange(400) * np.pi / 200
    ],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_shapes_are_true_signed_distances(shape, evaluate):
    seen = evaluate(shape, size=4, origin=(-2, -2), resolution=64)
    assert np.abs(seen - polygon_distance(centres(4, 64, (-2, -2)), SHAPES[shape])).max() < 1e-4


def test_union_intersection_and_difference_have_the_known_areas(evaluate):
    setup = "float a = gs_sphere(p, 1.0); float b = gs_box(p.xy - 1.0, vec2(2.0));"
    joins = [f"gs_inside(gs_{join}(a, b))" for join in ("union", "intersection", "difference")]
    covers = evaluate(
        *joins, setup=setup, filtered=True, size=5, origin=(-2.5, -2.5), resolution=300
    )
    quarter = np.pi / 4
    assert [25 * c.mean() for c in covers] == pytest.approx(
        [4 + 3 * quarter, quarter, 3 * quarter], abs=0.003
    )


# Filtering


@pytest.mark.parametrize("place", [7.5, 7.9, 8.0])
def test_thin_lines_and_small_discs_are_drawn_at_their_coverage(place, evaluate):
    line, edge, disc = evaluate(
        f"gs_line(p.x - {place}, 0.3)",
        f"gs_inside(p.x - {place})",
        f"gs_spot(distance(p.xy, vec2({place}, 7.3)), 0.2)",
        filtered=True,
        size=16,
        resolution=16,
    )
    assert line[0].sum() == pytest.approx(0.3, abs=1e-5)
    assert edge[0].sum() == pytest.approx(place, abs=1e-5)
    assert ((edge[0] > 0) & (edge[0] < 1)).sum() <= 1
    assert disc.sum() == pytest.approx(np.pi * 0.04, rel=0.15)


@pytest.mark.parametrize("period", [9.7, 2.3, 0.11])
def test_stripes_are_the_true_average_with_no_false_line(period, evaluate):
    """Mistake: fwidth of a value after fract draws a line at the jump."""
    stripes = f"gs_stripes(p.x / {period}, 0.7, gs_footprint(p.x / {period}))"
    seen = evaluate(stripes, filtered=True, resolution=64)[0]
    fine = (np.arange(64 * 4000) + 0.5) / 4000 / period % 1 < 0.7
    assert np.abs(seen - fine.reshape(64, -1).mean(axis=1)).max() < 0.003


def test_a_threshold_keeps_its_mean_as_the_noise_under_it_fades(evaluate):
    noise = "gs_fbm4(p, gs_grain(1.0), 3, 2.0, 0.5, 0).x"
    spots = f"gs_threshold(0.1, 0.2, {noise}, gs_blur(1.0, 3, 2.0, 0.5))"
    means = [evaluate(spots, filtered=True, size=128, resolution=n).mean() for n in (1500, 128, 16)]
    assert means[1:] == pytest.approx([means[0]] * 2, rel=0.12)


# Time


@in_2d_and_3d
def test_evolving_noise_changes_smoothly_keeps_its_strength_and_loops(place, evaluate):
    noise = f"gs_evolving4({place}, gs_grain(0.5), 0.7, 0).x"
    frames = {t: evaluate(noise, time=t, loop=5, resolution=200) for t in (0, 0.01, 1.7, 4.99, 5)}
    assert [frame.std() for frame in frames.values()] == pytest.approx([0.19] * 5, rel=0.05)
    np.testing.assert_array_equal(frames[0], frames[5])
    step = (frames[0.01] - frames[0]).std()
    assert 0 < step < 0.015
    assert (frames[4.99] - frames[0]).std() == pytest.approx(step, rel=0.05)
    assert abs(np.corrcoef(frames[0].ravel(), frames[1.7].ravel())[0, 1]) < 0.3


def test_drift_is_true_without_a_loop_and_whole_tiles_within_one(evaluate):
    def drift(**keywords):
        moved = evaluate(
            "d.x",
            "d.y",
            setup="vec2 d = gs_drift(vec2(0.55, 0.1));",
            resolution=1,
            size=2,
            time=1,
            **keywords,
        )
        return np.ravel(moved).tolist()

    assert drift() == pytest.approx([0.55, 0.1])
    assert drift(loop=4, seamless=True) == pytest.approx([0.5, 0])
    assert drift(loop=4) == [0, 0]
