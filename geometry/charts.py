"""Cuts a mesh into charts, and flattens each at true size without overlap."""

from dataclasses import dataclass

import numpy as np

from ..core.tasks import Steps
from . import arrays, outline
from .arrays import AXES
from .triangles import Triangles

_LEAST_FACING = 0.55  # just under 1 / sqrt(3), which some axis always reaches
_NEAR = 4.5  # texels. Three grids of such cells catch every gap that filtering reaches across
_TURNS = np.radians(np.arange(0, 90, 5))


@dataclass(frozen=True)
class Charts:
    corners: np.ndarray  # the mesh's corners that are charted
    chart_of: np.ndarray  # for each of those, as is the next
    points: np.ndarray  # metres from the chart's lower left
    sizes: np.ndarray  # each chart's width and height, the width the greater


def cut(mesh: Triangles, texel: float) -> Steps[Charts]:
    """`texel` need only be near the size that is reached."""
    face_of = arrays.numbered(mesh.faces)
    count = face_of.max() + 1
    # In the object's own axes with its scale, so that a turned box is still cut along its edges.
    linear = mesh.to_world[:3, :3]
    points = arrays.transformed(mesh.positions, np.linalg.cholesky(linear.T @ linear).T)

    def measures(corners: np.ndarray) -> np.ndarray:
        a, b, c = points[corners.T]
        return np.column_stack([np.cross(b - a, c - a), (a + b + c) / 3])

    sums = arrays.sum_by(face_of, arrays.in_pieces(measures, mesh.corners), count)
    normals, centres = sums[:, :3], sums[:, 3:] / np.bincount(face_of)[:, None]
    axis_of = arrays.nearest_axes(normals)
    yield 0.0
    first, second = (face_of[sides // 3] for sides in mesh.neighbours())
    joined = (first != second) & (axis_of[first] == axis_of[second])
    while True:
        yield 0.0
        first, second = first[joined], second[joined]
        chart_of_face = arrays.components(count, first, second)
        chart_of_triangle = chart_of_face[face_of]
        chart_of = chart_of_triangle[mesh.triangle_of]
        flat = arrays.mapped(_frames(normals, axis_of, chart_of_face), chart_of, points)
        yield 0.0
        folded, doubled, rim = _folded(mesh, points, flat, chart_of, texel)
        is_one_face = np.bincount(chart_of_face) == 1
        folded &= ~is_one_face
        yield 0.0
        if not folded.any():
            if (crossed := is_one_face & (doubled > texel**2)).any():
                corners = mesh.used_corners[crossed[chart_of[mesh.used_corners]]]
                flat[corners] = _on_circles(points[corners], arrays.numbered(chart_of[corners]))
                rim = _folded(mesh, points, flat, chart_of, texel)[2]
            return _squared_up(mesh, flat, chart_of, rim)
        half = _halves(centres, axis_of, chart_of_face)
        joined = ~folded[chart_of_face[first]] | (half[first] == half[second])


def _frames(normals: np.ndarray, axis_of: np.ndarray, chart_of: np.ndarray) -> np.ndarray:
    """Two directions across each chart: square to its mean normal, or failing that to its axis."""
    count = chart_of.max() + 1
    views = arrays.unit(arrays.sum_by(chart_of, normals, count))
    steep = arrays.dot(normals, views[chart_of]) < _LEAST_FACING * arrays.length(normals)
    axes = np.zeros(count, int)
    axes[chart_of] = axis_of
    on_axis = (np.bincount(chart_of, steep) > 0) | (arrays.length(views) < 0.5)
    views[on_axis] = AXES[axes[on_axis]]
    right = arrays.unit(np.cross(np.where(axes[:, None] % 3 == 2, AXES[1], AXES[2]), views))
    return np.stack([right, np.cross(views, right)], axis=1)


def _folded(
    mesh: Triangles, places: np.ndarray, flat: np.ndarray, chart_of: np.ndarray, texel: float
) -> tuple[np.ndarray, np.ndarray, outline.Outline]:
    """Which charts lie over themselves, as a spiral ramp's turns do, or all but.

    Also the area that each covers twice, and their rims.
    """

    def signed_areas(corners: np.ndarray) -> np.ndarray:
        a, b, c = flat[corners.T]
        return 0.5 * arrays.cross_2d(b - a, c - a)

    areas, count = arrays.in_pieces(signed_areas, mesh.corners), chart_of.max() + 1
    edges = outline.trace(mesh.corners, arrays.numbered(chart_of << 32 | mesh.vertices), areas)
    groups = chart_of[edges.starts]
    doubled = outline.overlaps(flat[edges.starts], flat[edges.ends], edges.copies, groups, count)
    folded = doubled > 1e-7 * np.bincount(chart_of[mesh.corners[:, 0]], np.abs(areas)) + 1e-14
    # Only a chart with depth can bring two distant places close together.
    rim = np.column_stack([flat[edges.starts], places[edges.starts]]) / texel
    runs = np.column_stack([flat[edges.ends], places[edges.ends]]) / texel - rim
    slants = arrays.length(runs[:, 2:]) > 1.001 * arrays.length(runs[:, :2])
    deep = ((np.bincount(groups, slants, count) > 0) & ~folded)[groups]
    samples, edge = arrays.along(rim[deep], runs[deep], _NEAR / 3)
    owners = groups[deep][edge]
    for shift in (0, 1 / 3, 2 / 3) if deep.any() else ():
        x, y = np.floor(samples[:, :2] / _NEAR + shift).astype(np.int64).T
        cells = arrays.numbered((owners << 40) + (x << 20) + y)
        low, high = arrays.bounds_by(cells, samples[:, 2:], cells.max() + 1)
        folded[owners[(arrays.length(high - low) > 3 * _NEAR)[cells]]] = True
    return folded, doubled, edges


def _on_circles(points: np.ndarray, face_of: np.ndarray) -> np.ndarray:
    """For faces that cross themselves. However a convex face is triangulated, nothing overlaps."""
    sizes = np.bincount(face_of)
    ranks = np.empty(len(points), np.intp)
    ranks[np.argsort(face_of, kind="stable")] = arrays.ramps(sizes)
    low, high = arrays.bounds_by(face_of, points, len(sizes))
    radii = arrays.length(high - low).astype(np.float64) / 2
    return _xy(radii[face_of] * np.exp(2j * np.pi * ranks / sizes[face_of]))


def _halves(centres: np.ndarray, axis_of: np.ndarray, chart_of: np.ndarray) -> np.ndarray:
    """Whether each face is in the nearer half of its chart."""
    order = np.lexsort((arrays.dot(centres, AXES[axis_of]), chart_of))
    sizes = np.bincount(chart_of)
    half = np.empty(len(order), bool)
    half[order] = arrays.ramps(sizes) < np.repeat(sizes // 2, sizes)
    return half


def _squared_up(
    mesh: Triangles, flat: np.ndarray, chart_of: np.ndarray, rim: outline.Outline
) -> Charts:
    """Turns each chart to the angle that gives it the smallest box, lying on its longer side."""
    count, points = chart_of.max() + 1, flat.view(complex)[:, 0]

    def votes(corners: np.ndarray) -> np.ndarray:
        """A beam lies along its edges. Four times the angle makes square ones agree."""
        sides = points[corners] - points[corners[:, [2, 0, 1]]]
        legs = np.take_along_axis(sides, np.argsort(np.abs(sides), axis=1)[:, :2], axis=1)
        return _xy((legs**4 / np.maximum(np.abs(legs), 1e-30) ** 3).sum(axis=1))

    sums = arrays.sum_by(chart_of[mesh.corners[:, 0]], arrays.in_pieces(votes, mesh.corners), count)
    along_edges = np.arctan2(sums[:, 1], sums[:, 0]) / 4

    def box(turns: np.ndarray, corners: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        owners = chart_of[corners]
        turned = _xy(points[corners] * np.exp(-1j * turns)[owners])
        low, high = arrays.bounds_by(owners, turned, count)
        return turned, low, np.maximum(high - low, 0)

    sizes = np.array([box(turns, rim.starts)[2] for turns in along_edges + _TURNS[:, None]])
    # The first candidate, along the edges, wins a near tie: straight borders filter best.
    best = np.argmin(sizes.prod(axis=2) * np.where(_TURNS == 0, 0.97, 1)[:, None], axis=0)
    width, height = sizes[best, np.arange(count)].T
    corners, turns = mesh.used_corners, along_edges + _TURNS[best]
    turned, low, size = box(turns + (height > width * 1.001) * np.pi / 2, corners)
    turned -= low[chart_of[corners]]
    return Charts(corners, chart_of[corners], turned, size)


def _xy(points: np.ndarray) -> np.ndarray:
    return points.view(float).reshape(-1, 2)
