"""Every setting of a material and of a tile. It imports little, as enabling needs it.

A new one is a field here and a line in the keywords below. Its default must keep the look of
materials that were stored without it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, TypedDict

from .kinds import (
    Choice,
    Color,
    Edition,
    Frames,
    Millimetres,
    Name,
    Number,
    Origin,
    Override,
    Period,
    Pointer,
    Resolution,
    Seed,
    Size,
    Switch,
    Triple,
)
from .setting import Option, table_of

# The registry of mappings adds the others.
MAPPINGS = [Option("auto", "Automatic", "The one that suits the recipe and the meshes")]

_SPACES = (
    Option("world", "World", "The pattern runs on from one object to the next"),
    Option("object", "Object", "The pattern moves and turns with each object"),
)
_UVS = (
    Option("auto", "Automatic", "The meshes' own UVs if they can take a bake, or else a new atlas"),
    Option("atlas", "New Atlas", "Always add a UV map"),
    Option("stacked", "Keep Stacked", "The meshes' own UVs, with overlapping faces sharing texels"),
)
_GRAINS = (
    Option("auto", "Automatic", "Along each part for wood, unless the block is turned"),
    Option("parts", "Along Each Part", "Cut each loose part on its own, along its longest side"),
    Option("block", "One Block", "Cut everything from the block where it stands"),
)


@dataclass(frozen=True, kw_only=True)
class MaterialFields:
    """In the panel's order."""

    seed: Annotated[int, Seed("Seed", "Each seed is another block or tile")] = 0
    color: Annotated[
        tuple[float, ...] | None,
        Color("Color", "The mean color. The variation is kept", section="Overall", in_jobs=True),
    ] = None
    roughness: Annotated[
        float | None,
        Override(
            "Roughness",
            "The mean roughness. The variation is kept",
            0.0,
            1.0,
            section="Overall",
            in_jobs=True,
        ),
    ] = None
    relief: Annotated[
        float,
        Number(
            "Relief",
            "A factor for the height",
            0.0,
            100.0,
            (0.0, 3.0),
            section="Overall",
            in_jobs=True,
            in_shader=True,
        ),
    ] = 1.0
    mapping: Annotated[
        str, Choice("Mapping", "How the recipe is laid on the meshes", MAPPINGS, section="Mapping")
    ] = "auto"
    resolution: Annotated[
        tuple[int, int] | None,
        Resolution("Resolution", "The size of the images", section="Mapping", in_jobs=True),
    ] = None
    texel: Annotated[
        float,
        Millimetres(
            "Texel (mm)",
            "The size of one image pixel on the surface",
            1e-6,
            100,
            section="Mapping",
            shown_if=lambda settings: not settings.resolution,
        ),
    ] = 0.001
    focus: Annotated[
        bool,
        Switch(
            "Follow Cameras",
            "Give surfaces only as many texels as the scene's cameras can see of them",
            section="Mapping",
            shown_if=lambda settings: settings.uvs != "stacked",
        ),
    ] = False
    close_up: Annotated[
        bool,
        Switch(
            "Close-up Grain",
            "Lay the grain that is finer than a texel over the bake, as a small tile",
            section="Mapping",
        ),
    ] = False
    space: Annotated[
        str, Choice("Space", "What the pattern is fixed to", _SPACES, section="Mapping")
    ] = "world"
    sharpness: Annotated[
        float,
        Number(
            "Blend Sharpness",
            "How abruptly one projection gives way to the next",
            0.0,
            1.0,
            section="Mapping",
            shown_if=lambda settings: not settings.recipe.laid,
        ),
    ] = 0.5
    fit: Annotated[
        bool,
        Switch(
            "Fit to Walls",
            "Lay the courses of each wall between its ends, with one piece round each corner",
            section="Mapping",
            shown_if=lambda settings: settings.recipe.laid and settings.mapping_edition > 1,
        ),
    ] = True
    hide_repeats: Annotated[
        bool, Switch("Hide Repeats", "Vary the tile across a large surface", section="Mapping")
    ] = True
    uvs: Annotated[
        str,
        Choice(
            "UVs", "Where the bake is stored on the meshes", _UVS, section="Mapping", in_jobs=True
        ),
    ] = "auto"
    grain: Annotated[
        str,
        Choice(
            "Grain",
            "Which way the block lies in the meshes",
            _GRAINS,
            section="Mapping",
            shown_if=lambda settings: not settings.recipe.lies_flat,
            in_jobs=True,
        ),
    ] = "auto"
    unique: Annotated[
        bool,
        Switch(
            "Unique Duplicates",
            "Give each linked duplicate its own mesh and its own cut",
            section="Mapping",
        ),
    ] = False
    displacement: Annotated[
        bool,
        Switch(
            "True Displacement",
            "Move the surface by the height, in place of a normal map. The mesh needs fine faces",
            section="Mapping",
        ),
    ] = False
    normal_map: Annotated[
        str,
        Pointer(
            "Normal Map",
            "The model's own normal map, to keep under the recipe's relief",
            section="Mapping",
        ),
    ] = ""
    normal_strength: Annotated[
        float,
        Number(
            "Strength",
            "A factor for that normal map",
            0.0,
            10.0,
            (0.0, 2.0),
            section="Mapping",
            shown_if=lambda settings: settings.normal_map,
        ),
    ] = 1.0
    normal_uv_map: Annotated[
        str,
        Name(
            "UV Map",
            "The UV map of that normal map, if not the one that renders",
            section="Mapping",
            shown_if=lambda settings: settings.normal_map,
        ),
    ] = ""
    surroundings: Annotated[
        bool,
        Switch(
            "Other Objects",
            "Let the rest of the scene shelter the meshes, and form corners with them",
            section="Layers",
            shown_if=lambda settings: settings.measures,
            in_jobs=True,
        ),
    ] = True
    mapping_edition: Annotated[
        int, Edition("Mapping Edition", "1 lays patterns and grain as Grainstone 0.2.0 did")
    ] = 2
    location: Annotated[
        tuple[float, ...],
        Triple(
            "Location", "Where the block or the pattern starts", section="Placement", in_jobs=True
        ),
    ] = (0.0, 0.0, 0.0)
    rotation: Annotated[
        tuple[float, ...],
        Triple(
            "Rotation",
            "Turns the block or the pattern. A UV tile turns only about Z",
            is_angles=True,
            section="Placement",
            in_jobs=True,
        ),
    ] = (0.0, 0.0, 0.0)
    scale: Annotated[
        float,
        Number(
            "Scale", "1 is true size", 1e-4, 1e4, (0.1, 10.0), section="Placement", in_jobs=True
        ),
    ] = 1.0
    time: Annotated[
        float,
        Number(
            "Time",
            "The moment that the scene's first frame shows, in seconds",
            section="Animation",
            shown_if=lambda settings: settings.is_animated,
            in_jobs=True,
            in_shader=True,
        ),
    ] = 0.0
    loop: Annotated[
        float | None,
        Period(
            "Loop",
            "The seconds after which the motion repeats",
            1e-3,
            section="Animation",
            shown_if=lambda settings: settings.is_animated,
            in_jobs=True,
            in_shader=True,
        ),
    ] = None
    frames: Annotated[
        tuple[int, int] | None, Frames("Frames", "The first and the last of an image sequence")
    ] = None


