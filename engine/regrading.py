"""Gives maps that are already drawn another overall color and roughness, without the recipe."""

import gpu
import numpy as np
from gpu.types import GPUShader

from ..core import srgb
from ..core.caches import cached
from ..core.rasters import Texels
from ..recipe.inputs import ShaderInputs
from . import context, passes, programs
from .calls import bound, read_pixels, run, set_depth, texture_of
from .grading import NEUTRAL

MAPS = ("color", "roughness")
_MOST_STEPS, _MOST_STRAYS = 2, 1e-3  # of 255, and the share of values that may be further off


def held(texels: Texels) -> np.ndarray:
    """The linear maps in the form that `graded` takes."""
    return np.dstack([texels[name] for name in MAPS]).astype(np.float16)


def from_bytes(texels: Texels) -> np.ndarray:
    """Likewise from those of images."""
    levels, drawn = np.arange(256) / 255, np.empty((*texels["roughness"].shape, 4), np.float16)
    drawn[..., :3] = srgb.to_linear(levels).astype(np.float16).take(texels["color"])
    drawn[..., 3] = levels.astype(np.float16).take(texels["roughness"])
    return drawn


def hides_rounding(drawn: np.ndarray, inputs: ShaderInputs) -> bool:
    """Whether texels that were once bytes can take this grade, which may spread their steps."""
    exact = np.dstack([srgb.from_linear(drawn[..., :3].astype(float)), drawn[..., 3]])
    exact = (exact + np.random.default_rng(0).uniform(-0.5, 0.5, exact.shape) / 255).clip(0, 1)
    exact[..., :3] = srgb.to_linear(exact[..., :3])
    ours, theirs = (np.dstack([*graded(each, inputs).values()]) for each in (drawn, exact))
    return bool((np.abs(ours.astype(int) - theirs) > _MOST_STEPS).mean() < _MOST_STRAYS)


def graded(drawn: np.ndarray, inputs: ShaderInputs) -> Texels:
    """As the bytes of images."""
    numbers = {f"gs_setting_{name}": (*inputs.settings[name], 0, 0, 0)[:4] for name in NEUTRAL}
    size = (drawn.shape[1], drawn.shape[0])
    with context.drawing():
        result = gpu.types.GPUTexture(size, format="RGBA8")
        target = gpu.types.GPUFrameBuffer(color_slots=result)
        set_depth("NONE")
        run(_program(), target, {"gs_drawn": texture_of(drawn, "RGBA32F")}, None, **numbers)
        with bound(target):
            pixels = read_pixels(target, size, as_bytes=True)
    return {"color": np.ascontiguousarray(pixels[..., :3]), "roughness": pixels[..., 3]}


@cached()
def _program() -> GPUShader:
    info = passes.filling(["gs_drawn"], ["gs_result"])
    for name in NEUTRAL:
        info.push_constant("VEC4", f"gs_setting_{name}")
    info.define("gs_setting_relief", "vec4(1.0)")
    info.define("GS_SEAMLESS", "0")
    return passes.compiled(info, programs.colors() + passes.files("grade", "regrade"))
