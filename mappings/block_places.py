"""Where the points of a mesh lie in the block, and in a flat pattern that stands on its faces."""

import math
import zlib

import numpy as np
from mathutils import Euler

from ..engine import repeats
from ..geometry import arrays, grain, wall_coordinates
from ..geometry.triangles import Triangles
from ..settings.material import Settings

_WALL_LENGTH = 12.0  # metres of a flat pattern set aside for each plane
# Shaders count in float32, which at this many metres from its origin still has 15 microns.
_NEAR = 200.0


Anchor = tuple[float, ...]


def stride(settings: Settings) -> float | None:
    """Whole tiles, so that moving a flat pattern on by it changes only what is random."""
    if not settings.recipe.lies_flat:
        return None
    width = repeats.own_tile(settings.inputs)[0]
    return width * math.ceil(_WALL_LENGTH / width)


def placed(
    mesh: Triangles,
    positions: np.ndarray,
    sources: np.ndarray,
    settings: Settings,
    anchors: list[Anchor],
    step: float | None,
) -> tuple[np.ndarray, np.ndarray]:
    """Where points lie in the block and in a flat pattern. Each belongs to a corner in `sources`.

    A mesh far from every anchor adds one. `step` is the settings' stride.
    """
    to_block = world_to_block(settings) @ mesh.to_world
    if settings.follows_parts:
        linear = mesh.to_world[:3, :3]
        scaled = np.linalg.cholesky(linear.T @ linear).T / settings.scale
        points, seed = (
            arrays.transformed(mesh.positions, scaled),
            zlib.crc32(mesh.to_world.tobytes()),
        )
        in_log = grain.cut(mesh, points, seed).at(arrays.transformed(positions, scaled), sources)
        to_block = world_to_block(settings)
        to_block[:3, :3] *= settings.scale
        places = arrays.transformed(in_log, to_block)
    else:
        middle = to_block[:3] @ (*mesh.positions[mesh.corners[:, 0]].mean(axis=0, dtype=float), 1)
        to_block[:3, 3] -= _anchor(middle, anchors)
        places = arrays.transformed(positions, to_block)
    if step is None:
        return places, np.zeros((len(places), 2), np.float32)
    return places, wall_coordinates.project(mesh, to_block, step).at(places, sources)


def world_to_block(settings: Settings) -> np.ndarray:
    matrix = np.eye(4)
    matrix[:3, :3] = np.array(Euler(settings.rotation).to_matrix()).T / settings.scale
    matrix[:3, 3] = -matrix[:3, :3] @ settings.location
    return matrix


def _anchor(middle: np.ndarray, anchors: list[Anchor]) -> Anchor:
    """Where the block starts for a mesh: at its origin, or for a distant mesh somewhere nearby."""
    near = (anchor for anchor in anchors if math.dist(anchor, middle) < 2 * _NEAR)
    if (anchor := next(near, None)) is None:
        anchor = (
            (0.0, 0.0, 0.0) if math.hypot(*middle) < _NEAR else tuple(middle.round(-1).tolist())
        )
        anchors.append(anchor)
    return anchor
