"""Chooses where to cut a mesh, so that each piece can be seen whole from one direction."""

import numpy as np

from . import arrays, merging
from .arrays import AXES
from .triangles import Triangles

_SHARPEST = 0.3  # the cosine of a fold that is always a seam
_GAP = 32  # texels between charts
_TRIMS = 4
_FLAT = 0.97  # the cosine between a face and its triangles
_SHOWN = merging.LEAST_FACING + 0.05


class Faces:
    """In the object's own axes with its scale, so that a turned box is still cut along its edges.

    A link is a pair of triangles' sides on one edge.
    """

    def __init__(self, mesh: Triangles) -> None:
        linear = mesh.to_world[:3, :3]
        self.mesh, self.face_of = mesh, arrays.numbered(mesh.faces)
        self.points = arrays.transformed(mesh.positions, np.linalg.cholesky(linear.T @ linear).T)
        self.of_triangles = arrays.in_pieces(self._area_vectors, mesh.corners)
        self.normals = arrays.sum_by(self.face_of, self.of_triangles, self.face_of.max() + 1)
        self.sides = np.stack(mesh.neighbours())  # by link, as are the next two
        self.pairs = self.face_of[self.sides // 3]
        is_opposed = np.not_equal(*mesh.vertices[mesh.corners.ravel()[self.sides]])
        is_alone = np.bincount(self.sides.ravel(), minlength=1)[self.sides].max(axis=0) == 1
        self.is_twin = is_opposed & is_alone

    def centres(self, faces: np.ndarray) -> np.ndarray:
        """Of one triangle of each."""
        triangle_of = arrays.one_of_each(self.face_of)
        return sum(self.points[c] for c in self.mesh.corners[triangle_of[faces]].T) / 3

    def lengths(self, links: np.ndarray) -> np.ndarray:
        """Zero across a sharp fold."""
        triangles, starts = np.divmod(self.sides[0, links], 3)
        ends = self.points[self.mesh.corners[triangles, [starts, (starts + 1) % 3]]]
        is_smooth = arrays.dot(*arrays.unit(self.normals[self.pairs[:, links]])) > _SHARPEST
        return arrays.length(ends[1] - ends[0]) * is_smooth

    def _area_vectors(self, corners: np.ndarray) -> np.ndarray:
        a, b, c = self.points.take(corners.T, axis=0)
        return arrays.cross(b - a, c - a) / 2


def chosen(faces: Faces, texel: float) -> tuple[np.ndarray, np.ndarray]:
    """A direction that sees each face, and the links that stay whole."""
    labels, views = arrays.nearest_axes(faces.normals), AXES
    between = np.flatnonzero(np.not_equal(*faces.pairs))
    pairs = faces.pairs[:, between]
    # The halves of a twisted face count too, where its axis shows them.
    ways = arrays.unit(faces.of_triangles)
    usual = arrays.unit(faces.normals).take(faces.face_of, axis=0)
    twists = np.flatnonzero(arrays.dot(ways, usual) < _FLAT)
    is_twisted = np.bincount(faces.face_of[twists], minlength=len(labels)) > 0
    twists = twists[arrays.dot(ways[twists], AXES[labels[faces.face_of[twists]]]) > _SHOWN]
    normals = np.concatenate([faces.normals, faces.of_triangles[twists]])
    owners = np.concatenate([np.arange(len(labels)), faces.face_of[twists]])
    for is_last in False, True:
        is_cut = np.not_equal(*labels[pairs])
        if not (lengths := faces.lengths(between[is_cut])).any():
            break
        labels = arrays.components(len(labels), *pairs[:, ~is_cut])
        gaps = lengths[lengths > 0] * _GAP * texel
        hosts, views = merging.merged(
            normals, labels[owners], labels[pairs[:, is_cut][:, lengths > 0]], gaps
        )
        labels = hosts[labels]
        if not is_last:
            _trim(faces, labels, views, between, is_twisted)
    return views[labels], np.flatnonzero(np.equal(*labels[faces.pairs]))


def _trim(
    faces: Faces, labels: np.ndarray, views: np.ndarray, links: np.ndarray, is_fixed: np.ndarray
) -> None:
    """Straightens ragged seams: a face goes to the chart that has most of its border."""
    is_near, pairs = np.zeros(len(labels), bool), faces.pairs[:, links]
    is_near[pairs[:, np.not_equal(*labels[pairs])]] = True
    is_near[pairs[:, is_near[pairs].any(axis=0)]] = True
    is_near &= ~is_fixed
    links = links[is_near[pairs].any(axis=0)]
    own, other = np.concatenate([faces.pairs[:, links], faces.pairs[::-1, links]], axis=1)
    own, other, lengths = (a[is_near[own]] for a in (own, other, np.tile(faces.lengths(links), 2)))
    normals = arrays.unit(faces.normals[own])
    for turn in range(_TRIMS):
        mine, theirs = labels[own], labels[other]
        held = np.bincount(own, lengths * (mine == theirs))[own]
        # One way at a time, or two teeth would only change places.
        is_drawn = theirs > mine if turn % 2 else theirs < mine
        is_drawn &= arrays.dot(normals, views[theirs]) > _SHOWN
        border = arrays.numbered(own[is_drawn] << 32 | theirs[is_drawn])
        is_drawn[is_drawn] = np.bincount(border, lengths[is_drawn])[border] > 1.01 * held[is_drawn]
        labels[own[is_drawn]] = theirs[is_drawn]