@dataclass(frozen=True, kw_only=True)
class TileFields:
    resolution: Annotated[
        tuple[int, int], Resolution("Resolution", "The size of the images", in_jobs=True)
    ] = (1024, 1024)
    size: Annotated[tuple[float, ...], Size("Size", "The metres that it covers", in_jobs=True)] = (
        2.0,
        2.0,
    )
    origin: Annotated[
        tuple[float, ...], Origin("Origin", "Its lower left corner, in metres", in_jobs=True)
    ] = (0.0, 0.0)
    seamless: Annotated[bool, Switch("Seamless", "Whether it tiles", in_jobs=True)] = True


class SharedKeywords(TypedDict, total=False):
    """What both a material and a tile take, as users may pass it."""

    preset: str | None
    params: Mapping[str, object] | None
    layers: Sequence[object] | None
    seed: int
    color: str | Sequence[float] | None
    roughness: float | None
    relief: float
    scale: float
    time: float
    loop: float | None


class ApplyKeywords(SharedKeywords, total=False):
    mapping: str
    resolution: int | Sequence[int] | None
    texel: float
    focus: bool
    close_up: bool
    space: str
    sharpness: float
    fit: bool
    hide_repeats: bool
    uvs: str
    grain: str
    unique: bool
    displacement: bool
    normal_map: object
    normal_strength: float
    normal_uv_map: str
    surroundings: bool
    mapping_edition: int
    location: Sequence[float]
    rotation: Sequence[float]
    frames: Sequence[int] | None


class RenderKeywords(SharedKeywords, total=False):
    resolution: int | Sequence[int]
    size: float | Sequence[float]
    origin: Sequence[float]
    seamless: bool


OF_MATERIAL = table_of(MaterialFields)
OF_TILE = table_of(TileFields)
SHARED = {name: OF_MATERIAL[name] for name in SharedKeywords.__annotations__ if name in OF_MATERIAL}
