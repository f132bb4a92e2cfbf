"""A floor and two walls, cut from one block of marble."""

import math

import bpy

import grainstone as gs

from . import staging
from .staging import Point

SIDE = 3.0  # metres
# Where the camera stands, and what it looks at. The corner is at the origin.
VIEWS = {
    "room": ((2.55, 2.1, 1.2), (0.3, 0.35, 0.33)),
    "close": ((0.55, 1.15, 0.42), (0.0, 1.5, 0.03)),
}


def add_plane(name: str, location: Point, rotation: Point) -> bpy.types.Object:
    bpy.ops.mesh.primitive_plane_add(size=SIDE, location=location, rotation=rotation)
    return staging.named(name)


def build(preset: str, seed: int, view: str) -> None:
    half, quarter_turn = SIDE / 2, math.pi / 2
    planes = [
        add_plane("Floor", (half, half, 0), (0, 0, 0)),
        add_plane("Left Wall", (half, 0, half), (-quarter_turn, 0, 0)),
        add_plane("Right Wall", (0, half, half), (0, quarter_turn, 0)),
    ]
    material = gs.apply(planes, "marble", preset=preset, seed=seed)
    print(gs.describe(material).result)

    # Something for the polish to reflect, and to give the corner its scale.
    staging.cover(staging.add_ball("Ball", 0.14, (1.05, 0.42, 0.14)), "metal/brass")
    staging.add_sun(2.3, math.radians(18), (0.5, 1.9, 3.6))
    staging.frame((0.33, 0.35, 0.39), *VIEWS[view], focal_length=35, samples=16)
