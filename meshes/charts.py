"""Cuts a mesh into charts, and flattens each at true size without overlap."""

from dataclasses import dataclass

import numpy as np

from . import arrays, outline
from .triangles import Triangles

_AXES = np.concatenate([np.eye(3), -np.eye(3)])
_LEAST_FACING = 0.55  # just under 1 / sqrt(3), which some axis always reaches
_NEAR = 4.5  # texels. Three grids of such cells catch every gap that filtering reaches across
_TURNS = np.radians(np.arange(0, 90, 5))


@dataclass(frozen=True)
class Charts:
    corners: np.ndarray  # the mesh's corners that are charted
    chart_of: np.ndarray  # for each of those, as is the next
    points: np.ndarray  # metres from the chart's lower left
    sizes: np.ndarray  # each chart's width and height, the width the greater


def cut(mesh: Triangles, texel: float) -> Charts:
    """`texel` need only be near the size that is reached."""
    face_of = arrays.numbered(mesh.faces)
    count = face_of.max() + 1
    # In the object's own axes with its scale, so that a turned box is still cut along its edges.
    linear = mesh.to_world[:3, :3]
    points = mesh.positions.astype(np.float64) @ np.linalg.cholesky(linear.T @ linear)
    triangles = points[mesh.corners]
    spanned = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals = arrays.sum_by(face_of, spanned, count)
    centres = arrays.sum_by(face_of, triangles.mean(axis=1), count) / np.bincount(face_of)[:, None]
    # The bias settles faces at exactly 45 degrees, which rounding would scatter between two axes.
    axis_of = np.argmax(normals @ _AXES.T * np.tile([1.0, 1.001, 1.002], 2), axis=1)

    ends = np.sort([mesh.vertices[mesh.corners], mesh.vertices[np.roll(mesh.corners, 1, 1)]], 0)
    edges = (ends[0].astype(np.int64) * (mesh.vertices.max() + 1) + ends[1]).ravel()
    owners = np.repeat(face_of, 3)
    first, second = arrays.pairs_sharing(edges * len(_AXES) + axis_of[owners], owners)

    corners, at = np.unique(mesh.corners, return_index=True)
    while True:
        chart_of_face = arrays.components(count, first, second)
        chart_of = chart_of_face[owners[at]]
        frames = _frames(normals, axis_of, chart_of_face)
        flat = np.zeros((len(points), 2))
        flat[corners] = np.einsum("nij,nj->ni", frames[chart_of], points[corners])
        folded = _folded(mesh, points, flat / texel, chart_of_face[face_of], texel)
        folded &= np.bincount(chart_of_face) > 1
        if not folded.any():
            return _squared_up(mesh, flat, corners, chart_of, chart_of_face[face_of])
        half = _halves(centres, axis_of, chart_of_face)
        joined = ~folded[chart_of_face[first]] | (half[first] == half[second])
        first, second = first[joined], second[joined]


def _frames(normals: np.ndarray, axis_of: np.ndarray, chart_of: np.ndarray) -> np.ndarray:
    """Two directions across each chart: square to its mean normal, or failing that to its axis."""
    count = chart_of.max() + 1
    views = arrays.unit(arrays.sum_by(chart_of, normals, count))
    steep = arrays.dot(normals, views[chart_of]) < _LEAST_FACING * arrays.length(normals)
    axes = np.zeros(count, int)
    axes[chart_of] = axis_of
    on_axis = (np.bincount(chart_of, steep) > 0) | (arrays.length(views) < 0.5)
    views[on_axis] = _AXES[axes[on_axis]]
    right = arrays.unit(np.cross(np.where(axes[:, None] % 3 == 2, _AXES[1], _AXES[2]), views))
    return np.stack([right, np.cross(views, right)], axis=1)


