"""Write a recipe's maps as files."""

import argparse
from typing import Any

from .. import api, options, steps
from ..errors import GrainstoneError
from ..exporting import job, sidecar
from ..files import path_from
from . import arguments as shared
from .progress import Progress

_EXPORT = ("target", "file_format", "name", "frames", "fps")


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("recipe", help=f"{shared.RECIPE}, or the JSON file of an export to make again")
    add("--out", "-o", default=".", metavar="FOLDER", help="default: the current one")
    add("--name", help="what the files' names start with")
    add("--target", help=f"{', '.join(item[0] for item in options.TARGETS)}. Default: gltf")
    add("--file-format", help="png, png16 or exr. Default: png")
    shared.declare_look(parser)
    shared.declare_size(parser)
    add("--origin", type=float, nargs=2, metavar=("X", "Y"), help="the lower left, in metres")
    add("--seamless", action=argparse.BooleanOptionalAction, help="whether it tiles. It does")
    add("--frames", type=int, nargs=2, metavar=("FIRST", "LAST"), help="for a sprite sheet")
    add("--fps", type=float, help="its frames a second. Default: 24")


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[Any, str]:
    if arguments.recipe.lower().endswith(".json"):
        keywords = _made_again(arguments.recipe)
    else:
        keywords = {"recipe": shared.recipe(arguments.recipe)}
    recipe = keywords.pop("recipe")
    earlier = {} if arguments.preset else keywords.get("params", {})
    keywords["params"] = earlier | recipe.given(shared.params(arguments.param, recipe))
    keywords |= shared.given(arguments, (*shared.LOOK, *_EXPORT, "size", "origin", "seamless"))
    keywords["overwrite"] = arguments.overwrite
    written = steps.run(job.export(recipe, arguments.out, keywords), progress)
    return written, "\n".join(map(str, dict.fromkeys(written.values())))


def _made_again(path: str) -> dict[str, Any]:
    stored = sidecar.read(path_from("The file", path))
    if stored.get("function") != "render":
        raise GrainstoneError(f"{path} is of maps baked on meshes. Use apply for those.")
    return api.load_settings(path) | {key: stored[key] for key in _EXPORT if key in stored}
