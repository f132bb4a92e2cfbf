"""One marble corner in each of the three mappings, side by side."""

import math

import bpy

import grainstone as gs

from . import staging

SIDE = 1.6  # metres


def build(seed: int) -> None:
    half, quarter_turn = SIDE / 2, math.pi / 2
    sides = [
        ((half, half, 0), (0, 0, 0)),
        ((half, 0, half), (-quarter_turn, 0, 0)),
        ((0, half, half), (0, quarter_turn, 0)),
    ]
    for step, mapping in zip((1, 0, -1), ("solid", "triplanar", "uv"), strict=True):
        planes = []
        for (x, y, z), rotation in sides:
            location = (x + 1.1 * SIDE * step, y - 1.1 * SIDE * step, z)
            bpy.ops.mesh.primitive_plane_add(size=SIDE, location=location, rotation=rotation)
            planes.append(staging.named(mapping.title()))
        veins = {"vein_spacing": 0.4}
        gs.apply(
            planes,
            "marble",
            preset="calacatta",
            params=veins,
            seed=seed,
            mapping=mapping,
            texel=0.003,
        )
    staging.add_sun(2.0, math.radians(18), (0.6, 1.7, 3.0))
    staging.frame(
        (0.35, 0.36, 0.39), (40, 40, 27), (0.5, 0.5, 0.48), focal_length=290, samples=8, height=440
    )
