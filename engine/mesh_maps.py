"""Coarse maps of what has been measured of meshes, in the UV space of their bake."""

import numpy as np
from gpu.types import GPUTexture

from .calls import texture_of

# The channels of the two textures, and their values on an open, flat surface. A distance to an
# edge or a crease is held as d / (d + 0.1), which blends well where it is small.
_CHANNELS = (
    ("occlusion", "thickness", "curvature", "edge"),
    ("crease", "ledge", "shelter", "shelter_height"),
)
UNMEASURED = ((1.0, 0.0, 0.0, 1.0), (1.0, 1000.0, 0.0, 0.0))
DEFAULTS = {
    name: value
    for names, values in zip(_CHANNELS, UNMEASURED, strict=True)
    for name, value in zip(names, values, strict=True)
}


class MeshMaps:
    def __init__(self, size: tuple[int, int], tiles_across: tuple[int, int]) -> None:
        self.size, self.per_uv = size, (1 / tiles_across[0], 1 / tiles_across[1])
        self.arrays: dict[str, np.ndarray] = {}
        self._samplers: dict[str, GPUTexture] = {}

    def add(self, **arrays: np.ndarray) -> None:
        self.arrays |= {name: each.astype(np.float16) for name, each in arrays.items()}
        self._samplers = {}

    def samplers(self) -> dict[str, GPUTexture]:
        for number, names in enumerate(() if self._samplers else _CHANNELS):
            pixels = np.empty((self.size[1], self.size[0], 4), np.float32)
            for index, name in enumerate(names):
                pixels[..., index] = self.arrays.get(name, DEFAULTS[name])
            self._samplers[f"gs_coarse_{number}"] = texture_of(pixels, "RGBA16F")
        return self._samplers

    def enlarged(self, name: str, us: np.ndarray, vs: np.ndarray) -> np.ndarray:
        """Its values on a grid of UVs."""
        values = self.arrays[name]
        for axis, uvs in ((0, vs * self.per_uv[1]), (1, us * self.per_uv[0])):
            count = values.shape[axis]
            at = np.clip(uvs * count - 0.5, 0, count - 1)
            low = at.astype(np.intp)
            share = np.expand_dims(at - low, 1 - axis).astype(np.float32)
            high = values.take(np.minimum(low + 1, count - 1), axis)
            values = values.take(low, axis) * (1 - share) + high * share
        return values
