"""Grainstone: GLSL procedural textures, baked into ordinary Blender materials."""

from .api import apply, describe, join, load_recipe, recipes, recut, render, update
from .errors import GrainstoneError
from .maps import Maps
from .recipe.model import Recipe
from .registration import register, unregister

__all__ = [
    "GrainstoneError",
    "Maps",
    "Recipe",
    "apply",
    "describe",
    "join",
    "load_recipe",
    "recipes",
    "recut",
    "register",
    "render",
    "unregister",
    "update",
]
