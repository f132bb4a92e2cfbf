"""A table of courses as the texture that passes/courses.glsl reads."""

import numpy as np
from gpu.types import GPUTexture

from ..geometry.laying.table import Table
from .calls import texture_of


def texture(table: Table | None) -> GPUTexture:
    texels = np.zeros((1, 1, 4), np.float32)
    if table:
        texels = np.concatenate([table.cells[:1], table.cells])
        texels[0, 0] = (*table.cell, table.start, table.bottom)
    return texture_of(texels, "RGBA32F")
