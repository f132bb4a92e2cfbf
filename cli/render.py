"""Write a recipe's maps as files."""

import argparse

from .. import api
from ..api import operations
from ..blender import paths
from ..core import tasks
from ..core.errors import GrainstoneError
from ..exporting import options
from ..settings import fields
from ..store import export_json
from ..store.migrations import Stored
from . import arguments as shared
from .progress import Progress

_EXPORT = ("target", "file_format", "name", "frames", "fps")
_SETTINGS = fields.SHARED | fields.OF_TILE | {name: options.OF_EXPORT[name] for name in _EXPORT}


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("recipe", help=f"{shared.RECIPE}, or the JSON file of an export to make again")
    add("--out", "-o", default=".", metavar="FOLDER", help="default: the current one")
    shared.declare(parser, _SETTINGS)


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[object, str]:
    if arguments.recipe.lower().endswith(".json"):
        keywords = _made_again(arguments.recipe)
    else:
        keywords = {"recipe": shared.recipe(arguments.recipe)}
    recipe = keywords.pop("recipe")
    earlier = {} if arguments.preset else keywords.get("params", {})
    keywords["params"] = earlier | recipe.given(shared.params(arguments.param, recipe))
    keywords |= shared.given(arguments, _SETTINGS)
    keywords["overwrite"] = arguments.overwrite
    written = tasks.run(operations.export(recipe, arguments.out, keywords), progress)
    return written, "\n".join(map(str, dict.fromkeys(written.values())))


def _made_again(path: str) -> Stored:
    stored = export_json.read(paths.absolute("The file", path))
    if stored.get("function") != "render":
        raise GrainstoneError(f"{path} is of maps baked on meshes. Use apply for those.")
    return api.load_settings(path) | {key: stored[key] for key in _EXPORT if key in stored}
