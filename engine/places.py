"""The textures that tell a recipe where each texel of a slice lies, and those of a flat tile."""

from dataclasses import dataclass

from gpu.types import GPUFrameBuffer, GPUTexture

from . import programs
from .calls import DepthTest, Format, clear, run, set_depth

UNTURNED = (1.0, 0.0, 0.0, 1.0)


@dataclass(frozen=True)
class Tile:
    resolution: tuple[int, int]
    size: tuple[float, float]
    origin: tuple[float, float, float]
    # The tangent-space tilt for a unit slope along x, then for one along y.
    tilts: tuple[float, ...] = UNTURNED
    pixel: float = 0.0  # the metres over which a texel is filtered, if not its own size

    @classmethod
    def sampling(cls, side: float, texels: int, pixel: float) -> "Tile":
        """About four tiles of that side, in odd steps with which no layout beats."""
        return cls((texels, texels), (2.2361 * side, 2.1213 * side), (0.0, 0.0, 0.0), pixel=pixel)


class Places:
    def __init__(self, size: tuple[int, int], is_exact: bool = True) -> None:
        """The tilts also carry the place in a flat pattern, which needs them exact."""
        tilt: Format = "RGBA32F" if is_exact else "RGBA16F"
        self.size = size
        self.depth = GPUTexture(size, format="DEPTH_COMPONENT32F")
        self.textures = {
            "gs_places": GPUTexture(size, format="RGBA32F"),
            "gs_tilts_x": GPUTexture(size, format=tilt),
            "gs_tilts_y": GPUTexture(size, format=tilt),
            "gs_facings": GPUTexture(size, format="RGBA16F"),
        }
        self.test: DepthTest = "NONE"  # keeps a later pass to the places drawn

    def target(self, *textures: GPUTexture) -> GPUFrameBuffer:
        """Made for each use, as a frame buffer belongs to one window and a bake may outlast it."""
        return GPUFrameBuffer(depth_slot=self.depth, color_slots=textures)

    def own_target(self) -> GPUFrameBuffer:
        return self.target(*self.textures.values())

    def clear(self) -> None:
        """A screen derivative at a face's edge reads the places beside it."""
        set_depth("LESS", writes=True)
        clear(self.own_target(), color=(0, 0, 0, 0), depth=1.0)

    def draw_tile(self, tile: Tile, x: int = 0, y: int = 0) -> None:
        """With that texel of it at the lower left."""
        step = (tile.size[0] / tile.resolution[0], tile.size[1] / tile.resolution[1])
        # The normal pass measures slopes against the texel's longer side.
        tilts = [tilt * max(step) / step[index // 2] for index, tilt in enumerate(tile.tilts)]
        set_depth("NONE")
        run(
            programs.tile(),
            self.own_target(),
            {},
            gs_origin=(*tile.origin, tile.pixel or max(step)),
            gs_offset=(x, y),
            gs_step=step,
            gs_size=tile.resolution,
            gs_tilts=tilts,
        )
