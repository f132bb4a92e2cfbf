"""Gives maps that are already drawn another overall color and roughness, without the recipe."""

import gpu
import numpy as np
from gpu.types import GPUShader

from ..core.caches import cached
from ..core.rasters import Texels
from ..recipe.inputs import ShaderInputs
from . import context, passes, programs
from .calls import bound, read_pixels, run, set_depth, texture_of
from .grading import NEUTRAL

MAPS = ("color", "roughness")


def held(texels: Texels) -> np.ndarray:
    """The linear maps in the form that `graded` takes."""
    return np.dstack([texels[name] for name in MAPS]).astype(np.float16)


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
