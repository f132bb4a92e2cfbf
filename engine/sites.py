"""What layers and recipes know of the mesh at each texel, besides its place in the block."""

from dataclasses import dataclass
from typing import Any

import gpu
import numpy as np
from gpu.types import GPUFrameBuffer, GPUTexture
from mathutils import Matrix

from ..recipe.inputs import ShaderInputs
from . import layer_programs, mesh_maps
from .calls import clear, run, set_depth, vertex_buffer
from .mesh_maps import MeshMaps
from .places import Places

MOST_NUMBERS = 8  # in the columns of one material


@dataclass(frozen=True)
class Site:
    """Of one mesh. Each array has a row for each corner."""

    spots: np.ndarray  # in the scene, in metres from the scenery's origin
    normals: np.ndarray
    uvs: np.ndarray  # those of the bake
    data: np.ndarray  # the columns

    def buffer(self, positions: np.ndarray) -> gpu.types.GPUVertBuf:
        """The positions are those at which it is drawn."""
        # An attribute with fewer numbers is filled up by the driver.
        first, second = (
            part if part.size else np.zeros((len(part), 1))
            for part in (self.data[:, :4], self.data[:, 4:])
        )
        return vertex_buffer(
            position=positions,
            spot=np.column_stack([self.spots, self.uvs[:, 0]]),
            normal=np.column_stack([self.normals, self.uvs[:, 1]]),
            data_0=first,
            data_1=second,
        )


@dataclass(frozen=True, eq=False)
class Scenery:
    """What the meshes of one material share."""

    origin: np.ndarray  # in the world
    ground: float  # their lowest spot's z
    maps: MeshMaps | None = None


class Sites:
    """The textures of one slice."""

    def __init__(self, size: tuple[int, int]) -> None:
        def textures(*names: str) -> dict[str, GPUTexture]:
            return {name: GPUTexture(size, format="RGBA32F") for name in names}

        self.depth = GPUTexture(size, format="DEPTH_COMPONENT32F")
        self.whereabouts = textures("gs_spots", "gs_normals")
        self.data = textures("gs_data_0", "gs_data_1")
        self.measures = textures("gs_measured", "gs_distances")

    @property
    def measured(self) -> dict[str, GPUTexture]:
        """What a recipe reads."""
        return {"gs_measured": self.measures["gs_measured"]}

    def cleared_target(self) -> GPUFrameBuffer:
        """For `draw`."""
        textures = [*self.whereabouts.values(), *self.data.values()]
        target = GPUFrameBuffer(depth_slot=self.depth, color_slots=textures)
        set_depth("LESS", writes=True)
        clear(target, color=(0, 0, 0, 0), depth=1.0)
        return target

    def complete(self, places: Places, inputs: ShaderInputs, scenery: Scenery | None) -> None:
        """Adds the measures. A tile gets all that it has here."""
        if scenery is None:
            target, side = self.cleared_target(), inputs.recipe.tile_size
            spans = (inputs.scale, *(inputs.canvas or (side, side))[:2], 0.0)
            set_depth("NONE")
            samplers = {"gs_places": places.textures["gs_places"]}
            run(layer_programs.site_of_tile(), target, samplers, None, gs_spans=spans)
        maps = scenery and scenery.maps
        if not maps or not inputs.measures:
            for texture, values in zip(self.measures.values(), mesh_maps.UNMEASURED, strict=True):
                clear(GPUFrameBuffer(color_slots=texture), color=values)
            return
        samplers = self.whereabouts | maps.samplers()
        set_depth("NONE")
        target = GPUFrameBuffer(color_slots=list(self.measures.values()))
        run(layer_programs.site_measures(), target, samplers, None, gs_per_uv=maps.per_uv)


def draw(batch: gpu.types.GPUBatch, to_clip: Matrix) -> None:
    """A site's buffer, into the bound target."""
    shader = layer_programs.site()
    matrix: Any = to_clip
    shader.bind()
    shader.uniform_float("gs_to_clip", matrix)
    batch.draw(shader)
