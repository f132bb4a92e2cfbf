"""Sums with Blender's vectors and matrices, for which its type stubs are wrong."""

import math
from typing import cast

from mathutils import Matrix, Vector


def axis_of(matrix: Matrix, number: int) -> Vector:
    return Vector([matrix[row][number] for row in range(3)])


def cross(first: Vector, second: Vector) -> Vector:
    """The stubs allow for the number that two 2D vectors give."""
    return cast(Vector, first.cross(second))


def angle_about(axis: Vector, first: Vector, second: Vector) -> float:
    """From the first to the second, anticlockwise."""
    return math.atan2(axis.dot(cross(first, second)), first.dot(second))
