"""Cuts a mesh into charts, and flattens each at true size without overlap."""

import itertools
from dataclasses import dataclass

import numpy as np

from ..core.tasks import Steps
from . import arrays, folds, outline, seams
from .arrays import AXES
from .nesting import Shapes
from .triangles import Triangles

_LEAST_FACING = 0.55  # just under 1 / sqrt(3), which some axis always reaches
_TURNS = np.radians(np.arange(0, 90, 5))
_LOCAL_ROUNDS = 3  # of cutting folds out, after which a chart is halved


@dataclass(frozen=True)
class Charts:
    corners: np.ndarray  # the mesh's corners that are charted
    chart_of: np.ndarray  # for each of those, as is the next
    points: np.ndarray  # metres from the chart's lower left
    shapes: Shapes  # each is wider than it is high

    def of_triangles(self, mesh: Triangles) -> np.ndarray:
        return self.chart_of[np.searchsorted(self.corners, mesh.corners[:, 0])]

    def scaled(self, factors: np.ndarray) -> "Charts":
        old, by_row = self.shapes, factors[:, None]
        starts, ends = (each * by_row[old.owners] for each in (old.starts, old.ends))
        shapes = Shapes(old.sizes * by_row, old.areas * factors**2, starts, ends, old.owners)
        return Charts(self.corners, self.chart_of, self.points * by_row[self.chart_of], shapes)


def cut(mesh: Triangles, texel: float) -> Steps[Charts]:
    """`texel` need only be near the size that is reached."""
    faces = seams.Faces(mesh)
    yield 0.0
    views, links = seams.chosen(faces, texel)
    left, chart_of = np.arange(len(views)), np.full(len(views), -1)
    frames, rims, crossed = [], [], []
    for turn in itertools.count():
        yield 0.0
        rank_of = np.full(len(views), -1)
        rank_of[left] = np.arange(len(left))
        ends = rank_of[faces.pairs[:, links]]
        piece_of = arrays.components(len(left), *ends)
        seen = _frames(faces.normals[left], views[left], piece_of)
        yield 0.0
        rim, owners = _rim(faces, links, np.append(piece_of, -1)[rank_of], seen[:, 2])
        starts, stops = (
            arrays.mapped(seen, owners, faces.points[c]) for c in (rim.starts, rim.ends)
        )
        found = folds.find(starts, stops, rim.copies, owners, len(seen), texel)
        is_one_face = np.bincount(piece_of) == 1
        is_done = is_one_face | ~found.is_folded
        numbers = chart_of.max() + np.cumsum(is_done)
        is_crossed = is_one_face & (found.doubled > texel**2)
        is_kept = (is_done & ~is_crossed)[owners]
        chart_of[left] = np.where(is_done, numbers, -1)[piece_of]
        frames.append(seen[is_done, :2])
        rims.append([np.repeat(c[is_kept], rim.copies[is_kept]) for c in (rim.starts, rim.ends)])
        crossed.append(is_crossed[is_done])
        if is_done.all():
            break
        stays = ~is_done[piece_of]
        centres = arrays.mapped(seen, piece_of[stays], faces.centres(left[stays]))
        side = np.zeros(len(left), bool)
        side[stays] = folds.parting(found, centres, piece_of[stays], turn < _LOCAL_ROUNDS)
        left, links = left[stays], links[stays[ends[0]] & np.equal(*side[ends])]
    yield 0.0
    corners = mesh.used_corners
    owners = chart_of[faces.face_of[mesh.triangle_of]]
    flat = arrays.mapped(np.concatenate(frames), owners, faces.points)
    if len(knots := corners[np.concatenate(crossed)[owners[corners]]]):
        flat[knots] = _on_circles(faces.points[knots], arrays.numbered(owners[knots]))
    return _squared_up(flat, owners, corners, np.concatenate(rims, axis=1))


