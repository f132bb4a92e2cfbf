"""A lit Cycles scene for each kind of prop on which the gallery shows a stack."""

from typing import Any

import bpy
from mathutils import Vector, noise

import grainstone as gs
from grainstone.store import stacks

from . import studio

Point = tuple[float, float, float]
# Each gives the objects that get the material, the camera's place, and the point that it looks at.
Staged = tuple[list[bpy.types.Object], Point, Point]


def stage(name: str, pixels: int) -> None:
    """Replaces the open file with the stack on its prop, for a picture `pixels` wide."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    objects, eye, target = _PROPS[stacks.built_in()[name]["scene"]]()
    bpy.ops.mesh.primitive_plane_add(size=60)
    scene: Any = bpy.context.scene
    for obj in (obj for obj in scene.objects if obj not in objects):
        obj.data.materials.append(studio.plain((0.2, 0.19, 0.18)))
    gs.apply(objects, **gs.stacks()[name], mapping="solid", resolution=4 * pixels)
    studio.shoot(Vector(eye), Vector(target), 55, pixels)


def _box(low: Point, high: Point) -> bpy.types.Object:
    start, end = Vector(low), Vector(high)
    bpy.ops.mesh.primitive_cube_add(location=((start + end) / 2)[:], scale=((end - start) / 2)[:])
    return studio.added()


def _wall() -> Staged:
    """With a gap for a window. Its sill and its copings are of another material."""
    piers = [_box((left, 0, 1), (right, 0.22, 1.7)) for left, right in ((-1.2, -0.5), (0.4, 1.2))]
    for left, right, z in ((-0.56, 0.46, 1.0), (-1.25, -0.45, 1.7), (0.35, 1.25, 1.7)):
        _box((left, -0.05, z), (right, 0.26, z + 0.06))
    return [_box((-1.2, 0, 0), (1.2, 0.22, 1)), *piers], (1.9, -3.6, 2.1), (0.1, 0, 0.82)


def _crate() -> Staged:
    parts = [
        _box((-0.4, -0.28, 0.04), (0.4, 0.28, 0.5)),
        _box((-0.42, -0.3, 0.44), (0.42, 0.3, 0.53)),
    ]
    parts += [_box((x - 0.03, -0.295, 0), (x + 0.03, 0.295, 0.445)) for x in (-0.27, 0.27)]
    bpy.ops.mesh.primitive_cylinder_add(radius=0.07, depth=0.04, location=(0, 0, 0.55))
    bpy.ops.object.shade_smooth_by_angle()
    return [*parts, studio.added()], (1.05, -1.45, 1.05), (0, 0, 0.24)


def _rock() -> Staged:
    bpy.ops.mesh.primitive_ico_sphere_add(subdivisions=6, radius=0.5)
    rock: Any = studio.added()
    for vertex in rock.data.vertices:
        cells: Any = noise.voronoi(2.2 * vertex.co + Vector((3, 1, 2)))
        place = vertex.co * (
            0.85 + 0.38 * cells[0][0] + 0.07 * noise.fractal(4 * vertex.co, 1, 2, 4)
        )
        vertex.co = (1.2 * place.x, place.y, 0.7 * place.z + 0.2)
    bpy.ops.object.shade_smooth()
    return [rock], (1.3, -1.8, 1.15), (0, 0, 0.22)


def _steps() -> Staged:
    steps = [_box((-0.6, 0.3 * n, 0.16 * n), (0.6, 0.9, 0.16 * (n + 1))) for n in range(3)]
    return [*steps, _box((-0.8, 0.1, 0), (-0.6, 0.9, 0.8))], (1.5, -1.7, 1.35), (-0.05, 0.4, 0.28)


def _roof() -> Staged:
    bpy.ops.mesh.primitive_plane_add(size=2, location=(0, 0, 0.9), rotation=(0.7, 0, 0))
    slope = studio.added()
    _box((0.3, 0.1, 0), (0.7, 0.5, 1.8))
    return [slope], (1.1, -3.0, 2.3), (0, 0, 0.85)


def _monkey() -> Staged:
    bpy.ops.mesh.primitive_monkey_add(size=0.5, location=(0, 0, 0.25))
    subdivision: Any = studio.added().modifiers.new("Subdivision", "SUBSURF")
    subdivision.levels = 2
    bpy.ops.object.shade_smooth()
    return [studio.added()], (0.5, -1.1, 0.6), (0, 0, 0.26)


_PROPS = {make.__name__[1:]: make for make in (_wall, _crate, _rock, _steps, _roof, _monkey)}
