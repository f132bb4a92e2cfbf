"""The files that a job names, found from its own folder."""

from collections.abc import Mapping
from pathlib import Path

from ..core import checks
from ..recipe import catalogue
from ..recipe.catalogue import Texts
from ..recipe.model import Recipe
from ..settings import layers as layer_settings


def recipe_at(named: str, folder: Path, texts: Texts) -> Recipe:
    if catalogue.is_path(named):
        return catalogue.load(path("It", named, folder), texts)
    return catalogue.find(named, texts)


def layers(stack: object, folder: Path, texts: Texts) -> object:
    """Layers, with their recipes at the job's editions and their paths from its folder."""

    def mask(given: object) -> object:
        if not isinstance(given, Mapping):
            return given
        return {
            k: path(k, v, folder) if v and k.lower() == "image" else v for k, v in given.items()
        }

    def layer(given: object) -> object:
        keys = layer_settings.spelled_out(given)
        recipe = keys["recipe"]
        recipe = (
            recipe
            if isinstance(recipe, Recipe)
            else recipe_at(checks.text("recipe", recipe), folder, texts)
        )
        masks = [mask(each) for each in listed(keys.get("mask", []))]
        params = by_parameter("params", keys.get("params") or {}, recipe, folder)
        return mask(keys | {"recipe": recipe, "mask": masks, "params": params})

    with checks.inside("layers"):
        return [layer(each) for each in listed(stack or [])]


def by_parameter(key: str, given: object, recipe: Recipe, folder: Path) -> dict[str, object]:
    def placed(name: str, value: object) -> object:
        if isinstance(value, list):
            return [placed(name, each) for each in value]
        return value and str(path(name, value, folder).absolute())

    with checks.inside(key):
        names = [*recipe.parameters, *recipe.uses]
        found = checks.known_keys("parameter", checks.table("It", given), names)
        return found | {name: placed(name, found[name]) for name in recipe.images if name in found}


def path(name: str, given: object, folder: Path) -> Path:
    """From the job's own folder. A job typed on Windows works on a farm of Linux machines."""
    if not (given := checks.text(name, given)) or not given.isprintable() or len(given) > 1000:
        raise checks.refusal(name, "a path", given)
    return folder / given.replace("\\", "/")


def listed(given: object) -> list[object]:
    return given if isinstance(given, list) else [given]
