"""Settings as JSON holds them, with the whole text of every recipe that they need.

`settings` holds the keywords. Its recipe is a built-in one's id, or a user's file name and source.
`recipe_texts` holds each built-in text by id. Each of the `layers` has a `recipe_texts` of its own,
as it may be of another edition.
"""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any

from ..core import checks
from ..recipe import catalogue
from ..recipe.catalogue import Texts
from ..recipe.model import Recipe
from ..settings import fields, layers, material
from ..settings.layer_fields import OF_LAYER, OF_LOOK
from ..settings.layers import Layer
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
    over = layers.checked(layers_in(keywords["layers"]), _look)
    return dataclasses.replace(settings, preset=stored["settings"]["preset"], layers=over)


def of_layer(layer: Layer) -> Stored:
    own = _stored(layer.look, _values(layer.look, OF_LOOK) | _values(layer, ("id", *OF_LAYER)))
    del own["settings"]["layers"]
    masks = list(map(dataclasses.asdict, layer.masks))
    return own["settings"] | {
        "name": layer.name,
        "mask": masks,
        "recipe_texts": own["recipe_texts"],
    }


def layers_in(stored: Any) -> list[Stored]:
    """As a user would give them. Without texts, a built-in recipe is of the newest edition."""
    found = []
    for layer in map(dict, stored):
        recipe = recipe_in({"settings": layer, "recipe_texts": layer.pop("recipe_texts", {})})
        found.append(layer | {"recipe": recipe})
    return found


def _look(recipe: object, keywords: Mapping[str, object]) -> Settings:
    return Settings.of(recipe).with_values(keywords)


def _values(owner: object, names: Iterable[str]) -> dict[str, object]:
    return {name: getattr(owner, name) for name in names}


def _stored(settings: Settings, keywords: Mapping[str, object]) -> Stored:
    recipe = settings.recipe
    own = {"file_name": recipe.file_name, "source": recipe.source}
    over = list(map(of_layer, settings.layers))
    named = recipe.id if editions.is_built_in(recipe) else own
    return {
        "settings": {"recipe": named, "params": settings.params, **keywords, "layers": over},
        "recipe_texts": texts_in(recipe),
    }
