"""A street front in which every surface is Grainstone's."""

import math
from collections.abc import Sequence

from bpy.types import Object

from . import shapes, staging
from .shapes import add_rod
from .staging import add_box, add_quad, cover

PAVEMENT, KERB = 2.6, 0.12  # its width in front of the houses, and its height
Opening = tuple[float, float, float, float]  # its left, right, bottom and top


class Front:
    """Collects the parts that the houses share a material for."""

    def __init__(self) -> None:
        self.frames: list[Object] = []
        self.panes: list[Object] = []
        self.rooms: list[Object] = []
        self.curtains: list[Object] = []
        self.sills: list[Object] = []
        self.pipes: list[Object] = []

    def add_house(
        self, left: float, right: float, eaves: float, holes: Sequence[Opening]
    ) -> Object:
        house = add_box("House", (left, 0, 0), (right, 6, eaves))
        for x0, x1, z0, z1 in holes:
            staging.cut(house, (x0, -0.1, z0), (x1, 0.36, z1))
        self.pipes.append(
            add_rod("Gutter", (left, -0.2, eaves - 0.1), (right, -0.2, eaves - 0.1), 0.055)
        )
        self.pipes.append(
            add_rod("Pipe", (right - 0.15, -0.07, 0), (right - 0.15, -0.07, eaves - 0.1), 0.04)
        )
        return house

    def add_window(self, hole: Opening, columns: int = 2, rows: int = 2) -> None:
        x0, x1, z0, z1 = hole
        self.panes.append(add_box("Pane", (x0, 0.15, z0), (x1, 0.156, z1)))
        # The houses are solid, so a dark lining stands for the room behind each window.
        self.rooms.append(add_box("Room", (x0, 0.34, z0), (x1, 0.35, z1)))
        for left in (x0, x1 - 0.26):
            self.curtains.append(shapes.add_curtain("Curtain", 0.26, z1 - z0, (left, 0.26, z0)))
        for n in range(columns + 1):
            x, half = x0 + (x1 - x0) * n / columns, 0.02 if 0 < n < columns else 0.06
            self.frames.append(add_box("Stile", (x - half, 0.11, z0), (x + half, 0.17, z1)))
        for n in range(rows + 1):
            z, half = z0 + (z1 - z0) * n / rows, 0.02 if 0 < n < rows else 0.06
            self.frames.append(add_box("Rail", (x0, 0.115, z - half), (x1, 0.165, z + half)))
        self.sills.append(
            add_box("Sill", (x0 - 0.07, -0.06, z0 - 0.08), (x1 + 0.07, 0.2, z0 + 0.004), 0.006)
        )

    def finish(self) -> None:
        cover(self.frames, "paint/brushed_gloss", color="#e2dfd5")
        cover(self.panes, "glass/clear", resolution=512)
        cover(self.rooms, "paint", color="#2b2926", resolution=256)
        cover(self.curtains, "fabric/fine_linen", resolution=512)
        cover(self.sills, "concrete", mapping="triplanar")
        cover(self.pipes, "metal/galvanized")


def add_roof(left: float, right: float, eaves: float, rise: float) -> tuple[Object, Object]:
    """Its slope, and the gables under it."""
    slope = add_quad(
        "Roof",
        (left - 0.04, -0.25, eaves - 0.04),
        (right - left + 0.08, 0, 0),
        (0, 3.25, rise + 0.1),
    )
    ends = [
        (x, y, z) for x in (left, right) for y, z in ((0, eaves), (6, eaves), (3, eaves + rise))
    ]
    return slope, staging.add_mesh("Gables", ends, [(0, 2, 1), (3, 4, 5), (1, 2, 5, 4)])


def add_door(hole: Opening) -> list[Object]:
    x0, x1, z0, z1 = hole
    middle = (x0 + x1) / 2
    panels = [
        add_box("Panel", (left, 0.13, low), (right, 0.16, high), 0.012)
        for left, right in ((x0 + 0.12, middle - 0.05), (middle + 0.05, x1 - 0.12))
        for low, high in ((z0 + 0.2, z0 + 0.8), (z0 + 0.95, z1 - 0.15))
    ]
    return [add_box("Door", (x0, 0.15, z0), (x1, 0.2, z1)), *panels]


