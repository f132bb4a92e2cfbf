"""A room: a herringbone floor, a brick wall, bookmatched slabs and a marble counter."""

import functools
import math

import grainstone as gs

from . import staging
from .staging import add_box, add_quad

WIDTH, DEPTH, HEIGHT = 4.8, 4.4, 2.8  # along +X, -Y and +Z from the far left corner
TEXEL = 0.0016


def build_shell(seed: int) -> None:
    cover = functools.partial(gs.apply, seed=seed, mapping="solid", texel=TEXEL, focus=True)
    floor = add_quad("Floor", (0, -DEPTH, 0), (WIDTH, 0, 0), (0, DEPTH, 0))
    cover(floor, "parquet", params={"width": 0.08, "variation": 0.65})
    left = add_quad("Brick Wall", (0, -DEPTH, 0), (0, DEPTH, 0), (0, 0, HEIGHT))
    cover(left, "bricks", preset="reclaimed", params={"bond": "flemish", "bloom": 0.45})
    back = add_quad("Slab Wall", (0, 0, 0), (WIDTH, 0, 0), (0, 0, HEIGHT))
    slabs = {"width": 1.2, "height": 1.4, "marble_vein_spacing": 0.5}
    cover(back, "slabs", preset="bookmatch", params=slabs)


def build_counter(seed: int) -> None:
    """Three boards from one block, so that the veins fall over both ends."""
    boards = [
        add_box("Counter Top", (1.5, -1.75, 0.86), (3.7, -0.95, 0.92), 0.002),
        add_box("Counter Left", (1.5, -1.75, 0), (1.56, -0.95, 0.86), 0.002),
        add_box("Counter Right", (3.64, -1.75, 0), (3.7, -0.95, 0.86), 0.002),
    ]
    gs.apply(
        boards,
        "marble",
        preset="verde_antico",
        params={"vein_spacing": 0.35},
        seed=seed,
        texel=TEXEL,
        focus=True,
    )
    front = add_box("Cabinet", (1.56, -1.45, 0), (3.64, -0.98, 0.86))
    gs.apply(
        front,
        "planks",
        preset="walnut",
        params={"board_length": 2.4},
        mapping="solid",
        texel=TEXEL,
        focus=True,
    )
    lamps = []
    for x in (2.05, 2.6, 3.15):
        lamps.append(staging.add_ball("Lamp", 0.075, (x, -1.35, 1.85)))
        lamps.append(add_box("Cord", (x - 0.003, -1.353, 1.9), (x + 0.003, -1.347, HEIGHT)))
    staging.cover(lamps, "metal/brass")
    places = ((3.22, -1.42), (3.31, -1.47), (3.29, -1.36))
    oranges = [staging.add_ball("Orange", 0.038, (x, y, 0.957)) for x, y in places]
    staging.cover(oranges, "paint/powder_coat", color="#e78b27")


def build_window() -> None:
    """The right-hand wall is all glazing bars, which throw their shadows across the floor."""
    bars = [
        add_box("Bar", (WIDTH, -y - 0.04, 0), (WIDTH + 0.05, -y + 0.04, HEIGHT))
        for y in (0, 1.1, 2.2, 3.3, 4.4)
    ]
    ceiling = add_quad("Ceiling", (0, 0, HEIGHT), (WIDTH, 0, 0), (0, -DEPTH, 0))
    staging.cover([*bars, ceiling], "paint/eggshell", color="#e1dfdb")


def build(seed: int) -> None:
    staging.add_sun(2.6, math.radians(2), (5.0, -0.9, 2.1))
    eye, target = (4.5, -4.75, 1.55), (1.6, -0.6, 1.55)
    staging.frame(
        (1.45, 1.55, 1.7),
        eye,
        target,
        focal_length=27,
        samples=24,
        shift=-0.115,
        view_transform="Standard",
    )
    build_shell(seed)
    build_counter(seed)
    build_window()
