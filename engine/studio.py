"""Material Preview's light and view transform, as the texture that view_studio.glsl reads."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from gpu.types import GPUTexture

from .calls import texture_of

TONES = 33  # a side of the table of colors
SKY = (256, 128)

_BLURRED = 32  # rows
_SUN_THRESHOLD = 10
_ROUGHNESSES = (0.2, 0.4, 0.6, 0.8, 1.0)


@dataclass(frozen=True, eq=False)
class Studio:
    sky: np.ndarray  # linear, by latitude from the bottom and by longitude
    tones: np.ndarray  # what the display shows for `tone_samples`

    @cached_property
    def texture(self) -> GPUTexture:
        pixels = np.zeros((TONES + _BLURRED + SKY[1], TONES**2, 4), np.float32)
        for row, part in (0, self.tones), (TONES, _blurred(self.sky)), (TONES + _BLURRED, self.sky):
            pixels[row : row + len(part), : part.shape[1], :3] = part
        return texture_of(pixels, "RGBA32F")


@dataclass(frozen=True)
class Light:
    studio: Studio
    turn: float  # about the vertical
    strength: float


def tone_samples() -> np.ndarray:
    """Linear colors up to 32, as an image: a square of red by green for each blue."""
    steps = (2 ** np.linspace(0, 13, TONES) - 1) / 256
    green, blue, red = np.meshgrid(steps, steps, steps, indexing="ij")
    return np.stack([red, green, blue], axis=3).reshape(TONES, -1, 3)


def _blurred(sky: np.ndarray) -> np.ndarray:
    """Side by side: as each roughness mirrors it by GGX, and then as a matte surface does."""
    light = _coarse(sky)
    angles = (np.arange(2 * _BLURRED, dtype=np.float32) + 0.5) * np.float32(np.pi / _BLURRED)
    down, around = (each.ravel() for each in np.meshgrid(angles[:_BLURRED], angles, indexing="ij"))
    ways = np.column_stack(
        [np.sin(down) * np.cos(around), np.sin(down) * np.sin(around), np.cos(down)]
    )
    cosines = ways @ ways.T
    matte = np.maximum(cosines, 0) * np.sin(down)
    lobes = (matte / ((1 + cosines) / 2 * (r**4 - 1) + 1) ** 2 for r in _ROUGHNESSES)
    levels = [_mean(weights, light) for weights in lobes]
    # EEVEE makes a lamp of the brightest light, and keeps two bands of the rest's harmonics.
    rest = _coarse(np.minimum(sky, _SUN_THRESHOLD))
    levels.append(_mean(matte, light - rest) + _mean((1 + 2 * cosines) * np.sin(down), rest))
    return np.concatenate([level.reshape(_BLURRED, -1, 3) for level in levels], axis=1)


def _coarse(sky: np.ndarray) -> np.ndarray:
    step = len(sky) // _BLURRED
    return sky.reshape(_BLURRED, step, -1, step, 3).mean(axis=(1, 3)).reshape(-1, 3)


def _mean(weights: np.ndarray, light: np.ndarray) -> np.ndarray:
    return np.maximum(weights @ light / weights.sum(axis=1, keepdims=True), 0)
