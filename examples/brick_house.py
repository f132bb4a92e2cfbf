"""A brick house with a bay window. Its corners and reveals are bonded, from one small tile."""

import math

import bmesh
from bpy.types import Object

import grainstone as gs

from . import staging
from .staging import Point

WIDTH, DEPTH, EAVES, WALL = 8.3, 6.7, 5.67, 0.24
COURSE = 0.081
# Each opening in the front: its left edge, its width, and its first and last course.
OPENINGS = ((0.9, 1.01, 0, 27), (0.85, 1.13, 44, 61), (3.05, 0.7, 44, 61), (5.0, 1.9, 44, 61))
BAY = ((4.3, 0.0), (5.0, -0.8), (6.9, -0.8), (7.6, 0.0))


def add_walls(name: str, plan: list[tuple[float, float]], height: float) -> Object:
    """A solid with that plan, anticlockwise."""
    count = len(plan)
    points = [(x, y, z) for z in (0, height) for x, y in plan]
    sides = [(n, (n + 1) % count, (n + 1) % count + count, n + count) for n in range(count)]
    ends = [range(count)[::-1], range(count, 2 * count)]
    return staging.add_mesh(name, points, [*sides, *map(tuple, ends)])


def open_up(walls: Object, low: Point, high: Point, glazed: int) -> list[Object]:
    """Cuts a niche, and glazes it across that axis. Gives the pane, then the bars of its frame."""
    staging.cut(walls, low, high)
    along = 1 - glazed

    def add(a: tuple[float, float], z: tuple[float, float], proud: float) -> Object:
        ends = [[0.0, 0.0, each] for each in z]
        for end, place, depth in zip(ends, a, (-proud, 0.01), strict=True):
            end[along], end[glazed] = place, high[glazed] + depth
        first, last = ((x, y, z) for x, y, z in ends)
        return staging.add_box("Window", first, last)

    across, up = (low[along], high[along]), (low[2], high[2])
    stiles = (across[0] + 0.035, sum(across) / 2, across[1] - 0.035)
    rails = (up[0] + 0.035, up[1] - 0.4, up[1] - 0.035)
    return [
        add(across, up, 0.03),
        *(add((at - 0.035, at + 0.035), up, 0.07) for at in stiles),
        *(add(across, (at - 0.035, at + 0.035), 0.065) for at in rails),
    ]


def add_soldiers(left: float, width: float, course: int, y: float) -> Object:
    lintel = staging.add_box(
        "Lintel",
        (left - 0.06, y - 0.006, course * COURSE),
        (left + width + 0.06, y + 0.11, (course + 3) * COURSE),
    )
    gs.set_direction(lintel, (0, 0, 1))
    return lintel


def add_roof(
    name: str, eaves: list[Point], ridge: list[Point], faces: list[tuple[int, ...]]
) -> Object:
    roof = staging.add_mesh(name, [*eaves, *ridge], faces)
    edited = bmesh.new()
    edited.from_mesh(mesh := roof.data)  # type: ignore[arg-type]
    bmesh.ops.holes_fill(edited, edges=list(edited.edges), sides=0)
    edited.to_mesh(mesh)  # type: ignore[arg-type]
    return roof


def build(seed: int) -> None:
    house = add_walls("House", [(0, 0), (WIDTH, 0), (WIDTH, DEPTH), (0, DEPTH)], EAVES)
    bay = add_walls("Bay", list(BAY), 34 * COURSE)
    lintels = [add_soldiers(5.3, 1.3, 28, -0.8)]
    windows = [open_up(bay, (5.3, -1.0, 10 * COURSE), (6.6, -0.8 + WALL, 28 * COURSE), glazed=1)]
    for left, width, first, last in OPENINGS:
        corner = (left, -0.2, first * COURSE - 0.001)
        windows.append(open_up(house, corner, (left + width, WALL, last * COURSE), glazed=1))
        lintels.append(add_soldiers(left, width, last, 0.0))
    windows.append(open_up(house, (-0.2, 2.6, 12 * COURSE), (WALL, 3.9, 28 * COURSE), glazed=0))
    gs.apply([house, bay, *lintels], "bricks", seed=seed)
    # The house is solid, so its panes stand for glass with a dark room behind it.
    staging.cover([pane for pane, *_ in windows], "plastic/glossy", color="#191f24", roughness=0.03)
    bars = [bar for _, *frame in windows for bar in frame]
    staging.cover(bars, "paint/brushed_gloss", color="#e1dfda")

    low, high = -0.3, (WIDTH + 0.3, DEPTH + 0.3)
    eaves = [(low, low, EAVES), (high[0], low, EAVES), (*high, EAVES), (low, high[1], EAVES)]
    ridge = [(x, DEPTH / 2, EAVES + 2.9) for x in (DEPTH / 2, WIDTH - DEPTH / 2)]
    skirt = [(x + 0.2 * (x - 5.95) / 1.65, y * 1.2, 34 * COURSE) for x, y in BAY]
    top = [(x, 0.0, 41 * COURSE) for x in (5.2, 6.7)]
    roofs = [
        add_roof("Roof", eaves, ridge, [(0, 1, 5, 4), (1, 2, 5), (2, 3, 4, 5), (3, 0, 4)]),
        add_roof("Bay Roof", skirt, top, [(0, 1, 4), (1, 2, 5, 4), (2, 3, 5)]),
    ]
    gs.apply(roofs, "roof", preset="plain_tile", texel=0.002)
    gs.apply(
        staging.add_quad("Yard", (-40, -40, 0), (80, 0, 0), (0, 80, 0)), "cobblestone", texel=0.002
    )

    staging.add_sun(3.2, math.radians(2), (-5.0, -4.0, 4.0))
    staging.frame((0.55, 0.68, 0.9), (-5.2, -9.6, 1.7), (3.6, 0.5, 3.3), 32, samples=16)
