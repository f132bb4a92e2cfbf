"""A line of text over the bound target, whatever matrices are in force."""

import blf
import bpy
import gpu
from mathutils import Matrix

_FONT, _POINTS = 0, 14


def draw(text: str, size: tuple[int, int]) -> None:
    """At the bottom, in the middle."""
    scale = (bpy.context.preferences and bpy.context.preferences.system.ui_scale) or 1.0
    from_pixels = Matrix.Translation((-1, -1, 0)) @ Matrix.Diagonal(
        (2 / size[0], 2 / size[1], 1, 1)
    )
    gpu.state.depth_test_set("NONE")
    with gpu.matrix.push_pop(), gpu.matrix.push_pop_projection():  # type: ignore[attr-defined]
        gpu.matrix.load_identity()
        gpu.matrix.load_projection_matrix(from_pixels)
        blf.size(_FONT, _POINTS * scale)
        blf.color(_FONT, 1, 1, 1, 1)
        blf.position(_FONT, (size[0] - blf.dimensions(_FONT, text)[0]) / 2, 2 * _POINTS * scale, 0)
        blf.draw(_FONT, text)
