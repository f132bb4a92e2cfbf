"""List the built-in recipes."""

import argparse

from .. import api
from .progress import Progress


def declare(parser: argparse.ArgumentParser) -> None:
    """It takes no arguments of its own."""


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[object, str]:
    recipes = sorted(api.recipes().values(), key=lambda recipe: recipe.category)
    facts = [
        {"id": r.id, "label": r.label, "category": r.category, "presets": list(r.presets)}
        for r in recipes
    ]
    return facts, "\n".join(f"{r.id:16}{r.category:10}{', '.join(r.presets)}" for r in recipes)
