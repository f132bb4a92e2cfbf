"""A furnished room in which every surface is Grainstone's."""

import math

from . import shapes, staging
from .shapes import add_cushion, add_drum, add_lathed, add_rod, turned
from .staging import add_box, add_quad, cover

WIDTH, DEPTH, HEIGHT = 6.2, 5.6, 2.9  # along +X, -Y and +Z from the far left corner
WINDOW = (-3.5, -1.0, 0.25, 2.6)  # in the left wall: its two ends, its sill and its head


def build_shell(seed: int) -> None:
    near, far, sill, head = WINDOW
    cover(add_quad("Floor", (0, -DEPTH, 0), (WIDTH, 0, 0), (0, DEPTH, 0)), "parquet", seed=seed)
    walls = [
        add_box("Wall", (0, 0, 0), (WIDTH, 0.2, HEIGHT)),
        add_box("Wall", (WIDTH, -DEPTH, 0), (WIDTH + 0.2, 0, HEIGHT)),
    ]
    cover(walls, "plaster/limewash", seed=seed, color="#ddd5c6")
    piers = [
        add_box("Pier", (-0.3, -DEPTH, 0), (0, near, HEIGHT)),
        add_box("Pier", (-0.3, far, 0), (0, 0, HEIGHT)),
        add_box("Apron", (-0.3, near, 0), (0, far, sill)),
        add_box("Head", (-0.3, near, head), (0, far, HEIGHT)),
    ]
    cover(piers, "bricks/reclaimed", seed=seed)
    painted = [
        add_box("Ceiling", (-0.3, -DEPTH, HEIGHT), (WIDTH, 0.2, HEIGHT + 0.1)),
        add_box("Skirting", (0, -0.018, 0), (WIDTH, 0, 0.11), 0.003),
    ]
    cover(painted, "paint/eggshell", color="#e4e1da")
    bars = [
        add_box("Bar", (-0.2, y - 0.018, sill), (-0.16, y + 0.018, head))
        for y in (near + (far - near) * n / 4 for n in range(5))
    ]
    bars += [
        add_box("Bar", (-0.195, near, z - 0.018), (-0.165, far, z + 0.018))
        for z in (sill + (head - sill) * n / 3 for n in range(4))
    ]
    bars.append(add_rod("Curtain Pole", (0.12, near - 0.5, 2.74), (0.12, far + 0.5, 2.74), 0.012))
    cover(bars, "paint/powder_coat", color="#25272a")
    curtain = shapes.add_curtain("Curtain", 0.62, 2.7, (0.12, far - 0.2, 0.02))
    cover(turned(curtain, (0, 0, 90)), "fabric/fine_linen", color="#d9d2c3")


def build_fireplace(seed: int) -> None:
    """Three pieces of one block, so that the veins run on round the opening."""
    left, right, front = 3.75, 5.35, -0.32
    breast = [
        add_box("Breast", (left, front, 0.95), (right, 0, HEIGHT), 0.002),
        add_box("Jamb", (left, front, 0), (left + 0.3, 0, 0.95), 0.002),
        add_box("Jamb", (right - 0.3, front, 0), (right, 0, 0.95), 0.002),
    ]
    cover(breast, "marble/arabescato", seed=seed, params={"vein_spacing": 0.55})
    cover(add_box("Hearth", (left - 0.1, -0.75, 0), (right + 0.1, 0, 0.06), 0.004), "slate/welsh")
    cover(add_box("Fireback", (left + 0.3, -0.03, 0), (right - 0.3, 0, 0.95)), "metal/cast_iron")
    logs = [
        add_rod("Log", (4.25 + skew, y, z), (4.85 + skew, y + skew, z), 0.05)
        for y, z, skew in (
            (-0.1, 0.11, 0),
            (-0.22, 0.11, -0.03),
            (-0.33, 0.11, 0.02),
            (-0.17, 0.2, 0.04),
        )
    ]
    cover(logs, "bark/birch")


def build_sofa() -> None:
    left, seat, y = 0.95, 0.76, -0.62
    middle = left + 1.5 * seat
    parts = [add_cushion("Base", (3 * seat + 0.3, 0.92, 0.16), (middle, y, 0.21), 0.03, 0.002)]
    parts.append(
        add_cushion("Back", (3 * seat + 0.3, 0.16, 0.5), (middle, y + 0.4, 0.5), 0.05, 0.01)
    )
    for x in (left - 0.085, left + 3 * seat + 0.085):
        parts.append(add_cushion("Arm", (0.16, 0.92, 0.36), (x, y, 0.44), 0.06, 0.012))
    for x in (left + (n + 0.5) * seat for n in range(3)):
        parts.append(add_cushion("Seat", (seat - 0.01, 0.76, 0.15), (x, y - 0.1, 0.36), 0.05))
        back = add_cushion("Cushion", (seat - 0.02, 0.15, 0.44), (x, y + 0.24, 0.66), 0.06, 0.05)
        parts.append(turned(back, (-12, 0, 0)))
    cover(parts, "fabric/velvet", color="#1f3b3a")
    feet = [
        add_drum("Foot", 0.016, 0.14, (middle + x, y + z, 0))
        for x in (-1.2, 1.2)
        for z in (-0.38, 0.38)
    ]
    cover(feet, "metal/brass")
    for look, x, turn in (("boucle", 1.2, 20), ("tartan", 1.58, 4), ("linen", 3.0, -22)):
        pillow = shapes.add_pillow("Pillow", 0.44, (x, y + 0.03, 0.65))
        cover(turned(pillow, (-20, 3, turn)), f"fabric/{look}")


