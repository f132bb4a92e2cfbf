"""Every preset as users browse it: in order, with a label, a thumbnail and tags."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..core.caches import cached
from ..core.labels import title
from ..recipe import catalogue
from ..recipe.model import Recipe
from . import presets, stacks

_THUMBNAILS = Path(__file__).parent.parent / "thumbnails"


@dataclass(frozen=True)
class Entry:
    preset: str
    label: str
    thumbnail: Path
    tags: tuple[str, ...] = ()  # beyond its recipe's
    is_stack: bool = False
    is_users: bool = False


@cached()
def table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("tags.toml").read_text("utf-8"))


@cached()
def recipes() -> tuple[Recipe, ...]:
    """By category, with what is most used first."""

    def place(recipe: Recipe) -> tuple[int, int]:
        categories, first = (
            [*table()["categories"], recipe.category],
            [*table()["first"], recipe.id],
        )
        return categories.index(recipe.category), first.index(recipe.id)

    return tuple(sorted(catalogue.built_in().values(), key=place))


def tags(recipe: Recipe, preset: str = "all") -> tuple[str, ...]:
    return tuple(filter(None, table().get(recipe.id, {}).get(preset, "").split(", ")))


@cached()
def entries(recipe: Recipe) -> dict[str, Entry]:
    """By preset. After the user has saved or removed one, the cache must be cleared."""
    found = {
        name: Entry(
            name,
            title(name),
            _THUMBNAILS / f"{recipe.id}-{name}.jpg",
            tags(recipe, name),
            name not in recipe.presets,
        )
        for name in (*recipe.presets, *stacks.of(recipe))
    }
    return found | {
        name: Entry(name, name, presets.thumbnail(path), is_users=True)
        for name, path in presets.saved(recipe).items()
    }
