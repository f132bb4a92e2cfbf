import itertools
import os

import pytest
import scenes
from hypothesis import HealthCheck, settings

import grainstone as gs
from grainstone.engine.canvas import DrawOptions

# Mesa's software drivers take five times as long to optimise a recipe as to compile it, and then
# draw hardly faster. They read this at the first draw.
os.environ.setdefault("GALLIVM_PERF", "nopt")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=20,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def recipe_judged_by(item):
    name = item.callspec.params.get("name") if hasattr(item, "callspec") else None
    return name if item.get_closest_marker("slow") else None


def pytest_collection_modifyitems(items):
    """Takes the slow tests one recipe at a time, so that one worker compiles it, and only once.

    A process keeps only so many shaders, and Mesa's cache saves only half of a second compile.
    """
    # The window takes minutes, and at the end it would leave a core idle.
    items.sort(key=lambda item: item.get_closest_marker("window") is None)
    judging = sorted(filter(recipe_judged_by, items), key=recipe_judged_by)
    others = [item for item in items if not recipe_judged_by(item)]
    # Right after the window, so that the last tests, which the workers share out, are small.
    first = sum(item.get_closest_marker("window") is not None for item in others)
    items[:] = others[:first] + judging + others[first:]


@pytest.fixture
def untimed(monkeypatch):
    """Skips the timed sample that keeps a draw short for a driver's watchdog.

    It has other formats than a render, so Mesa would compile the recipe for it again.
    """
    for module in ("tile", "mesh"):
        monkeypatch.setattr(f"grainstone.engine.{module}.strips", lambda *arguments: 1)


@pytest.fixture
def no_occlusion(monkeypatch, untimed):
    """Has render leave its occlusion blank, which takes longer to draw than a simple recipe."""
    monkeypatch.setattr(
        "grainstone.bake.maps.DrawOptions",
        lambda **asked: DrawOptions(**asked | {"occlusion": False}),
    )


@pytest.fixture
def empty_file():
    scenes.empty_file()


@pytest.fixture(scope="session")
def recipe_from(tmp_path_factory):
    """Saves text or bytes as a recipe file, and loads it."""
    folders = (tmp_path_factory.mktemp("recipe") for _ in itertools.count())

    def load(source, name="custom.glsl"):
        path = next(folders) / name
        path.write_bytes(source.encode() if isinstance(source, str) else source)
        return gs.load_recipe(path)

    return load


@pytest.fixture(scope="session")
def painted_position(recipe_from):
    """Paints each place with a color from which the test can tell the place: see scenes.waves."""
    return recipe_from("vec3 color(vec3 p) { return 0.5 + 0.45 * sin(3.0 * p); }")


@pytest.fixture(scope="session")
def ramp(recipe_from):
    """A height that rises evenly through the block, by scenes.RISE."""
    return recipe_from("""
        Surface surface(vec3 p) {
          Surface s;
          s.height = dot(p, vec3(0.3, -0.2, 0.25));
          return s;
        }""")