def _folded(
    mesh: Triangles, places: np.ndarray, flat: np.ndarray, chart_of: np.ndarray, texel: float
) -> np.ndarray:
    """Which charts lie over themselves, as the turns of a spiral ramp do, or all but."""
    a, b, c = flat[mesh.corners.T]
    areas = 0.5 * arrays.cross_2d(b - a, c - a)
    points = np.zeros(len(flat), np.int64)
    points[mesh.corners] = mesh.vertices[mesh.corners] + chart_of[:, None] * (
        mesh.vertices.max() + 1
    )
    edges = outline.trace(mesh.corners, arrays.numbered(points), areas)
    groups, count = chart_of[edges.triangles], chart_of.max() + 1
    doubled = outline.overlaps(flat[edges.starts], flat[edges.ends], edges.copies, groups, count)
    folded = doubled > 1e-7 * np.bincount(chart_of, np.abs(areas)) + 1e-8
    # Only a chart with depth can bring two distant places close together.
    rim = np.column_stack([flat[edges.starts], places[edges.starts] / texel])
    runs = np.column_stack([flat[edges.ends], places[edges.ends] / texel]) - rim
    slants = arrays.length(runs[:, 2:]) > 1.001 * arrays.length(runs[:, :2])
    deep = ((np.bincount(groups, slants, count) > 0) & ~folded)[groups]
    samples, edge = arrays.along(rim[deep], runs[deep], _NEAR / 3)
    owners = groups[deep][edge]
    for shift in (0, 1 / 3, 2 / 3) if deep.any() else ():
        x, y = np.floor(samples[:, :2] / _NEAR + shift).astype(np.int64).T
        cells = arrays.numbered((owners << 40) + (x << 20) + y)
        low, high = arrays.bounds_by(cells, samples[:, 2:], cells.max() + 1)
        folded[owners[(arrays.length(high - low) > 3 * _NEAR)[cells]]] = True
    return folded


def _halves(centres: np.ndarray, axis_of: np.ndarray, chart_of: np.ndarray) -> np.ndarray:
    """Whether each face is in the nearer half of its chart."""
    order = np.lexsort((arrays.dot(centres, _AXES[axis_of]), chart_of))
    sizes = np.bincount(chart_of)
    half = np.empty(len(order), bool)
    half[order] = arrays.ramps(sizes) < np.repeat(sizes // 2, sizes)
    return half


def _squared_up(
    mesh: Triangles,
    flat: np.ndarray,
    corners: np.ndarray,
    chart_of: np.ndarray,
    chart_of_triangle: np.ndarray,
) -> Charts:
    """Turns each chart to the angle that gives it the smallest box, lying on its longer side."""
    count = chart_of.max() + 1
    points = flat[corners] @ np.array([1, 1j])
    # A beam lies along its edges, at whatever angle. Four times the angle makes square ones agree.
    sides = (flat[mesh.corners] - flat[np.roll(mesh.corners, 1, axis=1)]) @ np.array([1, 1j])
    legs = np.take_along_axis(sides, np.argsort(np.abs(sides), axis=1)[:, :2], axis=1)
    votes = (np.abs(legs) * np.exp(4j * np.angle(legs))).sum(axis=1)
    along_edges = np.angle(arrays.sum_by(chart_of_triangle, _xy(votes), count) @ [1, 1j]) / 4

    def box(turns: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        turned = _xy(points * np.exp(-1j * turns)[chart_of])
        low, high = arrays.bounds_by(chart_of, turned, count)
        return turned, low, high - low

    candidates = along_edges + _TURNS[:, None]
    sizes = np.array([box(turns)[2] for turns in candidates])
    # The first candidate, along the edges, wins a near tie: straight borders filter best.
    best = np.argmin(sizes.prod(axis=2) * np.where(_TURNS == 0, 0.97, 1)[:, None], axis=0)
    width, height = sizes[best, np.arange(count)].T
    turned, low, size = box(along_edges + _TURNS[best] + (height > width * 1.001) * np.pi / 2)
    return Charts(corners, chart_of, turned - low[chart_of], size)


def _xy(points: np.ndarray) -> np.ndarray:
    return np.stack([points.real, points.imag], axis=1)