def build_houses(seed: int) -> None:
    front = Front()
    cottage = [(-4.3, -3.4, 1.0, 2.1), (-1.6, -0.7, 1.0, 2.1)]
    door = (-2.95, -2.05, KERB, 2.1)
    slope, gables = add_roof(-5.0, 0.0, 2.9, 2.6)
    cover([front.add_house(-5.0, 0.0, 2.9, [*cottage, door]), gables], "rubble", seed=seed)
    cover(slope, "roof/barrel", seed=seed)
    cover(add_door(door), "paint/peeling")
    lintels = [
        add_box("Lintel", (x0 - 0.2, -0.015, z - 0.004), (x1 + 0.2, 0.2, z + 0.17), 0.01)
        for x0, x1, _, z in (*cottage, door)
    ]
    cover(lintels, "wood/quartered_oak", color="#5f5548")

    upper = [(x, x + 1.0, 3.24, 4.62) for x in (0.75, 2.75)]
    shop, door = (0.6, 2.7, 0.73, 2.43), (3.05, 3.95, KERB, 2.43)
    slope, gables = add_roof(0.0, 4.5, 5.1, 2.4)
    chimney = add_box("Chimney", (0.02, 1.9, 5.5), (0.63, 3.0, 8.0))
    cover(
        [front.add_house(0.0, 4.5, 5.1, [*upper, shop, door]), gables, chimney], "bricks", seed=seed
    )
    cover(slope, "roof/slate", seed=seed)
    cover(add_door(door), "paint/brushed_gloss", color="#1f3d38")
    front.add_window(shop, 4, 3)
    cover(
        add_quad("Awning", (0.4, -0.85, 2.5), (3.75, 0, 0), (0, 0.85, 0.38)),
        "corrugated/galvanized",
    )

    last = [
        (x, x + 0.95, z, z + 1.35) for x in (5.2 + 1.9 * n for n in range(9)) for z in (1.1, 3.2)
    ]
    slope, gables = add_roof(4.5, 22.5, 4.9, 2.7)
    cover(
        [front.add_house(4.5, 22.5, 4.9, last), gables],
        "plaster",
        seed=seed,
        color="#cdb083",
        params={"ghosting": 0},
    )
    cover(slope, "roof/plain_tile", seed=seed)
    cover(add_box("Plinth", (4.5, -0.04, 0), (22.5, 0, 0.75), 0.005), "rubble/ashlar")
    for hole in (*cottage, *upper, *last):
        front.add_window(hole)
    front.finish()


def build_ground(seed: int) -> None:
    edge = -PAVEMENT
    cover(add_box("Pavement", (-30, edge, 0), (30, 8, KERB)), "paving/coursed_flags", seed=seed)
    kerbs = [
        add_box("Kerb", (x, edge - 0.16, 0), (x + 0.99, edge, KERB + 0.005), 0.015)
        for x in range(-9, 24)
    ]
    cover(kerbs, "granite/flamed", mapping="triplanar")
    cover(add_quad("Gutter", (-30, edge - 0.8, 0.006), (60, 0, 0), (0, 0.8, 0)), "cobblestone")
    cover(add_quad("Road", (-30, -20, 0), (60, 0, 0), (0, 20, 0)), "asphalt", seed=seed)
    cover(add_box("Hatch", (1.0, -1.1, 0), (2.2, -0.2, KERB + 0.008), 0.003), "tread_plate")
    cover(add_box("Planter", (-1.75, -0.5, KERB), (-0.5, -0.08, 0.58), 0.004), "rust/corten")
    shrubs = [(-1.55 + 0.17 * n, -0.3, 0.68) for n in range(6)]

    x, y = 6.4, -1.9
    cover(add_box("Tree Pit", (x - 0.6, y - 0.55, 0), (x + 0.6, y + 0.55, KERB + 0.004)), "gravel")
    trunk = [(0.21, 0.0), (0.15, 0.3), (0.135, 1.2), (0.12, 2.5), (0.04, 4.4)]
    crown = [
        (
            x + (1.6 - 0.035 * n) * math.cos(2.4 * n),
            y + (1.3 - 0.03 * n) * math.sin(2.4 * n),
            3.3 + 0.075 * n,
        )
        for n in range(32)
    ]
    limbs = [add_rod("Limb", (x, y, 2.2 + 0.06 * n), tip, 0.02) for n, tip in enumerate(crown)]
    cover([shapes.add_lathed("Trunk", trunk, (x, y, KERB)), *limbs], "bark")
    foliage = [
        shapes.add_leaves("Crown", crown, 0.5, 0.12, 260),
        shapes.add_leaves("Shrubs", shrubs, 0.17, 0.05, 300),
    ]
    cover(foliage, "paint/eggshell", color="#5a7431")


def build(seed: int) -> None:
    build_houses(seed)
    build_ground(seed)
    staging.add_sun(4.2, math.radians(1.5), (-4.6, -2.9, 3.0))
    staging.frame((0.5, 0.63, 0.85), (-4.6, -9.6, 1.65), (1.6, 0, 1.65), 31, samples=16, shift=0.1)
