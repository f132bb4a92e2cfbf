"""A picture as one target's set of files."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ..core.channels import CHANNELS, OF_MESH, Kind
from ..core.rasters import FIRST_TILE
from ..core.tasks import Steps
from ..engine.canvas import DrawOptions
from ..formats import encoder
from ..formats.encoder import Destination, Summary
from ..formats.packing import Packing
from ..settings.material import Settings
from .pictures import Picture
from .targets import Target


@dataclass(frozen=True)
class Output:
    picture: Picture
    target: Target
    file_format: str
    folder: Path
    stem: str

    @property
    def packings(self) -> dict[str, Packing]:
        return self.target.packings(self.picture.channels, self.file_format)

    def path(self, suffix: str, tile: int) -> Path:
        number = None if self.picture.content.tiles == (FIRST_TILE,) else tile
        return self.folder / self.target.file_name(self.stem, suffix, self.packings[suffix], number)

    def names(self) -> dict[str, str]:
        """The file that holds each map. With UDIM tiles, also as `color.1002` and so on."""
        tiles = self.picture.content.tiles
        keys = [("", tiles[0])] + [(f".{tile}", tile) for tile in tiles if tiles != (FIRST_TILE,)]
        return {
            name + ending: self.path(suffix, tile).name
            for ending, tile in keys
            for suffix, packing in self.packings.items()
            for name in packing.channels
        }

    def facts(self, summary: Summary) -> dict[str, object]:
        """For the JSON file."""
        content = self.picture.content
        # An EXR holds the light itself.
        lights = (name for name, channel in CHANNELS.items() if channel.kind is Kind.LIGHT)
        return {
            "name": self.stem,
            "file_format": self.file_format,
            "files": self.names(),
            "resolution": content.resolution,
            "size": content.metres,
            **({"tiles": content.tiles} if isinstance(content.source, Settings) else {}),
            "green": self.target.green,
            **{
                f"{name}_range": span
                for name, span in summary.ranges.items()
                if CHANNELS[name].kind is Kind.LENGTH
            },
            **{
                f"{n}_strength": 1.0 if self.file_format == "exr" else summary.peak(n)
                for n in lights
            },
            **{n: value if len(value) > 1 else value[0] for n, value in summary.numbers.items()},
            **self.picture.facts,
        }


def write(outputs: Sequence[Output], mesh_occlusion: bool, interactive: bool) -> Steps[Summary]:
    """All show one picture, which is drawn once."""

    def opened(output: Output, suffix: str, tile: int) -> IO[bytes]:
        return output.path(suffix, tile).open("wb")

    content = outputs[0].picture.content
    in_bytes = all(output.file_format == "png" for output in outputs)
    options = DrawOptions(
        encoded=in_bytes,
        height=True,
        occlusion=True,
        measures=(
            *["occlusion"] * mesh_occlusion,
            *outputs[0].picture.channels.intersection(OF_MESH),
        ),
        interactive=interactive,
    )
    destinations = [
        Destination(packing, functools.partial(opened, output, suffix))
        for output in outputs
        for suffix, packing in output.packings.items()
    ]
    return encoder.encode(content.draw(content.inputs, options), destinations, outputs[0].folder)
