"""Plain recipes for the tests of layers, and ways to read what covers a place."""

import bpy
import numpy as np
import scenes
from mathutils import Vector
from mathutils.bvhtree import BVHTree
from mathutils.geometry import barycentric_transform

from grainstone.recipe import catalogue

# One shader serves as the base and as every layer. It has grooves 2 cm wide, 10 cm apart.
COAT = catalogue.parse(
    """/* recipe
format = 1
tile_size = 1.0
[parameters.tone]
type = "color"
default = [0.0, 0.0, 0.0]
[parameters.dull]
type = "float"
default = 0.5
[parameters.depth]
type = "length"
default = 0.0
*/
Surface surface(vec3 p) {
  Surface s;
  s.color = tone;
  s.roughness = dull;
  s.height = -depth * gs_stripes(p.x / 0.1, 0.2, gs_pixel / 0.1);
  return s;
}""",
    "coat.glsl",
)


def white(mask="everywhere", **keys):
    """Over the black base, its linear color is the mask's share."""
    return {"recipe": COAT, "params": {"tone": (1, 1, 1)}, "mask": mask, "softness": 1} | keys


def box(low, high):
    low, high = np.array(low, float), np.array(high, float)
    return scenes.add("cube", high - low, size=1, location=(low + high) / 2)


def uvs_at(obj, points, uv_map):
    evaluated = obj.evaluated_get(bpy.context.evaluated_depsgraph_get())
    mesh, uvs = evaluated.data, scenes.uvs_of(evaluated, uv_map)
    corners = [evaluated.matrix_world @ vertex.co for vertex in mesh.vertices]
    tree = BVHTree.FromPolygons(corners, [t.vertices[:] for t in mesh.loop_triangles])
    found = []
    for point in points:
        nearest, _, index, _ = tree.find_nearest(Vector(point))
        triangle = mesh.loop_triangles[index]
        flat = [Vector((*uvs[loop], 0)) for loop in triangle.loops]
        found.append(
            barycentric_transform(nearest, *(corners[v] for v in triangle.vertices), *flat)
        )
    return np.array(found)[:, :2]


def color_at(obj, points, socket="Base Color"):
    """The linear color of its material where its surface is nearest to each point."""
    material = obj.active_material
    held = scenes.node_of(material, "BSDF_PRINCIPLED").inputs[socket]
    if not held.is_linked:
        return np.tile(held.default_value[:3], (len(points), 1))
    uvs = uvs_at(obj, points, scenes.node_of(material, "UVMAP").uv_map)
    pixels = scenes.packed_pixels(material, socket)
    linear = np.where(pixels <= 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4)
    return scenes.bilinear(linear, uvs)


def share_at(obj, points):
    return color_at(obj, points)[:, 0]


def falling(away, reach):
    """A smooth step from 1 at no distance to 0 at the reach."""
    t = np.clip(np.asarray(away) / reach, 0, 1)
    return 1 - t * t * (3 - 2 * t)
