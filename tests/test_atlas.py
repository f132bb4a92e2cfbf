"""The atlas as geometry: how full it is, and that its islands keep their distance."""

import bpy
import numpy as np
import pytest
import scenes
from hypothesis import given, settings
from hypothesis import strategies as st
from mathutils import kdtree
from scenes import add

import grainstone as gs
from grainstone.blender import mesh_arrays, uv_modifier
from grainstone.core import tasks
from grainstone.geometry import atlas
from grainstone.geometry.nesting import Nester, Shapes

pytestmark = pytest.mark.usefixtures("empty_file")

SIDE = 1024


def read(obj):
    name = obj.data.uv_layers[0].name if obj.data.uv_layers else ""
    return mesh_arrays.read(obj.data, [0], name, np.eye(4))


def laid_out(mesh):
    (patch,), _ = tasks.run(atlas.lay_out([mesh], (SIDE, SIDE), 1.0, atlas.ImageLimits(SIDE, 1)))
    uvs = np.zeros_like(mesh.uvs)
    uvs[patch.corners] = patch.uvs
    return uvs[mesh.corners].astype(float)


def share_covered(uvs):
    return np.abs(np.linalg.det(uvs[:, 1:] - uvs[:, :1])).sum() / 2


def rough_rock():
    obj = add("ico_sphere", subdivisions=6, calc_uvs=False)
    modifier = obj.modifiers.new("Displace", "DISPLACE")
    modifier.texture, modifier.strength = bpy.data.textures.new("Clouds", "CLOUDS"), 0.15
    bpy.ops.object.convert(target="MESH")
    return obj


@pytest.mark.parametrize("make", [lambda: add("monkey"), lambda: add("torus"), rough_rock])
def test_it_is_fuller_than_smart_uv_project_with_the_same_gaps(make):
    obj = make()
    ours = laid_out(read(obj))
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.uv.smart_project(margin_method="FRACTION", island_margin=16 / SIDE)
    bpy.ops.object.mode_set(mode="OBJECT")
    mesh = read(obj)
    assert share_covered(ours) > share_covered(mesh.uvs[mesh.corners])


def test_no_face_of_a_scan_is_squeezed_to_under_a_third():
    mesh = read(rough_rock())
    uvs = laid_out(mesh)
    densities = np.linalg.det(uvs[:, 1:] - uvs[:, :1]) / mesh.areas
    assert densities.min() > densities.max() / 3 > 0


def test_a_scan_shows_no_seam_at_mip_level_2(painted_position):
    rock = rough_rock()
    pixels = scenes.packed_pixels(gs.apply(rock, painted_position, resolution=SIDE), "Base Color")
    level = pixels[..., :3].reshape(SIDE // 4, 4, SIDE // 4, 4, 3).mean(axis=(1, 3))
    mesh = read(rock)
    seen = scenes.bilinear(level, mesh.uvs)
    assert 255 * np.abs(seen - scenes.waves(mesh.positions)).max() < 8


def shapes_of(outlines):
    """Each is a list of loops, as complex numbers."""
    loops = [(n, loop) for n, each in enumerate(outlines) for loop in each]
    starts = np.concatenate([loop for _, loop in loops]).view(float).reshape(-1, 2)
    ends = np.concatenate([np.roll(loop, -1) for _, loop in loops]).view(float).reshape(-1, 2)
    owners = np.concatenate([np.full(len(loop), n) for n, loop in loops])
    sizes = np.array([(each[0].real.max(), each[0].imag.max()) for each in outlines])
    return Shapes(sizes, sizes.prod(axis=1), starts, ends, owners)


SQUARE = np.array([0, 1, 1 + 1j, 1j])


def test_a_shape_goes_into_anothers_hole_but_not_onto_it():
    frame, pane = [100 * SQUARE, (80 * SQUARE + 10 + 10j)[::-1]], [60 * SQUARE]
    packing = Nester(shapes_of([frame, pane]), 1.0, 4, 108).into((108, 108))
    middle = complex(*packing.origins[1]) + (30 + 30j) * packing.turns[1]
    assert 52 <= middle.real <= 56 and 52 <= middle.imag <= 56
    assert Nester(shapes_of([frame[:1], pane]), 1.0, 4, 108).into((108, 108)) is None


@settings(max_examples=12)
@given(seed=st.integers(0, 10_000), count=st.sampled_from([5, 40, 300]), padding=st.integers(2, 9))
def test_nested_stars_keep_their_padding(seed, count, padding):
    random, stars = np.random.default_rng(seed), []
    for _ in range(count):
        turns = (np.arange(7) + random.uniform(0, 0.9, 7)) / 7
        star = random.uniform(0.2, 1, 7) * np.exp(2j * np.pi * turns) * 150 / count**0.5
        stars.append(star - complex(star.real.min(), star.imag.min()))
    packing = Nester(shapes_of([[s] for s in stars]), 1.0, padding, 512).into((512, 2048))
    placed = np.array(stars) * packing.turns[:, None] + (packing.origins @ [1, 1j])[:, None]
    rims = np.linspace(placed, np.roll(placed, -1, axis=1), 12, axis=2).reshape(count, -1)
    points = np.stack([rims.real, rims.imag, 0 * rims.real], axis=2)
    assert (points[..., :2] > padding - 0.01).all()
    assert (points[..., :2] < np.array(packing.used) - padding + 0.01).all()
    tree = kdtree.KDTree(rims.size)
    for owner, point in zip(
        np.arange(count).repeat(rims.shape[1]), points.reshape(-1, 3), strict=True
    ):
        tree.insert(point, owner)
    tree.balance()
    for owner, rim in enumerate(points):
        near = {
            found[1] for point in rim[::3] for found in tree.find_range(point, 2 * padding - 0.6)
        }
        assert near == {owner}


def test_a_tight_atlas_under_a_modifier_stays_until_the_faces_change(tmp_path):
    cubes = [add("cube", size=0.2, location=(*divmod(n, 5), 0)) for n in range(25)]
    for cube in cubes:
        cube.modifiers.new("Bevel", "BEVEL").width = 0.01
    material = gs.apply(cubes, "noise", mapping="solid", resolution=128)

    def carrier():
        return uv_modifier.carrier_of(cubes[0].modifiers[uv_modifier.NAME]).session_uid

    first = carrier()
    assert gs.export(material, tmp_path, mesh_occlusion=False)["color"].is_file()
    gs.recut(material)
    assert carrier() == first
    cubes[0].modifiers["Bevel"].segments = 3
    gs.update(material)
    assert carrier() != first
