"""The Text block or file that a material's GLSL follows."""

import os
from pathlib import Path
from typing import Any

import bpy

from ..recipe import catalogue
from ..recipe.model import Recipe

_TEXT, _FILE = "grainstone_text", "grainstone_file"


def follow(material: Any, source: bpy.types.Text | str | None) -> None:
    for key in (_TEXT, _FILE):
        material.pop(key, None)
    if isinstance(source, bpy.types.Text):
        material[_TEXT] = source
    elif source:
        material[_FILE] = source


def is_followed(material: Any) -> bool:
    return _TEXT in material or _FILE in material


def followed(material: Any) -> bpy.types.Text | Path | None:
    """A file that is not on this machine leaves the material with its stored GLSL."""
    if isinstance(text := material.get(_TEXT), bpy.types.Text):
        return text
    path = bpy.path.abspath(str(material.get(_FILE, "")))
    return Path(path) if os.path.isfile(path) else None  # noqa: PTH113, as it never raises


def read(source: Any) -> Recipe:
    if isinstance(source, bpy.types.Text):
        return catalogue.parse(source.as_string(), source.name)
    return catalogue.load(source)


def latest(material: Any, baked: Recipe) -> Recipe:
    source = followed(material)
    recipe = read(source) if source else baked
    return baked if recipe.source == baked.source else recipe


def new_text(name: str, source: str) -> bpy.types.Text:
    text = bpy.data.texts.new(name)
    text.from_string(source)
    text.cursor_set(0)
    return text


def template() -> bpy.types.Text:
    return new_text("my_recipe.glsl", (catalogue.SHADERS / "template.glsl").read_text("utf-8"))


def show(context: Any, text: bpy.types.Text) -> None:
    """In a Text Editor, which is split off the largest area if none is open."""
    if not context.screen or bpy.app.background:
        return
    editor = next((area for area in context.screen.areas if area.type == "TEXT_EDITOR"), None)
    if editor is None:
        before = set(context.screen.areas)
        with context.temp_override(area=max(before, key=lambda area: area.width * area.height)):
            bpy.ops.screen.area_split(direction="VERTICAL", factor=0.4)
        if not (editor := next(iter(set(context.screen.areas) - before), None)):
            return
        editor.type = "TEXT_EDITOR"
    editor.spaces.active.text, editor.spaces.active.top = text, 0
