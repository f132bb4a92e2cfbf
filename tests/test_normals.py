"""Normal maps, as Cycles lights them, against the slope that the height must have."""

import bpy
import numpy as np
import pytest
import scenes
from scenes import add

import grainstone as gs
from grainstone.blender import mesh_arrays
from grainstone.geometry import tangents

pytestmark = pytest.mark.usefixtures("empty_file")


def smooth(obj):
    obj.data.shade_smooth()
    return obj


def with_uvs(obj, change):
    scenes.change_uvs(obj, change)
    return obj


def box(scale):
    # Blender's own cube has no gaps between its faces' UVs, so they blend at the edges.
    return add("cube", scale, rotation=(0.5, 0.6, 0.2), calc_uvs=False)


def seen_normals():
    return 2 * scenes.render(scenes.view_from_above(), 2.0, (48, 48)) - 1


def degrees_between(first, second):
    cosines = (
        (first * second).sum(-1) / np.linalg.norm(first, axis=-1) / np.linalg.norm(second, axis=-1)
    )
    return np.degrees(np.arccos(np.clip(cosines, -1, 1)))


SHAPES = {
    "plane": lambda: add("plane"),
    "mirrored UVs": lambda: with_uvs(add("plane"), lambda u, v: (1 - u, v)),
    "sheared UVs": lambda: with_uvs(add("plane"), lambda u, v: (0.3 * u + 0.6 * v, 0.4 * u)),
    "turned cube": lambda: box((0.6, 0.6, 0.6)),
    "uneven scale": lambda: box((0.9, 0.6, 0.3)),
    "negative scale": lambda: box((-0.6, 0.6, 0.6)),
    "smooth sphere": lambda: smooth(
        add("uv_sphere", segments=96, ring_count=48, rotation=(1.2, 0, 0), calc_uvs=False)
    ),
    "n-gons": lambda: add("cylinder", radius=0.8, depth=0.5, rotation=(0.4, 0.2, 0)),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_solid_normals_follow_the_height(shape, ramp):
    material = gs.apply(SHAPES[shape](), ramp, resolution=512)
    scenes.glow_with(material, "Normal")
    bumped = seen_normals()
    geometry = material.node_tree.nodes.new("ShaderNodeNewGeometry")
    scenes.glow_with_output(material, geometry.outputs["Normal"], signed=True)
    plain = seen_normals()
    scenes.glow_with_output(material, geometry.outputs["True Normal"], signed=True)
    faceted = seen_normals()

    hit = plain[..., 2] > 0.25
    assert hit.sum() > 400
    along_surface = scenes.RISE - faceted * (faceted @ scenes.RISE)[..., None]
    assert degrees_between(bumped, plain - along_surface)[hit].max() < 2


@pytest.mark.parametrize("scale", [(1, 1, 1), (3, 1.5, 0.5)])
@pytest.mark.parametrize("angle", [0, 1.0])
def test_tile_normals_turn_with_the_tile_and_allow_for_the_objects_scale(scale, angle, ramp):
    plane = add("plane", scale)
    material = gs.apply(plane, ramp, mapping="uv", resolution=(64, 32), rotation=(0, 0, angle))
    scenes.glow_with(material, "Normal")
    rise = complex(*scenes.RISE[:2]) * np.exp(1j * angle)
    assert degrees_between(seen_normals(), np.array([-rise.real, -rise.imag, 1])).max() < 1.5


def test_tangents_are_blenders_own():
    mesh = smooth(add("monkey")).data
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.quads_convert_to_tris()
    bpy.ops.object.mode_set(mode="OBJECT")
    read = mesh_arrays.read(mesh, [0], "UVMap", np.eye(4))
    ours = tangents.corner_tangents(read)
    mesh.calc_tangents()
    theirs = np.array([(*loop.tangent, loop.bitangent_sign) for loop in mesh.loops])
    assert np.abs(ours - theirs)[read.corners[read.uv_areas != 0]].max() < 0.01
