"""Draws every mask, outline and blend, and keeps a picture of them in golden/layers.png."""

import numpy as np
import scenes
from layered import COAT, box, white
from PIL import Image

import grainstone as gs

PATH = scenes.ROOT / "tests/golden/layers.png"
LAYERS = (
    white(["edges", "patches"], reach=0.3, outline="flaked", thickness=-0.002, breakup=0.1),
    white(["up", "joints"], outline="spotted", blend="film", bleed=0.5, breakup=0.2),
    white(["streaks", "peaks"], blend="screen"),
    white(["cavities", "ground"], reach=0.5, thickness=0.01, breakup=0.1),
    white("patches", blend="multiply", params={"tone": (1, 0.2, 0)}),
)


def drawn():
    """The color over the normal of each, on a cube's own UVs, in 255ths."""
    scenes.empty_file()
    cube, columns = box((0, 0, 0), (1, 1, 1)), []
    scenes.add("plane", size=6)
    for layer in LAYERS:
        layers = [layer | {"softness": 0.8 if layer.get("blend") == "screen" else 0.1}]
        base = {"tone": (0.1, 0.2, 0.3), "depth": 0.004}
        material = gs.apply(cube, COAT, params=base, layers=layers, resolution=128, seed=5)
        maps = (scenes.packed_pixels(material, socket) for socket in ("Base Color", "Normal"))
        columns.append(np.vstack([each[::-1] for each in maps]))
    return np.rint(255 * np.hstack(columns))


def write_missing():
    if not PATH.exists():
        Image.fromarray(drawn().astype(np.uint8)).save(PATH, optimize=True)
        yield PATH
