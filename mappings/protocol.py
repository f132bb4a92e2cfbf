"""What a mapping must be able to do: plan a bake with its nodes, draft it, and export it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from bpy.types import Material, Object

from ..core.rasters import FIRST_TILE, power_of_two
from ..core.tasks import Steps
from ..engine.canvas import Draw
from ..geometry.triangles import Triangles, UvPatch
from ..recipe.inputs import ShaderInputs
from ..settings.material import Settings
from ..settings.setting import Option
from ..settings.tile import TileSettings
from ..store.record import Record
from .block_places import Places
from .parts import Part
from .plan import Planner


@dataclass(frozen=True)
class History:
    """What a bake may build on."""

    block: str
    before: Record | None  # the last bake, also if that was of the material that this one copies
    is_edited: bool = False  # whether the meshes have changed since
    is_refocused: bool = False  # or how they and the cameras stand

    @property
    def own(self) -> Record | None:
        return self.before if self.before and self.before.block == self.block else None


@dataclass(frozen=True)
class Request:
    """What an export wants of a material."""

    resolution: tuple[int, int] | None = None
    in_powers_of_two: bool = False  # unless the user has chosen a size
    with_uvs: bool = False  # for a model
    with_modifiers: bool = True
    shares_lods: bool = False

    def size(self, usual: tuple[int, int], settings: Settings) -> tuple[int, int]:
        if self.resolution or settings.resolution or not self.in_powers_of_two:
            return self.resolution or usual
        return power_of_two(usual[0]), power_of_two(usual[1])


@dataclass(frozen=True)
class Exportable:
    """A material as flat images for another program."""

    source: Settings | TileSettings  # what makes them again
    inputs: ShaderInputs
    draw: Draw
    resolution: tuple[int, int]
    metres: Sequence[float]  # that one image covers
    tiles: tuple[int, ...] = (FIRST_TILE,)
    uvs: dict[Object, UvPatch] = field(default_factory=dict)  # on each object as it renders
    repeats: bool = False
    is_as_baked: bool = True  # the faces lie where they do in the material's own images

    @property
    def settings(self) -> Settings:
        return self.source.settings if isinstance(self.source, TileSettings) else self.source

    @classmethod
    def of_tile(cls, tile: TileSettings) -> "Exportable":
        inputs, metres = tile.fitted()
        return cls(tile, inputs, tile.draw, tile.resolution, metres)


class Mapping(Protocol):
    option: Option  # its name, label and tooltip
    position: int  # among the choices. Sliders store it, so it never changes
    own_settings: tuple[str, ...]  # which the panel shows for no mapping that lacks them
    uses_uvs: bool  # so its plan needs the meshes
    is_plain: bool  # its nodes are, so Blender's own exporters can carry it
    keeps_places: bool  # it goes by the place stored on each object
    cuts_block: bool  # each face has texels of its own
    has_origin: bool  # in the scene, where the 3D cursor can put it

    def mesh_inputs(self, settings: Settings) -> Hashable:
        """All that the mesh work depends on, apart from the meshes. It refuses unfit settings."""

    def area_kept_apart(self, settings: Settings) -> float:
        """The square metres up to which a mesh's linked duplicates each get their own UVs."""

    def planner(
        self, parts: Sequence[Part], settings: Settings, history: History
    ) -> Steps[Planner]:
        """Does the mesh work. There are parts only if it uses UVs."""

    def follows_object(self, settings: Settings) -> bool:
        """Whether the pattern is placed in each object's own axes, and not in the world's."""

    def draft_inputs(self, settings: Settings) -> ShaderInputs: ...

    def draft_places(self, mesh: Triangles, settings: Settings, baked: Record) -> Places:
        """Where each corner lies in the block, and in a flat pattern."""

    def exportable(self, material: Material, baked: Record, request: Request) -> Exportable: ...
