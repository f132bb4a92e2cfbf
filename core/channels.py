"""The channels of a material. All that shades, packs, links or exports one reads this table."""

import enum
import functools
from dataclasses import dataclass


class Kind(enum.Enum):
    UNIT = enum.auto()  # from 0 to 1
    LIGHT = enum.auto()  # from 0 up. An image holds it relative to its peak
    LENGTH = enum.auto()  # metres. An image holds it between its extremes, in 16 bits
    DIRECTION = enum.auto()  # a unit vector in tangent space
    NUMBER = enum.auto()  # from 0 up. It has no image: a material takes the largest that is drawn


@dataclass(frozen=True)
class Channel:
    name: str  # of its map, and of its field in Surface
    default: tuple[float, ...]  # one number or three
    socket: str = ""  # the Principled node's input
    kind: Kind = Kind.UNIT
    is_color: bool = False  # linear Rec.709, which a PNG holds as sRGB
    is_optional: bool = False  # drawn only for a recipe whose code names it
    is_finish: bool = False  # an optional one that leaves no trace unless a recipe sets it
    brings: str = ""  # a channel without which it means nothing
    is_derived: bool = False  # from the height, so Surface has no field for it
    is_of_mesh: bool = False  # measured for an export, and no part of a material or a tile
    keeps_contrast: bool = False  # where projections of a tile are blended
    strength_socket: str = ""  # the input that takes a light's peak

    @property
    def shape(self) -> tuple[int, ...]:
        """Of one texel."""
        return () if len(self.default) == 1 else (len(self.default),)

    @property
    def is_relative(self) -> bool:
        return self.kind in (Kind.LIGHT, Kind.LENGTH)


_finish = functools.partial(Channel, is_optional=True, is_finish=True)
_of_mesh = functools.partial(Channel, is_optional=True, is_derived=True, is_of_mesh=True)

# In the order of the Principled node's inputs.
_TABLE = (
    Channel("color", (0.5, 0.5, 0.5), "Base Color", is_color=True, keeps_contrast=True),
    Channel("metallic", (0.0,), "Metallic"),
    Channel("roughness", (0.5,), "Roughness", keeps_contrast=True),
    _finish("ior", (1.5,), "IOR", Kind.NUMBER),
    Channel("alpha", (1.0,), "Alpha", is_optional=True),
    Channel("normal", (0.0, 0.0, 1.0), "Normal", Kind.DIRECTION, is_derived=True),
    _finish("subsurface", (0.0,), "Subsurface Weight", brings="subsurface_radius"),
    _finish("subsurface_radius", (0.01, 0.01, 0.01), "Subsurface Radius", Kind.NUMBER),
    _finish("specular", (0.5,), "Specular IOR Level"),
    _finish("anisotropy", (0.0,), "Anisotropic", brings="anisotropy_angle"),
    _finish("anisotropy_angle", (0.0,), "Anisotropic Rotation"),
    _finish("transmission", (0.0,), "Transmission Weight"),
    _finish("coat", (0.0,), "Coat Weight"),
    _finish("coat_roughness", (0.03,), "Coat Roughness"),
    _finish("sheen", (0.0,), "Sheen Weight"),
    _finish("sheen_roughness", (0.5,), "Sheen Roughness"),
    _finish("sheen_color", (1.0, 1.0, 1.0), "Sheen Tint", is_color=True),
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
    _of_mesh("curvature", (0.5,)),
    _of_mesh("thickness", (0.0,), kind=Kind.LENGTH),
)

CHANNELS = {channel.name: channel for channel in _TABLE}
FINISHES = {name: channel for name, channel in CHANNELS.items() if channel.is_finish}
# Those that an image can hold.
MAPS = {name: channel for name, channel in CHANNELS.items() if channel.kind is not Kind.NUMBER}
OF_MESH = tuple(name for name, channel in CHANNELS.items() if channel.is_of_mesh)
OF_TILE = tuple(name for name in MAPS if name not in OF_MESH)
