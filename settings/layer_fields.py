"""Every setting of a layer and of its masks."""

from dataclasses import dataclass
from typing import Annotated

from .kinds import Choice, Name, Number, Pointer, Switch
from .setting import Option, table_of

_MASKS = (
    Option("everywhere", "Everywhere", "The whole surface"),
    Option("edges", "Edges", "Near convex edges and on tight curves"),
    Option("cavities", "Cavities", "Near inside corners, also those with other objects"),
    Option("up", "Facing Up", "What faces up, and has nothing over it within the reach"),
    Option("ground", "Ground", "Near the objects' lowest point"),
    Option("streaks", "Streaks", "Run-off below ledges, sills and the tops of walls"),
    Option("patches", "Patches", "Irregular areas, about as large as the reach"),
    Option("joints", "Joints", "The hollows of the relief beneath, up to the reach in width"),
    Option("peaks", "Peaks", "The high parts of the relief beneath"),
    Option("attribute", "Attribute", "A color attribute or a vertex group"),
    Option("image", "Image", "The light parts of an image, which you can paint"),
)
# The usual one, in metres, of each mask that has a reach.
REACHES = {
    "edges": 0.03,
    "cavities": 0.1,
    "up": 0.3,
    "ground": 0.5,
    "streaks": 0.8,
    "patches": 0.5,
    "joints": 0.04,
    "peaks": 0.04,
}
_COMBINATIONS = (
    Option("multiply", "Only Within", "Keep what this mask has too"),
    Option("add", "And Also", "Add what this mask has"),
    Option("subtract", "But Not", "Take away what this mask has"),
)
_BLENDS = (
    Option("mix", "Mix", "The layer's own surface, with its relief"),
    Option("film", "Film", "Its color and finish, on the relief beneath"),
    Option("multiply", "Multiply", "Darken by its color, as a stain does"),
    Option("screen", "Screen", "Lighten by its color, as scuffs do"),
    Option("relief", "Relief", "Only its relief and its thickness"),
)
_OUTLINES = (
    Option("ragged", "Ragged", "As dirt and growth spread"),
    Option("flaked", "Flaked", "In angular plates, as paint comes off"),
    Option("spotted", "Spotted", "In round spots, as lichen and splashes lie"),
)


@dataclass(frozen=True, kw_only=True)
class Mask:
    combine: Annotated[
        str, Choice("Combine", "What it does to the masks before it", _COMBINATIONS)
    ] = "multiply"
    mask: Annotated[str, Choice("Mask", "Where the layer lies", _MASKS)] = "everywhere"
    reach: Annotated[
        float, Number("Reach", "How far the mask goes", 1e-4, 100.0, (0.005, 2.0), "length")
    ] = 0.1
    attribute: Annotated[
        str, Name("Name", "A color attribute or a vertex group, if not the active one")
    ] = ""
    image: Annotated[str, Pointer("Image", "White where the layer lies")] = ""
    uv_map: Annotated[str, Name("UV Map", "The image's UV map, if not the one that renders")] = ""
    amount: Annotated[float, Number("Strength", "How much this mask counts", 0.0, 1.0)] = 1.0
    invert: Annotated[bool, Switch("Invert", "Take the rest of the surface")] = False


@dataclass(frozen=True, kw_only=True)
class LayerFields:
    """Those with `in_shader` are the numbers of its passes."""

    hidden: Annotated[bool, Switch("Hide", "Leave the layer out")] = False
    amount: Annotated[
        float, Number("Amount", "The share of the mask that it covers", 0.0, 1.0, in_shader=True)
    ] = 1.0
    blend: Annotated[
        str, Choice("Blend", "What it does to the surface beneath", _BLENDS, section="Blending")
    ] = "mix"
    thickness: Annotated[
        float,
        Number(
            "Thickness",
            "How far it stands out. Below 0 it is sunk in, as under chipped paint",
            -1.0,
            1.0,
            (-0.02, 0.05),
            "length",
            section="Blending",
            in_shader=True,
        ),
    ] = 0.0
    outline: Annotated[
        str, Choice("Outline", "The shape of its border", _OUTLINES, section="Blending")
    ] = "ragged"
    breakup: Annotated[
        float,
        Number(
            "Breakup",
            "The size of the bays and islands along its border",
            1e-4,
            100.0,
            (0.003, 0.5),
            "length",
            section="Blending",
            in_shader=True,
        ),
    ] = 0.03
    softness: Annotated[
        float,
        Number(
            "Softness",
            "From a crisp, broken border to the mask's own even fade",
            0.0,
            1.0,
            section="Blending",
            in_shader=True,
        ),
    ] = 0.05
    hollows: Annotated[
        float,
        Number(
            "Hollows",
            "Above 0 it fills the hollows beneath first, and below 0 it takes the high points",
            -1.0,
            1.0,
            section="Blending",
            in_shader=True,
        ),
    ] = 0.6
    bleed: Annotated[
        float,
        Number(
            "Bleed",
            "How strongly its color stains the surface round it",
            0.0,
            1.0,
            section="Blending",
            in_shader=True,
        ),
    ] = 0.0
    projector: Annotated[
        str,
        Pointer(
            "Projector",
            "An empty that throws one tile of the recipe along its -Z, within its cube",
            "Object",
            section="Blending",
        ),
    ] = ""


OF_MASK = table_of(Mask)
OF_LAYER = table_of(LayerFields)
# The settings of a material that each layer has for its own recipe.
OF_LOOK = ("seed", "color", "roughness", "relief", "scale")
