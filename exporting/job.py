"""One export, from its options to the files in their folder."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import bpy

from .. import checks, files, options, settings, steps, swatch, timeline, units
from ..errors import GrainstoneError
from ..maps import Maps
from ..materials import record, slots
from ..recipe.model import Recipe
from ..steps import Steps
from . import models, pictures, sidecar, surfaces, writer
from .pictures import Picture
from .surfaces import Surface
from .targets import TARGETS
from .writer import Output


@dataclass(frozen=True)
class Options:
    target: str = "gltf"
    name: str | None = None
    file_format: str = "png"
    overwrite: bool = False
    model: str | None = None  # also writes the material's objects
    others: bool = False  # and with them the scene's other meshes
    frames: tuple[int, int] | None = None  # the first and the last, for a sprite sheet
    fps: float | None = None  # of that sheet, if not the scene's
    note: str | None = None  # kept in the JSON file


def _word(name: str, items: Sequence[tuple[str, ...]]) -> Any:
    return lambda value: checks.known_name(name, value, [item[0] for item in items])


_CHECKS: dict[str, Any] = {
    "target": _word("target", options.TARGETS),
    "name": lambda value: checks.text("name", value),
    "file_format": _word("file format", options.FILE_FORMATS),
    "overwrite": lambda value: checks.flag("overwrite", value),
    "model": _word("model", options.MODELS),
    "others": lambda value: checks.flag("others", value),
    "frames": settings.checked_frames,
    "fps": lambda value: checks.number("fps", value, 0.01, 10_000),
    "note": lambda value: checks.text("note", value),
}


def checked(keywords: Mapping[str, Any], others: Sequence[str]) -> tuple[Options, dict[str, Any]]:
    """The options, and those of the other keywords that were given."""
    given = checks.known_keys("keyword", keywords, [*_CHECKS, *others])
    own = {k: _CHECKS[k](v) for k in _CHECKS if (v := given.pop(k, None)) is not None}
    return Options(**own), given


def export(
    source: Any, folder: Any, keywords: Mapping[str, Any], brief: bool = False
) -> Steps[dict[str, Path]]:
    place = files.path_from("The folder", folder)
    chosen, picture, worn = _taken(source, keywords)
    every = [picture, *(surface.picture for surface in worn[1:])]
    stems = _stems([chosen.name or picture.name, *(other.name for other in every[1:])])
    model = {"model": f"{stems[0]}.{chosen.model}"} if chosen.model else {}
    with files.staging(place) as scratch:
        outputs = [
            Output(each, TARGETS[chosen.target], chosen.file_format, scratch, stem)
            for each, stem in zip(every, stems, strict=True)
        ]
        # The first JSON file goes last, so that it vouches for the rest.
        names = dict(model)
        for output in reversed(outputs):
            prefix = "" if output is outputs[0] else f"{output.stem}/"
            own = output.names() | {"settings": f"{output.stem}.json"}
            names |= {prefix + key: name for key, name in own.items()}
        files.check_free(place, names.values(), chosen.overwrite)
        textures = []
        for index, output in enumerate(outputs):
            shown = models.textures_for(output, chosen.model)
            sets = [output] if shown is output else [output, shown]
            extremes = yield from steps.part(writer.write(sets, brief), index, len(outputs))
            more = {"name": output.stem, "target": chosen.target, **model} | (
                {"note": chosen.note} if chosen.note else {}
            )
            text = sidecar.text(output, extremes, more)
            (scratch / f"{output.stem}.json").write_bytes(text.encode())
            textures.append((shown, extremes))
        if model:
            models.write(scratch / model["model"], _objects(source, chosen), worn, textures)
        files.publish(scratch, list(dict.fromkeys(names.values())), chosen.overwrite)
    return {key: place / name for key, name in names.items()}


def _taken(source: Any, keywords: Mapping[str, Any]) -> tuple[Options, Picture, list[Surface]]:
    """The surfaces are those of a model: the material's, and then its objects' other ones."""
    if isinstance(source, bpy.types.Material):
        return _of_material(source, keywords)
    if isinstance(source, Maps):
        chosen, picture = checked(keywords, ())[0], pictures.of_maps(source)
        if chosen.frames:
            raise GrainstoneError("Maps hold one moment. For frames, export the recipe itself.")
    elif isinstance(source, str | Recipe):
        chosen, rest = checked(keywords, swatch.KEYWORDS)
        sample = swatch.checked(source, rest)
        picture = _animated(pictures.of_swatch(sample), sample.settings, None, chosen)
    else:
        raise checks.refusal("What to export", "a material, maps or a recipe", source)
    if chosen.model:
        raise GrainstoneError("Only a material has objects to write. Apply the recipe first.")
    return chosen, picture, []


def _of_material(
    material: Any, keywords: Mapping[str, Any]
) -> tuple[Options, Picture, list[Surface]]:
    baked = record.read(material).settings
    chosen, rest = checked(keywords, ["resolution"])
    size = (
        None if rest.get("resolution") is None else settings.checked_resolution(rest["resolution"])
    )
    if not chosen.model:
        picture = surfaces.of(material, size, with_model=False).picture
        return chosen, _animated(picture, baked, material, chosen), []
    if chosen.frames:
        raise GrainstoneError("A model cannot show a sprite sheet. Export them one at a time.")
    beside = (slot.material for obj in _objects(material, chosen) for slot in obj.material_slots)
    materials = dict.fromkeys([material, *filter(record.is_stored_on, beside)])
    worn = [surfaces.of(each, size, with_model=True) for each in materials]
    return chosen, worn[0].picture, worn


def _objects(material: Any, chosen: Options) -> list[bpy.types.Object]:
    scene: Any = bpy.context.scene
    shown = (obj for obj in scene.objects if obj.type == "MESH" and not obj.hide_render)
    return list(dict.fromkeys([*slots.holding(material), *(shown if chosen.others else ())]))


def _animated(
    picture: Picture, baked: settings.Settings, material: Any, chosen: Options
) -> Picture:
    if not chosen.frames:
        return picture
    fps = chosen.fps or units.frames_per_second()
    sheet = pictures.as_sheet(
        picture, timeline.looks(picture.look, baked, material, chosen.frames, fps)
    )
    return dataclasses.replace(sheet, facts=sheet.facts | {"frames": chosen.frames, "fps": fps})


def _stems(names: Sequence[str]) -> list[str]:
    """All different, also where the file system ignores letter case."""
    stems: list[str] = []
    for name in names:
        stem = files.safe_name(name)
        while stem.casefold() in map(str.casefold, stems):
            stem += "_2"
        stems.append(stem)
    return stems
