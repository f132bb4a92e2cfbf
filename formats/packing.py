"""What goes in an image file: its format, and a channel or what is made from one in each plane."""

from dataclasses import dataclass

from ..core.channels import CHANNELS, Kind


@dataclass(frozen=True)
class Plane:
    channel: str | None  # None is plain white
    inverted: tuple[int, ...] = ()  # which of its components


@dataclass(frozen=True)
class Packing:
    planes: tuple[Plane, ...]
    file_format: str = "png"

    @property
    def channels(self) -> list[str]:
        return [plane.channel for plane in self.planes if plane.channel]

    @property
    def is_png(self) -> bool:
        return self.file_format != "exr"

    @property
    def bits(self) -> int:
        if CHANNELS[self.channels[0]].kind is Kind.LENGTH:
            return 16 if self.is_png else 32
        return 8 if self.file_format == "png" else 16
