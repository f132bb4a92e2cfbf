"""Draws each built-in recipe, and keeps a picture of it in golden/recipes.

A picture has a tile's maps in its upper row. The lower has the images of a solid bake on a small
corner, which show the detail that the tile is too coarse for. A map that is not there is black.
"""

import json

import numpy as np
import scenes
from PIL import Image, PngImagePlugin

import grainstone as gs

FOLDER = scenes.ROOT / "tests/golden/recipes"
SIDE = 48
LOOK = {"seed": 5, "time": 1.5, "resolution": SIDE}
SOCKETS = {
    "color": "Base Color",
    "roughness": "Roughness",
    "height": None,
    "normal": "Normal",
    "emission": "Emission Color",
    "alpha": "Alpha",
    "metallic": "Metallic",
}
# In 255ths. The picture's own rounding takes half of one, and a packed image is rounded as well.
TOLERANCES = {"tile": 0.75, "solid": 1.5}
MOST_STRAYS = 0.005  # the share of texels that rounding may push across a border


def path_of(name):
    return FOLDER / f"{name}.png"


def tile(name):
    return gs.render(name, size=gs.recipes()[name].tile_size, **LOOK)


def ranges_of(maps):
    """For the two maps that have no fixed one."""
    low, high = float(maps["height"].min()), float(maps["height"].max())
    return {
        "height": [low, max(high, low + 1e-6)],
        "emission": max(float(maps["emission"].max()), 1),
    }


def tile_row(maps, ranges):
    low, high = ranges["height"]
    shown = dict(maps) | {
        "color": scenes.to_srgb(maps["color"]),
        "height": (maps["height"] - low) / (high - low),
        "normal": 0.5 + 0.5 * maps["normal"],
        "emission": scenes.to_srgb(maps["emission"] / ranges["emission"]),
    }
    return [shown[key] for key in SOCKETS]


def corner(side):
    """A floor and a wall, askew, whose own UVs fill the image."""
    profile = [(side / 2, 0), (0, 0), (0, side / 2)]
    vertices = [(x, y, z) for y, z in profile for x in (side, 0)]
    obj = scenes.from_faces(vertices, [(2, 3, 1, 0), (4, 5, 3, 2)])
    uvs = obj.data.uv_layers.new().uv
    for loop in obj.data.loops:
        row, column = divmod(loop.vertex_index, 2)
        uvs[loop.index].vector = (column, row / 2)
    obj.location, obj.rotation_euler = (0.13 * side, 0.29 * side, 0.07 * side), (0, 0, 0.4)
    return obj


def solid_row(name):
    scenes.empty_file()
    material = gs.apply(corner(gs.recipes()[name].tile_size / 6), name, mapping="solid", **LOOK)
    inputs = scenes.node_of(material, "BSDF_PRINCIPLED").inputs
    return [
        packed(material, socket) if socket and inputs[socket].links else np.zeros((SIDE, SIDE))
        for socket in SOCKETS.values()
    ]


def packed(material, socket):
    pixels = scenes.packed_pixels(material, socket)
    return pixels[..., -1] if socket == "Alpha" else pixels[..., :3]


def sheet(maps, ranges, name):
    """In 255ths, by row, line from the top, map, texel and channel."""
    rows = [tile_row(maps, ranges), solid_row(name)]
    squares = [[np.atleast_3d(texels)[::-1] * np.ones(3) for texels in row] for row in rows]
    return 255 * np.array(squares).transpose(0, 2, 1, 3, 4)


def write(name):
    maps = tile(name)
    ranges = ranges_of(maps)
    text = PngImagePlugin.PngInfo()
    text.add_text("ranges", json.dumps(ranges))
    levels = np.rint(sheet(maps, ranges, name)).astype(np.uint8).reshape(2 * SIDE, -1, 3)
    Image.fromarray(levels).save(path_of(name), pnginfo=text, optimize=True)


def changes(name):
    """A line for each map that differs from the picture."""
    with Image.open(path_of(name)) as picture:
        drawn = sheet(tile(name), json.loads(picture.text["ranges"]), name)
        errors = np.abs(drawn - np.array(picture).reshape(drawn.shape)).max(axis=4)
    return [
        f"the {row}'s {key} at {share:.1%} of its texels"
        for (row, tolerance), error in zip(TOLERANCES.items(), errors, strict=True)
        for key, share in zip(SOCKETS, (error > tolerance).mean(axis=(0, 2)), strict=True)
        if share > MOST_STRAYS
    ]


def write_missing():
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in gs.recipes():
        if not path_of(name).exists():
            write(name)
            yield path_of(name)
