"""Find the recipe, preset and parameters that look most like a photo."""

import argparse

from ..api import operations
from ..core import tasks
from . import arguments as shared
from .progress import Progress


def declare(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("photo", help="taken straight on, and showing only the material")
    add("--size", type=float, default=1.0, metavar="METRES", help="its width. Default: 1")
    add("--recipe", help=f"{shared.RECIPE}. Default: the nearest built-in one")


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[object, str]:
    """Its text is the arguments for render or apply."""
    recipe = None if arguments.recipe is None else shared.recipe(arguments.recipe)
    found = tasks.run(operations.match(arguments.photo, recipe, arguments.size), progress)
    found["recipe"] = arguments.recipe or found["recipe"]
    words = [found["recipe"], *["--preset", found["preset"]] * bool(found["preset"])]
    # A shell would take a color's # for the start of a comment.
    words += [f"-p {name}={value}".replace("#", "") for name, value in found["params"].items()]
    return found, " ".join(words)
