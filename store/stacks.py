"""The built-in stacks: presets that have layers."""

import tomllib
from pathlib import Path
from typing import Any

from ..core.caches import cached
from ..recipe.model import Recipe
from . import editions


@cached()
def built_in() -> dict[str, dict[str, Any]]:
    """By name: a `description`, the `recipe`, its `preset` and `params`, and the `layers`."""
    return tomllib.loads(Path(__file__).with_name("stacks.toml").read_text("utf-8"))


def of(recipe: Recipe) -> dict[str, dict[str, Any]]:
    found = {name: stack for name, stack in built_in().items() if stack["recipe"] == recipe.id}
    return found if found and editions.is_built_in(recipe) else {}
