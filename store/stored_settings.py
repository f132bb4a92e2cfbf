"""Settings as JSON holds them, with the whole text of every recipe that they need.

`settings` holds the keywords. Its recipe is a built-in one's id, or a user's file name and source.
`recipe_texts` holds each built-in text by id.
"""

import dataclasses
from collections.abc import Iterable, Mapping

from ..core import checks
from ..recipe import catalogue
from ..recipe.catalogue import Texts
from ..recipe.model import Recipe
from ..settings import fields, material
from ..settings.material import Settings
from ..settings.tile import TileSettings
from . import editions
from .migrations import Stored


def of_material(settings: Settings) -> Stored:
    return _stored(settings, {"preset": settings.preset, **_values(settings, fields.OF_MATERIAL)})


def of_tile(tile: TileSettings) -> Stored:
    """Every value is given, so no preset is."""
    keywords = _values(tile.settings, fields.SHARED) | _values(tile, fields.OF_TILE)
    return _stored(tile.settings, keywords)


def texts_in(recipe: Recipe) -> Texts:
    own = {recipe.id: recipe.source} if editions.is_built_in(recipe) else {}
    return {**catalogue.included_texts(recipe), **own}


def recipe_in(stored: Stored) -> Recipe:
    recipe, texts = stored["settings"]["recipe"], stored["recipe_texts"]
    if isinstance(recipe, dict):
        return catalogue.parse(recipe["source"], recipe["file_name"], texts)
    return catalogue.find(recipe, texts)


def material_in(stored: Stored) -> Settings:
    keywords = checks.known_keys("keyword", stored["settings"], material.KEYWORDS)
    settings = Settings.of(recipe_in(stored)).with_values(keywords)
    return dataclasses.replace(settings, preset=stored["settings"]["preset"])


def _values(owner: object, names: Iterable[str]) -> dict[str, object]:
    return {name: getattr(owner, name) for name in names}


def _stored(settings: Settings, keywords: Mapping[str, object]) -> Stored:
    recipe = settings.recipe
    own = {"file_name": recipe.file_name, "source": recipe.source}
    named = recipe.id if editions.is_built_in(recipe) else own
    return {
        "settings": {"recipe": named, "params": settings.params, **keywords},
        "recipe_texts": texts_in(recipe),
    }
