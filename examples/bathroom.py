"""A tiled bathroom, turned askew. Joints line up round it, and the floor lines up with it."""

import math

import bpy
from mathutils import Matrix

import grainstone as gs

from . import staging

WIDTH, DEPTH, HEIGHT = 2.63, 2.9, 2.4  # along +X, -Y and +Z from the far left corner
TURN = Matrix.Rotation(math.radians(23), 4, "Z")


def build(seed: int) -> None:
    floor = staging.add_quad("Floor", (0, -DEPTH, 0), (WIDTH, 0, 0), (0, DEPTH, 0))
    walls = [
        staging.add_quad("Left", (0, -DEPTH, 0), (0, DEPTH, 0), (0, 0, HEIGHT)),
        staging.add_quad("Back", (0, 0, 0), (WIDTH, 0, 0), (0, 0, HEIGHT)),
        staging.add_box("Duct", (0, -0.37, 0), (0.44, 0, HEIGHT), bevel=0.003),
        staging.add_box("Bath", (0.44, -0.78, 0), (WIDTH, 0, 0.5), bevel=0.003),
    ]
    bpy.ops.mesh.primitive_cylinder_add(
        vertices=48, radius=0.2, depth=0.8, location=(0.35, -1.6, 0.4)
    )
    bpy.ops.object.shade_smooth_by_angle()
    walls.append(staging.named("Pedestal"))
    rim = staging.add_box("Rim", (0.44, -0.8, 0.5), (WIDTH, 0, 0.54), bevel=0.004)
    top = staging.add_box("Washstand", (0, -1.95, 0.8), (0.6, -1.25, 0.85), bevel=0.004)
    soap = staging.add_ball("Soap", 0.035, (0.4, -1.4, 0.885))
    staging.add_sun(1.6, math.radians(8), (4.0, -2.2, 2.4))
    staging.frame((0.9, 0.93, 1.0), (2.5, -3.3, 1.45), (0.7, -0.6, 0.85), 27, samples=14)
    for obj in bpy.data.objects:
        obj.matrix_world = TURN @ obj.matrix_basis

    gs.apply(walls, "tiles", preset="green_metro", seed=seed)
    gs.apply(floor, "checker", params={"side": 0.2}, seed=seed)
    gs.apply([rim, top], "marble", preset="calacatta", seed=seed)
    staging.cover(soap, "plastic/milky")
