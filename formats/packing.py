"""What goes in an image file: its format, and a channel or what is made from one in each plane."""

from dataclasses import dataclass

from ..core.channels import CHANNELS, Kind

# The formats that Blender makes from a finished PNG of 8 bits.
CONVERTED = {"jpeg": "jpg", "webp": "webp", "tga": "tga"}


@dataclass(frozen=True)
class Plane:
    channel: str | None  # None is plain white
    inverted: tuple[int, ...] = ()  # which of its components
    part: int | None = None  # one component of the channel, in place of all

    @property
    def width(self) -> int:
        return len(CHANNELS[self.channel].default) if self.channel and self.part is None else 1


@dataclass(frozen=True)
class Packing:
    planes: tuple[Plane, ...]
    file_format: str = "png"

    @property
    def channels(self) -> list[str]:
        return [plane.channel for plane in self.planes if plane.channel]

    @property
    def is_png(self) -> bool:
        """As it is first written."""
        return self.file_format != "exr"

    @property
    def is_cutout(self) -> bool:
        return self.planes == (Plane("color"), Plane("alpha"))

    @property
    def bits(self) -> int:
        are_lengths = [CHANNELS[name].kind is Kind.LENGTH for name in self.channels]
        if not self.is_png:
            return 32 if any(are_lengths) else 16
        return 16 if self.file_format == "png16" or all(are_lengths) else 8

    @property
    def extension(self) -> str:
        """JPEG has no alpha, and WebP drops the data under a clear one. Those stay PNG."""
        if self.file_format not in CONVERTED or self.bits > 8:
            return "png" if self.is_png else "exr"
        has_alpha = sum(plane.width for plane in self.planes) == 4
        holds_it = self.file_format == "tga" or (self.file_format == "webp" and self.is_cutout)
        return "png" if has_alpha and not holds_it else CONVERTED[self.file_format]
