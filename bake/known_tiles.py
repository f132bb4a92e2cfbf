"""Small tiles that every driver should draw alike, and their stored values.

They use only library functions, whose results never change, so the values hold for every release.
"""

import json
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ..core.rasters import FIRST_TILE, Texels
from ..engine import mesh, tile
from ..engine.canvas import DrawOptions
from ..engine.places import Tile
from ..recipe import catalogue
from ..settings.material import Settings

STORED = Path(__file__).parent.parent / "store/known_tiles.json"
SIDE = 8
# The recipe of each, and whether it is drawn as a material's image is: on a mesh, in 8 bits.
TILES = {
    "slope": ("slope.glsl", False),
    "noise": ("noise.glsl", False),
    "cells": ("cells.glsl", False),
    "web": ("web.glsl", False),
    "mesh": ("slope.glsl", True),
}


def draw(name: str) -> Texels:
    """A square metre's maps, in 255ths."""
    file_name, is_on_mesh = TILES[name]
    inputs = Settings.of(catalogue.load(catalogue.SHADERS / "known" / file_name)).inputs
    resolution, options = (SIDE, SIDE), DrawOptions(encoded=is_on_mesh)
    if is_on_mesh:
        (band,) = mesh.Meshes([_square()], resolution, [FIRST_TILE]).draw(inputs, options)
    else:
        (band,) = tile.draw(inputs, Tile(resolution, (1.0, 1.0), (0.0, 0.0, 0.0)), options)
    return {key: texels * (1.0 if is_on_mesh else 255.0) for key, texels in band.texels.items()}


def stored(name: str) -> Mapping[str, np.ndarray]:
    """Each map's values in one row."""
    values = json.loads(STORED.read_bytes())
    return {
        key.removeprefix(f"{name}."): np.array(row)
        for key, row in values.items()
        if key.startswith(f"{name}.")
    }


def _square() -> mesh.Layout:
    places = np.array([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)], np.float32)
    return mesh.Layout(
        corners=places * SIDE,
        positions=places,
        normals=np.full((4, 3), (0, 0, 1), np.float32),
        tangents=np.full((4, 4), (1, 0, 0, 1), np.float32),
        places=places,
        wall_coordinates=places[:, :2].copy(),
        triangles=np.array([(0, 1, 2), (0, 2, 3)], np.int32),
        to_block=np.eye(4),
    )
