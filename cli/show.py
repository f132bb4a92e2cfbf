"""Describe a recipe's parameters and presets."""

import argparse
import dataclasses

from ..store import presets
from . import arguments as shared
from .progress import Progress


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("recipe", help=shared.RECIPE)


def run(arguments: argparse.Namespace, progress: Progress) -> tuple[object, str]:
    recipe = shared.recipe(arguments.recipe)
    names = [*recipe.presets, *presets.saved(recipe)]
    facts = {
        k: getattr(recipe, k) for k in ("id", "label", "description", "dimensions", "animated")
    }
    facts["presets"] = names
    facts["parameters"] = {name: dataclasses.asdict(p) for name, p in recipe.parameters.items()}
    lines = [f"{recipe.label}. {recipe.description}", f"Presets: {', '.join(names) or 'none'}"]
    for name, parameter in recipe.parameters.items():
        limits = f" ({parameter.limits_text})" if parameter.limits_text else ""
        lines += ["", f"{name} = {parameter.default_text}{limits}", f"    {parameter.description}"]
    return facts, "\n".join(lines)