def _frames(normals: np.ndarray, usual: np.ndarray, chart_of: np.ndarray) -> np.ndarray:
    """Two directions across each chart, and its mean normal or else its faces' usual view."""
    count = chart_of.max() + 1
    views = arrays.unit(arrays.sum_by(chart_of, normals, count))
    steep = arrays.dot(normals, views[chart_of]) < _LEAST_FACING * arrays.length(normals)
    is_usual = (np.bincount(chart_of, steep) > 0) | (arrays.length(views) < 0.5)
    views[is_usual] = usual[arrays.one_of_each(chart_of)[is_usual]]
    right = arrays.unit(arrays.cross(np.where(np.abs(views[:, 2:]) > 0.7, AXES[1], AXES[2]), views))
    return np.stack([right, arrays.cross(views, right), views], axis=1)


def _rim(
    faces: seams.Faces, links: np.ndarray, chart_of: np.ndarray, views: np.ndarray
) -> tuple[outline.Outline, np.ndarray]:
    """The outline of the charts, and whose each edge is. A face of chart -1 is left out."""
    mesh, owners = faces.mesh, chart_of[faces.face_of]
    areas = arrays.in_pieces(
        lambda n, c: arrays.dot(n, views[c]) * (c >= 0), faces.of_triangles, owners
    )
    twins = faces.sides[:, links[faces.is_twin[links]]]
    is_open = np.repeat(areas != 0, 3)
    is_open[twins[:, (areas > 0)[twins // 3].all(axis=0)]] = False
    triangles, starts, ends = outline.of_sides(mesh.corners, np.flatnonzero(is_open), areas)
    keys = owners[triangles] << 32 | mesh.vertices[np.stack([starts, ends])]
    rim = outline.uncancelled(triangles, starts, ends, *arrays.numbered(keys))
    return rim, owners[rim.triangles]


def _on_circles(points: np.ndarray, face_of: np.ndarray) -> np.ndarray:
    """For faces that cross themselves. However a convex face is triangulated, nothing overlaps."""
    sizes = np.bincount(face_of)
    ranks = np.empty(len(points), np.intp)
    ranks[np.argsort(face_of, kind="stable")] = arrays.ramps(sizes)
    low, high = arrays.bounds_by(face_of, points, len(sizes))
    radii = arrays.length(high - low).astype(np.float64) / 2
    return arrays.xy(radii[face_of] * np.exp(2j * np.pi * ranks / sizes[face_of]))


def _squared_up(
    flat: np.ndarray, chart_of: np.ndarray, corners: np.ndarray, rim: np.ndarray
) -> Charts:
    """Turns each chart to the angle that gives it the smallest box, lying on its longer side."""
    count, points, owners = chart_of[corners].max() + 1, flat.view(complex)[:, 0], chart_of[rim[0]]
    # A beam lies along its edges. Four times the angle makes square ones agree.
    sides = points[rim[1]] - points[rim[0]]
    votes = arrays.sum_by(
        owners, arrays.xy(sides**4 / np.maximum(np.abs(sides), 1e-30) ** 3), count
    )
    along_edges = np.arctan2(votes[:, 1], votes[:, 0]) / 4

    def box(turns: np.ndarray, some: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        whose, ways = chart_of.take(some), np.exp(-1j * turns)
        turned = arrays.xy(arrays.in_pieces(lambda p, c: points.take(p) * ways[c], some, whose))
        low, high = arrays.bounds_by(whose, turned, count)
        return turned, low, np.maximum(high - low, 0)

    sizes = np.array([box(turns, rim[0])[2] for turns in along_edges + _TURNS[:, None]])
    # The first candidate, along the edges, wins a near tie: straight borders filter best.
    best = np.argmin(sizes.prod(axis=2) * np.where(_TURNS == 0, 0.97, 1)[:, None], axis=0)
    width, height = sizes[best, np.arange(count)].T
    turns = along_edges + _TURNS[best] + (height > width * 1.001) * np.pi / 2
    turned, low, size = box(turns, corners)
    turned -= low.take(chart_of[corners], axis=0)
    starts, ends = (box(turns, each)[0] - low[owners] for each in rim)
    areas = np.bincount(owners, arrays.cross_2d(starts, ends) / 2, count)
    return Charts(corners, chart_of[corners], turned, Shapes(size, areas, starts, ends, owners))
