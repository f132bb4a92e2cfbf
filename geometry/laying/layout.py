"""Gives every corner of the meshes its place in a flat pattern, or on a table of courses."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from .. import arrays, wall_coordinates
from ..triangles import Triangles
from ..wall_coordinates import WallCoordinates
from . import sheets as unfolding
from . import table as tables
from . import walls as wall_finder
from .bond import Bond
from .patches import Faces
from .sheets import Kind, Sheets
from .table import Table
from .walls import Wall

_LEVELS = 48  # at which walls are compared, where they have no courses to go by
_MOST_WALLS = 20_000


@dataclass(frozen=True)
class Pattern:
    repeat: float  # the width after which its layout comes again
    stride: float  # whole tiles, by which a plane is moved on so that it differs from the others
    fits: bool  # to each wall and slope, and not to the origin
    bond: Bond | None  # if it is laid in courses
    shares_corners: bool  # a piece can stand in for any other of its kind


@dataclass(frozen=True)
class Laid:
    coordinates: list[WallCoordinates]  # for each mesh
    table: Table | None


def lay(meshes: Sequence[Triangles], to_blocks: Sequence[np.ndarray], pattern: Pattern) -> Laid:
    surface, corners = faces_of(meshes, to_blocks)
    sheets = unfolding.unfold(surface)
    sheets = _moved(sheets, _own_starts(surface.points, sheets, pattern))
    fitted = _fitted(surface.points, sheets, pattern) if pattern.fits else None
    sheets, table = fitted or (_folded(surface.points, sheets, pattern), None)
    offsets = sheets.uvs - np.einsum("nij,nkj->nki", sheets.frames, surface.points)
    found, first = [], 0
    for mesh, own in zip(meshes, corners, strict=True):
        rows, first = slice(first, first + len(own)), first + len(own)
        frames, starts = np.zeros((len(mesh.positions), 2, 3)), np.zeros((len(mesh.positions), 2))
        frames[own], starts[own] = sheets.frames[rows, None], offsets[rows]
        found.append(WallCoordinates(np.arange(len(frames)), frames, starts))
    return Laid(found, table)


def faces_of(
    meshes: Sequence[Triangles], to_blocks: Sequence[np.ndarray]
) -> tuple[Faces, list[np.ndarray]]:
    """Also each mesh's corners, in the order in which they stand there."""
    columns, corners, first = [], [], 0
    for mesh, to_block in zip(meshes, to_blocks, strict=True):
        own = mesh.corners if np.linalg.det(to_block) > 0 else mesh.corners[:, ::-1]
        normals = mesh.normals[own]
        is_smooth = arrays.dot(normals, np.roll(normals, 1, axis=1)).min(axis=1) < 0.99999
        directions = np.zeros((len(own), 3)) if mesh.directions is None else mesh.directions
        points = arrays.transformed(mesh.positions, to_block)[own]
        turned = arrays.unit(arrays.transformed(directions, to_block[:3, :3])).round(4)
        columns.append((points, mesh.faces + first, is_smooth, turned))
        corners.append(own)
        first += int(mesh.faces.max()) + 1
    return Faces(*map(np.concatenate, zip(*columns, strict=True))), corners


def _moved(sheets: Sheets, shifts: np.ndarray, scales: np.ndarray | None = None) -> Sheets:
    """Each by its own."""
    uvs = sheets.uvs if scales is None else sheets.uvs * scales[sheets.of_triangle, None]
    return dataclasses.replace(sheets, uvs=uvs + shifts[sheets.of_triangle, None])


