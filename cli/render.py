"""Write a recipe's maps as files."""

import argparse
import dataclasses
from pathlib import Path

from .. import api
from ..api import operations
from ..blender import paths
from ..core import tasks
from ..core.errors import GrainstoneError
from ..core.tasks import Steps
from ..exporting import job, options
from ..exporting.adjustments import Adjustments
from ..exporting.sheets import Motion
from ..recipe.model import Recipe
from ..settings import fields
from ..store import export_json
from ..store.migrations import Stored
from . import arguments as shared
from .progress import Progress

_EXPORT = ("target", "file_format", "quality", "pack", "name", "frames", "fps")
_SETTINGS = fields.SHARED | fields.OF_TILE | {name: options.OF_EXPORT[name] for name in _EXPORT}


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("recipe", help=f"{shared.RECIPE}, or the JSON file of an export to make again")
    add("--out", "-o", default=".", metavar="FOLDER", help="default: the current one")
    shared.declare(parser, _SETTINGS)


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[object, str]:
    if arguments.recipe.lower().endswith(".json"):
        steps = _made_again(paths.absolute("The file", arguments.recipe), arguments)
    else:
        recipe = shared.recipe(arguments.recipe)
        steps = operations.export(recipe, arguments.out, _keywords(arguments, recipe))
    written = tasks.run(steps, progress)
    return written, "\n".join(map(str, dict.fromkeys(written.values())))


def _keywords(arguments: argparse.Namespace, recipe: Recipe) -> Stored:
    params = recipe.given(shared.params(arguments.param, recipe))
    return {"params": params, "overwrite": arguments.overwrite} | shared.given(arguments, _SETTINGS)


def _made_again(path: Path, arguments: argparse.Namespace) -> Steps[job.Written]:
    """What the command line says goes before what the file says, keyframes included."""
    with export_json.reading(path) as stored:
        if stored.get("function") != "render":
            raise GrainstoneError(f"{path} is of maps baked on meshes. Use apply for those.")
        earlier = api.load_settings(path) | {key: stored[key] for key in _EXPORT if key in stored}
        recipe = earlier.pop("recipe")
        given, motion = _keywords(arguments, recipe), Motion.read(stored)
        changes = Adjustments.read(stored["adjustments"]) if "adjustments" in stored else None
        kept = {} if arguments.preset else dict(earlier.get("params", {}))

    def is_kept(name: str) -> bool:
        if name in recipe.parameters:
            return name in kept and name not in given["params"]
        return "layers" not in given

    keyed = {name: values for name, values in motion.keyframes.items() if is_kept(name)}
    keywords = earlier | given | {"params": kept | given["params"]}
    chosen = options.checked({key: keywords.pop(key, None) for key in options.OF_EXPORT})
    return job.again(
        operations.tile_for(recipe, keywords),
        changes or Adjustments(),
        dataclasses.replace(motion, keyframes=keyed),
        paths.absolute("The folder", arguments.out),
        chosen,
    )
