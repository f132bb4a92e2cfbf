"""What a graphics card does and a software driver does not: keep old memory, and time out."""

import gpu
import numpy as np
import pytest
from mathutils import Matrix
from scenes import add, packed_pixels

import grainstone as gs
from grainstone.core import caches, tasks
from grainstone.engine import calls, canvas, context, notice, places, programs, shading, tile, view
from grainstone.engine.canvas import DrawOptions
from grainstone.settings.material import Settings

SIDE = 128
GLOW = "Surface surface(vec3 p) { Surface s; s.emission = vec3(1.0 + sin(9.0 * p.x)); return s; }"


@pytest.fixture
def dirty_memory(monkeypatch):
    """Returns a function that sets what new textures hold."""

    def fill_with(value):
        def texture(size, format):
            made = gpu.types.GPUTexture(size, format=format)
            if not format.startswith("DEPTH"):
                calls.clear(gpu.types.GPUFrameBuffer(color_slots=made), color=(value,) * 4)
            return made

        for module in (canvas, places, shading, view):
            monkeypatch.setattr(module, "GPUTexture", texture)

    return fill_with


def frames(recipe, count=1):
    """What each redraw of a square that fills the view shows, and whether it asks for another."""
    corners = np.array([(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)], float)
    camera = view.Camera(Matrix(), Matrix.Diagonal((1, 1, -0.1, 1)), (SIDE, SIDE))
    drawn = []
    with context.drawing():
        up, triangles = np.tile((0.0, 0.0, 1.0), (4, 1)), np.array([(0, 1, 2), (0, 2, 3)])
        shape = view.Shape(corners, up, corners, corners[:, :2], triangles)
        layers = [view.Shown(Settings.of(recipe).inputs, 1.0, [(shape, Matrix())])]
        color = gpu.types.GPUTexture((SIDE, SIDE), format="RGBA32F")
        target, seen = gpu.types.GPUFrameBuffer(color_slots=color), view.View()
        for _ in range(count):
            calls.clear(target, color=(0, 0, 0, 0))
            with target.bind():
                has_more = seen.draw(layers, camera, refine=False)
                drawn.append((calls.read_pixels(target, (SIDE, SIDE), as_bytes=False), has_more))
    return drawn


@pytest.mark.smoke
def test_a_footprint_at_an_islands_edge_reads_no_old_memory(dirty_memory, recipe_from, empty_file):
    recipe = recipe_from("vec3 color(vec3 p) { return vec3(0.5 + 0.1 * gs_footprint(p.x)); }")
    baked = []
    for value in (0.0, np.nan):
        dirty_memory(value)
        baked.append(packed_pixels(gs.apply(add("cube"), recipe, mapping="solid", resolution=96)))
    assert np.array_equal(*baked)


def test_a_recipe_that_discards_leaves_holes_in_a_tile(dirty_memory, recipe_from):
    dirty_memory(0.5)
    recipe = recipe_from("vec3 color(vec2 p) { if (p.x > 0.5) discard; return vec3(1.0); }")
    maps = gs.render(recipe, resolution=(4, 1), size=1.0)
    assert maps["alpha"][0].tolist() == [1, 1, 0, 0]


def test_a_draft_is_cut_into_strips_as_a_bake_is(recipe_from, monkeypatch):
    ((whole, _),) = frames(recipe := recipe_from(GLOW))
    shares, real = [], shading.fill_slice
    monkeypatch.setattr(tile, "LONGEST_DRAW", 1e-9)
    monkeypatch.setattr(
        shading,
        "fill_slice",
        lambda s, low, high, **k: (shares.append(high - low), real(s, low, high, **k)),
    )
    ((in_strips, _),) = frames(recipe)
    assert sum(share < 0.05 for share in shares) == SIDE // 4 + 4
    assert whole[..., 0].std() > 0.05
    assert np.array_equal(whole, in_strips)


def test_a_draft_with_an_endless_loop_is_left_out(recipe_from):
    """The loop runs only left of the origin, where no sample is taken."""
    endless = "vec3 color(vec3 p) { while (p.x < -0.9) p.y += 1e-9; return vec3(p.y * p.y); }"
    assert not any(pixels.any() for pixels, _ in frames(recipe_from(endless), 2))


def test_a_viewport_says_that_it_compiles_before_it_does(recipe_from, monkeypatch):
    caches.reset()
    monkeypatch.setattr(view, "_has_window", lambda: True)
    notices = []
    monkeypatch.setattr(
        notice,
        "draw",
        lambda text, size: notices.append((text, programs.shade.cache_info().misses)),
    )
    recipe = recipe_from(GLOW, "glow.glsl")
    (_, has_more), (second, _) = frames(recipe, 2)
    ((again, _),) = frames(recipe)
    assert (notices, has_more) == ([("Compiling Glow", 0)], True)
    assert second[..., 3].all() and again[..., 3].all()


def test_a_notice_is_drawn_at_the_bottom_in_the_middle():
    with context.drawing():
        color = gpu.types.GPUTexture((256, 128), format="RGBA8")
        calls.clear(target := gpu.types.GPUFrameBuffer(color_slots=color), color=(0, 0, 0, 0))
        with target.bind():
            notice.draw("Compiling Marble", (256, 128))
            rows, columns = np.nonzero(calls.read_pixels(target, (256, 128), as_bytes=True)[..., 0])
    assert rows.max() < 64
    assert columns.mean() == pytest.approx(128, abs=10)


def test_a_bake_in_a_window_gives_it_a_turn_to_say_that_it_compiles(recipe_from):
    caches.reset()
    inputs = Settings.of(recipe_from(GLOW, "glow.glsl")).inputs
    square = tile.Tile((8, 8), (1.0, 1.0), (0.0, 0.0, 0.0))

    def task():
        bands = tile.draw(inputs, square, DrawOptions(interactive=True))
        return tasks.Task(band.done for band in bands)

    first = task()
    assert not first.advance(600)
    assert (tasks.notice(), programs.shade.cache_info().misses) == ("Compiling Glow", 0)
    assert first.advance(600)
    assert tasks.notice() == ""
    assert task().advance(600)
