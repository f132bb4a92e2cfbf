"""A table of courses as the texture that passes/courses.glsl reads."""

from typing import Any

import gpu
import numpy as np
from gpu.types import GPUTexture

from ..geometry.laying.table import Table


def texture(table: Table | None) -> GPUTexture:
    texels: Any = np.zeros((1, 1, 4), np.float32)
    if table:
        texels = np.concatenate([table.cells[:1], table.cells])
        texels[0, 0] = (*table.cell, table.start, table.bottom)
    data = gpu.types.Buffer("FLOAT", texels.size, texels.ravel())
    return GPUTexture(texels.shape[1::-1], format="RGBA32F", data=data)
