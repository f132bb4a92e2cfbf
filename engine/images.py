"""The texture that holds a shader's images."""

from gpu.types import GPUTexture

from ..core import pictures
from ..core.caches import cached
from ..core.pictures import Picture
from .calls import texture_of


@cached(8)
def texture(shown: tuple[Picture | None, ...]) -> GPUTexture:
    return texture_of(pictures.sheet(shown), "RGBA16F")
