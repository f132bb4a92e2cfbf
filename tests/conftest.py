import itertools
import os

import bpy
import pytest
from hypothesis import HealthCheck, settings

import grainstone as gs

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


def pytest_collection_modifyitems(items):
    """Takes the catalogue one recipe at a time, as a process keeps only so many shaders."""
    # The window takes minutes, and at the end it would leave a core idle.
    items.sort(key=lambda item: item.get_closest_marker("window") is None)
    places = [n for n, item in enumerate(items) if item.path.name == "test_catalogue.py"]
    in_order = sorted((items[n] for n in places), key=lambda item: item.callspec.params["name"])
    for place, item in zip(places, in_order, strict=True):
        items[place] = item


@pytest.fixture
def empty_file():
    bpy.ops.wm.read_factory_settings(use_empty=True)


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
