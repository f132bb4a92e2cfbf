"""Put a material on a model's meshes, and save the result as .blend or .glb."""

import argparse
import dataclasses
from pathlib import Path

import bpy

from .. import api
from ..api import operations
from ..blender import paths, scene_files, slots
from ..core import checks, files, tasks
from ..core.errors import GrainstoneError
from ..settings import fields
from . import arguments as shared
from .progress import Progress

_SETTINGS = {name: each for name, each in fields.OF_MATERIAL.items() if name != "frames"}


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("model", help="a .blend, .glb, .gltf, .obj or .fbx file")
    add("recipe", help=shared.RECIPE)
    add("--out", "-o", required=True, metavar="FILE", help="a .blend or .glb file")
    add("--object", action="append", metavar="NAME", help="only these meshes. * is a wildcard")
    add("--slot", metavar="MATERIAL", help="only the faces that have this material")
    add("--keep-normal-map", action="store_true", help="under the relief, the model's own")
    shared.declare(parser, _SETTINGS)


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[object, str]:
    out, recipe = paths.absolute("--out", arguments.out), shared.recipe(arguments.recipe)
    is_glb = checks.known_name("kind of output", out.suffix, (".blend", ".glb")) == ".glb"
    files.check_free(out.parent, [out.name], arguments.overwrite)
    keywords = shared.given(arguments, _SETTINGS)
    keywords["params"] = shared.params(arguments.param, recipe)
    chosen = operations.settings_for(recipe, keywords)
    with files.staging(out.parent) as scratch:
        meshes = scene_files.meshes_in(
            paths.absolute("The model", arguments.model), arguments.object
        )
        targets = slots.whole(meshes, arguments.slot)
        if arguments.keep_normal_map:
            chosen = operations.with_normal_map(chosen, targets)
        material = tasks.run(tasks.part(operations.apply(targets, chosen), 0, 1 + is_glb), progress)
        if is_glb:
            export = operations.export(
                material, scratch, {"model": "glb", "name": out.stem, "others": True}
            )
            tasks.run(tasks.part(export, 1, 2), progress)["model"].rename(scratch / out.name)
            files.publish(scratch, [out.name], arguments.overwrite)
        else:
            _save(out)
    result = dataclasses.asdict(api.describe(material).result)
    return {
        "file": out,
        "material": material.name,
        "objects": [o.name for o in targets],
        **result,
    }, str(out)


def _save(path: Path) -> None:
    """Blender itself writes beside the path first, and keeps relative paths right."""
    try:
        bpy.ops.wm.save_as_mainfile(filepath=str(path), compress=True)
    except RuntimeError as error:
        raise GrainstoneError(f"Cannot write {path}. {str(error).strip()}") from None
