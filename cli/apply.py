"""Put a material on a model's meshes, and save the result as .blend or .glb."""

import argparse
import dataclasses
from pathlib import Path
from typing import Any

import bpy

from .. import api, checks, files, scene_files, settings, steps
from ..baking import Bake
from ..errors import GrainstoneError
from ..exporting import job
from ..materials import slots
from . import arguments as shared
from .progress import Progress

_PLACING = ("mapping", "texel", "location", "rotation", "uvs", "displacement")


def declare(parser: argparse.ArgumentParser) -> None:
    add, xyz = parser.add_argument, ("X", "Y", "Z")
    add("model", help="a .blend, .glb, .gltf, .obj or .fbx file")
    add("recipe", help=shared.RECIPE)
    add("--out", "-o", required=True, metavar="FILE", help="a .blend or .glb file")
    add("--object", action="append", metavar="NAME", help="only these meshes. * is a wildcard")
    add("--slot", metavar="MATERIAL", help="only the faces that have this material")
    shared.declare_look(parser)
    add("--mapping", help=", ".join(settings.WORDS["mapping"]))
    add("--texel", type=float, metavar="METRES", help="the size of a pixel. Default: 0.001")
    add("--location", type=float, nargs=3, metavar=xyz, help="where the block starts, in metres")
    add("--rotation", type=float, nargs=3, metavar=xyz, help="how it is turned, in radians")
    add("--uvs", help=", ".join(settings.WORDS["uvs"]))
    add("--displacement", action="store_true", help="move the surface by the height")


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[Any, str]:
    out, recipe = files.path_from("--out", arguments.out), shared.recipe(arguments.recipe)
    is_glb = checks.known_name("kind of output", out.suffix, (".blend", ".glb")) == ".glb"
    files.check_free(out.parent, [out.name], arguments.overwrite)
    keywords = shared.given(arguments, (*shared.LOOK, *_PLACING))
    keywords["params"] = shared.params(arguments.param, recipe)
    chosen = settings.changed(settings.for_recipe(recipe), keywords)
    with files.staging(out.parent) as scratch:
        meshes = scene_files.meshes_in(
            files.path_from("The model", arguments.model), arguments.object
        )
        targets = slots.whole(meshes, arguments.slot)
        material = steps.run(steps.part(Bake(targets, chosen).steps(), 0, 1 + is_glb), progress)
        if is_glb:
            export = job.export(
                material, scratch, {"model": "glb", "name": out.stem, "others": True}
            )
            steps.run(steps.part(export, 1, 2), progress)["model"].rename(scratch / out.name)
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
