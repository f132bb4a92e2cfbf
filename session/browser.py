"""The lists of the thumbnail browser, narrowed by its category and its search."""

import zlib
from pathlib import Path

import bpy.utils.previews

from ..core import caches
from ..core.caches import Until, cached
from ..core.labels import title
from ..recipe import catalogue
from ..recipe.model import Recipe
from ..store import presets, stacks

Item = tuple[str, str, str, int, int]  # of an enum: its name, label, tooltip, icon and number

_THUMBNAILS = Path(__file__).parent.parent / "thumbnails"
_ALL, _STACKS = "All", "Stacks"

# By name, so that a choice keeps its meaning when a list changes.
_chosen = {"category": _ALL, "recipe": "marble", "preset": ""}
_previews: list[bpy.utils.previews.ImagePreviewCollection] = []


def items(kind: str, search: str) -> tuple[Item, ...]:
    if kind == "category":
        return _categories()
    words = tuple(search.casefold().split())
    recipes = _recipes(_chosen["category"], words)
    return (
        recipes
        if kind == "recipe" or not recipes
        else _presets(_item("recipe", recipes)[0], _chosen["category"], words)
    )


def chosen_number(kind: str, search: str) -> int:
    listed = items(kind, search)
    return _item(kind, listed)[4] if listed else 0


def choose(kind: str, search: str, number: int) -> None:
    _chosen[kind] = next(item[0] for item in items(kind, search) if item[4] == number)


@cached()
def pictures(recipe: Recipe) -> dict[str, Path]:
    """Each of its presets and the user's, with its thumbnail."""
    own = {name: _THUMBNAILS / f"{recipe.id}-{name}.jpg" for name in _built_in(recipe)}
    return own | {name: presets.thumbnail(path) for name, path in presets.saved(recipe).items()}


def label_of(recipe: Recipe, preset: str) -> str:
    return title(preset) if preset in _built_in(recipe) else preset


@caches.kept(Until.DISABLED)
def refresh() -> None:
    """After a preset has been saved or removed."""
    for lists in (pictures, _recipes, _presets):
        lists.cache_clear()
    while _previews:
        bpy.utils.previews.remove(_previews.pop())


def _built_in(recipe: Recipe) -> list[str]:
    return [*recipe.presets, *stacks.of(recipe)]


def _item(kind: str, listed: tuple[Item, ...]) -> Item:
    return next((item for item in listed if item[0] == _chosen[kind]), listed[0])


# Caching also keeps the items' strings alive, which Blender needs and does not see to.
@cached()
def _categories() -> tuple[Item, ...]:
    names = [_ALL, _STACKS, *sorted({recipe.category for recipe in catalogue.built_in().values()})]
    return tuple((name, name, "", 0, _number(name)) for name in names)


@cached(256)
def _recipes(category: str, words: tuple[str, ...]) -> tuple[Item, ...]:
    found = []
    recipes = (r for r in catalogue.built_in().values() if category in (_ALL, _STACKS, r.category))
    for recipe in sorted(recipes, key=lambda r: (not _has(r.label, words), r.category)):
        if fitting := _presets(recipe.id, category, words):
            found.append(
                (recipe.id, recipe.label, recipe.description, fitting[0][3], _number(recipe.id))
            )
    return tuple(found)


@cached(4096)
def _presets(recipe_id: str, category: str, words: tuple[str, ...]) -> tuple[Item, ...]:
    recipe = catalogue.find(recipe_id)
    names = stacks.of(recipe) if category == _STACKS else pictures(recipe)
    labels = {name: label_of(recipe, name) for name in names}
    named = [name for name, label in labels.items() if _has(f"{recipe.label} {label}", words)]
    if not named and _has(f"{recipe.label} {recipe.category} {recipe.description}", words):
        named = list(labels)
    return tuple((n, labels[n], "", _icon(pictures(recipe)[n]), _number(n)) for n in named)


def _has(text: str, words: tuple[str, ...]) -> bool:
    return all(word in text.casefold() for word in words)


def _number(name: str) -> int:
    """Blender passes it through a float32."""
    return zlib.crc32(name.encode()) % 2**24


def _icon(path: Path) -> int:
    if not _previews:
        _previews.append(bpy.utils.previews.new())
    if str(path) not in _previews[0]:
        _previews[0].load(str(path), str(path), "IMAGE")
    return int(_previews[0][str(path)].icon_id)
