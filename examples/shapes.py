"""Rounded and soft shapes for the demo's scenes, with the UVs that a modeller would give them."""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any

import bpy
import numpy as np
from bpy.types import Object
from mathutils import Euler, Vector, noise

from . import staging
from .staging import Point

Sheet = Callable[[float, float], Any]  # from u and v, each 0 to 1, to a place


def add_sheets(name: str, sheets: Sequence[Sheet], cuts: tuple[int, int], at: Point) -> Object:
    across, up = cuts
    uvs = [(u / across, v / up) for v in range(up + 1) for u in range(across + 1)]
    starts = [v * (across + 1) + u for v in range(up) for u in range(across)]
    faces = [
        [index * len(uvs) + n + step for step in (0, 1, across + 2, across + 1)]
        for index in range(len(sheets))
        for n in starts
    ]
    obj = staging.add_mesh(name, [sheet(*uv) for sheet in sheets for uv in uvs], faces)
    assert isinstance(obj.data, bpy.types.Mesh)
    corners = np.array(uvs, np.float32)[np.ravel(faces) % len(uvs)]
    obj.data.uv_layers.new().uv.foreach_set("vector", corners.ravel())
    obj.data.shade_smooth()
    obj.location = at
    return obj


def turned(obj: Object, degrees: Point) -> Object:
    obj.rotation_euler = Euler([math.radians(each) for each in degrees])
    return obj


def add_cushion(
    name: str, size: Point, at: Point, radius: float = 0.04, puff: float = 0.02
) -> Object:
    """A box with round edges and swelling sides."""
    half = np.divide(size, 2)

    def side(axis: int, sign: int) -> Sheet:
        def place(u: float, v: float) -> np.ndarray:
            # More vertices towards the edges, where it bends.
            a, b = (math.sin(math.pi * (t - 0.5)) for t in (u, v))
            on_box = np.roll([sign, sign * a, b], axis) * half
            core = np.clip(on_box, radius - half, half - radius)
            outward = (on_box - core) / np.linalg.norm(on_box - core)
            swell = puff * (1 - a**2) * (1 - b**2) * min(half[axis - 1], half[axis - 2]) / 0.3
            creases = 0.15 * puff * noise.noise((9 * (on_box + at)).tolist())
            return core + outward * (radius + swell + creases)

        return place

    obj = add_sheets(
        name, [side(axis, sign) for axis in range(3) for sign in (-1, 1)], (20, 20), at
    )
    _spread_uvs(obj, lambda t: 0.5 + 0.5 * np.sin(np.pi * (t - 0.5)))
    return obj


def add_pillow(name: str, side: float, at: Point) -> Object:
    """Two squares sewn together and stuffed. It stands upright."""

    def face(sign: int) -> Sheet:
        def place(u: float, v: float) -> Point:
            a, b = sign * (2 * u - 1), 2 * v - 1
            stuffing = ((1 - a**2) * (1 - b**2)) ** 0.42
            stuffing *= 1 + 0.25 * noise.noise(Vector((2 * a, 2 * b, at[0])))
            x, z = a * (0.92 + 0.08 * b**2), b * (0.92 + 0.08 * a**2)
            return (x * side / 2, -sign * 0.17 * side * stuffing, z * side / 2)

        return place

    return add_sheets(name, [face(1), face(-1)], (32, 32), at)


def add_curtain(name: str, width: float, height: float, at: Point) -> Object:
    def place(u: float, v: float) -> Point:
        drift = noise.noise(Vector((5 * u, 0.8 * v, at[1])))
        phase = u * width / 0.02 + 3.5 * drift * (1.15 - v)
        return (width * u, (0.06 - 0.025 * v) * math.sin(phase), height * v)

    return add_sheets(name, [place], (round(width / 0.005), 16), at)


def add_lathed(name: str, profile: Sequence[tuple[float, float]], at: Point) -> Object:
    """`profile` has a radius and a height for each ring, from the bottom."""

    def place(u: float, v: float) -> Point:
        radius, height = profile[round(v * (len(profile) - 1))]
        return (radius * math.cos(math.tau * u), radius * math.sin(math.tau * u), height)

    obj = add_sheets(name, [place], (64, len(profile) - 1), at)
    assert isinstance(obj.data, bpy.types.Mesh)
    obj.data.set_sharp_from_angle(angle=0.7)
    return obj


def add_drum(name: str, radius: float, height: float, at: Point) -> Object:
    ease = min(0.004, radius / 4)
    rim = [(radius, 0.0), (radius, height - ease), (radius - ease, height)]
    return add_lathed(name, [(0.0, 0.0), *rim, (0.0, height)], at)


def add_rod(name: str, start: Point, end: Point, radius: float) -> Object:
    way = Vector(end) - Vector(start)
    rod = add_drum(name, radius, way.length, start)
    rod.rotation_euler = way.to_track_quat("Z", "Y").to_euler()
    return rod


def add_leaves(name: str, clumps: Sequence[Point], reach: float, size: float, count: int) -> Object:
    """`count` of them round each of the places."""
    chance, points = random.Random(name), []
    outline = [(-0.5, 0, 0), (-0.1, -0.27, 0.06), (0.5, 0, 0), (-0.1, 0.27, 0.06)]
    for clump in clumps:
        for _ in range(count):
            middle = Vector(clump) + Vector([chance.gauss(0, reach / 2) for _ in range(3)])
            turn = Euler((chance.gauss(0, 0.6), chance.gauss(0, 0.6), chance.uniform(0, math.tau)))
            points += [middle + turn.to_matrix() @ (size * Vector(each)) for each in outline]
    return staging.add_mesh(name, points, [range(n, n + 4) for n in range(0, len(points), 4)])


def _spread_uvs(obj: Any, spread: Callable[[np.ndarray], np.ndarray]) -> None:
    uvs = np.empty(2 * len(obj.data.loops), np.float32)
    obj.data.uv_layers[0].uv.foreach_get("vector", uvs)
    obj.data.uv_layers[0].uv.foreach_set("vector", spread(uvs).astype(np.float32))