def build_armchair() -> None:
    hide = [
        turned(add_cushion("Seat", (0.58, 0.6, 0.12), (0, 0, 0.36), 0.04), (-6, 0, 0)),
        turned(add_cushion("Back", (0.58, 0.1, 0.48), (0, 0.33, 0.6), 0.04, 0.03), (-18, 0, 0)),
    ]
    frame = [
        add_box("Rail", (-0.3, y - 0.015, 0.24), (0.3, y + 0.015, 0.3), 0.004) for y in (-0.27, 0.3)
    ]
    for x in (-0.325, 0.325):
        frame.append(add_box("Arm", (x - 0.035, -0.33, 0.55), (x + 0.035, 0.4, 0.578), 0.008))
        frame += [add_drum("Leg", 0.02, 0.55, (x, y, 0)) for y in (-0.27, 0.33)]
    staging.add_parent("Armchair", [*hide, *frame], (1.25, -2.45, 0.012), 72)
    cover(hide, "leather/aniline")
    cover(frame, "wood/walnut")


def build_table(seed: int) -> None:
    x, y = 2.55, -1.95
    cover(add_box("Rug", (0.8, -3.15, 0), (3.9, -0.95, 0.012), 0.005), "carpet/berber")
    stone = [
        add_drum("Top", 0.5, 0.045, (x, y, 0.33)),
        add_drum("Pedestal", 0.22, 0.32, (x, y, 0.01)),
    ]
    cover(stone, "travertine", seed=seed, texel=0.0012)
    rings = [
        (0.11 * math.sin(0.5 + 0.075 * n) ** 1.5 * (1 - 0.006 * n), 0.0085 * n) for n in range(31)
    ]
    cover(add_lathed("Vase", rings, (x - 0.15, y + 0.12, 0.375)), "onyx/honey", texel=0.0008)
    bowl = [(0.15 * math.sin(0.08 * n), 0.09 * (1 - math.cos(0.08 * n))) for n in range(17)]
    cover(add_lathed("Bowl", bowl, (x + 0.17, y - 0.1, 0.376)), "metal/hammered_copper")


def build_corner() -> None:
    """A plant in a basket, a lamp, and a slice of onyx in a frame."""
    x, y = 0.45, -0.42
    cover(add_lathed("Basket", [(0.17, 0), (0.21, 0.2), (0.2, 0.42)], (x, y, 0)), "wicker")
    cover(add_drum("Soil", 0.18, 0.02, (x, y, 0.36)), "soil", resolution=512)
    tips = [
        (x + 0.06 * n * math.cos(2.4 * n), y + 0.04 * n * math.sin(2.4 * n), 2.0 - 0.12 * n)
        for n in range(7)
    ]
    fork = (x + 0.02, y, 0.95)
    stems = [add_rod("Branch", fork, tip, 0.004) for tip in tips]
    cover([add_rod("Stem", (x, y, 0.36), fork, 0.012), *stems], "bark/beech", resolution=256)
    cover(shapes.add_leaves("Leaves", tips, 0.2, 0.085, 70), "paint/eggshell", color="#4b6230")

    x, y = 3.56, -0.5
    stand = [add_drum("Lamp Foot", 0.12, 0.02, (x, y, 0)), add_drum("Lamp", 0.009, 1.4, (x, y, 0))]
    cover(stand, "metal/brass")
    cover(add_lathed("Shade", [(0.19, 1.3), (0.15, 1.6)], (x, y, 0)), "fabric/fine_linen")
    cover(
        add_box("Frame", (1.35, -0.035, 1.25), (2.85, 0, 2.25), 0.003), "wood/walnut", texel=0.003
    )
    cover(add_box("Picture", (1.38, -0.04, 1.28), (2.82, -0.03, 2.22)), "onyx/green")


def build(seed: int) -> None:
    for step in (build_shell, build_fireplace, build_table):
        step(seed)
    build_sofa()
    build_armchair()
    build_corner()
    staging.add_sun(6.5, math.radians(1.5), (-5.0, -3.3, 2.6))
    eye, target = (4.3, -5.35, 1.25), (2.4, -0.4, 1.25)
    staging.frame((2.9, 3.0, 3.2), eye, target, focal_length=26, samples=20, shift=-0.05)
