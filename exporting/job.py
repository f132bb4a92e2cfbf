"""One export, from its options to the files in their folder."""

from collections.abc import Sequence
from pathlib import Path

from bpy.types import Material

from ..bake.maps import Maps
from ..core import files, tasks
from ..core.channels import OF_MESH
from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..mappings import registry
from ..mappings.protocol import Request
from ..settings.tile import TileSettings
from ..store import export_json, image_files, record
from . import (
    adjustments,
    documents,
    material_pictures,
    model_parts,
    models,
    pictures,
    sheets,
    writer,
)
from .adjustments import Adjustments
from .model_materials import Exported
from .model_parts import Part
from .options import ExportOptions
from .pictures import Picture
from .sheets import Motion
from .writer import Output

Written = dict[str, Path]  # the file that holds each map


def of_tile(
    source: TileSettings | Maps, folder: Path, options: ExportOptions, interactive: bool = False
) -> Steps[Written]:
    if options.mesh_maps:
        raise _no_mesh()
    if options.model:
        raise GrainstoneError("Only a material has objects to write. Apply the recipe first.")
    if isinstance(source, TileSettings):
        picture = sheets.animated(pictures.of_tile(source), source.settings, None, options)
    elif options.frames:
        raise GrainstoneError("Maps hold one moment. For frames, export the recipe itself.")
    else:
        picture = pictures.of_maps(source)
    return _write([picture], folder, options, interactive)


def again(
    tile: TileSettings, changes: Adjustments, motion: Motion, folder: Path, options: ExportOptions
) -> Steps[Written]:
    """A tile, with what its JSON file says of the material and the scene that it came from."""
    picture = adjustments.applied(pictures.of_tile(tile), changes)
    sheet = sheets.animated(picture, tile.settings, None, options, motion)
    return _write([sheet], folder, options, interactive=False)


def of_material(
    material: Material,
    resolution: tuple[int, int] | None,
    folder: Path,
    options: ExportOptions,
    interactive: bool = False,
) -> Steps[Written]:
    settings = record.read(material).settings
    request = Request(
        resolution, options.layout.is_engine, bool(options.model), shares_lods=options.lods
    )
    if not options.model:
        if options.lods:
            raise GrainstoneError("LODs need new UVs to share maps. Export a model with them.")
        if options.mesh_maps and not registry.of(settings).cuts_block:
            raise _no_mesh()
        picture = material_pictures.of(material, request, is_still=not options.frames)
        return _write(
            [sheets.animated(picture, settings, material, options)], folder, options, interactive
        )
    if options.frames:
        raise GrainstoneError("A model cannot show a sprite sheet. Export them one at a time.")
    parts = model_parts.chosen(material, options.others)
    materials = models.materials_on(model_parts.shown_by(parts), material)
    every = [material_pictures.of(each, request) for each in materials]
    return _write(every, folder, options, interactive, materials, parts)


def _write(
    every: Sequence[Picture],
    folder: Path,
    options: ExportOptions,
    interactive: bool,
    materials: Sequence[Material] = (),
    parts: Sequence[Part] = (),
) -> Steps[Written]:
    """A model has a picture for each of its materials."""
    if options.mesh_maps:
        every = [each if each.content.repeats else each.with_channels(OF_MESH) for each in every]
    packed = {plane.channel for file in options.layout.own_files for plane in file.planes}
    if packed.intersection(OF_MESH) and not options.mesh_maps:
        raise GrainstoneError("To pack curvature or thickness, also ask for the mesh maps.")
    stems = _stems([options.name or every[0].name, *(other.name for other in every[1:])])
    model = {"model": f"{stems[0]}.{options.model}"} if options.model else {}
    asked = {
        "note": options.note,
        "pack": options.pack,
        "quality": options.is_lossy and options.quality,
    }
    more = {"target": options.target, **model} | {key: it for key, it in asked.items() if it}
    with files.staging(folder) as scratch:
        outputs = [
            Output(each, options.layout, options.file_format, scratch, stem, int(options.quality))
            for each, stem in zip(every, stems, strict=True)
        ]
        # The first JSON file goes last, so that it vouches for the rest.
        names = dict(model)
        for output in reversed(outputs):
            prefix = "" if output is outputs[0] else f"{output.stem}/"
            own = output.names() | documents.names(output) | {"settings": f"{output.stem}.json"}
            own |= {
                Path(name).stem.removeprefix(f"{output.stem}_"): name
                for name in _images(output).values()
            }
            names |= {prefix + key: name for key, name in own.items()}
        files.check_free(folder, names.values(), options.overwrite)
        exported = []
        for index, output in enumerate(outputs):
            shown = models.textures_for(output, options.model)
            sets = [output] if shown is output else [output, shown]
            summary = yield from tasks.part(
                writer.write(sets, options.mesh_occlusion, interactive), index, len(outputs)
            )
            documents.write(output, summary)
            content, images = output.picture.content, _images(output)
            for image, name in images.items():
                (scratch / name).write_bytes(image_files.encoded(content.settings, image))
            text = export_json.text({**output.facts(summary), **more}, content.source, images)
            (scratch / f"{output.stem}.json").write_bytes(text.encode())
            exported += [Exported(materials[index], shown, summary)] if model else []
        if model:
            models.write(scratch / model["model"], parts, exported)
        files.publish(scratch, list(dict.fromkeys(names.values())), options.overwrite)
    return {key: folder / name for key, name in names.items()}


def _no_mesh() -> GrainstoneError:
    return GrainstoneError("A tile has no mesh maps. Export a solid material, or a model.")


def _images(output: Output) -> dict[str, str]:
    return image_files.names(output.picture.content.settings, output.stem)


def _stems(names: Sequence[str]) -> list[str]:
    """All different, also where the file system ignores letter case."""
    stems: list[str] = []
    for name in names:
        stem = files.safe_name(name)
        while stem.casefold() in map(str.casefold, stems):
            stem += "_2"
        stems.append(stem)
    return stems
