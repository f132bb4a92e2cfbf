"""Which way the grain runs in each member, read from renders of a log that changes along X."""

import math

import bpy
import numpy as np
import pytest
import scenes
from masonry import box, facing
from mathutils import Matrix

import grainstone as gs

pytestmark = pytest.mark.usefixtures("empty_file")

LOG = """/* recipe
format = 1
grain = true
*/
vec3 color(vec3 p) { return 0.5 + 0.45 * sin(40.0 * p); }"""


@pytest.fixture(scope="module")
def cut(recipe_from):
    recipe = recipe_from(LOG)

    def applied(objects, **keywords):
        material = gs.apply(objects, recipe, texel=0.003, **keywords)
        scenes.glow_with(material, "Base Color")
        return material

    return applied


def seen_at(x, z):
    return scenes.render(facing((x, 0, z), (0, -1, 0)), 0.05, (12, 12))


def grain_at(x, z):
    up, across = (np.abs(np.diff(seen_at(x, z)[..., 0], axis=axis)).mean() for axis in (0, 1))
    assert max(up, across) > 8 * min(up, across)
    return "up" if up > across else "across"


@pytest.mark.parametrize(("width", "expected"), [(0.59, "up"), (0.61, "up"), (1.0, "across")])
@pytest.mark.parametrize("turned", ["nothing", "mesh", "object", "block"])
def test_a_doors_grain_stands_until_it_is_a_drawers_front(width, expected, turned, cut):
    door = box((0, 0, 0), (width, 0.02, 0.6))
    door.rotation_euler.y = math.radians(turned in ("mesh", "object"))
    if turned == "mesh":
        bpy.ops.object.transform_apply()
    cut(door, rotation=(0, math.radians(turned == "block"), 0))
    assert grain_at(0.3, 0.3) == expected


def frame(is_mitred):
    """0.8 by 1.2 m, of members 0.1 wide, in one piece."""
    if is_mitred:
        rings = [
            [(a, 0, a), (0.8 - a, 0, a), (0.8 - a, 0, 1.2 - a), (a, 0, 1.2 - a)] for a in (0, 0.1)
        ]
        quads = [(n, (n + 1) % 4, (n + 1) % 4 + 4, n + 4) for n in range(4)]
        flat = scenes.from_faces(rings[0] + rings[1], quads)
    else:
        points = [(x, 0, z) for z in (0, 0.1, 0.6, 1.1, 1.2) for x in (0, 0.1, 0.7, 0.8)]
        firsts = [n for n in range(16) if n % 4 < 3 and n not in (5, 9)]
        flat = scenes.from_faces(points, [(n, n + 1, n + 5, n + 4) for n in firsts])
    flat.modifiers.new("Solidify", "SOLIDIFY").thickness = 0.03
    return flat


@pytest.mark.parametrize("is_mitred", [False, True])
def test_rails_and_stiles_each_have_their_own(is_mitred, cut):
    cut(frame(is_mitred))
    places = [(0.05, 0.4), (0.75, 0.9), (0.4, 0.05), (0.4, 1.15)]
    assert [grain_at(*place) for place in places] == ["up", "up", "across", "across"]
    assert is_mitred or grain_at(0.05, 0.05) == "up"
    assert np.abs(seen_at(0.05, 0.4) - seen_at(0.75, 0.4)).mean() > 0.03


def test_a_direction_set_by_hand_is_saved_and_can_be_taken_back(cut, tmp_path):
    door = box((0, 0, 0), (0.4, 0.02, 0.9))
    cut(door)
    gs.set_direction(door, (1, 0, 0))
    bpy.ops.wm.save_as_mainfile(filepath=str(tmp_path / "door.blend"))
    bpy.ops.wm.open_mainfile(filepath=str(tmp_path / "door.blend"))
    gs.update_all()
    assert grain_at(0.2, 0.4) == "across"
    gs.set_direction(bpy.data.objects["Cube"], None)
    gs.update_all()
    assert grain_at(0.2, 0.4) == "up"
    with pytest.raises(gs.GrainstoneError, match="no length"):
        gs.set_direction(bpy.data.objects["Cube"], (0, 0, 0))


def test_linked_doors_differ_and_stay_linked(cut):
    first = box((0, 0, 0), (0.4, 0.02, 0.7))

    def copy(x):
        bpy.context.collection.objects.link(door := first.copy())
        door.matrix_basis = Matrix.Translation((x, 0, 0)) @ first.matrix_basis

    def assert_all_differ(count):
        seen = [seen_at(0.2 + 0.5 * n, 0.3) for n in range(count)]
        assert all(np.abs(a - b).mean() > 0.03 for n, a in enumerate(seen) for b in seen[:n])
        assert first.data.users == count

    copy(0.5)
    material = cut(first)
    assert_all_differ(2)
    assert not gs.is_outdated(material)
    copy(1.0)
    gs.update(material)
    assert_all_differ(3)
