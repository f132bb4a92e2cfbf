"""A recipe whose pieces can be told apart, and ways to read them from a render."""

import bmesh
import numpy as np
import scenes
from mathutils import Matrix, Vector

# Red and green are the piece's own. Blue is the joint.
PIECES = """/* recipe
format = 1
repeats = "turn"
[parameters.kind]
type = "choice"
default = "running"
choices = ["running", "quarter", "stack", "english", "flemish", "header", "metro", "boards",
           "herringbone", "hexagons", "chevron", "basket", "pairs"]
*/
GsLayout pattern() {
  vec2 brick = vec2(0.24, 0.07);
  if (kind == KIND_ENGLISH) return gs_english_bond(brick, 0.01);
  if (kind == KIND_FLEMISH) return gs_flemish_bond(brick, 0.01);
  if (kind == KIND_HEADER) return gs_courses(vec2(0.115, 0.07), 0.01, 2);
  if (kind == KIND_METRO) return gs_courses(vec2(0.196, 0.076), 0.004, 2);
  if (kind == KIND_BOARDS) return gs_boards(vec2(0.49, 0.07), 0.01);
  if (kind == KIND_HERRINGBONE) return gs_herringbone(0.07, 4, 0.01, true);
  if (kind == KIND_HEXAGONS) return gs_hexagons(0.15, 0.01);
  if (kind == KIND_CHEVRON) return gs_chevron(0.07, 4, 0.01);
  if (kind == KIND_BASKET) return gs_basket(0.07, 3, 0.01, false);
  if (kind == KIND_PAIRS) return gs_squares(0.19, 0.01, false);
  return gs_courses(brick, 0.01, kind == KIND_STACK ? 1 : kind == KIND_QUARTER ? 4 : 2);
}
Surface surface(vec2 p, GsPiece piece) {
  Surface s;
  vec2 own = 0.1 + 0.8 * gs_random3(piece.id, 0).xy;
  own.y = kind == KIND_PAIRS ? gs_alternate(piece) : own.y;
  s.color = mix(vec3(0.0, 0.0, 1.0), vec3(own, 0.0), gs_cover(piece, 0.0));
  s.height = 0.003 * gs_cover(piece, 0.0);
  return s;
}"""
COURSE = 0.08
PIXEL = 0.002


def render(view, width, resolution, engine="CYCLES"):
    """Shuffled pieces are filtered over a pixel's samples."""
    return scenes.render(view, width, resolution, engine, samples=8)


def facing(point, normal, right=None):
    """A camera just in front of a surface, held upright unless `right` says otherwise."""
    normal = Vector(normal).normalized()
    right = Vector(right or Vector((0, 0, 1)).cross(normal)).normalized()
    turn = Matrix([right, normal.cross(right), normal]).transposed().to_4x4()
    return Matrix.Translation(Vector(point) + 0.103 * normal) @ turn


def beside(corner, normal, way, courses=8, first=0, reach=0.3):
    """For each course, the colors along its middle from the corner on. `way` is 1 to the right."""
    right = Vector((0, 0, 1)).cross(Vector(normal)).normalized()
    height = (first + courses / 2) * COURSE + PIXEL / 2
    middle = Vector((*corner, height)) + way * reach / 2 * right
    width, size = max(reach, courses * COURSE), (round(reach / PIXEL), courses)
    return scenes.render(facing(middle, normal), width, size, row_step=COURSE / PIXEL)[:, ::way]


def corner_bricks(rows):
    """The length of each course's first piece, and its color."""
    is_joint = np.c_[rows[..., 2] > 0.3, np.ones(len(rows), bool)]
    return is_joint.argmax(axis=1) * PIXEL, rows[:, 8, :2]


def pitches(row, pixel):
    """From each joint to the next."""
    return np.diff(np.flatnonzero(np.diff((row[..., 2] > 0.3).astype(int)) == 1)) * pixel


def box(low, high):
    size = (Vector(high) - Vector(low)) / 2
    return scenes.add("cube", size, location=Vector(low) + size)


def open_up(obj):
    """Takes away its level faces."""
    mesh = bmesh.new()
    mesh.from_mesh(obj.data)
    bmesh.ops.delete(mesh, geom=[f for f in mesh.faces if abs(f.normal.z) > 0.5], context="FACES")
    mesh.to_mesh(obj.data)
    mesh.free()


def strip(plan, height=1.0, smooth=False):
    """An upright sheet through the points of a plan, facing to the right of its way."""
    points = [(x, y, z) for x, y in plan for z in (0, height)]
    quads = [(n, n + 2, n + 3, n + 1) for n in range(0, len(points) - 2, 2)]
    wall = scenes.from_faces(points, quads)
    if smooth:
        wall.data.shade_smooth()
    return wall
