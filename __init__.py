"""Grainstone: GLSL procedural textures, baked into ordinary Blender materials."""

import importlib
from typing import TYPE_CHECKING

from .core.errors import GrainstoneError

if TYPE_CHECKING:
    from .api import (
        apply,
        copy_settings,
        describe,
        effects,
        export,
        frame_folders,
        image,
        is_outdated,
        join,
        load_recipe,
        load_settings,
        match,
        recipes,
        recut,
        remove_frame_folders,
        render,
        save_preset,
        set_direction,
        stacks,
        update,
        update_all,
        upgrade,
    )
    from .bake.maps import Maps
    from .recipe.model import Recipe
    from .registration import register, unregister

__all__ = [
    "GrainstoneError",
    "Maps",
    "Recipe",
    "apply",
    "copy_settings",
    "describe",
    "effects",
    "export",
    "frame_folders",
    "image",
    "is_outdated",
    "join",
    "load_recipe",
    "load_settings",
    "match",
    "recipes",
    "recut",
    "register",
    "remove_frame_folders",
    "render",
    "save_preset",
    "set_direction",
    "stacks",
    "unregister",
    "update",
    "update_all",
    "upgrade",
]

# The names that Blender's glTF exporter looks for.
_GLTF_HOOKS = {"glTF2ExportUserExtension": "Extension", "glTF2_post_export_callback": "clean_up"}


def __getattr__(name: str) -> object:
    """Each is imported when it is first used, so that enabling the extension is quick."""
    if name in _GLTF_HOOKS:
        return getattr(importlib.import_module(".session.gltf_hooks", __name__), _GLTF_HOOKS[name])
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    module = ".registration" if name in ("register", "unregister") else ".api"
    return getattr(importlib.import_module(module, __name__), name)


def __dir__() -> list[str]:
    return __all__
