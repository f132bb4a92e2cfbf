"""Grainstone: GLSL procedural textures, baked into ordinary Blender materials."""

import importlib
from typing import TYPE_CHECKING, Any

from .errors import GrainstoneError

if TYPE_CHECKING:
    from .api import (
        Maps,
        Recipe,
        apply,
        describe,
        export,
        image,
        is_outdated,
        join,
        load_recipe,
        load_settings,
        recipes,
        recut,
        render,
        save_preset,
        update,
    )
    from .registration import register, unregister

__all__ = [
    "GrainstoneError",
    "Maps",
    "Recipe",
    "apply",
    "describe",
    "export",
    "image",
    "is_outdated",
    "join",
    "load_recipe",
    "load_settings",
    "recipes",
    "recut",
    "register",
    "render",
    "save_preset",
    "unregister",
    "update",
]


def __getattr__(name: str) -> Any:
    """Each is imported when it is first used, so that enabling the extension is quick."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = ".registration" if name in ("register", "unregister") else ".api"
    return getattr(importlib.import_module(module, __name__), name)


def __dir__() -> list[str]:
    return __all__
