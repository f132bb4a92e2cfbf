"""The material files that go with a target's maps: Godot's resource, or a MaterialX document."""

from ..core.rasters import FIRST_TILE
from ..formats import godot, materialx
from ..formats.encoder import Summary
from ..formats.packing import Plane
from .writer import Output


def names(output: Output) -> dict[str, str]:
    """Godot knows no UDIM tiles, so each gets a file."""
    kind, tiles = output.target.document, output.picture.content.tiles
    if kind != "tres" or tiles == (FIRST_TILE,):
        return {"material": f"{output.stem}.{kind}"} if kind else {}
    return {f"material.{tile}": f"{output.stem}.{tile}.{kind}" for tile in tiles}


def write(output: Output, summary: Summary) -> None:
    content, facts = output.picture.content, output.facts(summary)
    repeats = content.repeats or getattr(content.source, "seamless", False)
    for name, tile in zip(names(output).values(), content.tiles, strict=False):
        files = {
            plane.channel: output.path(suffix, tile).name
            for suffix, packing in output.packings.items()
            for plane in packing.planes
            if plane.channel
            and plane == Plane(plane.channel)
            and plane.channel not in summary.unset
        }
        if output.target.document == "tres":
            text = godot.material(files, facts, repeats)
        else:
            text = materialx.document(files, facts, repeats, content.tiles)
        (output.folder / name).write_bytes(text.encode())
