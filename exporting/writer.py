"""A picture as one target's set of files."""

import functools
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from ..blender import image_writers
from ..core.channels import CHANNELS, OF_MESH, Kind
from ..core.rasters import FIRST_TILE
from ..core.tasks import Steps
from ..engine.canvas import DrawOptions
from ..formats import encoder
from ..formats.encoder import Destination, Summary
from ..formats.packing import CONVERTED, Packing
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
    quality: int = 100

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
        own = {file.suffix for file in self.target.own_files}
        return {
            name + ending: self.path(suffix, tile).name
            for ending, tile in keys
            for suffix, packing in self.packings.items()
            for name in (*packing.channels, *[f"pack_{suffix}"] * (suffix in own))
        }

    @contextmanager
    def opened(self, suffix: str, tile: int) -> Iterator[IO[bytes]]:
        path = self.path(suffix, tile)
        is_converted = self.packings[suffix].extension in CONVERTED.values()
        first = path.with_suffix(".png") if is_converted else path
        with first.open("wb") as file:
            yield file
        if is_converted:
            image_writers.convert(first, path, self.quality)
            first.unlink()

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
    content = outputs[0].picture.content
    image_writers.check_size(outputs[0].file_format, content.resolution)
    in_bytes = all(output.file_format in ("png", *CONVERTED) for output in outputs)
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
        Destination(packing, functools.partial(output.opened, suffix))
        for output in outputs
        for suffix, packing in output.packings.items()
    ]
    return encoder.encode(content.draw(content.inputs, options), destinations, outputs[0].folder)
