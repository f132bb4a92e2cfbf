"""The channels of a material. All that shades, packs, links or exports one reads this table."""

import enum
from dataclasses import dataclass


class Kind(enum.Enum):
    UNIT = enum.auto()  # from 0 to 1
    LIGHT = enum.auto()  # from 0 up. An image holds it relative to its peak
    LENGTH = enum.auto()  # metres. An image holds it between its extremes, in 16 bits
    DIRECTION = enum.auto()  # a unit vector in tangent space


@dataclass(frozen=True)
class Channel:
    name: str  # of its map, and of its field in Surface
    default: tuple[float, ...]  # one number or three
    socket: str = ""  # the Principled node's input
    kind: Kind = Kind.UNIT
    is_color: bool = False  # linear Rec.709, which a PNG holds as sRGB
    is_optional: bool = False  # drawn only for a recipe whose code names it
    is_derived: bool = False  # from the height, so Surface has no field for it
    keeps_contrast: bool = False  # where projections of a tile are blended
    strength_socket: str = ""  # the input that takes a light's peak

    @property
    def shape(self) -> tuple[int, ...]:
        """Of one texel."""
        return () if len(self.default) == 1 else (len(self.default),)

    @property
    def is_relative(self) -> bool:
        return self.kind in (Kind.LIGHT, Kind.LENGTH)


# In the order of the Principled node's inputs.
_TABLE = (
    Channel("color", (0.5, 0.5, 0.5), "Base Color", is_color=True, keeps_contrast=True),
    Channel("metallic", (0.0,), "Metallic"),
    Channel("roughness", (0.5,), "Roughness", keeps_contrast=True),
    Channel("alpha", (1.0,), "Alpha", is_optional=True),
    Channel("normal", (0.0, 0.0, 1.0), "Normal", Kind.DIRECTION, is_derived=True),
    Channel(
        "emission",
        (0.0, 0.0, 0.0),
        "Emission Color",
        Kind.LIGHT,
        is_color=True,
        is_optional=True,
        strength_socket="Emission Strength",
    ),
    Channel("height", (0.0,), kind=Kind.LENGTH, keeps_contrast=True),
    Channel("occlusion", (1.0,), is_derived=True),
)

CHANNELS = {channel.name: channel for channel in _TABLE}
