"""The lists of the thumbnail browser, narrowed by its category and its search."""

import itertools
import zlib
from pathlib import Path

import bpy.utils.previews

from ..core import caches
from ..core.caches import Until, cached
from ..recipe import catalogue
from ..recipe.model import Recipe
from ..store import shelves, word_search
from ..store.shelves import Entry
from ..store.word_search import Words

Item = tuple[str, str, str, int | str, int]  # of an enum: its name, label, tooltip, icon and number

_ALL, _STACKS = "All", "Stacks"
_HEADING = "#"  # starts the name of an item that stands for a category
# Blender complains at every redraw of a list that has no items.
_NOTHING: tuple[Item, ...] = (("none", "None", "", 0, 0),)

# By name, so that a choice keeps its meaning when a list changes.
_chosen = {"category": _ALL, "recipe": "marble", "preset": ""}
_previews: list[bpy.utils.previews.ImagePreviewCollection] = []


def items(kind: str, search: str) -> tuple[Item, ...]:
    if kind == "category":
        return _categories()
    words = word_search.words_in(search)
    recipes = _recipes(_chosen["category"], words)
    if kind == "recipe" or recipes is _NOTHING:
        return recipes
    return _presets(_item("recipe", recipes)[0], _chosen["category"], words)


def chosen_number(kind: str, search: str) -> int:
    return _item(kind, items(kind, search))[4]


def choose(kind: str, search: str, number: int) -> None:
    """A heading narrows the browser to its category."""
    name = next(item[0] for item in items(kind, search) if item[4] == number)
    is_heading = kind == "recipe" and name.startswith(_HEADING)
    _chosen.update({"category": name[1:]} if is_heading else {kind: name})


def why_empty(search: str) -> str:
    """Nothing if it shows any recipe."""
    if items("recipe", search) is not _NOTHING:
        return ""
    words, text = word_search.words_in(search), f'Nothing matches "{search.strip()[:40]}"'
    if _recipes(_ALL, words) is not _NOTHING:
        return f"{text} in {_chosen['category']}. Choose {_ALL} to see what does."
    return f'{text}. Try "{near}".' if (near := word_search.nearest(words)) else f"{text}."


@caches.kept(Until.DISABLED)
def refresh() -> None:
    """After a preset has been saved or removed."""
    for lists in (shelves.entries, _recipes, _presets):
        lists.cache_clear()
    while _previews:
        bpy.utils.previews.remove(_previews.pop())


def _item(kind: str, listed: tuple[Item, ...]) -> Item:
    first = next(item for item in listed if item[3] != "FORWARD")
    return next((item for item in listed if item[0] == _chosen[kind]), first)


# Caching also keeps the items' strings alive, which Blender needs and does not see to.
@cached()
def _categories() -> tuple[Item, ...]:
    names = [_ALL, _STACKS, *dict.fromkeys(recipe.category for recipe in shelves.recipes())]
    return tuple((name, name, "", 0, _number(name)) for name in names)


@cached(256)
def _recipes(category: str, words: Words) -> tuple[Item, ...]:
    found = {r: fitting[0] for r in shelves.recipes() if (fitting := _fitting(r, category, words))}

    def item(recipe: Recipe) -> Item:
        icon = _icon(found[recipe][1].thumbnail)
        return recipe.id, recipe.label, recipe.description, icon, _number(recipe.id)

    if words or category != _ALL:
        return tuple(map(item, sorted(found, key=lambda recipe: found[recipe][0]))) or _NOTHING
    listed: list[Item] = []
    for name, recipes in itertools.groupby(found, lambda recipe: recipe.category):
        heading = (_HEADING + name, name.upper(), f"Show only {name}", "FORWARD", _number(name))
        listed += [heading, *map(item, recipes)]
    return tuple(listed)


@cached(4096)
def _presets(recipe_id: str, category: str, words: Words) -> tuple[Item, ...]:
    return tuple(
        (each.preset, each.label, "", _icon(each.thumbnail), _number(each.preset))
        for _, each in _fitting(catalogue.find(recipe_id), category, words)
    )


def _fitting(recipe: Recipe, category: str, words: Words) -> list[tuple[int, Entry]]:
    found = (
        word_search.matches(recipe, words) if category in (_ALL, _STACKS, recipe.category) else []
    )
    return [pair for pair in found if pair[1].is_stack or category != _STACKS]


def _number(name: str) -> int:
    """Blender passes it through a float32."""
    return zlib.crc32(name.encode()) % 2**24


def _icon(path: Path) -> int:
    if not _previews:
        _previews.append(bpy.utils.previews.new())
    if str(path) not in _previews[0]:
        _previews[0].load(str(path), str(path), "IMAGE")
    return int(_previews[0][str(path)].icon_id)
