"""The released texts of the built-in recipes, which are known by their digests.

editions.json lists them: under `released` all of each recipe, and under `stored_by_id` those of the
releases that stored no text. Where one of the latter has since changed, old_recipes has it.
"""

import dataclasses
import json
from pathlib import Path
from typing import Any

from ..core.caches import cached
from ..recipe import catalogue
from ..recipe.catalogue import Texts
from ..recipe.model import Recipe
from ..settings.material import Settings

LIST = Path(__file__).with_name("editions.json")


def is_built_in(recipe: Recipe) -> bool:
    """Whether its own text is the newest of its id, or one that was released."""
    is_newest = recipe.source == catalogue.newest_text(recipe.id)
    return is_newest or recipe.digest in _listed()["released"].get(recipe.id, ())


def newest(recipe: Recipe) -> Recipe:
    """With every built-in text in it at its newest edition. A user's own text stays."""
    if is_built_in(recipe):
        return catalogue.find(recipe.id)
    # A text that is unknown here is from a later release, and newer than ours.
    unknown = {each.id: each.source for each in recipe.included if not is_built_in(each)}
    return catalogue.parse(recipe.source, recipe.file_name, unknown)


@cached()
def texts_of(release: str) -> Texts:
    found = {}
    for name, digest in _listed()["stored_by_id"][release].items():
        path = old_text_path(name, digest)
        found[name] = (
            path.read_text("utf-8") if path.exists() else catalogue.newest_text(name) or ""
        )
    return found


def old_text_path(name: str, digest: str) -> Path:
    return LIST.parent / "old_recipes" / f"{name}-{digest[:8]}.glsl"


@cached()
def _listed() -> dict[str, Any]:
    return dict(json.loads(LIST.read_bytes()))


def upgraded(settings: Settings) -> Settings:
    """With its layers, and with the values that the user chose."""
    over = (dataclasses.replace(layer, look=upgraded(layer.look)) for layer in settings.layers)
    return dataclasses.replace(settings.with_edition(newest(settings.recipe)), layers=tuple(over))