def _own_starts(points: np.ndarray, sheets: Sheets, pattern: Pattern) -> np.ndarray:
    """A roof starts at its eaves, and faces with a direction of their own at their corner."""
    low, shifts = sheets.bounds()[0], np.zeros((len(sheets.kinds), 2))
    if pattern.fits:
        is_roof = np.isin(sheets.kinds, (Kind.SLOPE, Kind.VAULT)) & (sheets.normals[:, 2] < 0.98)
        shifts[is_roof, 1] = (pattern.bond.bottom if pattern.bond else 0.0) - low[is_roof, 1]
    shifts[sheets.kinds == Kind.DIRECTED] = -low[sheets.kinds == Kind.DIRECTED]
    depths = np.zeros(len(low))
    depths[sheets.of_triangle] = arrays.dot(points[:, 0], sheets.normals[sheets.of_triangle])
    is_level = np.abs(sheets.normals[:, 2]) > 0.9999
    numbers = wall_coordinates.plane_numbers(sheets.normals, depths * is_level)
    shifts[:, 0] += pattern.stride * numbers * (sheets.kinds >= Kind.DIRECTED)
    return shifts


def _fitted(points: np.ndarray, sheets: Sheets, pattern: Pattern) -> tuple[Sheets, Table] | None:
    bond, is_wall = pattern.bond, sheets.kinds <= Kind.DIRECTED
    if bond is None or not 0 < is_wall.sum() <= _MOST_WALLS:
        return None
    if sheets.areas[is_wall].sum() > tables.MOST_CELLS * np.prod(tables.cell_of(bond)):
        return None
    high, scales = sheets.bounds()[1], np.ones((len(is_wall), 2))
    # A border or a row of soldiers is eased to a whole number of pieces.
    rows = np.maximum(high[:, 1] / bond.height, 1e-9)
    is_eased = (sheets.kinds == Kind.DIRECTED) & (np.abs(rows.round() / rows - 1) < 0.08)
    scales[is_eased, 1] = (rows.round() / rows)[is_eased]
    sheets = _moved(sheets, np.outer(sheets.kinds <= Kind.CURVED_WALL, (0, -bond.bottom)), scales)
    walls = wall_finder.find(points, sheets, bond.height)
    start = 16 * np.ceil(high[~is_wall, 1].max(initial=0) / 16 + 0.5)
    if not (found := tables.laid(bond, walls, float(start), pattern.shares_corners)):
        return None
    shifts = np.zeros((len(is_wall), 2))
    for wall, shift in zip(walls, found[1], strict=True):
        shifts[wall.sheets] = shift
    return _moved(sheets, shifts), found[0]


def _folded(points: np.ndarray, sheets: Sheets, pattern: Pattern) -> Sheets:
    """The pattern runs on round the corners as wallpaper does, from the wall at the origin."""
    shifts, scales = np.zeros((len(sheets.kinds), 2)), np.ones((len(sheets.kinds), 2))
    repeats = np.maximum(sheets.girths / pattern.repeat, 1e-9)
    closes = np.abs(repeats.round() / repeats - 1) < 0.1
    scales[closes, 0] = (repeats.round() / repeats)[closes]
    if not 0 < (sheets.kinds <= Kind.CURVED_WALL).sum() <= _MOST_WALLS:
        return _moved(sheets, shifts, scales)
    height = max(np.ptp(points[..., 2]), 1e-3) / _LEVELS
    walls = [w for w in wall_finder.find(points, sheets, height) if w.kind is not Kind.DIRECTED]
    reached: dict[tuple[int, bool], float] = {}  # by corner and by whether a wall starts there
    for wall in wall_finder.in_order(walls, min(walls, key=_remoteness)):
        ends = sorted(wall.ends, key=lambda end: -end.starts - end.stops)
        sides = [(end, end.starts > end.stops) for end in ends]
        met = (
            reached[e.corner, not starts] - e.u
            for e, starts in sides
            if (e.corner, not starts) in reached
        )
        number = wall_coordinates.plane_numbers(wall.normal[None], np.array([wall.depth]))[0]
        shifts[wall.sheets, 0] = shift = next(met, pattern.stride * number)
        for end, starts in sides:
            reached.setdefault((end.corner, starts), end.u + shift)
    return _moved(sheets, shifts, scales)


def _remoteness(wall: Wall) -> tuple[float, float]:
    beside = max(wall.low[0], -wall.high[0], 0.0)
    return round(float(np.hypot(wall.depth, beside)), 2), -wall.area
